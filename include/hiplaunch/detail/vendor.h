/* SPDX-License-Identifier: MIT */
/* Under hipcc and nvcc the vendor supplies the kernel language. This adds what one has and the other lacks. */
#ifndef HIPLAUNCH_DETAIL_VENDOR_H
#define HIPLAUNCH_DETAIL_VENDOR_H

#include <hiplaunch/detail/target.h>

#ifdef __HIP__

#include <hip/hip_runtime.h>

/* HIP 6.2 has the calls with masks on request, and HIP 7 by default. A wave moves in step, so they are simple. */
#if HIP_VERSION_MAJOR < 7                                                                          \
    ? !defined(HIP_ENABLE_WARP_SYNC_BUILTINS) || HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR < 602 \
    : defined(HIP_DISABLE_WARP_SYNC_BUILTINS)
#define __shfl_sync(mask, ...) ((void)(mask), __shfl(__VA_ARGS__))
#define __shfl_up_sync(mask, ...) ((void)(mask), __shfl_up(__VA_ARGS__))
#define __shfl_down_sync(mask, ...) ((void)(mask), __shfl_down(__VA_ARGS__))
#define __shfl_xor_sync(mask, ...) ((void)(mask), __shfl_xor(__VA_ARGS__))
#define __ballot_sync(mask, ...) (__ballot(__VA_ARGS__) & (mask))
#define __all_sync(mask, ...) (__ballot_sync(mask, !(__VA_ARGS__)) == 0)
#define __any_sync(mask, ...) (__ballot_sync(mask, __VA_ARGS__) != 0)
#define __activemask() __ballot(1)
#endif

#if HIP_VERSION_MAJOR < 7 || defined(HIP_DISABLE_WARP_SYNC_BUILTINS)
HIPLAUNCH_INTRINSIC_ void hiplaunch_sync_warp_(unsigned long long = 0)
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#define __syncwarp(...) hiplaunch_sync_warp_(__VA_ARGS__)
#endif

#else

/* NVIDIA dropped the calls without masks. These are macros because its headers still declare them for the host. */
#define __shfl(...) __shfl_sync(~0U, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(~0U, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(~0U, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(~0U, __VA_ARGS__)
#define __ballot(...) static_cast<unsigned long long>(__ballot_sync(~0U, __VA_ARGS__))
#define __all(...) __all_sync(~0U, __VA_ARGS__)
#define __any(...) __any_sync(~0U, __VA_ARGS__)

HIPLAUNCH_INTRINSIC_ unsigned __lane_id()
{
    unsigned lane;

    __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

#endif

#endif
