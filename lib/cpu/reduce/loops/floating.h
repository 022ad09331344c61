/* SPDX-License-Identifier: MIT */
/* Loops of floating-point arithmetic: sums, deviations and products. */
#ifndef HL_CPU_REDUCE_LOOPS_FLOATING_H
#define HL_CPU_REDUCE_LOOPS_FLOATING_H

#include "cpu/reduce/element.h"
#include "cpu/reduce/loops/input.h"

#include <float.h>
#include <math.h>

/* Adds the lanes of a power of two of vectors. */
INLINE double add_doubles(vdouble *sums, size_t vectors)
{
    double total = 0;

    UNROLLED
    for (size_t i = vectors - 1; i > 0; i--)
        sums[(i - 1) / 2] += sums[i];
    UNROLLED
    for (int lane = 0; lane < DOUBLES / 2; lane++)
        total += sums[0][lane] + sums[0][lane + DOUBLES / 2];
    return total;
}

INLINE vfloat add_float_terms(enum hl_term term, vfloat sum, vfloat x, vfloat y)
{
    if (term == HL_TERM_VALUE)
        return sum + x;
    if (term == HL_TERM_MAGNITUDE)
        return sum + (vfloat)((vu32)x & 0x7fffffff);
    return multiply_add_floats(x, y, sum);
}

/* A vector of doubles if the elements are doubles, and else of floats. */
INLINE vbits load_natural(hiplaunch_type type, const unsigned char *from)
{
    return type == HIPLAUNCH_F64 ? load(from, 0) : (vbits)load_floats(type, from, 0);
}

/* Of vectors that load_natural() gave, and not for a dot product. */
INLINE vbits add_terms(enum hl_term term, hiplaunch_type type, vbits sum, vbits x)
{
    if (type != HIPLAUNCH_F64)
        return (vbits)add_float_terms(term, (vfloat)sum, (vfloat)x, (vfloat)x);
    if (term == HL_TERM_SQUARE)
        return (vbits)multiply_add_doubles((vdouble)x, (vdouble)x, (vdouble)sum);
    return (vbits)((vdouble)sum + (term == HL_TERM_MAGNITUDE ? magnitude_of((vdouble)x) : (vdouble)x));
}

INLINE vdouble sum_float_block(enum hl_term term, hiplaunch_type type, struct inputs inputs, size_t first, size_t end)
{
    const size_t vectors = floats_in_group(type);
    vfloat sums[VECTORS] = {{0}};

    for (size_t g = first; g < end; g++) {
        const unsigned char *x = group_at(inputs.x, g);
        const unsigned char *y = group_at(inputs.y, g);

        UNROLLED
        for (size_t i = 0; i < vectors; i++)
            sums[i % VECTORS] =
                add_float_terms(term, sums[i % VECTORS], load_floats(type, x, i), load_floats(type, y, i));
    }

    vfloat sum = ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
    return widen_f32(&sum) + widen_f32((const unsigned char *)&sum + WIDTH / 2);
}

/* A float takes 32 terms before a double takes over, so the error does not grow with the count. */
INLINE double sum_in_floats(enum hl_term term, hiplaunch_type type, const struct hl_chunk *chunk)
{
    const size_t groups_in_block = (size_t)32 * VECTORS / floats_in_group(type);
    vbits room[2][VECTORS];
    struct inputs inputs = open_inputs(term, type, chunk, room);
    vdouble total = {0};

    for (size_t g = 0; g < inputs.x.groups; g += groups_in_block)
        total += sum_float_block(term, type, inputs, g,
                                 g + groups_in_block < inputs.x.groups ? g + groups_in_block : inputs.x.groups);
    return add_doubles(&total, 1);
}

INLINE double sum_in_doubles(enum hl_term term, hiplaunch_type type, const struct hl_chunk *chunk, double scale,
                             bool skip, size_t vectors)
{
    vbits room[2][VECTORS];
    struct inputs inputs = open_inputs(term, type, chunk, room);
    vdouble sums[VECTORS] = {{0}};

    for (size_t g = 0; g < inputs.x.groups; g++) {
        const unsigned char *x = group_at(inputs.x, g);
        const unsigned char *y = group_at(inputs.y, g);

        for (size_t first = 0; first < doubles_in_group(type); first += vectors) {
            UNROLLED
            for (size_t i = 0; i < vectors; i++) {
                struct factors factors = load_factors(term, type, x, y, first + i, skip);
                vdouble scaled = factors.x * scale;

                if (term == HL_TERM_VALUE || term == HL_TERM_MAGNITUDE)
                    sums[i] += scaled;
                else
                    sums[i] = multiply_add_doubles(scaled, term == HL_TERM_SQUARE ? scaled : factors.y, sums[i]);
            }
        }
    }
    return add_doubles(sums, vectors);
}

INLINE double quick_sum_typed(hiplaunch_type type, const struct hl_chunk *chunk, enum hl_term term)
{
    if (type == HIPLAUNCH_F64)
        return WITH_TERM(term, sum_in_doubles, type, chunk, 1, false, VECTORS);
    return WITH_TERM(term, sum_in_floats, type, chunk);
}

static double quick_sum(const struct hl_chunk *chunk, enum hl_term term)
{
    return WITH_FLOATING_TYPE(chunk->type, quick_sum_typed, chunk, term);
}

INLINE double careful_sum_typed(hiplaunch_type type, const struct hl_chunk *chunk, enum hl_term term, double scale)
{
    return WITH_TERM(term, sum_in_doubles, type, chunk, scale, chunk->skip_nan, 4);
}

static double careful_sum(const struct hl_chunk *chunk, enum hl_term term, double scale)
{
    return WITH_FLOATING_TYPE(chunk->type, careful_sum_typed, chunk, term, scale);
}

/* The padding adds nothing: it is the centre itself, or with `skip` a NaN. */
INLINE struct hl_deviations sum_deviations(hiplaunch_type type, const struct hl_chunk *chunk, double centre, bool skip)
{
    size_t size = floating_size(type);
    vbits room[VECTORS];
    vbits padding = splat(size, skip ? UINT64_MAX : hl_element_bits(chunk->x, size, 0));
    struct input input = open_input(chunk->x, chunk->n * size, padding, room);
    vdouble sums[4] = {{0}};
    vdouble squares[4] = {{0}};
    vu64 counts = {0};

    for (size_t g = 0; g < input.groups; g++) {
        const unsigned char *group = group_fetching_ahead(input, g);

        for (size_t first = 0; first < doubles_in_group(type); first += 4) {
            UNROLLED
            for (size_t i = 0; i < 4; i++) {
                vdouble x = load_doubles(type, group, first + i);
                vbits kept = skip ? ~is_nan(x) : ~(vbits){0};
                vdouble deviation = (vdouble)((vbits)(x - centre) & kept);

                counts -= kept;
                sums[i] += deviation;
                squares[i] = multiply_add_doubles(deviation, deviation, squares[i]);
            }
        }
    }
    return (struct hl_deviations){add_doubles(sums, 4), add_doubles(squares, 4),
                                  (int64_t)(skip ? add_lanes(counts) : chunk->n)};
}

static struct hl_deviations quick_deviations(const struct hl_chunk *chunk)
{
    double first = hl_floating_value(chunk->type, hl_element_bits(chunk->x, floating_size(chunk->type), 0));

    return WITH_FLOATING_TYPE(chunk->type, sum_deviations, chunk, first, false);
}

static struct hl_deviations careful_deviations(const struct hl_chunk *chunk, double centre)
{
    return WITH_FLOATING_TYPE(chunk->type, sum_deviations, chunk, centre, true);
}

/* Moves the exponents of normal numbers into a sum, and leaves magnitudes in [1, 2). */
INLINE vdouble take_exponents(vdouble x, vu64 *exponents)
{
    const uint64_t field = (uint64_t)0x7ff << 52;

    *exponents += (((vbits)x & field) >> 52) - 1023;
    return (vdouble)(((vbits)x & ~field) | (uint64_t)1023 << 52);
}

INLINE struct hl_product multiply(hiplaunch_type type, const struct hl_chunk *chunk, uint64_t one)
{
    size_t size = floating_size(type);
    vbits room[VECTORS];
    struct input input = open_input(chunk->x, chunk->n * size, splat(size, one), room);
    vdouble ones = (vdouble){0} + 1;
    vdouble product = ones;
    vu64 exponents = {0};
    vbits nan = {0};
    vbits zero = {0};
    vbits infinite = {0};

    for (size_t g = 0; g < input.groups; g++) {
        const unsigned char *group = group_fetching_ahead(input, g);

        for (size_t i = 0; i < doubles_in_group(type); i++) {
            vdouble x = load_doubles(type, group, i);
            vbits subnormal = type == HIPLAUNCH_F64 ? (vbits)(magnitude_of(x) < DBL_MIN) : (vbits){0};

            nan |= is_nan(x);
            zero |= (vbits)(x == 0);
            infinite |= (vbits)(magnitude_of(x) == INFINITY);
            exponents -= subnormal & 64;
            x = (vdouble)choose(is_nan(x), (vbits)ones, choose(subnormal, (vbits)(x * 0x1p64), (vbits)x));
            product *= take_exponents(x, &exponents);
        }
        product = take_exponents(product, &exponents);
    }

    /* Zeros and infinities have given only their signs so far. */
    double value = (any(zero) ? 0.0 : 1.0) * (any(infinite) ? INFINITY : 1.0);
    for (int lane = 0; lane < DOUBLES; lane++)
        value *= product[lane];

    struct hl_product result = hl_product_of(any(nan) && !chunk->skip_nan ? NAN : value);
    result.exponent += (int64_t)add_lanes(exponents);
    return result;
}

static struct hl_product product(const struct hl_chunk *chunk)
{
    /* The exponent of 1 is that of infinity without its top bit. */
    uint64_t infinity = hl_types[chunk->type].infinity;

    return WITH_FLOATING_TYPE(chunk->type, multiply, chunk, infinity & infinity >> 1);
}

#endif
