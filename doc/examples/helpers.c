/* SPDX-License-Identifier: MIT */
/*
 * meta.h and dual.h: unrolled loops, a switch to a constant, typed reductions, and a function's two twins.
 *
 *     cc helpers.c $(pkg-config --cflags --libs hiplaunch) -o helpers
 */
#include <hiplaunch/dual.h>
#include <hiplaunch/hiplaunch.h>
#include <hiplaunch/meta.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(hiplaunch_status status)
{
    if (status == HIPLAUNCH_OK)
        return;
    fprintf(stderr, "%s: %s\n", hiplaunch_status_name(status), hiplaunch_last_error());
    exit(EXIT_FAILURE);
}

static void constants(const int16_t *x, int lanes)
{
    size_t size = 0;
    int sum = 0;

    HIPLAUNCH_STATIC_FOR(i, 4, sum += x[i];);
    int found = HIPLAUNCH_STATIC_SWITCH(width, (32, 64), lanes, size = sizeof(char[width]););

    printf("unrolled sum %d, found %d, size %zu\n", sum, found, size);
}

static void typed(hiplaunch_stream *stream, const int16_t *x, int64_t n)
{
    int64_t sum; /* with int32_t, the next line would not compile */
    check(HIPLAUNCH_REDUCE(stream, HIPLAUNCH_SUM, x, n, &sum, HIPLAUNCH_RESULT_HOST));

    printf("typed sum %" PRId64 "\n", sum);
}

/* The offsets are int64_t if wide, else int32_t. */
static void twins(hiplaunch_stream *stream, const int16_t *x, int64_t n, bool wide, const void *offsets)
{
    const uint32_t flags = HIPLAUNCH_RESULT_HOST;
    int64_t sums[2];

    check(HIPLAUNCH_DAPI_DISPATCH(wide, hiplaunch_reduce_segments,
                                  (stream, HIPLAUNCH_SUM, HIPLAUNCH_I16, x, n, offsets, 2, sums, flags)));
    HIPLAUNCH_DAPI_EXPECT(wide, HIPLAUNCH_ERROR_UNSUPPORTED, hiplaunch_reduce_segments,
                          (stream, HIPLAUNCH_NRM2, HIPLAUNCH_I16, x, n, offsets, 2, sums, flags));

    printf("%d-bit offsets give %" PRId64 " and %" PRId64 "\n", wide ? 64 : 32, sums[0], sums[1]);
}

/* On the CPU, any host memory is device memory. */
int main(void)
{
    const int16_t x[] = {30000, 20000, 10000, 1};
    hiplaunch_device *device;
    hiplaunch_stream *stream;

    check(hiplaunch_device_open("cpu", &device));
    check(hiplaunch_stream_create(device, &stream));

    constants(x, 64);
    typed(stream, x, 4);
    twins(stream, x, 4, false, (int32_t[]){0, 1, 4});
    twins(stream, x, 4, true, (int64_t[]){0, 3, 4});

    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
