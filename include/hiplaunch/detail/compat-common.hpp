/* SPDX-License-Identifier: MIT */
/* HIP's host calls that are made of the basic ones, and so are the same on the CPU and on NVIDIA GPUs. */
#ifndef HIPLAUNCH_DETAIL_COMPAT_COMMON_HPP
#define HIPLAUNCH_DETAIL_COMPAT_COMMON_HPP

#include <hiplaunch/detail/compat-types.hpp>

#include <cstdint>
#include <type_traits>

namespace hiplaunch {
namespace detail {

/* Finishes a call that was queued on a stream. */
static inline hipError_t then_wait(hipError_t queued, hipStream_t stream = nullptr)
{
    return queued ? queued : hipStreamSynchronize(stream);
}

template <class T>
static inline void **untyped(T **memory)
{
    return reinterpret_cast<void **>(const_cast<std::remove_cv_t<T> **>(memory));
}

/* A __device__ or __constant__ variable as the host names it, or its address. */
struct symbol {
    template <class T, std::enable_if_t<!std::is_same<std::remove_const_t<T>, symbol>::value, int> = 0>
    symbol(T &variable)
        : host(const_cast<const std::remove_volatile_t<T> *>(__builtin_addressof(variable))), bytes(size_if_known<T>(0))
    {}
    template <class T>
    symbol(T *&&address) : host(address)
    {}
    symbol(const void *&address) : host(address) {}
    symbol(const void *const &address) : host(address) {}
    /* Early HIP took a symbol's name as a string. That must not be taken for the variable itself. */
    template <size_t Length>
    symbol(const char (&name)[Length]) = delete;

    template <class T, size_t Size = sizeof(T)>
    static constexpr size_t size_if_known(int)
    {
        return Size;
    }
    template <class T>
    static constexpr size_t size_if_known(long)
    {
        return SIZE_MAX;
    }

    const void *host;
    size_t bytes = SIZE_MAX;
};

/* copy(address) gets the device's address of `bytes` bytes at `offset` in the variable. */
template <class Copy>
static inline hipError_t within(symbol variable, size_t offset, size_t bytes, Copy copy)
{
    void *start = nullptr;

    if (const hipError_t error = find_symbol(variable.host, &start, &variable.bytes))
        return error;
    if (offset > variable.bytes || bytes > variable.bytes - offset)
        return record(hipErrorInvalidValue);
    return copy(static_cast<char *>(start) + offset);
}

} // namespace detail
} // namespace hiplaunch

static inline const char *hipGetErrorName(hipError_t error)
{
#define HIPLAUNCH_ERROR_NAME_(name, number, meaning) \
    case name:                                       \
        return #name;
    switch (error) {
        HIPLAUNCH_HIP_ERRORS_(HIPLAUNCH_ERROR_NAME_)
    }
    return hiplaunch::detail::other_error_name(error);
}

static inline const char *hipGetErrorString(hipError_t error)
{
#define HIPLAUNCH_ERROR_MEANING_(name, number, meaning) \
    case name:                                          \
        return meaning;
    switch (error) {
        HIPLAUNCH_HIP_ERRORS_(HIPLAUNCH_ERROR_MEANING_)
    }
    return hiplaunch::detail::other_error_meaning(error);
}

static inline hipError_t hipMallocPitch(void **memory, size_t *pitch, size_t width, size_t height)
{
    constexpr size_t alignment = 256;
    size_t row = 0, bytes = 0;

    if (!pitch)
        return hiplaunch::detail::record(hipErrorInvalidValue);
    if (__builtin_add_overflow(width, -width % alignment, &row) || __builtin_mul_overflow(row, height, &bytes))
        return hiplaunch::detail::record(hipErrorOutOfMemory);
    const hipError_t error = hipMalloc(memory, bytes);
    if (!error)
        *pitch = row;
    return error;
}

static inline hipError_t hipGetSymbolAddress(void **address, hiplaunch::detail::symbol variable)
{
    if (!address)
        return hiplaunch::detail::record(hipErrorInvalidValue);
    return hiplaunch::detail::find_symbol(variable.host, address, &variable.bytes);
}

static inline hipError_t hipGetSymbolSize(size_t *bytes, hiplaunch::detail::symbol variable)
{
    void *address = nullptr;

    if (const hipError_t error = hiplaunch::detail::find_symbol(variable.host, &address, &variable.bytes))
        return error;
    if (!bytes || variable.bytes == SIZE_MAX)
        return hiplaunch::detail::record(bytes ? hipErrorInvalidSymbol : hipErrorInvalidValue);
    *bytes = variable.bytes;
    return hipSuccess;
}

// clang-format off
HIPLAUNCH_HIP_CALL_(hipInit(unsigned flags), flags ? record(hipErrorInvalidValue) : hipFree(nullptr))
HIPLAUNCH_HIP_CALL_(hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags),
                    hipStreamCreateWithPriority(stream, flags, 0))
HIPLAUNCH_HIP_CALL_(hipStreamCreate(hipStream_t *stream), hipStreamCreateWithFlags(stream, hipStreamDefault))
HIPLAUNCH_HIP_CALL_(hipEventCreate(hipEvent_t *event), hipEventCreateWithFlags(event, hipEventDefault))

HIPLAUNCH_HIP_CALL_(hipHostAlloc(void **memory, size_t bytes, unsigned flags), hipHostMalloc(memory, bytes, flags))
HIPLAUNCH_HIP_CALL_(hipMallocHost(void **memory, size_t bytes), hipHostMalloc(memory, bytes))
HIPLAUNCH_HIP_CALL_(hipFreeHost(void *memory), hipHostFree(memory))

HIPLAUNCH_HIP_CALL_(hipMemset(void *to, int byte, size_t bytes), hipMemsetAsync(to, byte, bytes))
HIPLAUNCH_HIP_CALL_(hipMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height),
                    hipMemset2DAsync(to, pitch, byte, width, height))
HIPLAUNCH_HIP_CALL_(hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                                size_t height, hipMemcpyKind kind),
                    then_wait(hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind)))
HIPLAUNCH_HIP_CALL_(hipMemcpyWithStream(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                                        hipStream_t stream),
                    then_wait(hipMemcpyAsync(to, from, bytes, kind, stream), stream))

#define HIPLAUNCH_HIP_COPIES_(direction, kind)                                                                     \
    HIPLAUNCH_HIP_CALL_(hipMemcpy##direction(void *to, const void *from, size_t bytes),                            \
                        hipMemcpy(to, from, bytes, kind))                                                          \
    HIPLAUNCH_HIP_CALL_(hipMemcpy##direction##Async(void *to, const void *from, size_t bytes, hipStream_t stream), \
                        hipMemcpyAsync(to, from, bytes, kind, stream))

HIPLAUNCH_HIP_COPIES_(HtoD, hipMemcpyHostToDevice)
HIPLAUNCH_HIP_COPIES_(DtoH, hipMemcpyDeviceToHost)
HIPLAUNCH_HIP_COPIES_(DtoD, hipMemcpyDeviceToDevice)

HIPLAUNCH_HIP_CALL_(hipMemcpyToSymbol(hiplaunch::detail::symbol to, const void *from, size_t bytes, size_t offset = 0,
                                      hipMemcpyKind kind = hipMemcpyHostToDevice),
                    within(to, offset, bytes, [&](void *at) { return hipMemcpy(at, from, bytes, kind); }))
HIPLAUNCH_HIP_CALL_(hipMemcpyFromSymbol(void *to, hiplaunch::detail::symbol from, size_t bytes, size_t offset = 0,
                                        hipMemcpyKind kind = hipMemcpyDeviceToHost),
                    within(from, offset, bytes, [&](void *at) { return hipMemcpy(to, at, bytes, kind); }))
HIPLAUNCH_HIP_CALL_(hipMemcpyToSymbolAsync(hiplaunch::detail::symbol to, const void *from, size_t bytes, size_t offset,
                                           hipMemcpyKind kind, hipStream_t stream = nullptr),
                    within(to, offset, bytes, [&](void *at) { return hipMemcpyAsync(at, from, bytes, kind, stream); }))
HIPLAUNCH_HIP_CALL_(hipMemcpyFromSymbolAsync(void *to, hiplaunch::detail::symbol from, size_t bytes, size_t offset,
                                             hipMemcpyKind kind, hipStream_t stream = nullptr),
                    within(from, offset, bytes, [&](void *at) { return hipMemcpyAsync(to, at, bytes, kind, stream); }))

/* The same calls for typed pointers and kernels. */
template <class T> HIPLAUNCH_HIP_CALL_(hipMalloc(T **memory, size_t bytes), hipMalloc(untyped(memory), bytes))
template <class T> HIPLAUNCH_HIP_CALL_(hipMallocHost(T **memory, size_t bytes), hipMallocHost(untyped(memory), bytes))
template <class T>
HIPLAUNCH_HIP_CALL_(hipMallocManaged(T **memory, size_t bytes, unsigned flags = hipMemAttachGlobal),
                    hipMallocManaged(untyped(memory), bytes, flags))
template <class T>
HIPLAUNCH_HIP_CALL_(hipMallocAsync(T **memory, size_t bytes, hipStream_t stream),
                    hipMallocAsync(untyped(memory), bytes, stream))
template <class T>
HIPLAUNCH_HIP_CALL_(hipMallocPitch(T **memory, size_t *pitch, size_t width, size_t height),
                    hipMallocPitch(untyped(memory), pitch, width, height))
template <class T>
HIPLAUNCH_HIP_CALL_(hipHostMalloc(T **memory, size_t bytes, unsigned flags = 0),
                    hipHostMalloc(untyped(memory), bytes, flags))
template <class T>
HIPLAUNCH_HIP_CALL_(hipHostAlloc(T **memory, size_t bytes, unsigned flags), hipHostMalloc(memory, bytes, flags))
template <class T>
HIPLAUNCH_HIP_CALL_(hipHostGetDevicePointer(T **mapped, void *memory, unsigned flags),
                    hipHostGetDevicePointer(untyped(mapped), memory, flags))
template <class... Params>
HIPLAUNCH_HIP_CALL_(hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, void (*kernel)(Params...), int threads,
                                                                 size_t shared_bytes),
                    hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, reinterpret_cast<const void *>(kernel),
                                                                 threads, shared_bytes))
// clang-format on

#endif
