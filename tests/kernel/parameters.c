/* SPDX-License-Identifier: MIT */
/*
 * HIPLAUNCH_KERNEL with the fewest, the most and the most awkward parameters. compilers.sh builds this every way, and
 * runs it where it is built for the CPU.
 */
#include <hiplaunch/kernel.h>

#define EIGHT(m, p) m(p##0), m(p##1), m(p##2), m(p##3), m(p##4), m(p##5), m(p##6), m(p##7)
#define SIXTY_TWO(m)                                                                                                \
    EIGHT(m, a), EIGHT(m, b), EIGHT(m, c), EIGHT(m, d), EIGHT(m, e), EIGHT(m, f), EIGHT(m, g), m(h0), m(h1), m(h2), \
        m(h3), m(h4), m(h5)
#define AS_PARAMETER(name) (int, name)
#define AS_ITSELF(name) name

struct pair {
    char tag;
    double value;
};

HIPLAUNCH_KERNEL(none) {}

HIPLAUNCH_KERNEL(only_parm, (hipLaunchParm, lp)) {}

HIPLAUNCH_KERNEL(most, (hipLaunchParm, lp), (int *, out), SIXTY_TWO(AS_PARAMETER), (int, last))
{
    const int all[] = {SIXTY_TWO(AS_ITSELF), last};

    for (int i = 0; i < 63; i++)
        out[i] = all[i];
}

/* A thread may change its own copy of a parameter. */
HIPLAUNCH_BOUNDED_KERNEL((128, 2), awkward, (const char, c), (struct pair, p), (double *__restrict__, out), (short, s))
{
    s++;
    p.value *= 2;
    out[threadIdx.x] = c + p.tag + p.value + s;
}

/* A barrier makes other threads' writes visible through a restrict pointer too. */
HIPLAUNCH_KERNEL(restricted, (int *__restrict__, x))
{
    x[threadIdx.x] = 0;
    __syncthreads();
    if (threadIdx.x == 1) {
        x[0] = 5;
        return;
    }
    __syncthreads();
    x[2] = x[threadIdx.x];
}

#ifdef RUN

#include <hiplaunch/hiplaunch.h>

#include <stdio.h>
#include <string.h>

#if defined(__clang__) && __clang_major__ >= 22
#pragma clang diagnostic ignored "-Wc2y-extensions"
#endif
#define AS_VALUE(name) __COUNTER__

static hiplaunch_device *device;

static hiplaunch_kernel *linked(const hiplaunch_descriptor *descriptor)
{
    hiplaunch_kernel *kernel = NULL;

    hiplaunch_device_kernel(device, descriptor, &kernel);
    return kernel;
}

int main(void)
{
    /* Programs use these names for their own variables. */
    const struct {
        hiplaunch_dim3 gridDim, blockDim;
        int warpSize;
    } shape = {{1, 1, 1}, {2, 1, 1}, 0};
    const hiplaunch_config config = {shape.gridDim, shape.blockDim, 0, 0};
    const struct pair p = {2, 0.25};
    hiplaunch_stream *stream = NULL;
    int numbers[63];
    int passed[3];
    double sums[2];
    const struct {
        char c;
        struct pair p;
        double *out;
        short s;
    } packed = {1, p, sums, 10};
    char misaligned[sizeof packed + 1];
    int wrong = 0;

    memcpy(misaligned + 1, &packed, sizeof packed);
    if (hiplaunch_device_open("cpu", &device) || hiplaunch_stream_create(device, &stream) ||
        HIPLAUNCH_LAUNCH(stream, linked(HIPLAUNCH_DESCRIPTOR(none)), &config) ||
        HIPLAUNCH_LAUNCH_LEGACY(stream, linked(HIPLAUNCH_DESCRIPTOR(only_parm)), &config) ||
        HIPLAUNCH_LAUNCH_LEGACY(stream, linked(HIPLAUNCH_DESCRIPTOR(most)), &config, numbers, SIXTY_TWO(AS_VALUE),
                                62) ||
        HIPLAUNCH_LAUNCH(stream, linked(HIPLAUNCH_DESCRIPTOR(restricted)), &config, passed) ||
        hiplaunch_launch_packed(stream, linked(HIPLAUNCH_DESCRIPTOR(awkward)), &config, misaligned + 1,
                                sizeof packed)) {
        puts(hiplaunch_last_error());
        return 1;
    }
    for (int i = 0; i < 63; i++)
        wrong += numbers[i] != i;
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return wrong || passed[2] != 5 || sums[0] != 14.5 || sums[1] != 14.5;
}

#endif
