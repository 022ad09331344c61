/* SPDX-License-Identifier: MIT */
/* Tries an op's short cut on a batch of runs, and reduces what that leaves as arrays of their own. */
#include "cpu/reduce/runs.h"

#include "cpu/reduce/fold.h"

void hl_reduce_one(const struct hl_task *task, uint32_t threads, const void *x, int64_t n, void *result)
{
    struct hl_reduction request = *task->request;

    request.x = x;
    request.n = n;
    request.result = result;
    (void)hl_task_reduce(&(struct hl_task){&request, task->type, task->loops, threads, task->layout});
}

void hl_reduce_runs(const struct hl_task *task, struct hl_runs *runs)
{
    runs->left_count = 0;
    if (task->request->flags & HIPLAUNCH_EXACT) {
        for (size_t i = 0; i < runs->count; i++)
            hl_runs_leave(runs, i);
    } else {
        hl_task_fold(task)->finish_runs(task, runs);
    }
    for (size_t i = 0; i < runs->left_count; i++) {
        size_t index = runs->left[i];

        hl_reduce_one(task, 1, runs->x + runs->start[index] * task->type->size, runs->length[index],
                      runs->result + index * runs->step);
    }
}
