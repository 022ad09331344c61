/* SPDX-License-Identifier: MIT */
/*
 * Reductions of one small matrix: as a flat array, by rows and by columns, and into an exact accumulator.
 *
 *     cc reductions.c $(pkg-config --cflags --libs hiplaunch) -o reductions
 */
#include <hiplaunch/hiplaunch.h>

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

enum { ROWS = 2, COLUMNS = 3 };

/* What stays on the device. */
struct results {
    hiplaunch_accumulator sum;
    double total;
    int64_t index;
};

static void flat(hiplaunch_stream *stream, const float *x, int64_t n, int64_t *index)
{
    int64_t largest;
    float sum, squares;

    /* These wait, and their results are on the host. */
    check(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, n, &sum, HIPLAUNCH_RESULT_HOST));
    check(hiplaunch_dot(stream, HIPLAUNCH_F32, x, x, n, &squares, HIPLAUNCH_RESULT_HOST | HIPLAUNCH_EXACT));

    /* This is only queued, and index is device memory. */
    check(hiplaunch_reduce(stream, HIPLAUNCH_ARGMAX, HIPLAUNCH_F32, x, n, index, HIPLAUNCH_SKIP_NAN));

    check(hiplaunch_memcpy(stream, &largest, index, sizeof largest));
    printf("sum %g, squares %g, largest at %" PRId64 "\n", sum, squares, largest);
}

static void rows_and_columns(hiplaunch_stream *stream, const float *a)
{
    const uint32_t flags = HIPLAUNCH_RESULT_HOST;
    float row_sums[ROWS], column_maxima[COLUMNS], product;

    /* a is ROWS by COLUMNS, and row-major. The dot product is of its first two columns. */
    check(hiplaunch_reduce_axis(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, a, ROWS, COLUMNS, 1, row_sums, flags));
    check(hiplaunch_reduce_axis(stream, HIPLAUNCH_MAX, HIPLAUNCH_F32, a, 1, ROWS, COLUMNS, column_maxima, flags));
    check(hiplaunch_dot_strided(stream, HIPLAUNCH_F32, a, COLUMNS, a + 1, COLUMNS, ROWS, &product, flags));

    printf("row sums %g %g, column maxima %g %g %g, product %g\n", row_sums[0], row_sums[1], column_maxima[0],
           column_maxima[1], column_maxima[2], product);
}

static void in_pieces(hiplaunch_stream *stream, const float *x, int64_t n, hiplaunch_accumulator *sum, double *result)
{
    double total;

    check(hiplaunch_memset_async(stream, sum, 0, sizeof *sum));
    check(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, n, sum, HIPLAUNCH_ACCUMULATE));
    check(hiplaunch_dot(stream, HIPLAUNCH_F32, x, x, n, sum, HIPLAUNCH_ACCUMULATE));
    check(hiplaunch_accumulator_round(stream, HIPLAUNCH_SUM, HIPLAUNCH_F64, sum, result, 0));

    check(hiplaunch_memcpy(stream, &total, result, sizeof total));
    printf("sum and squares %g\n", total);
}

int main(void)
{
    static const float matrix[ROWS][COLUMNS] = {{1, 6, 3}, {4, 2, 5}};
    const int n = ROWS * COLUMNS;
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    struct results *results;
    void *a, *memory;

    check(hiplaunch_device_open(NULL, &device));
    check(hiplaunch_stream_create(device, &stream));
    check(hiplaunch_malloc(device, sizeof matrix, &a));
    check(hiplaunch_malloc(device, sizeof *results, &memory));
    results = memory;
    check(hiplaunch_memcpy(stream, a, matrix, sizeof matrix));

    flat(stream, a, n, &results->index);
    rows_and_columns(stream, a);
    in_pieces(stream, a, n, &results->sum, &results->total);

    hiplaunch_free(device, a);
    hiplaunch_free(device, results);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
