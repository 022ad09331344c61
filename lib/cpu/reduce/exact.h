/* SPDX-License-Identifier: MIT */
/* Exact sums on the CPU. */
#ifndef HL_CPU_REDUCE_EXACT_H
#define HL_CPU_REDUCE_EXACT_H

#include "cpu/reduce/task.h"

/* Serves a request that has HIPLAUNCH_EXACT. */
hiplaunch_status hl_exact_reduce(const struct hl_task *task);

/* Adds the terms of at most HL_EXACT_TERMS elements to an accumulator's words, as 2 * HL_EXACT_TERMS adds at most. */
void hl_exact_add(const struct hl_loops *loops, const struct hl_chunk *chunk, enum hl_term term, int64_t *word);

/* Stores the sum, or for NRM2 its root, as F32 or F64. */
void hl_exact_round(const int64_t *word, hiplaunch_op op, hiplaunch_type type, void *result);

#endif
