/* SPDX-License-Identifier: MIT */
/* The loop that finds the least and the most. It compares integers, which orders the zeros and exposes the NaNs. */
#ifndef HL_CPU_REDUCE_LOOPS_EXTREMES_H
#define HL_CPU_REDUCE_LOOPS_EXTREMES_H

#include "cpu/reduce/element.h"
#include "cpu/reduce/loops/input.h"

enum view { VIEW_INTEGER, VIEW_FLOATING, VIEW_MAGNITUDE };

/* Gives signed lanes in the elements' order. Applied twice, it gives the elements, or their magnitudes, again. */
INLINE vbits to_order(size_t size, enum view view, vbits lanes, vbits flip)
{
    vbits magnitude = splat(size, ~sign_bit(size));

    if (view == VIEW_INTEGER)
        return lanes ^ flip;
    if (view == VIEW_MAGNITUDE)
        return lanes & magnitude;
    return lanes ^ (LANEWISE(vi, size, lanes, <, (vbits){0}) & magnitude);
}

/* hl_order_key() for each lane, with the top bit flipped so that signed comparisons serve. */
INLINE vbits signed_keys(size_t size, struct hl_order order, vbits lanes)
{
    vbits kept = lanes & splat(size, order.keep);
    vbits inverted = LANEWISE(vi, size, kept, <, (vbits){0}) & splat(size, order.invert);
    vbits keys =
        LANEWISE(vu, size, kept ^ inverted ^ splat(size, order.flip), +, splat(size, order.offset ^ sign_bit(size)));

    return lesser(size, keys, splat(size, order.ceiling ^ sign_bit(size)));
}

/* hl_order_value() of such keys. */
INLINE vbits values_of_keys(size_t size, struct hl_order order, vbits keys)
{
    vbits raised = greater(size, keys, splat(size, order.floor ^ sign_bit(size)));
    vbits inverted =
        LANEWISE(vu, size, raised, -, splat(size, order.offset ^ sign_bit(size))) ^ splat(size, order.flip);
    vbits values = inverted ^ (LANEWISE(vi, size, inverted, <, (vbits){0}) & splat(size, order.invert));
    uint64_t highest_number = order.ceiling == all_bits(size) ? order.ceiling : order.ceiling - 1;

    return choose(LANEWISE(vi, size, keys, >, splat(size, highest_number ^ sign_bit(size))),
                  splat(size, ~sign_bit(size)), values);
}

/* Leaves the least or the most of a vector's lanes in all of them. */
INLINE vbits spread_extreme(size_t size, vbits lanes, bool most)
{
    vbits all = lanes;

    UNROLLED
    for (int lane = 0; lane < DOUBLES; lane++)
        all = most ? greater(size, all, splat(8, lanes[lane])) : lesser(size, all, splat(8, lanes[lane]));
    UNROLLED
    for (size_t half = 32; half >= 8 * size; half /= 2) {
        vbits turned = all >> half | all << (64 - half);

        all = most ? greater(size, all, turned) : lesser(size, all, turned);
    }
    return all;
}

INLINE struct hl_extremes scan_extremes(size_t size, const struct hl_chunk *chunk, enum view view, bool skip)
{
    const struct hl_type *type = &hl_types[chunk->type];
    vbits room[VECTORS];
    struct input input = open_input(chunk->x, chunk->n * size, splat(size, hl_element_bits(chunk->x, size, 0)), room);
    vbits flip = splat(size, type->class == HL_UNSIGNED ? sign_bit(size) : 0);
    vbits infinity = splat(size, type->infinity);
    vbits top = splat(size, ~sign_bit(size));
    vbits least[2] = {top, top};
    vbits most[2] = {~top, ~top};

    for (size_t g = 0; g < input.groups; g++) {
        const unsigned char *group = view == VIEW_MAGNITUDE ? group_at(input, g) : group_fetching_ahead(input, g);

        UNROLLED
        for (size_t i = 0; i < VECTORS; i++) {
            vbits keys = to_order(size, view, load(group, i), flip);
            vbits absent = skip ? LANEWISE(vi, size, load(group, i) & top, >, infinity) : (vbits){0};

            if (view != VIEW_MAGNITUDE)
                least[i % 2] = lesser(size, least[i % 2], choose(absent, top, keys));
            most[i % 2] =
                greater(size, most[i % 2], view == VIEW_MAGNITUDE ? keys | absent : choose(absent, ~top, keys));
        }
    }
    least[0] = to_order(size, view, spread_extreme(size, lesser(size, least[0], least[1]), false), flip);
    most[0] = to_order(size, view, spread_extreme(size, greater(size, most[0], most[1]), true), flip);
    return (struct hl_extremes){least[0][0] & all_bits(size), most[0][0] & all_bits(size)};
}

INLINE struct hl_extremes floating_extremes(size_t size, const struct hl_chunk *chunk, bool magnitudes)
{
    if (magnitudes)
        return chunk->skip_nan ? scan_extremes(size, chunk, VIEW_MAGNITUDE, true)
                               : scan_extremes(size, chunk, VIEW_MAGNITUDE, false);
    return chunk->skip_nan ? scan_extremes(size, chunk, VIEW_FLOATING, true)
                           : scan_extremes(size, chunk, VIEW_FLOATING, false);
}

static struct hl_extremes extremes(const struct hl_chunk *chunk, bool magnitudes)
{
    const struct hl_type *type = &hl_types[chunk->type];

    if (type->class != HL_FLOATING)
        return WITH_SIZE(type->size, scan_extremes, chunk, VIEW_INTEGER, false);
    if (type->size == 2)
        return floating_extremes(2, chunk, magnitudes);
    return type->size == 4 ? floating_extremes(4, chunk, magnitudes) : floating_extremes(8, chunk, magnitudes);
}

#endif
