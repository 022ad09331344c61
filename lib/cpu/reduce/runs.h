/* SPDX-License-Identifier: MIT */
/* What rows and segments share: results that one thread gives a batch at a time. */
#ifndef HL_CPU_REDUCE_RUNS_H
#define HL_CPU_REDUCE_RUNS_H

#include "cpu/reduce/task.h"

enum {
    /* A thread claims about this much reading at once. */
    HL_PIECE_BYTES = 1 << 18,
    /* A result costs about as much as reading this. */
    HL_RESULT_COST_BYTES = 32,
    /* A shorter result is never worth sharing among threads. */
    HL_LEAST_SHARED_BYTES = 1 << 20
};

/* Gives the one result whose elements start at x, and lie as the task's layout says. */
void hl_reduce_one(const struct hl_task *task, uint32_t threads, const void *x, int64_t n, void *result);

/* Gives every result of a batch. The task has a layout unless the runs' stride is 1. */
void hl_reduce_runs(const struct hl_task *task, struct hl_runs *runs);

#endif
