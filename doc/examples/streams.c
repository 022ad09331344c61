/* SPDX-License-Identifier: MIT */
/*
 * A pipeline on any device: one stream uploads an array piece by piece while another sums the pieces that have arrived.
 * Events order the two and time the whole.
 *
 *     cc streams.c $(pkg-config --cflags --libs hiplaunch) -o streams
 */
#include <hiplaunch/hiplaunch.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PIECES = 8, LENGTH = 1 << 16 };

struct arrays {
    int32_t piece[PIECES][LENGTH];
    int64_t sum[PIECES];
};

static void check(hiplaunch_status status)
{
    if (status == HIPLAUNCH_OK)
        return;
    fprintf(stderr, "%s: %s\n", hiplaunch_status_name(status), hiplaunch_last_error());
    exit(EXIT_FAILURE);
}

/* Nothing here waits: the calls only queue work. */
static void queue_pieces(hiplaunch_stream *upload, hiplaunch_stream *compute, const struct arrays *host,
                         struct arrays *on_device)
{
    hiplaunch_event *arrived;

    check(hiplaunch_event_create(hiplaunch_stream_device(upload), &arrived));
    for (int p = 0; p < PIECES; p++) {
        check(hiplaunch_memcpy_async(upload, on_device->piece[p], host->piece[p], sizeof host->piece[p]));
        /* A wait is for the point where the event is now, so one event serves every piece. */
        check(hiplaunch_event_record(arrived, upload));
        check(hiplaunch_stream_wait(compute, arrived));
        check(hiplaunch_reduce(compute, HIPLAUNCH_SUM, HIPLAUNCH_I32, on_device->piece[p], LENGTH, &on_device->sum[p],
                               0));
    }
    hiplaunch_event_destroy(arrived);
}

static void run(hiplaunch_device *device, struct arrays *host, struct arrays *on_device)
{
    hiplaunch_stream *upload, *compute;
    hiplaunch_event *start, *stop;
    double seconds;
    int64_t total;

    for (int i = 0; i < PIECES * LENGTH; i++)
        host->piece[i / LENGTH][i % LENGTH] = i + 1;
    check(hiplaunch_stream_create(device, &upload));
    check(hiplaunch_stream_create(device, &compute));
    check(hiplaunch_event_create(device, &start));
    check(hiplaunch_event_create(device, &stop));

    check(hiplaunch_event_record(start, upload));
    queue_pieces(upload, compute, host, on_device);
    check(hiplaunch_event_record(stop, compute));

    check(
        hiplaunch_reduce(compute, HIPLAUNCH_SUM, HIPLAUNCH_I64, on_device->sum, PIECES, &total, HIPLAUNCH_RESULT_HOST));
    check(hiplaunch_event_elapsed(start, stop, &seconds));
    printf("1 + ... + %d = %" PRId64 ", in %d pieces and %.3f ms\n", PIECES * LENGTH, total, PIECES, seconds * 1e3);

    hiplaunch_event_destroy(start);
    hiplaunch_event_destroy(stop);
    hiplaunch_stream_destroy(upload);
    hiplaunch_stream_destroy(compute);
}

int main(void)
{
    hiplaunch_device *device;
    void *host, *on_device;

    check(hiplaunch_device_open(NULL, &device));
    /* A copy overlaps other work only if its host memory is pinned. */
    check(hiplaunch_malloc_host(device, sizeof(struct arrays), &host));
    check(hiplaunch_malloc(device, sizeof(struct arrays), &on_device));

    run(device, host, on_device);

    hiplaunch_free(device, on_device);
    hiplaunch_free_host(device, host);
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
