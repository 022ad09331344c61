/* SPDX-License-Identifier: MIT */
/*
 * Statistics of each group of values, where offsets mark the groups as they do the rows of a CSR matrix.
 *
 *     cc group-statistics.c $(pkg-config --cflags --libs hiplaunch) -o group-statistics
 */
#include <hiplaunch/hiplaunch.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void check(hiplaunch_status status)
{
    if (status == HIPLAUNCH_OK)
        return;
    fprintf(stderr, "%s: %s\n", hiplaunch_status_name(status), hiplaunch_last_error());
    exit(EXIT_FAILURE);
}

enum { VALUES = 7, GROUPS = 3 };

struct table {
    double values[VALUES];
    int32_t offsets[GROUPS + 1];

    /* A group's two results lie together. */
    struct {
        double mean, variance;
    } moments[GROUPS];
    struct {
        double least, most;
    } range[GROUPS];
    int64_t largest[GROUPS];
};

/* This only queues the work. NaN marks a missing value. */
static void for_each_group(hiplaunch_stream *stream, hiplaunch_op op, const struct table *table, void *results)
{
    check(hiplaunch_reduce_segments(stream, op, HIPLAUNCH_F64, table->values, VALUES, table->offsets, GROUPS, results,
                                    HIPLAUNCH_SKIP_NAN));
}

int main(void)
{
    struct table table = {.values = {4, 13, 16, 7, 3, NAN, 1}, .offsets = {0, 4, 4, 7}};
    struct table *on_device;
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    void *memory;

    check(hiplaunch_device_open(NULL, &device));
    check(hiplaunch_stream_create(device, &stream));
    check(hiplaunch_malloc(device, sizeof table, &memory));
    on_device = memory;
    check(hiplaunch_memcpy(stream, on_device, &table, sizeof table));

    for_each_group(stream, HIPLAUNCH_MEAN_VAR, on_device, on_device->moments);
    for_each_group(stream, HIPLAUNCH_MINMAX, on_device, on_device->range);
    for_each_group(stream, HIPLAUNCH_ARGMAX, on_device, on_device->largest);
    /* This waits, so it is the call that would report bad offsets. */
    check(hiplaunch_memcpy(stream, &table, on_device, sizeof table));

    for (int g = 0; g < GROUPS; g++) {
        if (table.largest[g] < 0)
            printf("group %d: empty\n", g);
        else
            printf("group %d: mean %g, variance %g, from %g to %g, largest at %" PRId64 "\n", g, table.moments[g].mean,
                   table.moments[g].variance, table.range[g].least, table.range[g].most, table.largest[g]);
    }

    hiplaunch_free(device, memory);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
