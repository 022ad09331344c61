/* SPDX-License-Identifier: MIT */
/* The few operations that each kind of processor spells in its own way. The CPU's spelling is for the tests. */
#ifndef HL_GPU_KERNELS_MACHINE_HPP
#define HL_GPU_KERNELS_MACHINE_HPP

#include <hiplaunch/kernel.h>
#include <hiplaunch/meta.hpp>

/* The arithmetic that the host shares has no markings of its own. */
#ifdef HIPLAUNCH_TARGET_FREESTANDING_
#pragma clang force_cuda_host_device begin
#endif
#include "gpu/kernels/interface.h"
#include "reduce/accumulator.h"
#include "reduce/moments.h"
#include "reduce/product.h"
#include "reduce/rolled.h"
#ifdef HIPLAUNCH_TARGET_FREESTANDING_
#pragma clang force_cuda_host_device end
#endif

#define HL_INLINE __device__ __forceinline__

namespace hl {

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i32 = int32_t;
using i64 = int64_t;

typedef u32 u32x4 __attribute__((vector_size(16), may_alias));

template <class To, class From>
HL_INLINE To bit_cast(From from)
{
    return __builtin_bit_cast(To, from);
}

/* Calls f(0), f(1), ... f(Count - 1) with no loop left, so that arrays indexed by the argument stay in registers. */
template <int Count, class F>
HL_INLINE void unrolled(F f)
{
    namespace meta = hiplaunch::meta;
    meta::static_for<0, meta::less_than<Count>, meta::increment<>>([&]<int I>()
                                                                       __attribute__((always_inline)) { f(I); });
}

/* The host may let a kernel start early, so this comes before its first access to memory. */
HL_INLINE void wait_for_earlier_kernels()
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/* For data that is read once, and so should not push other data out of the caches. */
HL_INLINE u32x4 load_streaming(const void *from)
{
#if defined(__CUDA_ARCH__)
    u32 a, b, c, d;

    asm volatile("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(from));
    return u32x4{a, b, c, d};
#elif defined(__AMDGCN__)
    return __builtin_nontemporal_load((const __attribute__((address_space(1))) u32x4 *)from);
#else
    return *static_cast<const u32x4 *>(from);
#endif
}

/* The same into shared memory, where it is after this thread's next wait_for_copies(). */
HL_INLINE void copy_to_shared(u32x4 *to, const void *from)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    const auto address = static_cast<u32>(reinterpret_cast<uintptr_t>((__attribute__((address_space(3))) u32x4 *)to));
#if __CUDA_ARCH__ >= 900
    u64 policy;

    asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(policy));
    asm volatile("cp.async.cg.shared.global.L2::cache_hint [%0], [%1], 16, %2;"
                 :
                 : "r"(address), "l"(from), "l"(policy)
                 : "memory");
#else
    /* A policy needs newer PTX than the oldest drivers for these GPUs take. */
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"(address), "l"(from) : "memory");
#endif
#else
    *to = load_streaming(from);
#endif
}

HL_INLINE void wait_for_copies()
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

/* A pointer from a structure is generic, and the compiler would test at each load which memory it means. */
template <class T>
HL_INLINE T load_global(const T *from)
{
#ifdef HIPLAUNCH_TARGET_FREESTANDING_
    return *(const __attribute__((address_space(1))) T *)from;
#else
    return *from;
#endif
}

/* Starts an element on its way to the device's last cache. AMD has no such instruction before gfx12. */
HL_INLINE void prefetch([[maybe_unused]] const void *element)
{
#if defined(__CUDA_ARCH__)
    asm volatile("prefetch.global.L2 [%0];" : : "l"(element));
#endif
}

/* For what other blocks of this kernel wrote. */
HL_INLINE u64 load_coherent(const u64 *from)
{
#if defined(__CUDA_ARCH__)
    u64 value;

    asm volatile("ld.global.cg.u64 %0, [%1];" : "=l"(value) : "l"(from) : "memory");
    return value;
#elif defined(__AMDGCN__)
    return __hip_atomic_load(from, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#else
    return __atomic_load_n(from, __ATOMIC_RELAXED);
#endif
}

/* NOLINTBEGIN(readability-non-const-parameter): it does not see that atomics write */

/* Returns the count before. It publishes this block's writes to the device, and acquires those of earlier counters. */
HL_INLINE u32 count_in_order(u32 *counter)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
    u32 before;

    asm volatile("atom.acq_rel.gpu.global.add.u32 %0, [%1], 1;" : "=r"(before) : "l"(counter) : "memory");
    return before;
#elif defined(__CUDA_ARCH__)
    __threadfence();
    const u32 before = __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
    __threadfence();
    return before;
#elif defined(__AMDGCN__)
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
    hiplaunch_finish_release_();
    return __hip_atomic_fetch_add(counter, 1, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
#else
    return __atomic_fetch_add(counter, 1, __ATOMIC_ACQ_REL);
#endif
}

/* A barrier after which one thread's count_in_order() publishes what any thread of the block has written. */
HL_INLINE void publish_to_block()
{
#if defined(__AMDGCN__)
    /* Here a barrier does not wait for the other waves' writes to arrive. */
    __threadfence();
#endif
    __syncthreads();
}

HL_INLINE void add_for_device(i64 *word, i64 value)
{
#if defined(__AMDGCN__)
    __hip_atomic_fetch_add(word, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#else
    __atomic_fetch_add(word, value, __ATOMIC_RELAXED);
#endif
}

/* The word is in shared memory. */
HL_INLINE void add_for_block(i32 *word, i32 value)
{
#if defined(__AMDGCN__)
    __hip_atomic_fetch_add(word, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
#else
    __atomic_fetch_add(word, value, __ATOMIC_RELAXED);
#endif
}

/* NOLINTEND(readability-non-const-parameter) */

} // namespace hl

/* AMD reads a second bound as a promise of occupancy, which its smaller shared memory cannot always keep. */
#ifdef __AMDGCN__
#define HL_BOUNDS (HL_BLOCK_THREADS)
#else
#define HL_BOUNDS (HL_BLOCK_THREADS, HL_BLOCKS_PER_PROCESSOR)
#endif

/* Defines the kernel hl_FAMILY_SUFFIX, which calls run(job). */
#define HL_KERNEL(family, suffix, Job, ...)                                 \
    HIPLAUNCH_BOUNDED_KERNEL(HL_BOUNDS, hl_##family##_##suffix, (Job, job)) \
    {                                                                       \
        hl::wait_for_earlier_kernels();                                     \
        __VA_ARGS__(job);                                                   \
    }

#endif
