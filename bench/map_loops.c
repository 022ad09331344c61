/* SPDX-License-Identifier: MIT */
#include "map_loops.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* A piece is summed in its own type, as a user's loop would be, and is short enough to keep that accurate. */
enum { PIECE = 1 << 14 };

#define PRAGMA(text) _Pragma(#text)
#define ADD(total, term) total += term
#define RAISE(total, term) total = (term) > total ? (term) : total

/* `body` sees the arrays as T, and `combine`s terms into the Wide `part`. */
#define FLAT_LOOP(name, T, Wide, op, combine, body)                                     \
    void name(const struct operands *of)                                                \
    {                                                                                   \
        __attribute__((unused)) const T *a = of->a, *b = of->b, *c = of->c, *d = of->d; \
        __attribute__((unused)) T *stored = of->stored;                                 \
        double total = 0;                                                               \
                                                                                        \
        PRAGMA(omp parallel for num_threads(of->threads) reduction(op : total))         \
        for (int64_t first = 0; first < of->columns; first += PIECE) {                  \
            Wide part = 0;                                                              \
                                                                                        \
            PRAGMA(omp simd reduction(op : part))                                       \
            for (int64_t i = first; i < first + PIECE; i++) {                           \
                const Wide term = body;                                                 \
                combine(part, term);                                                    \
            }                                                                           \
            combine(total, part);                                                       \
        }                                                                               \
        *of->results = total;                                                           \
    }

static float from_bf16(uint16_t bits)
{
    float value;

    memcpy(&value, &(uint32_t){(uint32_t)bits << 16}, sizeof value);
    return value;
}

FLAT_LOOP(loop_one, float, float, +, ADD, a[i] * a[i] + 1)
FLAT_LOOP(loop_distance, float, float, max, RAISE, fabsf(a[i] - b[i]))
FLAT_LOOP(loop_distance_f64, double, double, max, RAISE, fabs(a[i] - b[i]))
FLAT_LOOP(loop_distance_bf16, uint16_t, float, max, RAISE, fabsf(from_bf16(a[i]) - from_bf16(b[i])))
FLAT_LOOP(loop_three, float, float, +, ADD, a[i] * b[i] + c[i])
FLAT_LOOP(loop_four, float, float, +, ADD, a[i] * b[i] + c[i] * d[i])
FLAT_LOOP(loop_update, float, float, +, ADD, (stored[i] = a[i] - 0.25f * b[i], stored[i] * stored[i]))
FLAT_LOOP(loop_update_f64, double, double, +, ADD, (stored[i] = a[i] - 0.25 * b[i], stored[i] * stored[i]))
FLAT_LOOP(loop_dot, float, float, +, ADD, a[i] * b[i])
FLAT_LOOP(loop_dot_f64, double, double, +, ADD, a[i] * b[i])

static void sum_under_mask(const struct operands *of, int is_weighted, double *terms, double *weights)
{
    const float *a = of->a, *b = of->b;
    const uint8_t *mask = of->mask;
    double all_terms = 0, all_weights = 0;

#pragma omp parallel for num_threads(of->threads) reduction(+ : all_terms, all_weights)
    for (int64_t first = 0; first < of->columns; first += PIECE) {
        float its_terms = 0, its_weights = 0;

#pragma omp simd reduction(+ : its_terms, its_weights)
        for (int64_t i = first; i < first + PIECE; i++) {
            float weight = is_weighted ? b[i] : 1, term = a[i] * weight;

            its_terms += mask[i] ? term : 0;
            its_weights += mask[i] ? weight : 0;
        }
        all_terms += its_terms, all_weights += its_weights;
    }
    *terms = all_terms, *weights = all_weights;
}

void loop_weighted_mean(const struct operands *of)
{
    sum_under_mask(of, 1, &of->results[0], &of->results[1]);
}

void loop_masked_mean(const struct operands *of)
{
    double sum, count;

    sum_under_mask(of, 0, &sum, &count);
    *of->results = sum / count;
}

void loop_statistics(const struct operands *of)
{
    const float *a = of->a, *b = of->b;
    double magnitudes = 0, squares = 0;
    float least = INFINITY, most = -INFINITY;

#pragma omp parallel for num_threads(of->threads) reduction(+ : magnitudes, squares) reduction(min : least) \
    reduction(max : most)
    for (int64_t first = 0; first < of->columns; first += PIECE) {
        float its_magnitudes = 0, its_squares = 0;

#pragma omp simd reduction(+ : its_magnitudes, its_squares) reduction(min : least) reduction(max : most)
        for (int64_t i = first; i < first + PIECE; i++) {
            float gap = a[i] - b[i];

            its_magnitudes += fabsf(gap), its_squares += gap * gap;
            least = gap < least ? gap : least, most = gap > most ? gap : most;
        }
        magnitudes += its_magnitudes, squares += its_squares;
    }
    memcpy(of->results, (double[]){magnitudes, squares, least, most}, 4 * sizeof(double));
}

static inline float number_at(const void *array, int64_t i, bool is_bf16)
{
    return is_bf16 ? from_bf16(((const uint16_t *)array)[i]) : ((const float *)array)[i];
}

#define ROWS_LOOP(name, is_bf16, pitch_of_b)                                                                         \
    void name(const struct operands *of)                                                                             \
    {                                                                                                                \
        const void *a = of->a, *b = of->b;                                                                           \
                                                                                                                     \
        PRAGMA(omp parallel for num_threads(of->threads))                                                            \
        for (int64_t row = 0; row < of->rows; row++) {                                                               \
            float sum = 0;                                                                                           \
                                                                                                                     \
            PRAGMA(omp simd reduction(+ : sum))                                                                      \
            for (int64_t i = 0; i < of->columns; i++)                                                                \
                sum += number_at(a, row * of->columns + i, is_bf16) * number_at(b, row * (pitch_of_b) + i, is_bf16); \
            of->results[row] = sum;                                                                                  \
        }                                                                                                            \
    }

#define COLUMNS_LOOP(name, is_bf16, has_weight_of_row)                                           \
    void name(const struct operands *of)                                                         \
    {                                                                                            \
        const void *a = of->a, *b = of->b;                                                       \
        const int64_t columns = of->columns;                                                     \
        double *sums = memset(of->results, 0, (size_t)columns * sizeof *sums);                   \
                                                                                                 \
        PRAGMA(omp parallel for num_threads(of->threads) reduction(+ : sums[ : columns]))        \
        for (int64_t row = 0; row < of->rows; row++) {                                           \
            PRAGMA(omp simd)                                                                     \
            for (int64_t i = 0; i < columns; i++)                                                \
                sums[i] += number_at(a, row * columns + i, is_bf16) *                            \
                           number_at(b, (has_weight_of_row) ? row : row * columns + i, is_bf16); \
        }                                                                                        \
    }

ROWS_LOOP(loop_rows, false, of->columns)
ROWS_LOOP(loop_rows_bf16, true, of->columns)
ROWS_LOOP(loop_weighted_rows, false, 0)
COLUMNS_LOOP(loop_columns, false, false)
COLUMNS_LOOP(loop_columns_bf16, true, false)
COLUMNS_LOOP(loop_weighted_columns, false, true)

#define SPARSE_LOOP(name, T)                                                     \
    void name(const struct operands *of)                                         \
    {                                                                            \
        const T *a = of->a, *x = of->b;                                          \
                                                                                 \
        PRAGMA(omp parallel for num_threads(of->threads) schedule(static, 4096)) \
        for (int64_t row = 0; row < of->rows; row++) {                           \
            T sum = 0;                                                           \
                                                                                 \
            for (int32_t i = of->offsets[row]; i < of->offsets[row + 1]; i++)    \
                sum += a[i] * x[of->at[i]];                                      \
            of->results[row] = sum;                                              \
        }                                                                        \
    }

SPARSE_LOOP(loop_sparse, float)
SPARSE_LOOP(loop_sparse_f64, double)
