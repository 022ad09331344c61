/* SPDX-License-Identifier: MIT */
/*
 * The ops of floating-point arithmetic. Each tries the quickest loop on a chunk, and reads it again, from the cache,
 * only if the outcome shows a NaN, an overflow, an underflow or cancellation.
 */
#include "cpu/reduce/fold.h"

#include "cpu/reduce/element.h"
#include "cpu/reduce/gather.h"
#include "cpu/reduce/specialise.h"

#include <float.h>
#include <math.h>

/* Scaling a double by this, or by its reciprocal, brings any square and any sum of them into range. */
#define RESCALE 0x1p600

static void store_wide(const struct hl_task *task, void *result, size_t index, double value)
{
    if (task->type->wide == HIPLAUNCH_F64)
        memcpy((double *)result + index, &value, sizeof value);
    else
        memcpy((float *)result + index, &(float){(float)value}, sizeof(float));
}

static bool needs_care(const struct hl_task *task, double quick_sum)
{
    enum hl_term term = hl_task_term(task);
    hiplaunch_type type = task->request->type;
    /* Below this, the products that underflowed a float could add up to an error that shows. Halves' cannot. */
    bool tiny =
        (term == HL_TERM_SQUARE || term == HL_TERM_PRODUCT) && type != HIPLAUNCH_F16 && fabs(quick_sum) < 0x1p-100;

    if (type == HIPLAUNCH_F64)
        return task->request->flags & HIPLAUNCH_SKIP_NAN && isnan(quick_sum);
    return tiny || !isfinite(quick_sum);
}

static double sum_chunk(const struct hl_task *task, const struct hl_chunk *chunk)
{
    double sum = task->loops->quick_sum(chunk, hl_task_term(task));

    return needs_care(task, sum) ? task->loops->careful_sum(chunk, hl_task_term(task), 1) : sum;
}

static void take_sum(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    partial->sum = sum_chunk(task, chunk);
}

static void merge_sum(union hl_partial *into, const union hl_partial *next)
{
    into->sum += next->sum;
}

static void finish_sum(const struct hl_task *task, const union hl_partial *partial, void *result)
{
    /* Adding +0 turns -0 into +0. */
    store_wide(task, result, 0, partial->sum + 0.0);
}

static void take_norm(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    double sum = sum_chunk(task, chunk);

    *partial = hl_fold_norm.empty;
    if (chunk->type == HIPLAUNCH_F64 && sum > 0x1p900)
        partial->squares.large = task->loops->careful_sum(chunk, HL_TERM_SQUARE, 1 / RESCALE);
    else if (chunk->type == HIPLAUNCH_F64 && sum < 0x1p-900)
        partial->squares.small = task->loops->careful_sum(chunk, HL_TERM_SQUARE, RESCALE);
    else
        partial->squares.medium = sum;
}

static void merge_norm(union hl_partial *into, const union hl_partial *next)
{
    into->squares.small += next->squares.small;
    into->squares.medium += next->squares.medium;
    into->squares.large += next->squares.large;
}

static void finish_norm(const struct hl_task *task, const union hl_partial *partial, void *result)
{
    double small = partial->squares.small;
    double medium = partial->squares.medium;
    double large = partial->squares.large;

    if (large != 0)
        store_wide(task, result, 0, sqrt(large + medium / RESCALE / RESCALE) * RESCALE);
    else if (medium != 0)
        store_wide(task, result, 0, sqrt(medium + small / RESCALE / RESCALE));
    else
        store_wide(task, result, 0, sqrt(small) / RESCALE);
}

static void take_product(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    partial->product = task->loops->product(chunk);
}

static void merge_product(union hl_partial *into, const union hl_partial *next)
{
    into->product = hl_product_merge(into->product, next->product);
}

static void finish_product(const struct hl_task *task, const union hl_partial *partial, void *result)
{
    store_wide(task, result, 0, hl_product_value(partial->product));
}

static struct hl_moments moments_about(double centre, struct hl_deviations deviations)
{
    double count = (double)deviations.count;

    if (deviations.count == 0)
        return hl_fold_moments.empty.moments;
    return hl_moments_of_sums(count, centre, deviations.sum, deviations.squares,
                              centre * HL_MOMENTS_SCALE * count + deviations.sum * HL_MOMENTS_SCALE);
}

/* For a chunk that has an infinity or a NaN that counts, or whose squares overflowed about its first element. */
static struct hl_moments moments_out_of_range(const struct hl_task *task, const struct hl_chunk *chunk, int64_t count)
{
    double total = task->loops->careful_sum(chunk, HL_TERM_VALUE, HL_MOMENTS_SCALE);
    double mean = total / (double)count / HL_MOMENTS_SCALE;

    if (isfinite(mean)) {
        struct hl_deviations deviations = task->loops->careful_deviations(chunk, mean);

        if (isfinite(deviations.squares))
            return moments_about(mean, deviations);
    }
    return (struct hl_moments){.count = (double)count, .mean = mean, .squares = INFINITY, .total = total};
}

static double element_value(const struct hl_task *task, const struct hl_chunk *chunk, size_t index)
{
    return hl_floating_value(chunk->type, hl_element_bits(chunk->x, task->type->size, index));
}

/* An outlying centre costs up to a chunk's length in precision, which only narrower types have to spare. */
static bool centre_lies_out(hiplaunch_type type, struct hl_moments moments, struct hl_deviations deviations)
{
    return type == HIPLAUNCH_F64 && moments.squares < deviations.squares / 16;
}

static void take_moments(const struct hl_task *task, const struct hl_chunk *chunk, union hl_partial *partial)
{
    struct hl_deviations deviations = task->loops->quick_deviations(chunk);
    double centre = element_value(task, chunk, 0);

    if (chunk->skip_nan && isnan(deviations.squares)) {
        struct hl_filter present = {hl_magnitude_bits(task->type), 0, task->type->infinity};

        centre = element_value(task, chunk, task->loops->find(chunk, &present));
        deviations = task->loops->careful_deviations(chunk, centre);
    }
    if (!isfinite(deviations.squares)) {
        partial->moments = moments_out_of_range(task, chunk, deviations.count);
        return;
    }
    partial->moments = moments_about(centre, deviations);
    if (centre_lies_out(chunk->type, partial->moments, deviations)) {
        centre = partial->moments.mean;
        partial->moments = moments_about(centre, task->loops->careful_deviations(chunk, centre));
    }
}

static void merge_moments(union hl_partial *into, const union hl_partial *next)
{
    into->moments = hl_moments_merge(into->moments, next->moments);
}

static void finish_moments(const struct hl_task *task, const union hl_partial *partial, void *result)
{
    store_wide(task, result, 0, hl_moments_mean(partial->moments));
    store_wide(task, result, 1, hl_moments_variance(partial->moments));
}

static void take_column_sums(const struct hl_task *task, const struct hl_block *block, union hl_partial *partials)
{
    double sums[HL_BLOCK_COLUMNS];

    task->loops->column_sums(block, hl_task_term(task), sums);
    for (size_t i = 0; i < block->columns; i++) {
        partials[i].sum = sums[i];
        if (!isfinite(sums[i]) && needs_care(task, sums[i]))
            hl_take_column(task, block, i, &partials[i]);
    }
}

static void take_column_norms(const struct hl_task *task, const struct hl_block *block, union hl_partial *partials)
{
    double sums[HL_BLOCK_COLUMNS];

    task->loops->column_sums(block, HL_TERM_SQUARE, sums);
    for (size_t i = 0; i < block->columns; i++) {
        partials[i] = (union hl_partial){.squares = {.medium = sums[i]}};
        if (needs_care(task, sums[i]) || sums[i] > 0x1p900 || sums[i] < 0x1p-900)
            hl_take_column(task, block, i, &partials[i]);
    }
}

static void take_column_moments(const struct hl_task *task, const struct hl_block *block, union hl_partial *partials)
{
    double sums[HL_BLOCK_COLUMNS];
    double squares[HL_BLOCK_COLUMNS];

    task->loops->column_deviations(block, sums, squares);
    for (size_t i = 0; i < block->columns; i++) {
        struct hl_deviations deviations = {sums[i], squares[i], (int64_t)block->rows};
        double centre = hl_floating_value(block->type, hl_element_bits(block->row[0], task->type->size, i));

        partials[i].moments = moments_about(centre, deviations);
        if (!isfinite(squares[i]) || centre_lies_out(block->type, partials[i].moments, deviations))
            hl_take_column(task, block, i, &partials[i]);
    }
}

static void finish_run_sums(const struct hl_task *task, struct hl_runs *runs)
{
    task->loops->run_sums(runs, task->request->type, hl_task_term(task));
}

/* Whether a run is read sooner an element at a time than as a chunk, whose vector loop takes this long to start. */
static bool is_short(const struct hl_runs *runs, size_t index)
{
    return runs->length[index] <= (runs->stride == 1 ? 24 : HL_LONGEST_SCALAR_RUN);
}

/* False if the product left the normal range on the way. */
INLINE bool multiply_run(hiplaunch_type type, const struct hl_runs *runs, size_t index, double *values)
{
    double least = 1;

    values[0] = 1;
    for (int64_t i = 0; i < runs->length[index]; i++) {
        values[0] *= hl_floating_value(type, hl_run_bits(runs, floating_size(type), index, i));
        least = fabs(values[0]) < least ? fabs(values[0]) : least;
    }
    return least >= DBL_MIN && isfinite(values[0]);
}

/* Two passes, of which the second corrects the first's mean. False if anything was not finite. */
INLINE bool describe_run(hiplaunch_type type, const struct hl_runs *runs, size_t index, double *values)
{
    double count = (double)runs->length[index];
    double centre = 0;
    double sum = 0;
    double squares = 0;

    for (int64_t i = 0; i < runs->length[index]; i++)
        centre += hl_floating_value(type, hl_run_bits(runs, floating_size(type), index, i));
    centre /= count;
    for (int64_t i = 0; i < runs->length[index]; i++) {
        double deviation = hl_floating_value(type, hl_run_bits(runs, floating_size(type), index, i)) - centre;

        sum += deviation;
        squares += deviation * deviation;
    }
    values[0] = centre + sum / count;
    values[1] = (squares - sum * (sum / count)) / count;
    return values[1] >= 0 && isfinite(values[1]);
}

INLINE void finish_typed_runs(hiplaunch_type type, const struct hl_task *task, struct hl_runs *runs, bool moments)
{
    for (size_t i = 0; i < runs->count; i++) {
        double values[2];

        if (!is_short(runs, i) ||
            !(moments ? describe_run(type, runs, i, values) : multiply_run(type, runs, i, values))) {
            hl_runs_leave(runs, i);
            continue;
        }
        store_wide(task, runs->result + i * runs->step, 0, values[0]);
        if (moments)
            store_wide(task, runs->result + i * runs->step, 1, values[1]);
    }
}

static void finish_run_products(const struct hl_task *task, struct hl_runs *runs)
{
    WITH_FLOATING_TYPE(task->request->type, finish_typed_runs, task, runs, false);
}

static void finish_run_moments(const struct hl_task *task, struct hl_runs *runs)
{
    WITH_FLOATING_TYPE(task->request->type, finish_typed_runs, task, runs, true);
}

const struct hl_fold hl_fold_sum = {{.sum = 0}, take_sum, merge_sum, finish_sum, take_column_sums, finish_run_sums};
const struct hl_fold hl_fold_norm = {{.squares = {0, 0, 0}}, take_norm,      merge_norm, finish_norm,
                                     take_column_norms,      finish_run_sums};
const struct hl_fold hl_fold_product = {{.product = {1, 0}}, take_product, merge_product,
                                        finish_product,      NULL,         finish_run_products};
const struct hl_fold hl_fold_moments = {{.moments = {.count = 0}}, take_moments,      merge_moments, finish_moments,
                                        take_column_moments,       finish_run_moments};
