/* SPDX-License-Identifier: MIT */
/*
 * Segments on the CPU. Threads claim pieces of equal cost, which counts both elements and segments. The few segments
 * that would hold one thread up are put off, and then shared one by one. Neither changes any bits.
 */
#include "cpu/mode.h"
#include "cpu/reduce/gather.h"
#include "cpu/reduce/reduce.h"
#include "cpu/reduce/runs.h"

#include <stdatomic.h>

enum { MOST_PUT_OFF = 256, PUT_OFF_FOR_A_THREAD = 4 };

struct segmenting {
    const struct hl_segments *segments;
    struct hl_task task;
    int64_t first; /* the first offset */
    int64_t pieces;
    int64_t longest; /* of the segments that are not put off */
    atomic_bool bad;
    atomic_size_t put_off_count;
    struct {
        int64_t index, start, length;
    } put_off[MOST_PUT_OFF];
};

static int64_t offset_at(const struct hl_segments *segments, int64_t index)
{
    if (segments->offset_bytes == sizeof(int32_t))
        return ((const int32_t *)segments->offsets)[index];
    return ((const int64_t *)segments->offsets)[index];
}

static double cost_before(const struct segmenting *job, int64_t index)
{
    return ((double)offset_at(job->segments, index) - (double)job->first) * job->task.type->size +
           (double)index * HL_RESULT_COST_BYTES;
}

/* A binary search never ends lower for a greater key, so even with bad offsets each segment is in one piece. */
static int64_t start_of_piece(const struct segmenting *job, int64_t piece)
{
    int64_t low = 0;
    int64_t high = job->segments->count;

    if (piece == 0 || piece == job->pieces)
        return piece ? high : low;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;

        if (cost_before(job, middle) < (double)piece * HL_PIECE_BYTES)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Leaves an empty run in the segment's place. Only bad offsets can fill the list. */
static void put_off(struct segmenting *job, int64_t index, int64_t start, int64_t *length)
{
    size_t slot = atomic_fetch_add(&job->put_off_count, 1);

    if (slot < MOST_PUT_OFF) {
        job->put_off[slot].index = index;
        job->put_off[slot].start = start;
        job->put_off[slot].length = *length;
    }
    *length = 0;
}

/* False if an offset is bad. What is checked is the copy that will be used. */
static bool read_offsets(struct segmenting *job, int64_t first, struct hl_runs *restrict runs)
{
    const struct hl_segments segments = *job->segments;
    uint64_t longest = (uint64_t)job->longest;
    int64_t start = offset_at(&segments, first);
    uint64_t first_length = (uint64_t)offset_at(&segments, first + 1) - (uint64_t)start;
    uint64_t unevenness = 0;

    if (start < 0 || start > segments.request.n)
        return false;
    for (size_t i = 0; i < runs->count; i++) {
        int64_t end = offset_at(&segments, first + (int64_t)i + 1);
        uint64_t length = (uint64_t)end - (uint64_t)start;

        runs->start[i] = start;
        runs->length[i] = (int64_t)length;
        unevenness |= length ^ first_length;
        /* One test finds the rare cases: a fall looks like a great length, and short steps cannot wrap around. */
        if (length > longest) {
            if (end < start || end > segments.request.n)
                return false;
            put_off(job, first + (int64_t)i, start, &runs->length[i]);
        }
        start = end;
    }
    runs->even = !unevenness;
    runs->pitch = (int64_t)first_length;
    runs->solid_end = start;
    return start <= segments.request.n;
}

static void reduce_piece(void *context, int64_t piece, int64_t unused_first, int64_t unused_end)
{
    struct segmenting *job = context;
    const struct hl_reduction *request = job->task.request;
    int64_t end = start_of_piece(job, piece + 1);
    struct hl_runs runs;

    (void)unused_first;
    (void)unused_end;
    runs.x = request->x;
    runs.stride = 1;
    runs.step = request->result_bytes;
    for (int64_t first = start_of_piece(job, piece); first < end && !job->bad; first += HL_RUNS) {
        runs.count = (size_t)hl_least(end - first, HL_RUNS);
        runs.result = (unsigned char *)request->result + first * request->result_bytes;
        if (read_offsets(job, first, &runs))
            hl_reduce_runs(&job->task, &runs);
        else
            job->bad = true;
    }
}

static struct hl_bad_offset first_bad_offset(const struct hl_segments *segments)
{
    int64_t before = 0;

    for (int64_t i = 0;; i++) {
        int64_t offset = offset_at(segments, i);

        if (offset < before || offset > segments->request.n || i == segments->count)
            return (struct hl_bad_offset){true, i, offset, segments->request.n};
        before = offset;
    }
}

/* Not inlined, so that its arithmetic stays within the default mode. False if an offset is bad. */
__attribute__((noinline)) static bool reduce_all(struct segmenting *job)
{
    const struct hl_task *task = &job->task;
    const struct hl_reduction *request = task->request;
    int64_t last = offset_at(job->segments, job->segments->count);
    int64_t shares = hl_least((int64_t)task->threads * PUT_OFF_FOR_A_THREAD, MOST_PUT_OFF);
    int64_t least_shared = HL_LEAST_SHARED_BYTES / task->type->size;
    double cost = cost_before(job, job->segments->count);

    if (job->first < 0 || last < job->first || last > request->n)
        return false;
    job->longest = (last - job->first) / shares > least_shared ? (last - job->first) / shares : least_shared;
    job->pieces = (int64_t)(cost / HL_PIECE_BYTES) + 1;
    hl_share(task->threads, cost, job->pieces, 1, reduce_piece, job);
    if (job->bad || job->put_off_count > MOST_PUT_OFF)
        return false;
    for (size_t i = 0; i < job->put_off_count; i++)
        hl_reduce_one(task, task->threads, (const char *)request->x + job->put_off[i].start * task->type->size,
                      job->put_off[i].length, (char *)request->result + job->put_off[i].index * request->result_bytes);
    return true;
}

struct hl_bad_offset hl_cpu_reduce_segments(const struct hl_loops *loops, uint32_t threads,
                                            const struct hl_segments *segments)
{
    struct hl_mode mode = hl_mode_enter();
    struct hl_reduction request = segments->request;
    struct segmenting job = {.segments = segments,
                             .task = {&request, &hl_types[request.type], loops, threads, NULL},
                             .first = offset_at(segments, 0)};
    bool good;

    /* With no elements x may be NULL, to which C does not allow adding even 0. */
    request.x = request.x ? request.x : request.result;
    good = reduce_all(&job);
    hl_mode_leave(mode);
    return good ? (struct hl_bad_offset){.found = false} : first_bad_offset(segments);
}
