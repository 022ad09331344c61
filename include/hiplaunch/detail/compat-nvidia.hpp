/* SPDX-License-Identifier: MIT */
/* HIP's basic host calls on CUDA's runtime. detail/compat-common.hpp builds the rest on them. */
#ifndef HIPLAUNCH_DETAIL_COMPAT_NVIDIA_HPP
#define HIPLAUNCH_DETAIL_COMPAT_NVIDIA_HPP

#include <hiplaunch/detail/compat-types.hpp>
#include <hiplaunch/detail/nvidia-launch.hpp>

#include <cuda_runtime.h>

#include <cstdio>
#include <new>

#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_NVIDIA__
#endif
#ifndef __HIP_PLATFORM_NVCC__
#define __HIP_PLATFORM_NVCC__
#endif
#if defined(__CUDACC__) && !defined(__HIPCC__)
#define __HIPCC__
#endif
#if defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
#define __HIP_DEVICE_COMPILE__ 1
#endif

using hipStream_t = cudaStream_t;
using hipEvent_t = cudaEvent_t;
using hipStreamCallback_t = void (*)(hipStream_t stream, hipError_t status, void *data);

namespace hiplaunch {
namespace detail {

/* Keeps an error of these headers' own for hipGetLastError(). */
static inline hipError_t record(hipError_t error)
{
    vendor::forget_error();
    vendor::error_set_aside() = error;
    return error;
}

static inline const char *other_error_name(hipError_t error)
{
    return cudaGetErrorName(static_cast<cudaError_t>(error));
}
static inline const char *other_error_meaning(hipError_t error)
{
    return vendor::explain(error);
}

/* The runtime knows the size too, and unlike the compiler it knows it for an address. */
static inline hipError_t find_symbol(const void *host, void **address, size_t *bytes)
{
    const cudaError_t error = cudaGetSymbolAddress(address, host);

    return static_cast<hipError_t>(error ? error : cudaGetSymbolSize(bytes, host));
}

struct stream_callback {
    hipStreamCallback_t function;
    void *data;

    static void run(cudaStream_t stream, cudaError_t status, void *address)
    {
        const stream_callback callback = *static_cast<stream_callback *>(address);

        delete static_cast<stream_callback *>(address);
        callback.function(stream, static_cast<hipError_t>(status), callback.data);
    }
};

} // namespace detail
} // namespace hiplaunch

#define HIPLAUNCH_FORWARD_(declaration, call) \
    static inline hipError_t declaration      \
    {                                         \
        return static_cast<hipError_t>(call); \
    }

// clang-format off
HIPLAUNCH_FORWARD_(hipGetDeviceCount(int *count), cudaGetDeviceCount(count))
HIPLAUNCH_FORWARD_(hipGetDevice(int *device), cudaGetDevice(device))
HIPLAUNCH_FORWARD_(hipSetDevice(int device), cudaSetDevice(device))
HIPLAUNCH_FORWARD_(hipSetDeviceFlags(unsigned flags), cudaSetDeviceFlags(flags))
HIPLAUNCH_FORWARD_(hipDeviceSynchronize(), cudaDeviceSynchronize())
HIPLAUNCH_FORWARD_(hipDeviceReset(), cudaDeviceReset())
HIPLAUNCH_FORWARD_(hipDriverGetVersion(int *version), cudaDriverGetVersion(version))
HIPLAUNCH_FORWARD_(hipRuntimeGetVersion(int *version), cudaRuntimeGetVersion(version))
HIPLAUNCH_FORWARD_(hipMemGetInfo(size_t *free_bytes, size_t *total), cudaMemGetInfo(free_bytes, total))
HIPLAUNCH_FORWARD_(hipDeviceSetCacheConfig(hipFuncCache_t cache), cudaDeviceSetCacheConfig(cudaFuncCache(cache)))

HIPLAUNCH_FORWARD_(hipMalloc(void **memory, size_t bytes), cudaMalloc(memory, bytes))
HIPLAUNCH_FORWARD_(hipMallocManaged(void **memory, size_t bytes, unsigned flags = hipMemAttachGlobal),
                   cudaMallocManaged(memory, bytes, flags))
HIPLAUNCH_FORWARD_(hipMallocAsync(void **memory, size_t bytes, hipStream_t stream),
                   cudaMallocAsync(memory, bytes, stream))
HIPLAUNCH_FORWARD_(hipFree(void *memory), cudaFree(memory))
HIPLAUNCH_FORWARD_(hipFreeAsync(void *memory, hipStream_t stream), cudaFreeAsync(memory, stream))
HIPLAUNCH_FORWARD_(hipHostMalloc(void **memory, size_t bytes, unsigned flags = 0), cudaHostAlloc(memory, bytes, flags))
HIPLAUNCH_FORWARD_(hipHostFree(void *memory), cudaFreeHost(memory))
HIPLAUNCH_FORWARD_(hipHostRegister(void *memory, size_t bytes, unsigned flags), cudaHostRegister(memory, bytes, flags))
HIPLAUNCH_FORWARD_(hipHostUnregister(void *memory), cudaHostUnregister(memory))
HIPLAUNCH_FORWARD_(hipHostGetDevicePointer(void **on_device, void *memory, unsigned flags),
                   cudaHostGetDevicePointer(on_device, memory, flags))

HIPLAUNCH_FORWARD_(hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind),
                   cudaMemcpy(to, from, bytes, cudaMemcpyKind(kind)))
HIPLAUNCH_FORWARD_(hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                                  hipStream_t stream = nullptr),
                   cudaMemcpyAsync(to, from, bytes, cudaMemcpyKind(kind), stream))
HIPLAUNCH_FORWARD_(hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                                    size_t height, hipMemcpyKind kind, hipStream_t stream = nullptr),
                   cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, cudaMemcpyKind(kind), stream))
HIPLAUNCH_FORWARD_(hipMemsetAsync(void *to, int byte, size_t bytes, hipStream_t stream = nullptr),
                   cudaMemsetAsync(to, byte, bytes, stream))
HIPLAUNCH_FORWARD_(hipMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                                    hipStream_t stream = nullptr),
                   cudaMemset2DAsync(to, pitch, byte, width, height, stream))

HIPLAUNCH_FORWARD_(hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority),
                   cudaStreamCreateWithPriority(stream, flags, priority))
HIPLAUNCH_FORWARD_(hipDeviceGetStreamPriorityRange(int *least, int *greatest),
                   cudaDeviceGetStreamPriorityRange(least, greatest))
HIPLAUNCH_FORWARD_(hipStreamDestroy(hipStream_t stream), cudaStreamDestroy(stream))
HIPLAUNCH_FORWARD_(hipStreamSynchronize(hipStream_t stream), cudaStreamSynchronize(stream))
HIPLAUNCH_FORWARD_(hipStreamQuery(hipStream_t stream), cudaStreamQuery(stream))
HIPLAUNCH_FORWARD_(hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags = 0),
                   cudaStreamWaitEvent(stream, event, flags))
HIPLAUNCH_FORWARD_(hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data),
                   cudaLaunchHostFunc(stream, function, data))

HIPLAUNCH_FORWARD_(hipEventCreateWithFlags(hipEvent_t *event, unsigned flags), cudaEventCreateWithFlags(event, flags))
HIPLAUNCH_FORWARD_(hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr), cudaEventRecord(event, stream))
HIPLAUNCH_FORWARD_(hipEventQuery(hipEvent_t event), cudaEventQuery(event))
HIPLAUNCH_FORWARD_(hipEventSynchronize(hipEvent_t event), cudaEventSynchronize(event))
HIPLAUNCH_FORWARD_(hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop),
                   cudaEventElapsedTime(ms, start, stop))
HIPLAUNCH_FORWARD_(hipEventDestroy(hipEvent_t event), cudaEventDestroy(event))

HIPLAUNCH_FORWARD_(hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value),
                   cudaFuncSetAttribute(kernel, cudaFuncAttribute(attribute), value))
HIPLAUNCH_FORWARD_(hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t cache),
                   cudaFuncSetCacheConfig(kernel, cudaFuncCache(cache)))
HIPLAUNCH_FORWARD_(hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                                size_t shared_bytes),
                   cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes))
HIPLAUNCH_FORWARD_(hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **argv, size_t shared_bytes = 0,
                                   hipStream_t stream = nullptr),
                   cudaLaunchKernel(kernel, grid, block, argv, shared_bytes, stream))
// clang-format on

static inline hipError_t hipPeekAtLastError()
{
    const int error = cudaPeekAtLastError();

    return static_cast<hipError_t>(error ? error : hiplaunch::detail::vendor::error_set_aside());
}

static inline hipError_t hipGetLastError()
{
    const hipError_t error = hipPeekAtLastError();

    hiplaunch::detail::record(hipSuccess);
    return error;
}

static inline hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
#define HIPLAUNCH_CUDA_ATTRIBUTE_(name, member, cuda) cudaDevAttr##cuda,
    static const cudaDeviceAttr in_cuda[] = {HIPLAUNCH_HIP_ATTRIBUTES_(HIPLAUNCH_CUDA_ATTRIBUTE_)};

    if (static_cast<size_t>(attribute) >= sizeof in_cuda / sizeof *in_cuda)
        return hiplaunch::detail::record(hipErrorInvalidValue);
    return static_cast<hipError_t>(cudaDeviceGetAttribute(value, in_cuda[attribute], device));
}

/* From attributes, because CUDA 13 took several members out of its own structure. */
static inline hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    hipDeviceProp_t found{};
    cudaDeviceProp cuda;
    int value = 0;
    hipError_t error = properties ? static_cast<hipError_t>(cudaGetDeviceProperties(&cuda, device))
                                  : hiplaunch::detail::record(hipErrorInvalidValue);

#define HIPLAUNCH_READ_ATTRIBUTE_(name, member, cuda)                                        \
    error = error ? error : hipDeviceGetAttribute(&value, hipDeviceAttribute##name, device); \
    found.member = static_cast<unsigned>(value);
    HIPLAUNCH_HIP_ATTRIBUTES_(HIPLAUNCH_READ_ATTRIBUTE_)
    if (error)
        return error;
    std::snprintf(found.name, sizeof found.name, "%s", cuda.name);
    std::snprintf(found.gcnArchName, sizeof found.gcnArchName, "sm_%d%d", cuda.major, cuda.minor);
    found.totalGlobalMem = cuda.totalGlobalMem;
    *properties = found;
    return hipSuccess;
}

static inline hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t function, void *data,
                                              unsigned flags)
{
    using hiplaunch::detail::stream_callback;

    if (!function)
        return hiplaunch::detail::record(hipErrorInvalidValue);

    auto *callback = new (std::nothrow) stream_callback{function, data};
    if (!callback)
        return hiplaunch::detail::record(hipErrorOutOfMemory);

    const cudaError_t error = cudaStreamAddCallback(stream, stream_callback::run, callback, flags);
    if (error)
        delete callback;
    return static_cast<hipError_t>(error);
}

template <class Kernel>
static inline hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, Kernel kernel,
                                                           size_t shared_bytes = 0, int most_threads = 0)
{
    return static_cast<hipError_t>(
        cudaOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared_bytes, most_threads));
}

#endif
