/* SPDX-License-Identifier: MIT */
/* The ops that pick an element, and give its value or its index. */
#include "cpu/reduce/element.h"
#include "cpu/reduce/fold.h"
#include "reduce/order.h"

/* For MINMAX, that of its first value. */
static enum hl_pick pick_of(hiplaunch_op op)
{
    if (op == HIPLAUNCH_ABSMAX || op == HIPLAUNCH_ARGABSMAX)
        return HL_PICK_MAGNITUDE;
    return op == HIPLAUNCH_MAX || op == HIPLAUNCH_ARGMAX ? HL_PICK_LARGEST : HL_PICK_SMALLEST;
}

static struct hl_order order_of(const struct hl_task *task, enum hl_pick pick)
{
    return hl_order_of(task->type->size, task->type->class == HL_SIGNED, task->type->infinity, pick,
                       (task->request->flags & HIPLAUNCH_SKIP_NAN) != 0);
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* Both ends count, since a NaN may be at either. */
static uint64_t best_key(const struct hl_task *task, enum hl_pick pick, struct hl_extremes extremes)
{
    struct hl_order order = order_of(task, pick);
    uint64_t key = hl_order_key(&order, task->type->size, extremes.most);

    return pick == HL_PICK_MAGNITUDE ? key : larger(key, hl_order_key(&order, task->type->size, extremes.least));
}

static uint64_t value_of(const struct hl_task *task, enum hl_pick pick, uint64_t key)
{
    struct hl_order order = order_of(task, pick);

    return hl_order_value(&order, task->type->size, key);
}

static void take_value(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    enum hl_pick pick = pick_of(task->request->op);
    struct hl_extremes extremes = task->loops->extremes(chunk, pick == HL_PICK_MAGNITUDE);

    partial->key[0] = best_key(task, pick, extremes);
    partial->key[1] = task->request->op == HIPLAUNCH_MINMAX ? best_key(task, HL_PICK_LARGEST, extremes) : 0;
}

static void merge_value(union hl_partial *into, const union hl_partial *next)
{
    into->key[0] = larger(into->key[0], next->key[0]);
    into->key[1] = larger(into->key[1], next->key[1]);
}

static void finish_value(const struct hl_task *task, const union hl_partial *partial, void *result)
{
    hl_element_store(result, task->type->size, 0, value_of(task, pick_of(task->request->op), partial->key[0]));
    if (task->request->op == HIPLAUNCH_MINMAX)
        hl_element_store(result, task->type->size, 1, value_of(task, HL_PICK_LARGEST, partial->key[1]));
}

static bool is_nan(const struct hl_type *type, uint64_t bits)
{
    return type->class == HL_FLOATING && (bits & hl_magnitude_bits(type)) > type->infinity;
}

static int64_t find_index(const struct hl_task *task, uint64_t key, const struct hl_chunk *chunk)
{
    enum hl_pick pick = pick_of(task->request->op);
    uint64_t value = value_of(task, pick, key);
    uint64_t magnitude = hl_magnitude_bits(task->type);
    struct hl_filter filter = {pick == HL_PICK_MAGNITUDE ? magnitude : UINT64_MAX, value, value};

    if (is_nan(task->type, value))
        filter = (struct hl_filter){magnitude, task->type->infinity + 1, magnitude};
    return chunk->first + (int64_t)task->loops->find(chunk, &filter);
}

static void take_index(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    enum hl_pick pick = pick_of(task->request->op);
    struct hl_extremes extremes = task->loops->extremes(chunk, pick == HL_PICK_MAGNITUDE);

    partial->place.key = best_key(task, pick, extremes);
    if (chunk->skip_nan && is_nan(task->type, extremes.most))
        partial->place.first = -1;
    else
        partial->place.first = task->layout ? find_index(task, partial->place.key, chunk) : chunk->first;
}

static void merge_index(union hl_partial *into, const union hl_partial *next)
{
    bool wins = next->place.key > into->place.key ||
                (next->place.key == into->place.key && next->place.first < into->place.first);

    if (into->place.first < 0 || (next->place.first >= 0 && wins))
        into->place = next->place;
}

static void finish_index(const struct hl_task *task, const union hl_partial *partial, void *result)
{
    int64_t index = partial->place.first;

    if (index >= 0 && !task->layout) {
        struct hl_chunk chunk = hl_task_chunk(task, index, task->request->n, hl_task_chunk_length(task));

        index = find_index(task, partial->place.key, &chunk);
    }
    hl_element_store(result, sizeof index, 0, (uint64_t)index);
}

static void take_column_values(const struct hl_task *task, const struct hl_block *block, union hl_partial *partials)
{
    uint64_t keys[HL_BLOCK_COLUMNS];
    uint64_t rows[HL_BLOCK_COLUMNS];

    for (uint32_t value = 0; value < hl_ops[task->request->op].values; value++) {
        struct hl_order order = order_of(task, value ? HL_PICK_LARGEST : pick_of(task->request->op));

        task->loops->column_keys(block, &order, keys, rows);
        for (size_t i = 0; i < block->columns; i++)
            partials[i].key[value] = partials[i].key[1] = hl_element_bits(keys, task->type->size, i);
    }
}

static void take_column_indexes(const struct hl_task *task, const struct hl_block *block, union hl_partial *partials)
{
    struct hl_order order = order_of(task, pick_of(task->request->op));
    size_t width = block->columns / block->joined;
    uint64_t keys[HL_BLOCK_COLUMNS];
    uint64_t rows[HL_BLOCK_COLUMNS];

    task->loops->column_keys(block, &order, keys, rows);
    for (size_t part = 0, i = 0; part < block->joined; part++) {
        for (; i < (part + 1) * width; i++) {
            uint64_t row = hl_element_bits(rows, task->type->size, i) * block->joined + part;

            partials[i].place.key = hl_element_bits(keys, task->type->size, i);
            partials[i].place.first = partials[i].place.key < order.floor ? -1 : block->first + (int64_t)row;
        }
    }
}

static void finish_runs(const struct hl_task *task, struct hl_runs *runs)
{
    struct hl_order order = order_of(task, pick_of(task->request->op));

    task->loops->run_picks(runs, task->type->size, &order, hl_ops[task->request->op].result == HL_RESULT_INT64);
    if (task->request->op != HIPLAUNCH_MINMAX)
        return;
    /* This leaves the same runs again. */
    order = order_of(task, HL_PICK_LARGEST);
    runs->left_count = 0;
    runs->result += task->type->size;
    task->loops->run_picks(runs, task->type->size, &order, false);
    runs->result -= task->type->size;
}

const struct hl_fold hl_fold_value = {{.key = {0, 0}}, take_value,         merge_value,
                                      finish_value,    take_column_values, finish_runs};
const struct hl_fold hl_fold_index = {{.place = {0, -1}}, take_index,          merge_index,
                                      finish_index,       take_column_indexes, finish_runs};
