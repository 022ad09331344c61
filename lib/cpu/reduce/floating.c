/* SPDX-License-Identifier: MIT */
/*
 * The ops of floating-point arithmetic. Each tries the quickest loop on a chunk, and reads it again, from the cache,
 * only if the outcome shows a NaN, an overflow, an underflow or cancellation.
 */
#include "cpu/reduce/fold.h"

#include "cpu/reduce/element.h"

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

static double sum_chunk(const struct hl_task *task, const struct hl_chunk *chunk)
{
    enum hl_term term = hl_task_term(task);
    double sum = task->loops->quick_sum(chunk, term);
    bool narrow = chunk->type != HIPLAUNCH_F64;
    /* Below this, the products that underflowed a float could add up to an error that shows. Halves' cannot. */
    bool tiny =
        (term == HL_TERM_SQUARE || term == HL_TERM_PRODUCT) && chunk->type != HIPLAUNCH_F16 && fabs(sum) < 0x1p-100;

    if (narrow ? tiny || !isfinite(sum) : chunk->skip_nan && isnan(sum))
        return task->loops->careful_sum(chunk, term, 1);
    return sum;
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
    /* An outlying centre costs up to a chunk's length in precision, which only narrower types have to spare. */
    if (chunk->type == HIPLAUNCH_F64 && partial->moments.squares < deviations.squares / 16) {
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

const struct hl_fold hl_fold_sum = {{.sum = 0}, take_sum, merge_sum, finish_sum};
const struct hl_fold hl_fold_norm = {{.squares = {0, 0, 0}}, take_norm, merge_norm, finish_norm};
const struct hl_fold hl_fold_product = {{.product = {1, 0}}, take_product, merge_product, finish_product};
const struct hl_fold hl_fold_moments = {{.moments = {.count = 0}}, take_moments, merge_moments, finish_moments};
