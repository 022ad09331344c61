/* SPDX-License-Identifier: MIT */
/* One result on its way, whatever the op: an accumulator's words for an exact sum, and else a union hl_partial. */
#ifndef HL_CPU_REDUCE_TOTAL_H
#define HL_CPU_REDUCE_TOTAL_H

#include "cpu/reduce/task.h"

size_t hl_total_bytes(const struct hl_task *task);
void hl_total_add(const struct hl_task *task, void *total, const struct hl_chunk *chunk);

/* These take arrays of totals. The results are `step` bytes apart. */
void hl_totals_clear(const struct hl_task *task, void *totals, size_t count);
void hl_totals_merge(const struct hl_task *task, void *totals, const void *others, size_t count);
void hl_totals_finish(const struct hl_task *task, const void *totals, size_t count, unsigned char *result, size_t step);

#endif
