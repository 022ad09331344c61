/* SPDX-License-Identifier: MIT */
/* A small program for the build files beside it. It finds a length whose square would overflow. */
#include <hiplaunch/hiplaunch.h>

#include <stdio.h>

int main(void)
{
    const double sides[] = {3e200, 4e200};
    hiplaunch_device *device = NULL;
    hiplaunch_stream *stream = NULL;
    void *x = NULL;
    double length;

    if (hiplaunch_device_open(NULL, &device) || hiplaunch_stream_create(device, &stream) ||
        hiplaunch_malloc(device, sizeof sides, &x) || hiplaunch_memcpy(stream, x, sides, sizeof sides) ||
        hiplaunch_reduce(stream, HIPLAUNCH_NRM2, HIPLAUNCH_F64, x, 2, &length, HIPLAUNCH_RESULT_HOST)) {
        fprintf(stderr, "%s\n", hiplaunch_last_error());
        return 1;
    }
    printf("libhiplaunch %s: the length is %g\n", hiplaunch_version_string(), length);

    hiplaunch_free(device, x);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return 0;
}
