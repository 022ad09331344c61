/* SPDX-License-Identifier: MIT */
/* Saxpy through HIP's launch macros. The C++ compiler builds this for the CPU, and nvcc for the GPU. */
#include "macros.h"

#include <hip/hip_runtime.h>

extern "C" {
#include "common/cli.h"
}

namespace {

__global__ void old_saxpy(hipLaunchParm, int n, float a, const float *x, float *y)
{
    int i = static_cast<int>(hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x);

    if (i < n)
        y[i] += a * x[i];
}

template <class T>
__global__ void any_axpy(int n, T a, const T *x, T *y)
{
    int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);

    if (i < n)
        y[i] += a * x[i];
}

/* launch(grid, block, stream, x, y) gives a hipError_t. */
template <class Launch>
hiplaunch_status run(const job *job, Launch launch)
{
#ifdef HIPLAUNCH_COMPAT_CPU
    hipStream_t stream = job->stream;
#else
    auto *stream = static_cast<hipStream_t>(hiplaunch_stream_native(job->stream));
#endif

    if (launch(job->config.grid.x, job->config.block.x, stream, static_cast<float *>(job->x),
               static_cast<float *>(job->y)))
        die("a macro launch failed");
    return HIPLAUNCH_OK;
}

} // namespace

hiplaunch_status macro_saxpy(const job *job)
{
    return run(job, [job](unsigned grid, unsigned block, hipStream_t stream, float *x, float *y) {
        return hipLaunchKernel(old_saxpy, grid, block, 0, stream, static_cast<int>(job->n), SAXPY_FACTOR, x, y);
    });
}

hiplaunch_status macro_template_saxpy(const job *job)
{
    return run(job, [job](unsigned grid, unsigned block, hipStream_t stream, float *x, float *y) {
        return hipLaunchKernelGGL(any_axpy, grid, block, 0, stream, static_cast<int>(job->n), SAXPY_FACTOR, x, y);
    });
}
