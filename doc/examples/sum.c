/* SPDX-License-Identifier: MIT */
/*
 * The shortest whole program: an exact sum. It leaves its handles for the end of the process to release.
 *
 *     cc sum.c $(pkg-config --cflags --libs hiplaunch) -o sum
 */
#include <hiplaunch/hiplaunch.h>
#include <stdio.h>

int main(void)
{
    const double values[] = {1e30, 1, -1e30};
    const uint32_t flags = HIPLAUNCH_EXACT | HIPLAUNCH_RESULT_HOST;
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    double sum;
    void *x;

    if (hiplaunch_device_open(NULL, &device) || hiplaunch_stream_create(device, &stream) ||
        hiplaunch_malloc(device, sizeof values, &x) || hiplaunch_memcpy(stream, x, values, sizeof values) ||
        hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F64, x, 3, &sum, flags)) {
        fprintf(stderr, "%s\n", hiplaunch_last_error());
        return 1;
    }
    printf("%g\n", sum); /* 1, on a GPU if there is one */
    return 0;
}
