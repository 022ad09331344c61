/* SPDX-License-Identifier: MIT */
/*
 * The kernels that app.c loads. Each of these commands builds them as a module for one kind of device:
 *
 *     cc -O2 -shared -fPIC kernels.c $(pkg-config --cflags hiplaunch) -o kernels.so
 *     hipcc -x hip --genco --offload-arch=gfx90a kernels.c $(pkg-config --cflags hiplaunch) -o kernels.hsaco
 *     nvcc -x cu -fatbin kernels.c $(pkg-config --cflags hiplaunch) -o kernels.fatbin
 */
#include <hiplaunch/kernel.h>

/* The old convention: the first parameter is a hipLaunchParm, which the library supplies. */
HIPLAUNCH_KERNEL(ramp, (hipLaunchParm, lp), (int, n), (float *, x))
{
    int i = (int)(hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x);

    if (i < n)
        x[i] = (float)i;
}

/* The new convention: the kernel takes exactly the launch's arguments. */
HIPLAUNCH_KERNEL(saxpy, (int, n), (float, a), (const float *, x), (float *, y))
{
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);

    if (i < n)
        y[i] += a * x[i];
}
