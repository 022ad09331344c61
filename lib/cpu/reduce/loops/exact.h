/* SPDX-License-Identifier: MIT */
/* The two loops of an exact sum: one makes the terms, and one takes a fixed-point level out of them. */
#ifndef HL_CPU_REDUCE_LOOPS_EXACT_H
#define HL_CPU_REDUCE_LOOPS_EXACT_H

#include "cpu/reduce/loops/extremes.h"
#include "cpu/reduce/loops/input.h"

INLINE void make_terms(enum hl_term term, hiplaunch_type type, const struct hl_chunk *chunk, bool skip,
                       struct hl_terms *terms)
{
    bool multiplied = term == HL_TERM_SQUARE || term == HL_TERM_PRODUCT;
    bool inexact = multiplied && type == HIPLAUNCH_F64;
    vbits room[2][VECTORS];
    struct inputs inputs = open_inputs(term, type, chunk, room);
    vdouble *rounded = (vdouble *)terms->rounded;
    vdouble *error = (vdouble *)terms->error;
    vbits highest = {0};
    vbits lowest = splat(8, ~sign_bit(8));

    for (size_t g = 0; g < inputs.x.groups; g++) {
        const unsigned char *x = group_fetching_ahead(inputs.x, g);
        const unsigned char *y = term == HL_TERM_PRODUCT ? group_fetching_ahead(inputs.y, g) : x;

        for (size_t first = 0; first < doubles_in_group(type); first += 4) {
            UNROLLED
            for (size_t i = 0; i < 4; i++) {
                struct factors factors = load_factors(term, type, x, y, first + i, skip);
                vdouble value = multiplied ? factors.x * factors.y : factors.x;
                vbits magnitude = (vbits)magnitude_of(value);

                *rounded++ = value;
                if (inexact) {
                    *error++ = multiply_add_doubles(factors.x, factors.y, -value);
                    /* A product that underflowed to zero must not pass for a true zero. */
                    magnitude |= (vbits)((factors.x != 0) & (factors.y != 0)) & 1;
                }
                /* The upper halves hold the exponents, and taking 1 away sends only zero to the top. */
                highest = greater(4, highest, magnitude);
                lowest = lesser(4, lowest, (magnitude - 1) & ~sign_bit(8));
            }
        }
    }
    terms->n = inputs.x.groups * doubles_in_group(type) * DOUBLES;
    terms->unfetched = (uintptr_t)chunk->x + chunk->n * floating_size(type) + FETCH_AHEAD_BYTES;
    terms->highest = (int)(spread_extreme(8, highest >> 52, true)[0]);
    terms->lowest = (int)(spread_extreme(8, lowest >> 52, false)[0]);
}

INLINE void terms_typed(hiplaunch_type type, const struct hl_chunk *chunk, enum hl_term term, struct hl_terms *terms)
{
    if (chunk->skip_nan)
        WITH_TERM(term, make_terms, type, chunk, true, terms);
    else
        WITH_TERM(term, make_terms, type, chunk, false, terms);
}

static void terms(const struct hl_chunk *chunk, enum hl_term term, struct hl_terms *terms)
{
    WITH_FLOATING_TYPE(chunk->type, terms_typed, chunk, term, terms);
}

/*
 * Doubles near 1.5 * 2^(unit + 52) are 2^unit apart. Adding a term to that anchor therefore rounds it to a whole number
 * of units, by which the bits of the sum exceed the anchor's. Both subtractions are exact.
 */
INLINE int64_t take_level(struct hl_terms *terms, vdouble *values, int unit, bool last)
{
    /* About what the memory delivers while a group of values is worked on. */
    const size_t fetched = GROUP_BYTES / 4;
    uint64_t anchor_bits = (uint64_t)(unit + 52 + 1023) << 52 | (uint64_t)1 << 51;
    vdouble anchor = (vdouble)splat(8, anchor_bits);
    size_t groups = terms->n / DOUBLES / VECTORS;
    uintptr_t unfetched = terms->unfetched;
    vu64 units = {0};

    for (size_t g = 0; g < groups; g++, values += VECTORS) {
        fetch(unfetched + g * fetched, fetched);
        UNROLLED
        for (size_t i = 0; i < VECTORS; i++) {
            vdouble anchored = values[i] + anchor;

            units += (vu64)anchored;
            if (!last)
                values[i] -= anchored - anchor;
        }
    }
    terms->unfetched += groups * fetched;
    return (int64_t)(add_lanes(units) - terms->n * anchor_bits);
}

static int64_t level(struct hl_terms *terms, double *values, int unit, bool last)
{
    return last ? take_level(terms, (vdouble *)values, unit, true) : take_level(terms, (vdouble *)values, unit, false);
}

#endif
