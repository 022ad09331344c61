/* SPDX-License-Identifier: MIT */
/* Floating sums of many short runs, each of which takes less time than a chunk's loop needs to start. */
#ifndef HL_CPU_REDUCE_LOOPS_RUNS_H
#define HL_CPU_REDUCE_LOOPS_RUNS_H

#include "cpu/reduce/loops/floating.h"
#include "cpu/reduce/loops/input.h"

/* With four sums, a lane takes 32 terms, as in a chunk. */
enum { RUN_SUMS = 4, LONGEST_RUN_VECTORS = 32 * RUN_SUMS };

INLINE float add_floats(vfloat vector)
{
    float __attribute__((vector_size(16))) quarters[FLOATS / 4];

    memcpy(quarters, &vector, sizeof vector);
    UNROLLED
    for (int i = 1; i < FLOATS / 4; i++)
        quarters[0] += quarters[i];
    return (quarters[0][0] + quarters[0][2]) + (quarters[0][1] + quarters[0][3]);
}

/* All bits are set in the last `bytes` of it. */
INLINE vbits last_bytes(size_t bytes)
{
    static const int64_t edge[16] = {0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1};

    return load((const unsigned char *)edge + sizeof edge / 2 - WIDTH + bytes, 0);
}

/* The run has at least a vector's elements. Its last vector overlaps the one before, and so reads nothing past it. */
INLINE double sum_vectors(enum hl_term term, hiplaunch_type type, const unsigned char *x, size_t n, size_t lanes)
{
    size_t size = floating_size(type);
    size_t rest = (n - 1) % lanes + 1;
    const unsigned char *end = x + (n - rest) * size;
    vbits last = load_natural(type, x + (n - lanes) * size) & last_bytes(rest * (WIDTH / lanes));
    vbits sums[RUN_SUMS] = {add_terms(term, type, (vbits){0}, last)};

    fetch((uintptr_t)x + FETCH_AHEAD_BYTES, 1);
    for (; (size_t)(end - x) >= RUN_SUMS * lanes * size; x += RUN_SUMS * lanes * size) {
        fetch((uintptr_t)x + FETCH_AHEAD_BYTES, RUN_SUMS * lanes * size);
        UNROLLED
        for (size_t i = 0; i < RUN_SUMS; i++)
            sums[i] = add_terms(term, type, sums[i], load_natural(type, x + i * lanes * size));
    }
    for (; x < end; x += lanes * size) {
        fetch((uintptr_t)x + FETCH_AHEAD_BYTES, 1);
        sums[1] = add_terms(term, type, sums[1], load_natural(type, x));
    }
    if (type != HIPLAUNCH_F64)
        return add_floats(((vfloat)sums[0] + (vfloat)sums[1]) + ((vfloat)sums[2] + (vfloat)sums[3]));

    vdouble total = ((vdouble)sums[0] + (vdouble)sums[1]) + ((vdouble)sums[2] + (vdouble)sums[3]);
    return add_doubles(&total, 1);
}

INLINE double add_term(enum hl_term term, hiplaunch_type type, double sum, const unsigned char *x)
{
    double value = hl_floating_value(type, hl_element_bits(x, floating_size(type), 0));

    return sum + (term == HL_TERM_SQUARE ? value * value : term == HL_TERM_MAGNITUDE ? fabs(value) : value);
}

INLINE double sum_singly(enum hl_term term, hiplaunch_type type, const unsigned char *x, int64_t n, int64_t pitch)
{
    double even = n % 2 ? add_term(term, type, 0, x + (n - 1) * pitch) : 0;
    double odd = 0;

    for (int64_t i = 1; i < n; i += 2) {
        even = add_term(term, type, even, x + (i - 1) * pitch);
        odd = add_term(term, type, odd, x + i * pitch);
    }
    return even + odd;
}

INLINE bool is_trustworthy(enum hl_term term, hiplaunch_type type, double sum, int64_t n)
{
    if (term != HL_TERM_SQUARE)
        return isfinite(sum);
    return isfinite(sum) && (type == HIPLAUNCH_F16 || !n || sum >= (type == HIPLAUNCH_F64 ? 0x1p-900 : 0x1p-100));
}

INLINE void sum_runs(enum hl_term term, hiplaunch_type type, struct hl_runs *restrict runs, int64_t stride)
{
    int64_t lanes = type == HIPLAUNCH_F64 ? DOUBLES : FLOATS;
    int64_t size = (int64_t)floating_size(type);
    int64_t longest = stride == 1 ? LONGEST_RUN_VECTORS * lanes : HL_LONGEST_SCALAR_RUN;

    for (size_t i = 0; i < runs->count; i++) {
        const unsigned char *x = runs->x + runs->start[i] * size;
        int64_t n = runs->length[i];
        double sum = NAN;

        if (n < lanes || (stride != 1 && n <= longest))
            sum = sum_singly(term, type, x, n, stride * size);
        else if (n <= longest)
            sum = sum_vectors(term, type, x, (size_t)n, (size_t)lanes);
        if (!is_trustworthy(term, type, sum, n))
            hl_runs_leave(runs, i);
        else if (type == HIPLAUNCH_F64)
            *(double *)(runs->result + i * runs->step) = term == HL_TERM_SQUARE ? sqrt(sum) : sum;
        else
            *(float *)(runs->result + i * runs->step) = (float)(term == HL_TERM_SQUARE ? sqrt(sum) : sum);
    }
}

INLINE void run_sums_typed(hiplaunch_type type, struct hl_runs *runs, enum hl_term term)
{
    if (runs->stride == 1)
        WITH_TERM_OF_ONE(term, sum_runs, type, runs, 1);
    else
        WITH_TERM_OF_ONE(term, sum_runs, type, runs, runs->stride);
}

static void run_sums(struct hl_runs *runs, hiplaunch_type type, enum hl_term term)
{
    WITH_FLOATING_TYPE(type, run_sums_typed, runs, term);
}

#endif
