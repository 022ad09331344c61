/* SPDX-License-Identifier: MIT */
/* The ops whose partial result is one integer. */
#include "cpu/reduce/element.h"
#include "cpu/reduce/fold.h"

static void take_sum(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    partial->integer = task->loops->integer_sum(chunk);
}

static void take_product(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    partial->integer = task->loops->integer_product(chunk);
}

static void take_count(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    uint64_t mask = task->type->class == HL_FLOATING ? hl_magnitude_bits(task->type) : UINT64_MAX;
    struct hl_filter nonzero = {mask, 1, chunk->skip_nan ? task->type->infinity : mask};

    partial->integer = task->loops->count(chunk, &nonzero);
}

static void take_bits(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    partial->integer = task->loops->bitwise(chunk, task->request->op);
}

static void merge_sum(union hl_partial *into, const union hl_partial *next)
{
    into->integer += next->integer;
}

static void merge_product(union hl_partial *into, const union hl_partial *next)
{
    into->integer *= next->integer;
}

static void merge_and(union hl_partial *into, const union hl_partial *next)
{
    into->integer &= next->integer;
}

static void merge_or(union hl_partial *into, const union hl_partial *next)
{
    into->integer |= next->integer;
}

static void merge_xor(union hl_partial *into, const union hl_partial *next)
{
    into->integer ^= next->integer;
}

static void finish(const struct hl_task *task, const union hl_partial *partial, void *result)
{
    hl_element_store(result, task->request->result_bytes, 0, partial->integer);
}

const struct hl_fold hl_fold_integer_sum = {{.integer = 0}, take_sum, merge_sum, finish};
const struct hl_fold hl_fold_integer_product = {{.integer = 1}, take_product, merge_product, finish};
const struct hl_fold hl_fold_count = {{.integer = 0}, take_count, merge_sum, finish};
const struct hl_fold hl_fold_and = {{.integer = UINT64_MAX}, take_bits, merge_and, finish};
const struct hl_fold hl_fold_or = {{.integer = 0}, take_bits, merge_or, finish};
const struct hl_fold hl_fold_xor = {{.integer = 0}, take_bits, merge_xor, finish};
