/* SPDX-License-Identifier: MIT */
/* Calls that change no result, but steer a GPU's compiler away from slow code. */
#ifndef HL_KERNELS_PORT_HINTS_HPP
#define HL_KERNELS_PORT_HINTS_HPP

#include "kernels/port/machine.hpp"

#include <type_traits>

namespace hl {

/* Keeps the compiler from rearranging what made a word together with what uses it. */
template <class T>
HL_INLINE T opaque(T value)
{
#if defined(__CUDA_ARCH__)
    if constexpr (sizeof value > sizeof(u64)) {
        return value;
    } else if constexpr (sizeof value == sizeof(u32)) {
        auto word = bit_cast<u32>(value);

        asm("" : "+r"(word));
        return bit_cast<T>(word);
    } else {
        auto word = bit_cast<u64>(value);

        asm("" : "+l"(word));
        return bit_cast<T>(word);
    }
#else
    return value;
#endif
}

/* To the device's memory. One from a structure would be generic, and the compiler would test which memory it means. */
template <class T>
HL_INLINE T *global_pointer(u64 word)
{
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
#ifdef HIPLAUNCH_TARGET_FREESTANDING_
    return (T *)(__attribute__((address_space(1))) T *)word;
#else
    T *const pointer = reinterpret_cast<T *>(word);

    HL_ASSUME_GLOBAL(pointer);
    return pointer;
#endif
    /* NOLINTEND(performance-no-int-to-ptr) */
}

/* Read anew at each call, or what follows from it would be computed before an outer loop and then spilled. */
HL_INLINE int lane_now()
{
#if defined(__CUDA_ARCH__)
    u32 lane;

    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane < warpSize);
    return static_cast<int>(lane);
#else
    return static_cast<int>(threadIdx.x % warpSize);
#endif
}

/* Shows the compiler that a value is the same in each lane. The whole warp must call it. */
HL_INLINE u32 uniform(u32 value)
{
#if defined(__AMDGCN__)
    return static_cast<u32>(__builtin_amdgcn_readfirstlane(static_cast<int>(value)));
#else
    return __shfl(value, 0);
#endif
}

/* Or ptxas would move each load past any branches to its first use, and a thread would wait for them one by one. */
HL_INLINE void start_loads_here()
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
    asm volatile("{ .reg .b32 lanes; activemask.b32 lanes; bar.warp.sync lanes; }" ::: "memory");
#endif
}

/*
 * Makes a running result be computed by this point. Clang would put a tile's arithmetic off until its end, and run out
 * of registers for what that waits on.
 */
template <class T>
HL_INLINE void compute_now([[maybe_unused]] T &result)
{
#if defined(__AMDGCN__)
    asm volatile("" : "+v"(result));
    __builtin_amdgcn_sched_barrier(0);
#elif defined(__CUDA_ARCH__)
    if constexpr (std::is_same_v<T, double>)
        asm volatile("" : "+d"(result));
#endif
}

} // namespace hl

#endif
