/* SPDX-License-Identifier: MIT */
/*
 * Adds the library to a CUDA program, which keeps its own memory, stream and kernel. The kernel is launched by its
 * address, with its arguments checked.
 *
 *     nvcc global-function.cu $(pkg-config --cflags --libs hiplaunch) -o global-function
 */
#include <hiplaunch/hiplaunch.h>

#include <stdio.h>
#include <stdlib.h>

template <class T>
__global__ void reciprocals(int n, T *x)
{
    int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);

    if (i < n)
        x[i] = T{1} / (i + 1);
}

static void check(hiplaunch_status status)
{
    if (status == HIPLAUNCH_OK)
        return;
    fprintf(stderr, "%s: %s\n", hiplaunch_status_name(status), hiplaunch_last_error());
    exit(EXIT_FAILURE);
}

static void check(cudaError_t error)
{
    if (error == cudaSuccess)
        return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}

int main()
{
    const int n = 1000000;
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    hiplaunch_kernel *kernel;
    hiplaunch_config config;
    cudaStream_t native;
    double *x, norm;

    check(hiplaunch_device_open("nvidia", &device));
    check(cudaStreamCreate(&native));
    check(cudaMalloc(&x, n * sizeof *x));

    check(hiplaunch_stream_wrap(device, native, &stream));
    check(hiplaunch_device_function(device, reinterpret_cast<const void *>(reciprocals<double>), &kernel));
    check(HIPLAUNCH_CONFIG_FOR(kernel, &config, n));
    check(HIPLAUNCH_LAUNCH(stream, kernel, &config, n, x));
    check(hiplaunch_reduce(stream, HIPLAUNCH_NRM2, HIPLAUNCH_F64, x, n, &norm, HIPLAUNCH_RESULT_HOST));
    printf("The squares of 1, 1/2, ..., 1/%d add up to %.6f, near pi^2 / 6\n", n, norm * norm);

    hiplaunch_stream_destroy(stream);
    check(cudaFree(x));
    check(cudaStreamDestroy(native));
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
