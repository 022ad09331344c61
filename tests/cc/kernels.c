/* SPDX-License-Identifier: MIT */
/* A module in C, with the helpers and atomics that C kernels have on every device. */
#include <hiplaunch/kernel.h>
#include <hiplaunch/meta.h>

HIPLAUNCH_KERNEL(answer, (int *, out))
{
    __shared__ float halves;
    __shared__ unsigned long long bits;

    if (threadIdx.x == 0) {
        halves = 0;
        bits = 0;
    }
    __syncthreads();
    HIPLAUNCH_STATIC_FOR(i, 2, atomicOr(&bits, 1ULL << (32 * i + threadIdx.x % 32)));
    atomicAdd(&halves, 0.5f);
    __syncthreads();
    atomicMax(out, __popcll(bits) + (int)halves + BASE);
}
