/* SPDX-License-Identifier: MIT */
/* An op as three steps: take a partial result from a chunk, merge partial results, and finish. */
#ifndef HL_CPU_REDUCE_FOLD_H
#define HL_CPU_REDUCE_FOLD_H

#include "cpu/reduce/task.h"
#include "reduce/moments.h"

union hl_partial {
    uint64_t integer;
    double sum;
    /* Sums of squares that were scaled up, left alone and scaled down to keep them in range. */
    struct {
        double small, medium, large;
    } squares;
    /* Keys of reduce/order.h; the second is MINMAX's maximum. */
    uint64_t key[2];
    /* The chunk that holds the best key. Only the winner is searched for the index, unless the task has a layout:
     * its chunks are copies that do not last, so this is the index itself. */
    struct {
        uint64_t key;
        int64_t first; /* -1 for no elements */
    } place;
    struct hl_product product;
    struct hl_moments moments;
};

struct hl_fold {
    union hl_partial empty;
    void (*take)(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial);
    void (*merge)(union hl_partial *into, const union hl_partial *next);
    void (*finish)(const struct hl_task *task, const union hl_partial *partial, void *result);

    /* Short cuts for many results. This gives a partial result for each column, and may be NULL. */
    void (*take_columns)(const struct hl_task *task, const struct hl_block *block, union hl_partial *partials);
    void (*finish_runs)(const struct hl_task *task, struct hl_runs *runs);
};

const struct hl_fold *hl_task_fold(const struct hl_task *task);

/* integer.c */
extern const struct hl_fold hl_fold_integer_sum, hl_fold_integer_product, hl_fold_count;
extern const struct hl_fold hl_fold_and, hl_fold_or, hl_fold_xor;
/* pick.c */
extern const struct hl_fold hl_fold_value, hl_fold_index;
/* floating.c */
extern const struct hl_fold hl_fold_sum, hl_fold_norm, hl_fold_product, hl_fold_moments;

#endif
