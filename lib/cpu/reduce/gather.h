/* SPDX-License-Identifier: MIT */
/* Reads elements that are not adjacent. The vector loops get copies, a few kilobytes at a time, and never see a gap. */
#ifndef HL_CPU_REDUCE_GATHER_H
#define HL_CPU_REDUCE_GATHER_H

#include "cpu/reduce/element.h"
#include "cpu/reduce/fold.h"

/* Room for copies, which stay in the first-level cache. */
enum { HL_GATHER_BYTES = 1 << 14 };

static inline int64_t hl_least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Element `i` of a run. */
static inline uint64_t hl_run_bits(const struct hl_runs *runs, size_t size, size_t index, int64_t i)
{
    return hl_element_bits(runs->x + (runs->start[index] + i * runs->stride) * (int64_t)size, size, 0);
}

/* Where `count` of a result's elements lie, from the one numbered `first`, in elements from its origin. */
void hl_places_of(const struct hl_layout *layout, int64_t first, size_t count, int64_t *places);

/* Adds the task's elements from `first` up to `end` to a total of total.h. */
void hl_gather_into(const struct hl_task *task, int64_t first, int64_t end, void *total);

/* Copies each of `count` columns, `stride` elements apart, from the rows. Column i goes to element i * rows of `to`. */
void hl_gather_columns(size_t size, const unsigned char *const *row, size_t rows, int64_t first, size_t count,
                       int64_t stride, void *to);

/* Takes one column as a chunk, which copes with whatever the loops over a block could not. Not for an index. */
void hl_take_column(const struct hl_task *task, const struct hl_block *block, size_t column, union hl_partial *partial);

/* A chunk of elements that are not at their own place in the task's x. */
static inline struct hl_chunk hl_chunk_at(const struct hl_task *task, const void *x, int64_t first, size_t n)
{
    return (struct hl_chunk){x, NULL, first, n, task->request->type, (task->request->flags & HIPLAUNCH_SKIP_NAN) != 0};
}

#endif
