/* SPDX-License-Identifier: MIT */
/*
 * HIP's basic host calls on the library's CPU device. detail/compat-common.hpp builds the rest on them. All work is
 * done before its call returns, and all memory is the host's, so hints about either are accepted and change nothing.
 */
#ifndef HIPLAUNCH_DETAIL_COMPAT_CPU_HPP
#define HIPLAUNCH_DETAIL_COMPAT_CPU_HPP

#include <hiplaunch/detail/compat-types.hpp>
#include <hiplaunch/detail/cpu-vectors.hpp>
#include <hiplaunch/hiplaunch.h>

#include <atomic>
#include <climits>
#include <cstdio>
#include <sys/sysinfo.h>

using hipStream_t = hiplaunch_stream *;
using hipEvent_t = hiplaunch_event *;
using hipStreamCallback_t = void (*)(hipStream_t stream, hipError_t status, void *data);

namespace hiplaunch {
namespace detail {

HIPLAUNCH_API_ inline hipError_t &last_cpu_error()
{
    static thread_local hipError_t error;
    return error;
}

/* Keeps a failure for hipGetLastError(). */
static inline hipError_t record(hipError_t error)
{
    if (error)
        last_cpu_error() = error;
    return error;
}

static inline hipError_t require(bool valid, hipError_t otherwise = hipErrorInvalidValue)
{
    return valid ? hipSuccess : record(otherwise);
}

static inline hipError_t record(hiplaunch_status status)
{
    switch (status) {
    case HIPLAUNCH_OK:
        return hipSuccess;
    case HIPLAUNCH_ERROR_INVALID_ARGUMENT:
        return record(hipErrorInvalidValue);
    case HIPLAUNCH_ERROR_INVALID_CONFIG:
        return record(hipErrorInvalidConfiguration);
    case HIPLAUNCH_ERROR_NO_CODE:
        return record(hipErrorNoBinaryForGpu);
    case HIPLAUNCH_ERROR_OUT_OF_MEMORY:
        return record(hipErrorOutOfMemory);
    case HIPLAUNCH_ERROR_UNSUPPORTED:
        return record(hipErrorNotSupported);
    case HIPLAUNCH_ERROR_KERNEL:
        return record(hipErrorLaunchFailure);
    default:
        return record(hipErrorUnknown);
    }
}

/* Null if the device cannot be opened. It is never released, since destructors of static objects may still use it. */
HIPLAUNCH_API_ inline hiplaunch_stream *default_cpu_stream()
{
    static std::atomic<hiplaunch_stream *> shared{nullptr};
    hiplaunch_stream *stream = shared, *made = nullptr;
    hiplaunch_device *device = nullptr;

    if (stream || hiplaunch_device_open("cpu", &device))
        return stream;
    const hiplaunch_status status = hiplaunch_stream_wrap(device, nullptr, &made);
    hiplaunch_device_close(device);
    if (!status && shared.compare_exchange_strong(stream, made))
        return made;
    hiplaunch_stream_destroy(made);
    return stream;
}

/* call(stream) gives a hiplaunch_status. */
template <class Call>
static inline hipError_t on_stream(hipStream_t stream, Call call)
{
    if (!stream || stream == hipStreamPerThread)
        stream = default_cpu_stream();
    return stream ? record(call(stream)) : record(hipErrorNotInitialized);
}

template <class Call>
static inline hipError_t on_device(Call call)
{
    return on_stream(nullptr, [&](hiplaunch_stream *stream) { return call(hiplaunch_stream_device(stream)); });
}

template <class T>
static inline hipError_t give(T *result, T value)
{
    if (result)
        *result = value;
    return require(result);
}

/* row(y) queues one row of a 2-D copy or fill. */
template <class Row>
static inline hipError_t each_row(size_t width, size_t height, size_t least_pitch, Row row)
{
    hipError_t error = require(width <= least_pitch, hipErrorInvalidPitchValue);

    for (size_t y = 0; !error && width && y < height; y++)
        error = row(y);
    return error;
}

static inline const char *other_error_name(hipError_t)
{
    return "hipErrorUnknown";
}
static inline const char *other_error_meaning(hipError_t)
{
    return "unknown error";
}

static inline hipError_t find_symbol(const void *host, void **address, size_t *)
{
    *address = const_cast<void *>(host);
    return require(host, hipErrorInvalidSymbol);
}

static inline hipDeviceProp_t describe(const hiplaunch_device *device)
{
    const auto number = [device](int key) {
        int64_t value = 0;
        (void)hiplaunch_device_number(device, static_cast<hiplaunch_property>(key), &value);
        return static_cast<size_t>(value);
    };
    const auto small = [&](int key) { return static_cast<int>(number(key) < INT_MAX ? number(key) : INT_MAX); };
    const auto copy = [device](char(&to)[256], hiplaunch_property key) {
        const char *text = "";
        (void)hiplaunch_device_text(device, key, &text);
        std::snprintf(to, sizeof to, "%s", text);
    };
    hipDeviceProp_t p{};

    copy(p.name, HIPLAUNCH_PROPERTY_NAME);
    copy(p.gcnArchName, HIPLAUNCH_PROPERTY_TARGET);
    p.totalGlobalMem = p.totalConstMem = p.memPitch = number(HIPLAUNCH_PROPERTY_MEMORY_BYTES);
    p.textureAlignment = 256;
    p.sharedMemPerBlock = p.sharedMemPerBlockOptin = number(HIPLAUNCH_PROPERTY_SHARED_BYTES);
    p.sharedMemPerMultiprocessor = p.maxSharedMemoryPerMultiProcessor = p.sharedMemPerBlock;
    p.warpSize = small(HIPLAUNCH_PROPERTY_WARP_SIZE);
    p.maxThreadsPerBlock = p.maxThreadsPerMultiProcessor = small(HIPLAUNCH_PROPERTY_BLOCK_THREADS);
    for (int axis = 0; axis < 3; axis++) {
        p.maxThreadsDim[axis] = small(HIPLAUNCH_PROPERTY_BLOCK_X + axis);
        p.maxGridSize[axis] = small(HIPLAUNCH_PROPERTY_GRID_X + axis);
    }
    p.multiProcessorCount = small(HIPLAUNCH_PROPERTY_PROCESSORS);
    p.integrated = p.canMapHostMemory = p.unifiedAddressing = p.managedMemory = p.concurrentManagedAccess = 1;
    /* Programs ask for a compute capability to learn whether there are shuffles and double atomics. */
    p.major = 6;
    return p;
}

} // namespace detail
} // namespace hiplaunch

/* Errors and devices */

static inline hipError_t hipPeekAtLastError()
{
    return hiplaunch::detail::last_cpu_error();
}

static inline hipError_t hipGetLastError()
{
    const hipError_t error = hipPeekAtLastError();

    hiplaunch::detail::last_cpu_error() = hipSuccess;
    return error;
}

static inline hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    using namespace hiplaunch::detail;

    if (device != 0)
        return record(hipErrorInvalidDevice);
    if (!default_cpu_stream())
        return record(hipErrorNotInitialized);
    return give(properties, describe(hiplaunch_stream_device(default_cpu_stream())));
}

static inline hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    hipDeviceProp_t p{};

    if (const hipError_t error = hipGetDeviceProperties(&p, device))
        return error;
#define HIPLAUNCH_CPU_ATTRIBUTE_(name, member, cuda) static_cast<size_t>(p.member),
    const size_t values[] = {HIPLAUNCH_HIP_ATTRIBUTES_(HIPLAUNCH_CPU_ATTRIBUTE_)};

    if (static_cast<size_t>(attribute) >= sizeof values / sizeof *values)
        return hiplaunch::detail::record(hipErrorInvalidValue);
    return hiplaunch::detail::give(value, static_cast<int>(values[attribute] < INT_MAX ? values[attribute] : INT_MAX));
}

static inline hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total)
{
    hipDeviceProp_t p{};
    struct sysinfo machine;

    if (!free_bytes || !total || sysinfo(&machine))
        return hiplaunch::detail::record(hipErrorInvalidValue);
    if (const hipError_t error = hipGetDeviceProperties(&p, 0))
        return error;
    const size_t unused = size_t{machine.freeram} * machine.mem_unit;
    *total = p.totalGlobalMem;
    *free_bytes = unused < *total ? unused : *total;
    return hipSuccess;
}

/* Programs look for a kernel's failure here, where a GPU reports it. It shows until hipGetLastError() takes it. */
static inline hipError_t hipStreamSynchronize(hipStream_t stream)
{
    if (hipPeekAtLastError() == hipErrorLaunchFailure)
        return hipErrorLaunchFailure;
    return hiplaunch::detail::on_stream(stream, hiplaunch_stream_synchronize);
}

// clang-format off
HIPLAUNCH_HIP_CALL_(hipGetDeviceCount(int *count), give(count, 1))
HIPLAUNCH_HIP_CALL_(hipGetDevice(int *device), give(device, 0))
HIPLAUNCH_HIP_CALL_(hipSetDevice(int device), require(device == 0, hipErrorInvalidDevice))
HIPLAUNCH_HIP_CALL_(hipSetDeviceFlags(unsigned), hipSuccess)
HIPLAUNCH_HIP_CALL_(hipDeviceSynchronize(), hipStreamSynchronize(nullptr))
HIPLAUNCH_HIP_CALL_(hipDeviceReset(), (hipGetLastError(), hipDeviceSynchronize()))
HIPLAUNCH_HIP_CALL_(hipDriverGetVersion(int *version), give(version, HIP_VERSION))
HIPLAUNCH_HIP_CALL_(hipRuntimeGetVersion(int *version), give(version, HIP_VERSION))
HIPLAUNCH_HIP_CALL_(hipDeviceSetCacheConfig(hipFuncCache_t), hipSuccess)

/* Memory */

HIPLAUNCH_HIP_CALL_(hipMalloc(void **memory, size_t bytes),
                    on_device([&](hiplaunch_device *cpu) { return hiplaunch_malloc(cpu, bytes, memory); }))
HIPLAUNCH_HIP_CALL_(hipMallocManaged(void **memory, size_t bytes, unsigned = 0), hipMalloc(memory, bytes))
HIPLAUNCH_HIP_CALL_(hipMallocAsync(void **memory, size_t bytes, hipStream_t), hipMalloc(memory, bytes))
HIPLAUNCH_HIP_CALL_(hipFree(void *memory),
                    on_device([&](hiplaunch_device *cpu) { return hiplaunch_free(cpu, memory), HIPLAUNCH_OK; }))
HIPLAUNCH_HIP_CALL_(hipFreeAsync(void *memory, hipStream_t), hipFree(memory))
HIPLAUNCH_HIP_CALL_(hipHostMalloc(void **memory, size_t bytes, unsigned = 0), hipMalloc(memory, bytes))
HIPLAUNCH_HIP_CALL_(hipHostFree(void *memory), hipFree(memory))
HIPLAUNCH_HIP_CALL_(hipHostRegister(void *memory, size_t bytes, unsigned), require(memory && bytes))
HIPLAUNCH_HIP_CALL_(hipHostUnregister(void *memory), require(memory))
HIPLAUNCH_HIP_CALL_(hipHostGetDevicePointer(void **on_cpu, void *memory, unsigned),
                    memory ? give(on_cpu, memory) : record(hipErrorInvalidValue))

/* Streams and events */

HIPLAUNCH_HIP_CALL_(hipStreamCreateWithPriority(hipStream_t *stream, unsigned, int),
                    on_device([&](hiplaunch_device *cpu) { return hiplaunch_stream_create(cpu, stream); }))
HIPLAUNCH_HIP_CALL_(hipDeviceGetStreamPriorityRange(int *least, int *greatest),
                    least && greatest ? give(least, *greatest = 0) : give(least ? least : greatest, 0))
HIPLAUNCH_HIP_CALL_(hipStreamDestroy(hipStream_t stream),
                    !stream || stream == hipStreamPerThread ? record(hipErrorInvalidHandle)
                                                            : (hiplaunch_stream_destroy(stream), hipSuccess))
HIPLAUNCH_HIP_CALL_(hipStreamQuery(hipStream_t stream), hipStreamSynchronize(stream))
HIPLAUNCH_HIP_CALL_(hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned = 0),
                    on_stream(stream, [&](hiplaunch_stream *s) { return hiplaunch_stream_wait(s, event); }))

HIPLAUNCH_HIP_CALL_(hipEventCreateWithFlags(hipEvent_t *event, unsigned),
                    on_device([&](hiplaunch_device *cpu) { return hiplaunch_event_create(cpu, event); }))
HIPLAUNCH_HIP_CALL_(hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr),
                    on_stream(stream, [&](hiplaunch_stream *s) { return hiplaunch_event_record(event, s); }))
HIPLAUNCH_HIP_CALL_(hipEventSynchronize(hipEvent_t event), record(hiplaunch_event_synchronize(event)))
HIPLAUNCH_HIP_CALL_(hipEventQuery(hipEvent_t event), hipEventSynchronize(event))
HIPLAUNCH_HIP_CALL_(hipEventDestroy(hipEvent_t event),
                    (hiplaunch_event_destroy(event), require(event, hipErrorInvalidHandle)))

/* Kernels */

HIPLAUNCH_HIP_CALL_(hipFuncSetAttribute(const void *kernel, hipFuncAttribute, int),
                    require(kernel, hipErrorInvalidDeviceFunction))
HIPLAUNCH_HIP_CALL_(hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t),
                    require(kernel, hipErrorInvalidDeviceFunction))
HIPLAUNCH_HIP_CALL_(hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *, int, size_t),
                    give(blocks, 1))
// clang-format on

template <class Kernel>
static inline hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, Kernel, size_t = 0,
                                                           int most_threads = 0)
{
    /* The size of a block matters little here, and any kernel's launch bounds are likely to allow this one. */
    constexpr int usual = 256;

    if (!threads)
        return hiplaunch::detail::record(hipErrorInvalidValue);
    *threads = most_threads > 0 && most_threads < usual ? most_threads : usual;
    return hipDeviceGetAttribute(blocks, hipDeviceAttributeMultiprocessorCount, 0);
}

static inline hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                                        hipStream_t stream = nullptr)
{
    using namespace hiplaunch::detail;

    if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault)
        return record(hipErrorInvalidMemcpyDirection);
    /* A program that has mapped its host memory may copy it onto itself. */
    return on_stream(stream,
                     [&](hiplaunch_stream *s) { return hiplaunch_memcpy(s, to, from, to && to == from ? 0 : bytes); });
}

static inline hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind)
{
    return hipMemcpyAsync(to, from, bytes, kind);
}

static inline hipError_t hipMemsetAsync(void *to, int byte, size_t bytes, hipStream_t stream = nullptr)
{
    return hiplaunch::detail::on_stream(
        stream, [&](hiplaunch_stream *s) { return hiplaunch_memset(s, to, static_cast<uint8_t>(byte), bytes); });
}

static inline hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                                          size_t height, hipMemcpyKind kind, hipStream_t stream = nullptr)
{
    return hiplaunch::detail::each_row(width, height, to_pitch < from_pitch ? to_pitch : from_pitch, [&](size_t y) {
        return hipMemcpyAsync(static_cast<char *>(to) + y * to_pitch, static_cast<const char *>(from) + y * from_pitch,
                              width, kind, stream);
    });
}

static inline hipError_t hipMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                                          hipStream_t stream = nullptr)
{
    return hiplaunch::detail::each_row(width, height, pitch, [&](size_t y) {
        return hipMemsetAsync(static_cast<char *>(to) + y * pitch, byte, width, stream);
    });
}

static inline hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t function, void *data,
                                              unsigned flags)
{
    if (!function || flags)
        return hiplaunch::detail::record(hipErrorInvalidValue);
    function(stream, hipStreamSynchronize(stream), data);
    return hipSuccess;
}

static inline hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data)
{
    const hipError_t error = function ? hipStreamSynchronize(stream) : hiplaunch::detail::record(hipErrorInvalidValue);

    if (!error)
        function(data);
    return error;
}

static inline hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop)
{
    double seconds = 0;

    if (hiplaunch_event_elapsed(start, stop, &seconds))
        return hiplaunch::detail::record(hipErrorInvalidHandle);
    return hiplaunch::detail::give(ms, static_cast<float>(seconds * 1e3));
}

#endif
