/* SPDX-License-Identifier: MIT */
/* Strided input on the CPU: the choice between rows and columns, and the walk over rows. */
#include "cpu/mode.h"
#include "cpu/reduce/columns.h"
#include "cpu/reduce/gather.h"
#include "cpu/reduce/reduce.h"
#include "cpu/reduce/runs.h"

#include <stdlib.h>

enum {
    /* The lines of this many rows fit in one set of the cache, so such columns can be read one by one. */
    LONGEST_COLUMN_AS_RUN = 8,
    /* With fewer long rows than this for each thread, the threads share each row. */
    ROWS_FOR_A_THREAD = 4
};

struct rows {
    /* It has no layout if a row's elements are adjacent. */
    struct hl_task task;
    const struct hl_layout *layout;
    uint32_t threads_in_a_row;
};

/* Short rows of several axes, such as the windows of a pooling, become adjacent in a copy. */
__attribute__((noinline)) static void reduce_copies(const struct rows *rows, const struct hl_runs *runs)
{
    struct hl_runs copies = *runs;
    struct hl_task task = rows->task;
    size_t size = task.type->size;
    size_t length = (size_t)rows->layout->length;
    size_t together = HL_GATHER_BYTES / size / length;
    size_t count = runs->count;
    int64_t places[HL_LONGEST_SCALAR_RUN];
    const unsigned char *row[HL_LONGEST_SCALAR_RUN];
    _Alignas(64) unsigned char room[HL_GATHER_BYTES];

    hl_places_of(rows->layout, 0, length, places);
    for (size_t i = 0; i < length; i++)
        row[i] = runs->x + places[i] * (int64_t)size;
    for (size_t i = 0; i < count; i++)
        copies.start[i] = (int64_t)(i * length);
    task.layout = NULL;
    copies.x = room;
    copies.stride = 1;
    copies.pitch = (int64_t)length;
    for (size_t first = 0; first < count; first += together) {
        copies.count = count - first < together ? count - first : together;
        copies.result = runs->result + first * copies.step;
        hl_gather_columns(size, row, length, (int64_t)first, copies.count, rows->layout->kept[0].stride, room);
        hl_reduce_runs(&task, &copies);
    }
}

static void reduce_batch(const struct rows *rows, struct hl_runs *runs)
{
    const struct hl_task *task = &rows->task;
    bool simple = rows->layout->reduced_rank == 1;

    if (rows->threads_in_a_row > 1 || (!simple && rows->layout->length > HL_LONGEST_SCALAR_RUN)) {
        for (size_t i = 0; i < runs->count; i++)
            hl_reduce_one(task, rows->threads_in_a_row, runs->x + (int64_t)i * runs->pitch * task->type->size,
                          rows->layout->length, runs->result + i * runs->step);
    } else if (simple) {
        hl_reduce_runs(task, runs);
    } else {
        reduce_copies(rows, runs);
    }
}

/* A batch lies along the first kept axis, so every batch has the same starts. */
static void reduce_rows(void *context, int64_t piece, int64_t first, int64_t end)
{
    const struct rows *rows = context;
    const struct hl_reduction *request = rows->task.request;
    struct hl_kept_axis axis = rows->layout->kept[0];
    int64_t most = hl_least(hl_least(end - first, axis.extent), HL_RUNS);
    struct hl_runs runs;

    (void)piece;
    runs.stride = rows->layout->reduced[0].stride;
    runs.even = true;
    runs.pitch = axis.stride;
    runs.solid_end = INT64_MIN;
    runs.step = (size_t)axis.step * request->result_bytes;
    for (int64_t i = 0; i < most; i++) {
        runs.start[i] = i * axis.stride;
        runs.length[i] = rows->layout->length;
    }
    for (; first < end; first += (int64_t)runs.count) {
        struct hl_origin origin = hl_layout_origin(rows->layout, first);

        runs.count = (size_t)hl_least(hl_least(end - first, axis.extent - first % axis.extent), most);
        runs.x = (const unsigned char *)request->x + origin.element * rows->task.type->size;
        runs.result = (unsigned char *)request->result + origin.result * request->result_bytes;
        reduce_batch(rows, &runs);
    }
}

static void share_rows(const struct hl_task *task)
{
    const struct hl_layout *layout = task->layout;
    struct rows rows = {*task, layout, 1};
    double row_bytes = (double)layout->length * task->type->size + HL_RESULT_COST_BYTES;

    if (layout->reduced_rank == 1 && layout->reduced[0].stride == 1)
        rows.task.layout = NULL;
    if (row_bytes > HL_LEAST_SHARED_BYTES && layout->results < (int64_t)task->threads * ROWS_FOR_A_THREAD) {
        rows.threads_in_a_row = task->threads;
        reduce_rows(&rows, 0, 0, layout->results);
        return;
    }
    hl_share(task->threads, row_bytes * (double)layout->results, layout->results,
             (int64_t)(HL_PIECE_BYTES / row_bytes) + 1, reduce_rows, &rows);
}

/* Whether neighbouring results lie closer than a result's own elements, and are too long to read one by one. */
static bool has_columns(const struct hl_task *task)
{
    const struct hl_layout *layout = task->layout;
    bool narrow = layout->kept[0].extent < HL_LEAST_ROW_BYTES / task->type->size;

    return llabs(layout->kept[0].stride) < llabs(layout->reduced[0].stride) && layout->reduced[0].stride != 1 &&
           layout->length > (narrow ? HL_LONGEST_SCALAR_RUN : LONGEST_COLUMN_AS_RUN);
}

/* Not inlined, so that its arithmetic stays within the default mode. */
__attribute__((noinline)) static hiplaunch_status reduce_all(const struct hl_task *task)
{
    if (task->layout->results == 1)
        return hl_task_reduce(task);
    if (has_columns(task))
        return hl_reduce_columns(task);
    share_rows(task);
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_cpu_reduce_strided(const struct hl_loops *loops, uint32_t threads, const struct hl_strided *strided)
{
    struct hl_reduction request = strided->request;
    struct hl_task task = {&request, &hl_types[request.type], loops, threads, &strided->layout};
    struct hl_mode mode = hl_mode_enter();
    hiplaunch_status status;

    /* With no elements x may be NULL, to which C does not allow adding even 0. */
    request.x = request.x ? request.x : request.result;
    status = reduce_all(&task);
    hl_mode_leave(mode);
    return status;
}
