/* SPDX-License-Identifier: MIT */
/* GPU kernels with no HIPLAUNCH_KERNEL, whose signatures come from the vendor's metadata. */
#include "basic.h"

#include <hiplaunch/kernel.h>

#ifndef HIPLAUNCH_TARGET_CPU_

extern "C" __global__ void plain_mixed(char c, double d, int i, int j, double *out)
{
    *out = c + d + i + j;
}

extern "C" __global__ void plain_tail(int *out, short value)
{
    *out = value;
}

extern "C" __global__ void plain_old(int, int *out)
{
    out[threadIdx.x] = static_cast<int>(blockDim.x);
}

extern "C" __global__ void plain_struct(triple value, double *out)
{
    *out = value.weight;
}

extern "C" __global__ void plain_nothing() {}

/* A kernel as headers newer than this library would describe it. */
extern "C" __global__ void future() {}
extern "C" {
__device__ __attribute__((used)) hiplaunch_signature hiplaunch_signature_future = {
    HIPLAUNCH_DESCRIPTOR_VERSION + 1, sizeof(hiplaunch_signature), HIPLAUNCH_TARGET_BACKEND_, 0, {}};
}

#endif
