/* SPDX-License-Identifier: MIT */
/* The ops whose partial result is one integer. */
#include "cpu/reduce/element.h"
#include "cpu/reduce/fold.h"
#include "cpu/reduce/gather.h"
#include "cpu/reduce/specialise.h"

static void take_sum(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    partial->integer = task->loops->integer_sum(chunk);
}

static void take_product(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    partial->integer = task->loops->integer_product(chunk);
}

static struct hl_filter nonzero_filter(const struct hl_task *task)
{
    uint64_t mask = task->type->class == HL_FLOATING ? hl_magnitude_bits(task->type) : UINT64_MAX;

    return (struct hl_filter){mask, 1, task->request->flags & HIPLAUNCH_SKIP_NAN ? task->type->infinity : mask};
}

static void take_count(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    struct hl_filter nonzero = nonzero_filter(task);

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

/* What the loops that take an element at a time need to know. */
struct rule {
    uint64_t empty;
    uint64_t sign; /* the top bit of a signed element, or 0 */
    struct hl_filter nonzero;
};

static struct rule rule_of(const struct hl_task *task)
{
    uint64_t sign = task->type->class == HL_SIGNED ? hl_magnitude_bits(task->type) + 1 : 0;

    return (struct rule){hl_task_fold(task)->empty.integer, sign, nonzero_filter(task)};
}

INLINE uint64_t step(hiplaunch_op op, struct rule rule, uint64_t total, uint64_t bits)
{
    if (op == HIPLAUNCH_COUNT_NONZERO)
        return total + ((bits & rule.nonzero.mask) - 1 < rule.nonzero.most);
    if (op == HIPLAUNCH_SUM)
        return total + ((bits ^ rule.sign) - rule.sign);
    if (op == HIPLAUNCH_PROD)
        return total * ((bits ^ rule.sign) - rule.sign);
    return op == HIPLAUNCH_AND ? total & bits : op == HIPLAUNCH_OR ? total | bits : total ^ bits;
}

#define WITH_OP(op, loop, ...)                                    \
    ((op) == HIPLAUNCH_SUM    ? loop(HIPLAUNCH_SUM, __VA_ARGS__)  \
     : (op) == HIPLAUNCH_PROD ? loop(HIPLAUNCH_PROD, __VA_ARGS__) \
     : (op) == HIPLAUNCH_AND  ? loop(HIPLAUNCH_AND, __VA_ARGS__)  \
     : (op) == HIPLAUNCH_OR   ? loop(HIPLAUNCH_OR, __VA_ARGS__)   \
     : (op) == HIPLAUNCH_XOR  ? loop(HIPLAUNCH_XOR, __VA_ARGS__)  \
                              : loop(HIPLAUNCH_COUNT_NONZERO, __VA_ARGS__))

INLINE void step_rows(hiplaunch_op op, size_t size, struct rule rule, const unsigned char *const *row, size_t rows,
                      size_t columns, union hl_partial *restrict partials)
{
    for (size_t column = 0; column < columns; column++) {
        uint64_t total = partials[column].integer;

        UNROLLED
        for (size_t i = 0; i < rows; i++)
            total = step(op, rule, total, hl_element_bits(row[i], size, column));
        partials[column].integer = total;
    }
}

INLINE void step_block(hiplaunch_op op, size_t size, struct rule rule, const struct hl_block *block,
                       union hl_partial *partials)
{
    const size_t together = 8;
    size_t done = 0;

    for (size_t column = 0; column < block->columns; column++)
        partials[column].integer = rule.empty;
    for (; done + together <= block->rows; done += together)
        step_rows(op, size, rule, block->row + done, together, block->columns, partials);
    for (; done < block->rows; done++)
        step_rows(op, size, rule, block->row + done, 1, block->columns, partials);
}

INLINE void take_sized_columns(size_t size, const struct hl_task *task, const struct hl_block *block,
                               union hl_partial *partials)
{
    WITH_OP(task->request->op, step_block, size, rule_of(task), block, partials);
}

static void take_columns(const struct hl_task *task, const struct hl_block *block, union hl_partial *partials)
{
    WITH_SIZE(task->type->size, take_sized_columns, task, block, partials);
}

INLINE void step_runs(hiplaunch_op op, size_t size, struct rule rule, struct hl_runs *restrict runs)
{
    bool bitwise = op == HIPLAUNCH_AND || op == HIPLAUNCH_OR || op == HIPLAUNCH_XOR;

    for (size_t index = 0; index < runs->count; index++) {
        uint64_t total = rule.empty;

        if (runs->length[index] > HL_LONGEST_SCALAR_RUN) {
            hl_runs_leave(runs, index);
            continue;
        }
        for (int64_t i = 0; i < runs->length[index]; i++)
            total = step(op, rule, total, hl_run_bits(runs, size, index, i));
        hl_element_store(runs->result + index * runs->step, bitwise ? size : sizeof total, 0, total);
    }
}

INLINE void finish_sized_runs(size_t size, const struct hl_task *task, struct hl_runs *runs)
{
    WITH_OP(task->request->op, step_runs, size, rule_of(task), runs);
}

static void finish_runs(const struct hl_task *task, struct hl_runs *runs)
{
    WITH_SIZE(task->type->size, finish_sized_runs, task, runs);
}

const struct hl_fold hl_fold_integer_sum = {{.integer = 0}, take_sum, merge_sum, finish, take_columns, finish_runs};
const struct hl_fold hl_fold_integer_product = {{.integer = 1}, take_product, merge_product,
                                                finish,         take_columns, finish_runs};
const struct hl_fold hl_fold_count = {{.integer = 0}, take_count, merge_sum, finish, take_columns, finish_runs};
const struct hl_fold hl_fold_and = {{.integer = UINT64_MAX}, take_bits, merge_and, finish, take_columns, finish_runs};
const struct hl_fold hl_fold_or = {{.integer = 0}, take_bits, merge_or, finish, take_columns, finish_runs};
const struct hl_fold hl_fold_xor = {{.integer = 0}, take_bits, merge_xor, finish, take_columns, finish_runs};
