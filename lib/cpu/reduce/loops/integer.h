/* SPDX-License-Identifier: MIT */
/* Loops over elements as integers: sums, products, bitwise ops, counting and finding. */
#ifndef HL_CPU_REDUCE_LOOPS_INTEGER_H
#define HL_CPU_REDUCE_LOOPS_INTEGER_H

#include "cpu/reduce/element.h"
#include "cpu/reduce/loops/input.h"

/* All bits are set in the lanes that pass. */
INLINE vbits passes(size_t size, vbits lanes, struct hl_filter filter)
{
    vbits offset = LANEWISE(vu, size, lanes & splat(size, filter.mask), -, splat(size, filter.least));

    return LANEWISE(vu, size, offset, <=, splat(size, filter.most - filter.least));
}

/* Adds each pair of unsigned lanes into one of twice the size. */
INLINE vbits add_pairs(size_t size, vbits lanes)
{
    if (size == 8)
        return lanes;

    vbits low = splat(2 * size, all_bits(size));
    return (lanes & low) + (lanes >> (8 * size) & low);
}

/* Sums the elements as unsigned after flipping some of their bits, or with a filter, counts those that pass. */
INLINE uint64_t sum_unsigned(size_t size, const struct hl_chunk *chunk, uint64_t flip, const struct hl_filter *filter)
{
    /* 128 pairs of bytes fit in 16 bits. */
    const size_t groups_in_block = 128 / VECTORS;
    vbits room[VECTORS];
    struct input input = open_input(chunk->x, chunk->n * size, splat(size, flip), room);
    vu64 total = {0};

    for (size_t g = 0; g < input.groups;) {
        size_t end = g + groups_in_block < input.groups ? g + groups_in_block : input.groups;
        vbits block = {0};

        for (; g < end; g++) {
            const unsigned char *group = group_fetching_ahead(input, g);

            UNROLLED
            for (size_t i = 0; i < VECTORS; i++)
                block += add_pairs(size, filter ? passes(size, load(group, i), *filter) & splat(size, 1)
                                                : load(group, i) ^ splat(size, flip));
        }
        UNROLLED
        for (size_t wider = 2 * size; wider < 8; wider *= 2)
            block = add_pairs(wider, block);
        total += block;
    }
    return add_lanes(total);
}

static uint64_t integer_sum(const struct hl_chunk *chunk)
{
    const struct hl_type *type = &hl_types[chunk->type];
    /* Flipping a signed number's top bit adds that bit's weight, and leaves an unsigned number. */
    uint64_t bias = type->class == HL_SIGNED ? sign_bit(type->size) : 0;

    return WITH_SIZE(type->size, sum_unsigned, chunk, bias, NULL) - bias * chunk->n;
}

static uint64_t count(const struct hl_chunk *chunk, const struct hl_filter *filter)
{
    struct hl_filter copy = *filter;

    return WITH_SIZE(hl_types[chunk->type].size, sum_unsigned, chunk, 0, &copy);
}

INLINE size_t find_sized(size_t size, const struct hl_chunk *chunk, struct hl_filter filter)
{
    size_t g = 0;

    for (; g < chunk->n * size / GROUP_BYTES; g++) {
        vbits passed = {0};

        UNROLLED
        for (size_t i = 0; i < VECTORS; i++)
            passed |= passes(size, load(chunk->x + g * GROUP_BYTES, i), filter);
        if (any(passed))
            break;
    }

    size_t index = g * GROUP_BYTES / size;
    while (index < chunk->n - 1 &&
           (hl_element_bits(chunk->x, size, index) & filter.mask) - filter.least > filter.most - filter.least)
        index++;
    return index;
}

static size_t find(const struct hl_chunk *chunk, const struct hl_filter *filter)
{
    return WITH_SIZE(hl_types[chunk->type].size, find_sized, chunk, *filter);
}

/* Few processors multiply 64-bit lanes, and four scalar chains keep a multiplier busy. */
INLINE uint64_t multiply_sized(size_t size, const struct hl_chunk *chunk, uint64_t sign)
{
    uint64_t chain[4] = {1, 1, 1, 1};
    size_t index = 0;

    for (; index + 4 <= chunk->n; index += 4) {
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            chain[i] *= (hl_element_bits(chunk->x, size, index + i) ^ sign) - sign;
    }
    for (; index < chunk->n; index++)
        chain[0] *= (hl_element_bits(chunk->x, size, index) ^ sign) - sign;
    return chain[0] * chain[1] * chain[2] * chain[3];
}

static uint64_t integer_product(const struct hl_chunk *chunk)
{
    const struct hl_type *type = &hl_types[chunk->type];

    return WITH_SIZE(type->size, multiply_sized, chunk, type->class == HL_SIGNED ? sign_bit(type->size) : 0);
}

/* OR serves for AND too, on flipped bits. */
INLINE uint64_t combine_bits(bool exclusive, const struct hl_chunk *chunk, uint64_t flip)
{
    size_t size = hl_types[chunk->type].size;
    vbits room[VECTORS];
    struct input input = open_input(chunk->x, chunk->n * size, splat(8, flip), room);
    vbits lanes = {0};
    uint64_t bits = 0;

    for (size_t g = 0; g < input.groups; g++) {
        const unsigned char *group = group_at(input, g);

        UNROLLED
        for (size_t i = 0; i < VECTORS; i++)
            lanes = exclusive ? lanes ^ load(group, i) : lanes | (load(group, i) ^ flip);
    }
    for (int lane = 0; lane < DOUBLES; lane++)
        bits = exclusive ? bits ^ lanes[lane] : bits | lanes[lane];
    for (size_t half = 32; half >= 8 * size; half /= 2)
        bits = exclusive ? bits ^ bits >> half : bits | bits >> half;
    return bits ^ flip;
}

static uint64_t bitwise(const struct hl_chunk *chunk, hiplaunch_op op)
{
    if (op == HIPLAUNCH_XOR)
        return combine_bits(true, chunk, 0);
    return combine_bits(false, chunk, op == HIPLAUNCH_AND ? UINT64_MAX : 0);
}

#endif
