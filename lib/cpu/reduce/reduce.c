/* SPDX-License-Identifier: MIT */
/*
 * Reduces an array on the CPU. The array is cut into pieces and those into chunks by its length alone, and partial
 * results merge in order, so the bits do not depend on which threads took which pieces.
 */
#include "cpu/reduce/reduce.h"

#include "cpu/mode.h"
#include "cpu/reduce/exact.h"
#include "cpu/reduce/fold.h"
#include "cpu/reduce/gather.h"

/* Pieces grow with the array so that their partial results fit on the stack. */
enum { MOST_PIECES = 512, LEAST_CHUNKS_IN_A_PIECE = 4 };

static const struct {
    const struct hl_fold *integer, *floating;
} folds[HL_OP_COUNT] = {
    [HIPLAUNCH_SUM] = {&hl_fold_integer_sum, &hl_fold_sum},
    [HIPLAUNCH_PROD] = {&hl_fold_integer_product, &hl_fold_product},
    [HIPLAUNCH_MIN] = {&hl_fold_value, &hl_fold_value},
    [HIPLAUNCH_MAX] = {&hl_fold_value, &hl_fold_value},
    [HIPLAUNCH_MINMAX] = {&hl_fold_value, &hl_fold_value},
    [HIPLAUNCH_ARGMIN] = {&hl_fold_index, &hl_fold_index},
    [HIPLAUNCH_ARGMAX] = {&hl_fold_index, &hl_fold_index},
    [HIPLAUNCH_COUNT_NONZERO] = {&hl_fold_count, &hl_fold_count},
    [HIPLAUNCH_ASUM] = {NULL, &hl_fold_sum},
    [HIPLAUNCH_NRM2] = {NULL, &hl_fold_norm},
    [HIPLAUNCH_ABSMAX] = {NULL, &hl_fold_value},
    [HIPLAUNCH_MEAN_VAR] = {NULL, &hl_fold_moments},
    [HIPLAUNCH_AND] = {&hl_fold_and, NULL},
    [HIPLAUNCH_OR] = {&hl_fold_or, NULL},
    [HIPLAUNCH_XOR] = {&hl_fold_xor, NULL},
    [HIPLAUNCH_ARGABSMAX] = {NULL, &hl_fold_index},
};

const struct hl_fold *hl_task_fold(const struct hl_task *task)
{
    return task->type->class == HL_FLOATING ? folds[task->request->op].floating : folds[task->request->op].integer;
}

struct folding {
    const struct hl_task *task;
    const struct hl_fold *fold;
    union hl_partial *pieces;
};

static void fold_piece(void *context, int64_t index, int64_t first, int64_t end)
{
    const struct folding *folding = context;
    int64_t length = hl_task_chunk_length(folding->task);
    struct hl_chunk chunk;
    union hl_partial *total = &folding->pieces[index];

    if (folding->task->layout) {
        *total = folding->fold->empty;
        hl_gather_into(folding->task, first, end, total);
        return;
    }
    chunk = hl_task_chunk(folding->task, first, end, length);
    folding->fold->take(folding->task, &chunk, total);
    while (end - chunk.first > length) {
        union hl_partial next;

        chunk = hl_task_chunk(folding->task, chunk.first + length, end, length);
        folding->fold->take(folding->task, &chunk, &next);
        folding->fold->merge(total, &next);
    }
}

/* Not inlined, so that short arrays do not pay for this stack frame. */
__attribute__((noinline)) static void fold_pieces(const struct hl_task *task, const struct hl_fold *fold,
                                                  union hl_partial *total)
{
    union hl_partial pieces[MOST_PIECES];
    struct folding folding = {task, fold, pieces};
    int64_t length = hl_task_chunk_length(task);
    int64_t chunks = (task->request->n - 1) / length / MOST_PIECES + 1;
    int64_t count = hl_task_share(task, length * (chunks > LEAST_CHUNKS_IN_A_PIECE ? chunks : LEAST_CHUNKS_IN_A_PIECE),
                                  fold_piece, &folding);

    for (int64_t i = 0; i < count; i++)
        fold->merge(total, &pieces[i]);
}

static void fold_array(const struct hl_task *task)
{
    const struct hl_reduction *request = task->request;
    const struct hl_fold *fold = hl_task_fold(task);
    union hl_partial total = fold->empty;

    if (request->n > LEAST_CHUNKS_IN_A_PIECE * hl_task_chunk_length(task))
        fold_pieces(task, fold, &total);
    else if (request->n > 0)
        fold_piece(&(struct folding){task, fold, &total}, 0, 0, request->n);
    fold->finish(task, &total, request->result);
}

hiplaunch_status hl_task_reduce(const struct hl_task *task)
{
    if (task->request->flags & HIPLAUNCH_EXACT)
        return hl_exact_reduce(task);
    fold_array(task);
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_cpu_reduce(const struct hl_loops *loops, uint32_t threads, const struct hl_reduction *request)
{
    struct hl_task task = {request, &hl_types[request->type], loops, threads, NULL};
    struct hl_mode mode = hl_mode_enter();
    hiplaunch_status status = hl_task_reduce(&task);

    hl_mode_leave(mode);
    return status;
}
