/* SPDX-License-Identifier: MIT */
/*
 * The exact sum of a 3-D grid without its halo: the same bits on every device, and no copy of the interior.
 *
 *     cc grid-sum.c $(pkg-config --cflags --libs hiplaunch) -o grid-sum
 */
#include <hiplaunch/hiplaunch.h>

#include <stdio.h>
#include <stdlib.h>

static void check(hiplaunch_status status)
{
    if (status == HIPLAUNCH_OK)
        return;
    fprintf(stderr, "%s: %s\n", hiplaunch_status_name(status), hiplaunch_last_error());
    exit(EXIT_FAILURE);
}

enum { SIDE = 64, HALO = 1, INTERIOR = SIDE - 2 * HALO, PLANE = SIDE * SIDE };

int main(void)
{
    static double grid[SIDE][SIDE][SIDE];
    const hiplaunch_axis axes[] = {{INTERIOR, PLANE}, {INTERIOR, SIDE}, {INTERIOR, 1}};
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    void *memory;
    double sum;

    for (int i = 0; i < SIDE * PLANE; i++)
        grid[i / PLANE][i / SIDE % SIDE][i % SIDE] = 1;
    /* A source and a sink, which in a sum that rounds as it goes would swallow the ones. */
    grid[5][5][5] = 1e30;
    grid[50][50][50] = -1e30;

    check(hiplaunch_device_open(NULL, &device));
    check(hiplaunch_stream_create(device, &stream));
    check(hiplaunch_malloc(device, sizeof grid, &memory));
    check(hiplaunch_memcpy(stream, memory, grid, sizeof grid));

    /* The pointer is to the interior's corner, and the three bits of 7 reduce all three axes. */
    double(*on_device)[SIDE][SIDE] = memory;
    check(hiplaunch_reduce_strided(stream, HIPLAUNCH_SUM, HIPLAUNCH_F64, &on_device[HALO][HALO][HALO], axes, 3, 7, &sum,
                                   HIPLAUNCH_EXACT | HIPLAUNCH_RESULT_HOST));
    printf("interior: %.17g\n", sum);

    hiplaunch_free(device, memory);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
