/* SPDX-License-Identifier: MIT */
/* The kernel language on the CPU: qualifiers, indices, barriers, and the primitives under detail/warp.h. */
#ifndef HIPLAUNCH_DETAIL_CPU_DEVICE_H
#define HIPLAUNCH_DETAIL_CPU_DEVICE_H

#include <hiplaunch/detail/cpu-work.h>
#include <hiplaunch/detail/linkage.h>
#include <hiplaunch/detail/target.h>

#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)

/* A host thread runs one block at a time, so what is the thread's is the block's. */
#ifdef __cplusplus
#define __shared__ thread_local
#else
#define __shared__ static _Thread_local
#endif

#define HIP_DYNAMIC_SHARED(type, name) \
    __typeof__(type) *const name __attribute__((unused)) = (__typeof__(type) *)hiplaunch_work_->shared;

/*
 * These are variables and not macros because programs give the same names to their own. Every file defines them, so a
 * module needs nothing from the library. They are exported so that a kernel, its helpers and the code that launches it
 * agree on one copy even when they lie in different shared objects.
 */
#define HIPLAUNCH_PER_THREAD_(type, name, symbol) \
    __attribute__((weak, visibility("default"))) __thread type name __asm__(symbol)

HIPLAUNCH_BEGIN_DECLS_

/* NOLINTBEGIN(misc-definitions-in-headers) */
HIPLAUNCH_PER_THREAD_(hiplaunch_dim3, threadIdx, "hiplaunch_thread_index_");
HIPLAUNCH_PER_THREAD_(hiplaunch_dim3, blockIdx, "hiplaunch_block_index_");
HIPLAUNCH_PER_THREAD_(hiplaunch_dim3, blockDim, "hiplaunch_block_extent_");
HIPLAUNCH_PER_THREAD_(hiplaunch_dim3, gridDim, "hiplaunch_grid_extent_");
HIPLAUNCH_PER_THREAD_(int, warpSize, "hiplaunch_warp_size_");
HIPLAUNCH_PER_THREAD_(struct hiplaunch_cpu_work *, hiplaunch_work_, "hiplaunch_work_");
/* NOLINTEND(misc-definitions-in-headers) */

HIPLAUNCH_END_DECLS_

typedef uint64_t hiplaunch_word_;

/* A block's threads share one host thread, so only the compiler can reorder what they see. */
HIPLAUNCH_INTRINSIC_ void __threadfence_block(void)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

/* A call alone is not enough: clang takes it that no callee touches what a restrict pointer points to. */
HIPLAUNCH_INTRINSIC_ void __syncthreads(void)
{
    __threadfence_block();
    (hiplaunch_work_->barrier)(hiplaunch_work_);
    __threadfence_block();
}

HIPLAUNCH_INTRINSIC_ int __syncthreads_count(int predicate)
{
    uint32_t threads;

    __threadfence_block();
    threads = (hiplaunch_work_->count)(hiplaunch_work_, predicate);
    __threadfence_block();
    return (int)threads;
}

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define HIPLAUNCH_THREAD_SANITIZER_ 1
#endif
#endif

HIPLAUNCH_INTRINSIC_ void __threadfence(void)
{
#if defined(__SANITIZE_THREAD__) || defined(HIPLAUNCH_THREAD_SANITIZER_)
    /* ThreadSanitizer does not follow fences, but it follows this. */
    static __attribute__((unused)) int meeting;

    __atomic_fetch_add(&meeting, 0, __ATOMIC_SEQ_CST);
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

HIPLAUNCH_INTRINSIC_ void __threadfence_system(void)
{
    __threadfence();
}

HIPLAUNCH_INTRINSIC_ unsigned __lane_id(void)
{
    return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) & ((unsigned)warpSize - 1);
}

HIPLAUNCH_INTRINSIC_ hiplaunch_word_ hiplaunch_shuffle_(int call, unsigned long long mask, hiplaunch_word_ word,
                                                        unsigned operand, int width)
{
    return (hiplaunch_work_->warp)(hiplaunch_work_, call, mask, word, operand, (uint32_t)width);
}

HIPLAUNCH_INTRINSIC_ unsigned long long __ballot_sync(unsigned long long mask, int predicate)
{
    return hiplaunch_shuffle_(HIPLAUNCH_WARP_BALLOT_, mask, predicate != 0, 0, 1);
}

/* The line tells which lanes are at the same call. An address would not, since compilers copy code. */
#define __activemask() hiplaunch_active_lanes_(__LINE__)

HIPLAUNCH_INTRINSIC_ unsigned long long hiplaunch_active_lanes_(unsigned line)
{
    return hiplaunch_shuffle_(HIPLAUNCH_WARP_ACTIVE_, HIPLAUNCH_ALL_LANES_, 1, line, 1);
}

HIPLAUNCH_INTRINSIC_ void hiplaunch_sync_warp_(unsigned long long mask)
{
    __threadfence_block();
    hiplaunch_shuffle_(HIPLAUNCH_WARP_SYNC_, mask, 0, 0, 1);
    __threadfence_block();
}

#endif
