/* SPDX-License-Identifier: MIT */
/* How the loops read a chunk: in groups of whole vectors, the last of which is a padded copy. */
#ifndef HL_CPU_REDUCE_LOOPS_INPUT_H
#define HL_CPU_REDUCE_LOOPS_INPUT_H

#include "cpu/reduce/loops.h"
#include "cpu/reduce/loops/types.h"
#include "reduce/table.h"

#include <string.h>

/* Eight independent sums cover the latency of two adders. */
enum { VECTORS = 8, GROUP_BYTES = VECTORS * WIDTH, FETCH_AHEAD_BYTES = 2048 };

#define WITH_TERM(term, loop, ...)                                        \
    ((term) == HL_TERM_VALUE       ? loop(HL_TERM_VALUE, __VA_ARGS__)     \
     : (term) == HL_TERM_MAGNITUDE ? loop(HL_TERM_MAGNITUDE, __VA_ARGS__) \
     : (term) == HL_TERM_SQUARE    ? loop(HL_TERM_SQUARE, __VA_ARGS__)    \
                                   : loop(HL_TERM_PRODUCT, __VA_ARGS__))

/* For loops that never take a dot product. */
#define WITH_TERM_OF_ONE(term, loop, ...)                                 \
    ((term) == HL_TERM_VALUE       ? loop(HL_TERM_VALUE, __VA_ARGS__)     \
     : (term) == HL_TERM_MAGNITUDE ? loop(HL_TERM_MAGNITUDE, __VA_ARGS__) \
                                   : loop(HL_TERM_SQUARE, __VA_ARGS__))

INLINE uint64_t sign_bit(size_t size)
{
    return (uint64_t)1 << (8 * size - 1);
}

INLINE uint64_t all_bits(size_t size)
{
    return UINT64_MAX >> (64 - 8 * size);
}

INLINE vbits splat(size_t size, uint64_t bits)
{
    return (vbits){0} + (bits & all_bits(size)) * (UINT64_MAX / all_bits(size));
}

INLINE vbits load(const unsigned char *group, size_t index)
{
    vbits vector;

    memcpy(&vector, group + index * WIDTH, WIDTH);
    return vector;
}

INLINE uint64_t add_lanes(vu64 vector)
{
    uint64_t sum = 0;

    UNROLLED
    for (int lane = 0; lane < DOUBLES; lane++)
        sum += vector[lane];
    return sum;
}

INLINE bool any(vbits vector)
{
    uint64_t seen = 0;

    UNROLLED
    for (int lane = 0; lane < DOUBLES; lane++)
        seen |= vector[lane];
    return seen != 0;
}

struct input {
    const unsigned char *start;
    const unsigned char *last;
    size_t whole;  /* the groups that are read in place */
    size_t groups; /* one more, if there is a last one */
};

/* `room` holds the last group, where lanes of `padding` follow the array's end. */
INLINE struct input open_input(const unsigned char *start, size_t bytes, vbits padding, vbits room[VECTORS])
{
    size_t rest = bytes % GROUP_BYTES;
    struct input input = {start, (const unsigned char *)room, bytes / GROUP_BYTES, bytes / GROUP_BYTES + (rest != 0)};

    if (rest == 0)
        return input;
    UNROLLED
    for (size_t i = 0; i < VECTORS; i++)
        room[i] = padding;
    memcpy(room, start + bytes - rest, rest);
    return input;
}

INLINE const unsigned char *group_at(struct input input, size_t index)
{
    return index < input.whole ? input.start + index * GROUP_BYTES : input.last;
}

/* Asks for memory to be brought into the cache. Past an array's end this does no harm, and cannot fault. */
INLINE void fetch(uintptr_t address, size_t bytes)
{
    UNROLLED
    for (size_t line = 0; line < bytes; line += 64)
        __builtin_prefetch((const void *)(address + line)); /* NOLINT(performance-no-int-to-ptr) */
}

/* For loops that do so much with each vector that they cannot keep enough loads in flight. It slows lighter ones. */
INLINE const unsigned char *group_fetching_ahead(struct input input, size_t index)
{
    fetch((uintptr_t)input.start + index * GROUP_BYTES + FETCH_AHEAD_BYTES, GROUP_BYTES);
    return group_at(input, index);
}

/* One or two floating arrays, padded with zeros. Without a second array, y is x. */
struct inputs {
    struct input x, y;
};

INLINE struct inputs open_inputs(enum hl_term term, hiplaunch_type type, const struct hl_chunk *chunk,
                                 vbits room[2][VECTORS])
{
    size_t bytes = chunk->n * floating_size(type);
    struct input x = open_input(chunk->x, bytes, (vbits){0}, room[0]);

    return (struct inputs){x, term == HL_TERM_PRODUCT ? open_input(chunk->y, bytes, (vbits){0}, room[1]) : x};
}

INLINE size_t floats_in_group(hiplaunch_type type)
{
    return GROUP_BYTES / floating_size(type) / FLOATS;
}

INLINE size_t doubles_in_group(hiplaunch_type type)
{
    return GROUP_BYTES / floating_size(type) / DOUBLES;
}

/* The type is not F64. */
INLINE vfloat load_floats(hiplaunch_type type, const unsigned char *group, size_t index)
{
    if (type == HIPLAUNCH_F16)
        return widen_f16(group + index * WIDTH / 2);
    if (type == HIPLAUNCH_BF16)
        return (vfloat)(widen_u16(group + index * WIDTH / 2) << 16);
    return (vfloat)load(group, index);
}

INLINE vdouble load_doubles(hiplaunch_type type, const unsigned char *group, size_t index)
{
    if (type == HIPLAUNCH_F64)
        return (vdouble)load(group, index);
    if (type == HIPLAUNCH_F32)
        return widen_f32(group + index * WIDTH / 2);

    vfloat floats = load_floats(type, group, index / 2);
    return widen_f32((const unsigned char *)&floats + index % 2 * WIDTH / 2);
}

INLINE vbits is_nan(vdouble x)
{
    return (vbits)(x != x); /* NOLINT(misc-redundant-expression) */
}

INLINE vdouble magnitude_of(vdouble x)
{
    return (vdouble)((vbits)x & ~sign_bit(8));
}

/* The factors of a vector of terms. A value or a magnitude is x alone. */
struct factors {
    vdouble x, y;
};

/* With `skip`, a term that has a NaN factor becomes zero. */
INLINE struct factors load_factors(enum hl_term term, hiplaunch_type type, const unsigned char *x_group,
                                   const unsigned char *y_group, size_t index, bool skip)
{
    vdouble x = load_doubles(type, x_group, index);
    vdouble y = term == HL_TERM_PRODUCT ? load_doubles(type, y_group, index) : x;
    vbits kept = ~((is_nan(x) | is_nan(y)) & splat(8, skip ? UINT64_MAX : 0));

    if (term == HL_TERM_MAGNITUDE)
        x = magnitude_of(x);
    return (struct factors){(vdouble)((vbits)x & kept), (vdouble)((vbits)y & kept)};
}

#endif
