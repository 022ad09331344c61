/* SPDX-License-Identifier: MIT */
/* GPU kernels with no HIPLAUNCH_KERNEL, whose signatures come from the vendor's metadata. */
#include "basic.h"

#include <hiplaunch/kernel.h>

/* For the CPU this builds the twins that the stand-in runtimes run. */
#ifdef HIPLAUNCH_TARGET_CPU_
#define PLAIN HIPLAUNCH_KERNEL
#else
#define PLAIN(...) extern "C" __global__ void HIPLAUNCH_HEAD_(__VA_ARGS__)(HIPLAUNCH_PARAMETERS_(__VA_ARGS__))
#endif

PLAIN(plain_mixed, (char, c), (double, d), (int, i), (int, j), (double *, out))
{
    *out = c + d + i + j;
}

PLAIN(plain_tail, (int *, out), (short, value))
{
    *out = value;
}

PLAIN(plain_old, (int, parm), (int *, out))
{
    out[threadIdx.x] = (int)blockDim.x;
}

PLAIN(plain_struct, (struct triple, value), (double *, out))
{
    *out = value.weight;
}

PLAIN(plain_nothing) {}

/* A kernel as headers newer than this library would describe it. */
#ifdef HIPLAUNCH_TARGET_CPU_
const hiplaunch_descriptor hiplaunch_descriptor_future = {.signature.version = HIPLAUNCH_DESCRIPTOR_VERSION + 1,
                                                          .name = "future"};
#else
extern "C" __global__ void future() {}
extern "C" {
__device__ __attribute__((used)) hiplaunch_signature hiplaunch_signature_future = {
    HIPLAUNCH_DESCRIPTOR_VERSION + 1, sizeof(hiplaunch_signature), HIPLAUNCH_TARGET_BACKEND_, 0, {}};
}
#endif
