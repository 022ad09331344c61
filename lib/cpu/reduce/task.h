/* SPDX-License-Identifier: MIT */
/* A reduction under way: how it is cut into chunks, and how threads share the pieces. */
#ifndef HL_CPU_REDUCE_TASK_H
#define HL_CPU_REDUCE_TASK_H

#include "cpu/reduce/loops.h"
#include "reduce/request.h"
#include "reduce/table.h"

struct hl_task {
    const struct hl_reduction *request;
    const struct hl_type *type;
    const struct hl_loops *loops;
    uint32_t threads; /* the most that it may use */
    /* NULL if the elements are adjacent. Otherwise its reduced axes say where they lie. */
    const struct hl_layout *layout;
};

/* The adjacent elements from `first`, up to `most` of them and no further than `end`. */
static inline struct hl_chunk hl_task_chunk(const struct hl_task *task, int64_t first, int64_t end, int64_t most)
{
    const struct hl_reduction *request = task->request;
    size_t offset = (size_t)first * task->type->size;

    return (struct hl_chunk){.x = (const unsigned char *)request->x + offset,
                             .y = request->y ? (const unsigned char *)request->y + offset : NULL,
                             .first = first,
                             .n = (size_t)(end - first < most ? end - first : most),
                             .type = request->type,
                             .skip_nan = (request->flags & HIPLAUNCH_SKIP_NAN) != 0};
}

/* The elements in a whole chunk. */
static inline int64_t hl_task_chunk_length(const struct hl_task *task)
{
    return HL_CHUNK_BYTES >> __builtin_ctz(task->type->size);
}

/* For SUM, ASUM and NRM2. */
static inline enum hl_term hl_task_term(const struct hl_task *task)
{
    if (task->request->op == HIPLAUNCH_SUM)
        return task->request->y ? HL_TERM_PRODUCT : HL_TERM_VALUE;
    return task->request->op == HIPLAUNCH_ASUM ? HL_TERM_MAGNITUDE : HL_TERM_SQUARE;
}

/* Gives the one result. Only a bad accumulator makes it fail. The bits do not depend on the threads. */
hiplaunch_status hl_task_reduce(const struct hl_task *task);

/* Works on the elements from `first` up to `end`, which are the piece with that index. */
typedef void hl_piece_work(void *context, int64_t index, int64_t first, int64_t end);

/*
 * Cuts `n` things, which take about `bytes` of reading in all, into pieces of `length`. It calls `work` once for each,
 * in the default floating-point mode, in any order and on as many threads as pay, and returns how many there were.
 */
int64_t hl_share(uint32_t threads, double bytes, int64_t n, int64_t length, hl_piece_work *work, void *context);

/* Shares the task's elements. */
static inline int64_t hl_task_share(const struct hl_task *task, int64_t length, hl_piece_work *work, void *context)
{
    int64_t n = task->request->n;

    return hl_share(task->threads, (double)n * task->type->size * (task->request->y ? 2 : 1), n, length, work, context);
}

#endif
