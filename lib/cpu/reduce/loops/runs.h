/* SPDX-License-Identifier: MIT */
/*
 * How the loops read runs that are shorter than a vector: several side by side if they have one length, and else each
 * with whatever follows it, which a mask then hides.
 */
#ifndef HL_CPU_REDUCE_LOOPS_RUNS_H
#define HL_CPU_REDUCE_LOOPS_RUNS_H

#include "cpu/reduce/element.h"
#include "cpu/reduce/loops/input.h"

/* All bits are set in the last `bytes` of it. */
INLINE vbits last_bytes(size_t bytes)
{
    static const int64_t edge[16] = {0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1, -1, -1};

    return load((const unsigned char *)edge + sizeof edge / 2 - WIDTH + bytes, 0);
}

INLINE vbits first_bytes(size_t bytes)
{
    return ~last_bytes(WIDTH - bytes);
}

INLINE bool is_side_by_side(const struct hl_runs *runs, int64_t lanes)
{
    /* A float takes 32 terms, as in a chunk. */
    return runs->even && runs->length[0] > 0 && runs->length[0] <= (runs->stride == 1 ? lanes - 1 : 32);
}

/* Puts elements that are `pitch` apart in a vector's first lanes. */
INLINE vbits load_apart(size_t size, size_t lanes, const unsigned char *x, int64_t pitch)
{
    union {
        vu8 u8;
        vu16 u16;
        vu32 u32;
        vu64 u64;
    } vector = {{0}};

    if (pitch == 1) {
        fetch((uintptr_t)x + FETCH_AHEAD_BYTES / 2, 1);
        if (lanes * size == WIDTH)
            return load(x, 0);
        memcpy(&vector, x, lanes * size);
        return vector.u64;
    }
    UNROLLED
    for (size_t lane = 0; lane < lanes; lane++) {
        uint64_t bits = hl_element_bits(x + (int64_t)(lane * size) * pitch, size, 0);

        if (size == 1)
            vector.u8[lane] = (uint8_t)bits;
        else if (size == 2)
            vector.u16[lane] = (uint16_t)bits;
        else if (size == 4)
            vector.u32[lane] = (uint32_t)bits;
        else
            vector.u64[lane] = bits;
    }
    return vector.u64;
}

/* Writes each lane to a result of its own, `step` bytes from the last. */
INLINE void store_apart(size_t size, vbits vector, unsigned char *result, size_t step)
{
    if (step == size) {
        memcpy(result, &vector, WIDTH);
        return;
    }
    for (size_t lane = 0; lane < WIDTH / size; lane++)
        memcpy(result + lane * step, (const char *)&vector + lane * size, size);
}

#endif
