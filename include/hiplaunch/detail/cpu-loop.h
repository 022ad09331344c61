/* SPDX-License-Identifier: MIT */
/* The loop over a block's threads on the CPU. It is compiled with the kernel so that the kernel is inlined into it. */
#ifndef HIPLAUNCH_DETAIL_CPU_LOOP_H
#define HIPLAUNCH_DETAIL_CPU_LOOP_H

#include <hiplaunch/detail/cpu-device.h>

/*
 * A bare `extern __shared__ T name[];` needs a thread-local symbol of that name. Whoever links such symbols makes them
 * aliases of one array of HIPLAUNCH_CPU_SHARED_BYTES_, and defines this function to return the calling thread's copy.
 */
HIPLAUNCH_EXTERN_ __attribute__((weak, visibility("hidden"))) void *hiplaunch_linked_shared_(void);

static inline __attribute__((unused)) void hiplaunch_attach_(struct hiplaunch_cpu_work *work)
{
    hiplaunch_work_ = work;
    blockDim = work->block;
    gridDim = work->grid;
    warpSize = (int)work->warp_size;
    work->thread_index = &threadIdx;
    work->block_index = &blockIdx;
    if (hiplaunch_linked_shared_)
        work->shared = hiplaunch_linked_shared_();
}

/* In a shared object, gcc would call __tls_get_addr for every store. Elsewhere the name lets it forward the value. */
#if defined(__PIC__) && !defined(__PIE__) && !defined(__clang__)
#define HIPLAUNCH_THREAD_INDEX_(work) ((work)->thread_index)
#else
#define HIPLAUNCH_THREAD_INDEX_(work) (&threadIdx)
#endif

/* The loop's own steps weigh on a kernel of a few instructions. clang unrolls such a loop unasked, and g++ ignores the
 * request with a warning that cannot be turned off. */
#if defined(__OPTIMIZE__) && !defined(__clang__) && !defined(__cplusplus) && __GNUC__ >= 8
#define HIPLAUNCH_UNROLL_THREADS_ _Pragma("GCC unroll 2")
#else
#define HIPLAUNCH_UNROLL_THREADS_
#endif

/*
 * Runs the statement for each thread that the executor hands out. It may read hiplaunch_thread and hiplaunch_block.
 * The inner loop looks for a change of `interleaved`, a test that folds away if the kernel calls nothing.
 */
#define HIPLAUNCH_CPU_LOOP_(work, ...)                                                                       \
    hiplaunch_attach_(work);                                                                                 \
    for (const struct hiplaunch_cpu_span_ *hiplaunch_span; (hiplaunch_span = ((work)->next)(work));) {       \
        hiplaunch_dim3 *const hiplaunch_index = HIPLAUNCH_THREAD_INDEX_(work);                               \
        const hiplaunch_dim3 hiplaunch_block __attribute__((unused)) = *(work)->block_index;                 \
        do {                                                                                                 \
            hiplaunch_dim3 hiplaunch_thread = hiplaunch_span->first;                                         \
            const uint32_t hiplaunch_end = hiplaunch_thread.x - hiplaunch_span->count;                       \
            const bool hiplaunch_interleaved = (work)->interleaved;                                          \
            hiplaunch_index->y = hiplaunch_thread.y;                                                         \
            hiplaunch_index->z = hiplaunch_thread.z;                                                         \
            HIPLAUNCH_UNROLL_THREADS_                                                                        \
            do {                                                                                             \
                hiplaunch_index->x = hiplaunch_thread.x;                                                     \
                __VA_ARGS__;                                                                                 \
            } while ((work)->interleaved == hiplaunch_interleaved && --hiplaunch_thread.x != hiplaunch_end); \
        } while (!(work)->interleaved && (++hiplaunch_span)->count);                                         \
    }

#ifdef __cpp_exceptions
#define HIPLAUNCH_CPU_GUARD_(work, ...)                                       \
    try {                                                                     \
        __VA_ARGS__                                                           \
    } catch (const ::std::exception &hiplaunch_exception) {                   \
        ((work)->fail)(work, "threw", hiplaunch_exception.what());            \
    } catch (...) {                                                           \
        ((work)->fail)(work, "threw", "something that is no std::exception"); \
    }
#else
#define HIPLAUNCH_CPU_GUARD_(work, ...) __VA_ARGS__
#endif

#ifdef __cplusplus

#include <exception>
#include <type_traits>

extern "C++" {
namespace hiplaunch {
namespace detail {

/* A copy of an argument, made from bytes that may be misaligned. */
template <class Type>
union argument {
    explicit argument(const void *bytes) { __builtin_memcpy(static_cast<void *>(this), bytes, sizeof(Type)); }
    ~argument() {}

    typename std::remove_cv<Type>::type value;
};

/*
 * The whole of a descriptor's run function: calls thread() for each thread. The executor enters a run function once
 * for each fiber, and may leave it without unwinding if the launch fails.
 */
template <class Thread>
inline __attribute__((always_inline)) void run_threads(hiplaunch_cpu_work *work, Thread &&thread)
{
    HIPLAUNCH_CPU_GUARD_(work, HIPLAUNCH_CPU_LOOP_(work, thread()))
}

} // namespace detail
} // namespace hiplaunch
}

#endif

#endif
