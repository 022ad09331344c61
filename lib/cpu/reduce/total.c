/* SPDX-License-Identifier: MIT */
/* Hides from the walks over strided input whether a sum is exact. */
#include "cpu/reduce/total.h"

#include "cpu/reduce/exact.h"
#include "cpu/reduce/fold.h"
#include "reduce/accumulator.h"

#include <string.h>

/* An accumulator is normalised every 2^this elements, long before a word could overflow. */
enum { NORMALISING_BIT = 20 };

static bool is_exact(const struct hl_task *task)
{
    return task->request->flags & HIPLAUNCH_EXACT;
}

size_t hl_total_bytes(const struct hl_task *task)
{
    return is_exact(task) ? sizeof(hiplaunch_accumulator) : sizeof(union hl_partial);
}

static void add_exactly(const struct hl_task *task, int64_t *word, const struct hl_chunk *chunk)
{
    for (size_t done = 0; done < chunk->n; done += HL_EXACT_TERMS) {
        struct hl_chunk part = *chunk;

        part.x += done * task->type->size;
        part.y = chunk->y ? chunk->y + done * task->type->size : NULL;
        part.n = chunk->n - done < HL_EXACT_TERMS ? chunk->n - done : HL_EXACT_TERMS;
        hl_exact_add(task->loops, &part, hl_task_term(task), word);
    }
    if (chunk->first >> NORMALISING_BIT != (chunk->first + (int64_t)chunk->n) >> NORMALISING_BIT)
        hl_accumulator_normalise(word, 0);
}

void hl_total_add(const struct hl_task *task, void *total, const struct hl_chunk *chunk)
{
    const struct hl_fold *fold = hl_task_fold(task);
    union hl_partial next;

    if (is_exact(task)) {
        add_exactly(task, total, chunk);
        return;
    }
    fold->take(task, chunk, &next);
    fold->merge(total, &next);
}

void hl_totals_clear(const struct hl_task *task, void *totals, size_t count)
{
    const struct hl_fold *fold = hl_task_fold(task);

    if (is_exact(task)) {
        memset(totals, 0, count * sizeof(hiplaunch_accumulator));
        return;
    }
    for (size_t i = 0; i < count; i++)
        ((union hl_partial *)totals)[i] = fold->empty;
}

static void merge_exactly(hiplaunch_accumulator *sum, const hiplaunch_accumulator *other)
{
    for (int i = 0; i < HL_FIRST_RESERVED; i++)
        sum->word[i] += other->word[i];
    hl_accumulator_normalise(sum->word, 0);
}

void hl_totals_merge(const struct hl_task *task, void *totals, const void *others, size_t count)
{
    const struct hl_fold *fold = hl_task_fold(task);

    for (size_t i = 0; i < count; i++) {
        if (is_exact(task))
            merge_exactly((hiplaunch_accumulator *)totals + i, (const hiplaunch_accumulator *)others + i);
        else
            fold->merge((union hl_partial *)totals + i, (const union hl_partial *)others + i);
    }
}

void hl_totals_finish(const struct hl_task *task, const void *totals, size_t count, unsigned char *result, size_t step)
{
    const struct hl_fold *fold = hl_task_fold(task);

    for (size_t i = 0; i < count; i++) {
        if (is_exact(task))
            hl_exact_round(((const hiplaunch_accumulator *)totals)[i].word, task->request->op, task->type->wide,
                           result + i * step);
        else
            fold->finish(task, (const union hl_partial *)totals + i, result + i * step);
    }
}
