/* SPDX-License-Identifier: MIT */
/* The totals that direct.c adds to, and finish.c makes results of. */
#ifndef HL_CPU_ALGORITHMS_GROUPS_DIRECT_H
#define HL_CPU_ALGORITHMS_GROUPS_DIRECT_H

#include "cpu/algorithms/groups/keyed.h"
#include "cpu/algorithms/specialise.h"

enum kind { SUM, MEAN, EXTREME };

/* A loop is built for each of these. An unsigned type stands for all that have its size and are not added as floats. */
struct form {
    enum kind kind;
    hiplaunch_type type;
};

static inline enum kind kind_of(const struct hl_problem *reduction)
{
    return reduction->op == HIPLAUNCH_SUM ? SUM : reduction->op == HIPLAUNCH_MEAN ? MEAN : EXTREME;
}

static inline struct hl_order order_of(const struct hl_problem *reduction)
{
    return hl_op_order(reduction->op, reduction->source.type, reduction->flags);
}

/* In a total. */
INLINE int64_t words_of(struct form form)
{
    if (form.type == HIPLAUNCH_F64)
        return form.kind == EXTREME ? 1 : 2;
    return form.kind == MEAN && (form.type == HIPLAUNCH_I64 || form.type == HIPLAUNCH_U64) ? 2 : 1;
}

static inline int64_t total_bytes(const struct hl_problem *reduction)
{
    return words_of((struct form){kind_of(reduction), reduction->source.type}) * (int64_t)sizeof(uint64_t);
}

void hl_finish_sums(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece);
void hl_finish_means(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece);
void hl_finish_extremes(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece);

#endif
