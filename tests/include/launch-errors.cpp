/* SPDX-License-Identifier: MIT */
/* Launches that must not compile. Each gives the one error in its comment. */
#include <hip/hip_runtime.h>
#include <hiplaunch/hiplaunch.hpp>

__global__ void leading_int(int, float *) {}
__global__ void old_kernel(hipLaunchParm, float *) {}

template <class T>
__global__ void deduced(T *, T *)
{}

void misuse(const hiplaunch::stream &stream, float *f, int *i)
{
    hipLaunchKernelGGL(leading_int, 1, 1, 0, 0, f); // error: cannot be called with these arguments
    hipLaunchKernel(old_kernel, 1, 1, 0, 0, i);     // error: cannot be called with these arguments
    hipLaunchKernel(deduced, 1, 1, 0, 0, f, i);     // error: cannot be called with these arguments
    hiplaunch::launch(stream, old_kernel, hiplaunch::config(1, 1), f,
                      f); // error: cannot be called with these arguments
#define HIP_TEMPLATE_KERNEL_LAUNCH
    hipLaunchKernelGGL(leading_int, 1, 1, 0, 0, f); // error: cannot be called with these arguments
}
