/* SPDX-License-Identifier: MIT */
/*
 * A kernel that is linked into the program, launched over a two-dimensional domain: it estimates pi by counting the
 * pixels of a quarter disc. The compiler decides which kind of device it runs on.
 *
 *     cc linked-kernel.c $(pkg-config --cflags --libs hiplaunch) -o linked-kernel
 *     nvcc -x cu linked-kernel.c $(pkg-config --cflags --libs hiplaunch) -o linked-kernel
 */
#include <hiplaunch/hiplaunch.h>
#include <hiplaunch/kernel.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

HIPLAUNCH_KERNEL(draw_disc, (int, side), (uint8_t *, image))
{
    int x = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    int y = (int)(blockIdx.y * blockDim.y + threadIdx.y);

    /* The grid is rounded up to whole blocks. */
    if (x < side && y < side)
        image[y * side + x] = (2 * x + 1) * (2 * x + 1) + (2 * y + 1) * (2 * y + 1) < 4 * side * side;
}

static void check(hiplaunch_status status)
{
    if (status == HIPLAUNCH_OK)
        return;
    fprintf(stderr, "%s: %s\n", hiplaunch_status_name(status), hiplaunch_last_error());
    exit(EXIT_FAILURE);
}

int main(void)
{
    const hiplaunch_descriptor *descriptor = HIPLAUNCH_DESCRIPTOR(draw_disc);
    const int side = 1000, pixels = side * side;
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    hiplaunch_kernel *kernel;
    hiplaunch_config config;
    int64_t inside;
    void *image;

    check(hiplaunch_device_open(hiplaunch_backend_name((hiplaunch_backend)descriptor->signature.backend), &device));
    check(hiplaunch_stream_create(device, &stream));
    check(hiplaunch_malloc(device, pixels, &image));

    /* Two extents give a two-dimensional grid, with a block that suits the kernel. */
    check(hiplaunch_device_kernel(device, descriptor, &kernel));
    check(HIPLAUNCH_CONFIG_FOR(kernel, &config, side, side));
    check(HIPLAUNCH_LAUNCH(stream, kernel, &config, side, image));
    check(
        hiplaunch_reduce(stream, HIPLAUNCH_COUNT_NONZERO, HIPLAUNCH_U8, image, pixels, &inside, HIPLAUNCH_RESULT_HOST));

    printf("%" PRIu32 " x %" PRIu32 " blocks of %" PRIu32 " x %" PRIu32 " threads\n", config.grid.x, config.grid.y,
           config.block.x, config.block.y);
    printf("%" PRId64 " of %d pixels are inside, so pi is about %.4f\n", inside, pixels, 4 * (double)inside / pixels);

    hiplaunch_free(device, image);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
