/* SPDX-License-Identifier: MIT */
/*
 * The vector loops, as the rest of the library sees them. Each makes one pass over a chunk and decides nothing; the
 * ops choose among them. They need the default floating-point mode.
 */
#ifndef HL_CPU_REDUCE_LOOPS_H
#define HL_CPU_REDUCE_LOOPS_H

#include "cpu/reduce/ieee.h"
#include "reduce/order.h"
#include "reduce/product.h"

#include <hiplaunch/reduce.h>

#include <stdbool.h>
#include <stddef.h>

enum {
    /* Long enough to hide a call's cost, and short enough that a second pass finds it in the cache. */
    HL_CHUNK_BYTES = 1 << 16,
    /* The elements in a chunk of an exact sum, whose terms must stay in the first-level cache. */
    HL_EXACT_TERMS = 1024,
    /* The bits that one level of an exact sum takes from each term. */
    HL_LEVEL_BITS = 51,
    /* A byte can number a block's rows, and what is kept for its columns stays in the first-level cache. */
    HL_BLOCK_ROWS = 256,
    HL_BLOCK_COLUMNS = 512,
    /* The widest vector of any instruction set. */
    HL_LEAST_ROW_BYTES = 64,
    /* The runs in a batch, and the longest that is worth reading an element at a time. */
    HL_RUNS = 256,
    HL_LONGEST_SCALAR_RUN = 128
};

/* Adjacent elements: at least one, and at most HL_CHUNK_BYTES of them. */
struct hl_chunk {
    const unsigned char *x;
    const unsigned char *y; /* NULL unless this is a dot product */
    int64_t first;          /* the index of x[0] in the whole array */
    size_t n;
    hiplaunch_type type;
    bool skip_nan;
};

/* Rows of adjacent elements, at least HL_LEAST_ROW_BYTES of them, whose columns are reduced side by side. */
struct hl_block {
    const unsigned char *row[HL_BLOCK_ROWS];
    size_t rows, columns;
    hiplaunch_type type;
    /* A narrow array's rows are joined end to end: each row here is `joined` of them, from the one numbered `first`. */
    size_t joined;
    int64_t first;
};

/*
 * A batch of results, each of one run of elements. A loop over them writes the results that it can do quickly, and
 * lists the others.
 */
struct hl_runs {
    const unsigned char *x;
    int64_t stride; /* in elements */
    size_t count;
    int64_t start[HL_RUNS], length[HL_RUNS];
    /* Whether all have one length, and start `pitch` elements apart. */
    bool even;
    int64_t pitch;
    /* No gap lies between the first start and this. It is INT64_MIN if there may be one anywhere. */
    int64_t solid_end;
    unsigned char *result;
    size_t step; /* the bytes from one result to the next */
    size_t left_count;
    uint16_t left[HL_RUNS];
};

static inline void hl_runs_leave(struct hl_runs *runs, size_t index)
{
    runs->left[runs->left_count++] = (uint16_t)index;
}

/* What a floating sum adds for each element. */
enum hl_term { HL_TERM_VALUE, HL_TERM_MAGNITUDE, HL_TERM_SQUARE, HL_TERM_PRODUCT };

/* Passes the elements whose bits, under the mask, are from `least` to `most` as unsigned numbers. */
struct hl_filter {
    uint64_t mask, least, most;
};

/* The bits of two elements. NaNs lie beyond the infinity of their sign; if all were skipped, both are NaN. */
struct hl_extremes {
    uint64_t least, most;
};

/* The sums of x - centre and of its square, over `count` elements. */
struct hl_deviations {
    double sum, squares;
    int64_t count;
};

/*
 * A chunk's terms as doubles, exactly. A product of two doubles takes both arrays, and anything else only the first.
 * Zeros pad them to `n`.
 */
struct hl_terms {
    _Alignas(64) double rounded[HL_EXACT_TERMS];
    _Alignas(64) double error[HL_EXACT_TERMS];
    size_t n;
    /*
     * Biased exponents. No rounded term's is above `highest`, and none is below `lowest` unless the true term is zero.
     * If all are zero, `lowest` is the greater.
     */
    int highest, lowest;
    /* The first address after the chunk that has not been fetched. Levels go on from it, or the memory would idle. */
    uintptr_t unfetched;
};

struct hl_loops {
    const char *name;
    /* Without a fused multiply-add, `terms` must not be asked for the squares or products of doubles. */
    bool fused;

    uint64_t (*integer_sum)(const struct hl_chunk *chunk);
    uint64_t (*integer_product)(const struct hl_chunk *chunk);
    uint64_t (*bitwise)(const struct hl_chunk *chunk, hiplaunch_op op);
    /* The filter must not pass zero. */
    uint64_t (*count)(const struct hl_chunk *chunk, const struct hl_filter *filter);
    /* The index of the first element that passes, or else of the last. */
    size_t (*find)(const struct hl_chunk *chunk, const struct hl_filter *filter);
    /* Of magnitudes, it finds only the most. */
    struct hl_extremes (*extremes)(const struct hl_chunk *chunk, bool magnitudes);

    /* In floats unless the elements are doubles. It skips nothing. */
    double (*quick_sum)(const struct hl_chunk *chunk, enum hl_term term);
    /* In doubles, with each x multiplied by the scale. */
    double (*careful_sum)(const struct hl_chunk *chunk, enum hl_term term, double scale);
    /* About the first element. It skips nothing. */
    struct hl_deviations (*quick_deviations)(const struct hl_chunk *chunk);
    /* It always skips NaNs. */
    struct hl_deviations (*careful_deviations)(const struct hl_chunk *chunk, double centre);
    struct hl_product (*product)(const struct hl_chunk *chunk);

    /* These three give an entry for each column. The first two are as quick_sum and quick_deviations. */
    void (*column_sums)(const struct hl_block *block, enum hl_term term, double *sums);
    void (*column_deviations)(const struct hl_block *block, double *sums, double *squares);
    /* The largest key and the first row that has it, each in the width of an element. */
    void (*column_keys)(const struct hl_block *block, const struct hl_order *order, void *keys, void *rows);
    /* Gives the root of a sum of squares. It leaves any run that meets a NaN, an overflow or an underflow. */
    void (*run_sums)(struct hl_runs *runs, hiplaunch_type type, enum hl_term term);
    /* Gives the index of the largest key, or its value. It leaves only long runs. */
    void (*run_picks)(struct hl_runs *runs, size_t size, const struct hl_order *order, bool gives_index);

    /* The chunk has at most HL_EXACT_TERMS elements. */
    void (*terms)(const struct hl_chunk *chunk, enum hl_term term, struct hl_terms *terms);
    /*
     * Takes the nearest multiple of 2^unit out of the terms' rounded values or errors, and returns the units. None
     * is above 2^(unit + HL_LEVEL_BITS) in magnitude. The last level need not leave the remainders.
     */
    int64_t (*level)(struct hl_terms *terms, double *values, int unit, bool last);
};

extern const struct hl_loops hl_loops_baseline;
#ifdef __x86_64__
extern const struct hl_loops hl_loops_avx2;
extern const struct hl_loops hl_loops_avx512;
#endif

#endif
