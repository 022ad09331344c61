/* SPDX-License-Identifier: MIT */
/* A module in C++, whose bare extern __shared__ array is the same memory as HIP_DYNAMIC_SHARED. */
#include <hip/hip_runtime.h>

namespace space {
extern __shared__ int words[];
}

HIPLAUNCH_KERNEL(answer, (int *, out))
{
    HIP_DYNAMIC_SHARED(int, same)

    space::words[threadIdx.x] = BASE;
    __syncthreads();
    atomicAdd(out, same[(threadIdx.x + 1) % blockDim.x]);
}
