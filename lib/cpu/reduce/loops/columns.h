/* SPDX-License-Identifier: MIT */
/*
 * Loops over a block, with a lane for each column. They go along a few rows at a time, so that memory is read in order.
 * A row's last vector overlaps the one before it, and so reads nothing past the row.
 */
#ifndef HL_CPU_REDUCE_LOOPS_COLUMNS_H
#define HL_CPU_REDUCE_LOOPS_COLUMNS_H

#include "cpu/reduce/loops/extremes.h"
#include "cpu/reduce/loops/floating.h"
#include "cpu/reduce/loops/input.h"

enum { ROWS_TOGETHER = 8, COLUMN_VECTORS = HL_BLOCK_COLUMNS / DOUBLES };

/* Calls loop(row, rows, ...) for all of a block's rows, with a constant for `rows`. */
#define DOWN_THE_ROWS(block, loop, ...)                                      \
    do {                                                                     \
        size_t done = 0;                                                     \
                                                                             \
        for (; done + ROWS_TOGETHER <= (block)->rows; done += ROWS_TOGETHER) \
            loop(done, ROWS_TOGETHER, block, __VA_ARGS__);                   \
        for (; done < (block)->rows; done++)                                 \
            loop(done, 1, block, __VA_ARGS__);                               \
    } while (0)

INLINE size_t vectors_across(const struct hl_block *block, size_t lanes)
{
    return (block->columns + lanes - 1) / lanes;
}

INLINE size_t first_column(const struct hl_block *block, size_t lanes, size_t vector)
{
    return (vector + 1) * lanes < block->columns ? vector * lanes : block->columns - lanes;
}

/* Where a vector lies in a row. It fetches the same place of a later row, which the processor cannot foresee. */
INLINE const unsigned char *place_in_row(const struct hl_block *block, size_t row, size_t offset)
{
    size_t ahead = block->rows > ROWS_TOGETHER ? (size_t)(block->row[ROWS_TOGETHER] - block->row[0]) : 0;

    fetch((uintptr_t)block->row[row] + offset + ahead, 1);
    return block->row[row] + offset;
}

/* Copies vectors of entries of `size` bytes to an array with one for each column. */
INLINE void store_columns(const struct hl_block *block, size_t lanes, size_t size, const void *vectors, void *to)
{
    size_t last = vectors_across(block, lanes) - 1;

    memcpy(to, vectors, last * lanes * size);
    memcpy((char *)to + (block->columns - lanes) * size, (const char *)vectors + last * lanes * size, lanes * size);
}

INLINE void sum_rows(size_t first, size_t rows, const struct hl_block *block, enum hl_term term, hiplaunch_type type,
                     vdouble *restrict sums)
{
    size_t lanes = type == HIPLAUNCH_F64 ? DOUBLES : FLOATS;

    for (size_t v = 0; v < vectors_across(block, lanes); v++) {
        size_t offset = first_column(block, lanes, v) * floating_size(type);
        vbits sum = {0};

        UNROLLED
        for (size_t i = 0; i < rows; i++)
            sum = add_terms(term, type, sum, load_natural(type, place_in_row(block, first + i, offset)));
        if (type == HIPLAUNCH_F64) {
            sums[v] += (vdouble)sum;
        } else {
            sums[2 * v] += widen_f32(&sum);
            sums[2 * v + 1] += widen_f32((const unsigned char *)&sum + WIDTH / 2);
        }
    }
}

INLINE void sum_columns(enum hl_term term, hiplaunch_type type, const struct hl_block *block, double *to)
{
    size_t lanes = type == HIPLAUNCH_F64 ? DOUBLES : FLOATS;
    vdouble sums[COLUMN_VECTORS];

    memset(sums, 0, vectors_across(block, lanes) * lanes * sizeof(double));
    DOWN_THE_ROWS(block, sum_rows, term, type, sums);
    store_columns(block, lanes, sizeof(double), sums, to);
}

INLINE void column_sums_typed(hiplaunch_type type, const struct hl_block *block, enum hl_term term, double *sums)
{
    WITH_TERM_OF_ONE(term, sum_columns, type, block, sums);
}

static void column_sums(const struct hl_block *block, enum hl_term term, double *sums)
{
    WITH_FLOATING_TYPE(block->type, column_sums_typed, block, term, sums);
}

/* A step of FLOATS columns is two vectors of doubles. */
INLINE void deviate_rows(size_t first, size_t rows, const struct hl_block *block, hiplaunch_type type, size_t lanes,
                         vdouble *restrict sums, vdouble *restrict squares)
{
    for (size_t v = 0; v < vectors_across(block, lanes); v++) {
        size_t offset = first_column(block, lanes, v) * floating_size(type);

        UNROLLED
        for (size_t half = 0; half < lanes / DOUBLES; half++) {
            vdouble centre = load_doubles(type, block->row[0] + offset, half);
            vdouble sum = {0};
            vdouble square = {0};

            UNROLLED
            for (size_t i = 0; i < rows; i++) {
                vdouble deviation = load_doubles(type, place_in_row(block, first + i, offset), half) - centre;

                sum += deviation;
                square = multiply_add_doubles(deviation, deviation, square);
            }
            sums[v * lanes / DOUBLES + half] += sum;
            squares[v * lanes / DOUBLES + half] += square;
        }
    }
}

INLINE void deviate_columns(hiplaunch_type type, const struct hl_block *block, double *to_sums, double *to_squares)
{
    size_t lanes = type == HIPLAUNCH_F64 ? DOUBLES : FLOATS;
    vdouble sums[COLUMN_VECTORS];
    vdouble squares[COLUMN_VECTORS];

    memset(sums, 0, vectors_across(block, lanes) * lanes * sizeof(double));
    memset(squares, 0, vectors_across(block, lanes) * lanes * sizeof(double));
    DOWN_THE_ROWS(block, deviate_rows, type, lanes, sums, squares);
    store_columns(block, lanes, sizeof(double), sums, to_sums);
    store_columns(block, lanes, sizeof(double), squares, to_squares);
}

static void column_deviations(const struct hl_block *block, double *sums, double *squares)
{
    WITH_FLOATING_TYPE(block->type, deviate_columns, block, sums, squares);
}

INLINE void search_rows(size_t first, size_t rows, const struct hl_block *block, size_t size, struct hl_order order,
                        vbits *restrict keys, vbits *restrict places)
{
    for (size_t v = 0; v < vectors_across(block, WIDTH / size); v++) {
        size_t offset = first_column(block, WIDTH / size, v) * size;
        vbits best = keys[v];
        vbits place = places[v];
        vbits row = splat(size, first);

        UNROLLED
        for (size_t i = 0; i < rows; i++) {
            vbits key = signed_keys(size, order, load(place_in_row(block, first + i, offset), 0));

            place = choose(LANEWISE(vi, size, key, >, best), row, place);
            best = greater(size, best, key);
            row = LANEWISE(vu, size, row, +, splat(size, 1));
        }
        keys[v] = best;
        places[v] = place;
    }
}

INLINE void search_columns(size_t size, const struct hl_block *block, struct hl_order order, void *to_keys,
                           void *to_rows)
{
    vbits keys[COLUMN_VECTORS];
    vbits places[COLUMN_VECTORS];

    for (size_t v = 0; v < vectors_across(block, WIDTH / size); v++) {
        keys[v] = splat(size, sign_bit(size));
        places[v] = (vbits){0};
    }
    DOWN_THE_ROWS(block, search_rows, size, order, keys, places);
    for (size_t v = 0; v < vectors_across(block, WIDTH / size); v++)
        keys[v] ^= splat(size, sign_bit(size));
    store_columns(block, WIDTH / size, size, keys, to_keys);
    store_columns(block, WIDTH / size, size, places, to_rows);
}

static void column_keys(const struct hl_block *block, const struct hl_order *order, void *keys, void *rows)
{
    WITH_SIZE(hl_types[block->type].size, search_columns, block, *order, keys, rows);
}

#endif
