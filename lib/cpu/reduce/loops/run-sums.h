/* SPDX-License-Identifier: MIT */
/* Floating sums of many short runs, each of which takes less time than a chunk's loop needs to start. */
#ifndef HL_CPU_REDUCE_LOOPS_RUN_SUMS_H
#define HL_CPU_REDUCE_LOOPS_RUN_SUMS_H

#include "cpu/reduce/loops/floating.h"
#include "cpu/reduce/loops/runs.h"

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

INLINE double add_natural(hiplaunch_type type, vbits vector)
{
    vdouble doubles = (vdouble)vector;

    return type == HIPLAUNCH_F64 ? add_doubles(&doubles, 1) : add_floats((vfloat)vector);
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

INLINE bool are_trustworthy(enum hl_term term, hiplaunch_type type, vbits sums)
{
    bool may_underflow = term == HL_TERM_SQUARE && type != HIPLAUNCH_F16;

    if (type == HIPLAUNCH_F64)
        return !any(is_nan((vdouble)sums * 0) | (may_underflow ? (vbits)((vdouble)sums < 0x1p-900) : (vbits){0}));
    return !any((vbits)((vfloat)sums * 0 != 0) | (may_underflow ? (vbits)((vfloat)sums < 0x1p-100f) : (vbits){0}));
}

INLINE void store_sum(enum hl_term term, hiplaunch_type type, unsigned char *result, double sum)
{
    double value = term == HL_TERM_SQUARE ? sqrt(sum) : sum;

    if (type == HIPLAUNCH_F64)
        *(double *)result = value;
    else
        *(float *)result = (float)value;
}

/* Returns how many runs it did. It stops at the first group that has a doubtful sum. */
INLINE size_t sum_side_by_side(enum hl_term term, hiplaunch_type type, const struct hl_runs *restrict runs,
                               size_t lanes)
{
    size_t size = floating_size(type);
    size_t done = 0;

    for (; done + lanes <= runs->count; done += lanes) {
        const unsigned char *x = runs->x + runs->start[done] * (int64_t)size;
        unsigned char *result = runs->result + done * runs->step;
        vbits sums = {0};

        for (int64_t i = 0; i < runs->length[0]; i++) {
            vbits elements = load_apart(size, lanes, x + i * runs->stride * (int64_t)size, runs->pitch);

            sums = add_terms(term, type, sums, load_natural(type, (const unsigned char *)&elements));
        }
        if (!are_trustworthy(term, type, sums))
            break;
        if (term != HL_TERM_SQUARE)
            store_apart(WIDTH / lanes, sums, result, runs->step);
        for (size_t lane = 0; term == HL_TERM_SQUARE && lane < lanes; lane++)
            store_sum(term, type, result + lane * runs->step,
                      type == HIPLAUNCH_F64 ? ((vdouble)sums)[lane] : ((vfloat)sums)[lane]);
    }
    return done;
}

INLINE void sum_runs(enum hl_term term, hiplaunch_type type, struct hl_runs *restrict runs)
{
    int64_t lanes = type == HIPLAUNCH_F64 ? DOUBLES : FLOATS;
    int64_t size = (int64_t)floating_size(type);
    int64_t stride = runs->stride;
    int64_t longest = stride == 1 ? LONGEST_RUN_VECTORS * lanes : HL_LONGEST_SCALAR_RUN;

    for (size_t i = is_side_by_side(runs, lanes) ? sum_side_by_side(term, type, runs, (size_t)lanes) : 0;
         i < runs->count; i++) {
        const unsigned char *x = runs->x + runs->start[i] * size;
        int64_t n = runs->length[i];
        double sum = NAN;

        if (n <= lanes && runs->start[i] + lanes <= runs->solid_end)
            sum = add_natural(type, add_terms(term, type, (vbits){0},
                                              load_natural(type, x) & first_bytes((size_t)(n * (WIDTH / lanes)))));
        else if (n < lanes || (stride != 1 && n <= longest))
            sum = sum_singly(term, type, x, n, stride * size);
        else if (n <= longest)
            sum = sum_vectors(term, type, x, (size_t)n, (size_t)lanes);
        if (is_trustworthy(term, type, sum, n))
            store_sum(term, type, runs->result + i * runs->step, sum);
        else
            hl_runs_leave(runs, i);
    }
}

INLINE void run_sums_typed(hiplaunch_type type, struct hl_runs *runs, enum hl_term term)
{
    WITH_TERM_OF_ONE(term, sum_runs, type, runs);
}

static void run_sums(struct hl_runs *runs, hiplaunch_type type, enum hl_term term)
{
    WITH_FLOATING_TYPE(type, run_sums_typed, runs, term);
}

#endif
