/* SPDX-License-Identifier: MIT */
/* Reading and writing one element of any type. */
#ifndef HL_CPU_REDUCE_ELEMENT_H
#define HL_CPU_REDUCE_ELEMENT_H

#include "cpu/reduce/ieee.h"
#include "reduce/table.h"

#include <string.h>

union hl_element {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
};

/* Every branch copies a constant size, so that none is a call. */
static inline uint64_t hl_element_bits(const void *array, size_t size, size_t index)
{
    const unsigned char *from = (const unsigned char *)array + index * size;
    union hl_element element;

    switch (size) {
    case 1:
        return *from;
    case 2:
        memcpy(&element.u16, from, 2);
        return element.u16;
    case 4:
        memcpy(&element.u32, from, 4);
        return element.u32;
    default:
        memcpy(&element.u64, from, 8);
        return element.u64;
    }
}

static inline void hl_element_store(void *array, size_t size, size_t index, uint64_t bits)
{
    unsigned char *to = (unsigned char *)array + index * size;

    switch (size) {
    case 1:
        *to = (uint8_t)bits;
        break;
    case 2:
        memcpy(to, &(uint16_t){(uint16_t)bits}, 2);
        break;
    case 4:
        memcpy(to, &(uint32_t){(uint32_t)bits}, 4);
        break;
    default:
        memcpy(to, &bits, 8);
    }
}

/* Every bit of an element but its sign. */
static inline uint64_t hl_magnitude_bits(const struct hl_type *type)
{
    return UINT64_MAX >> (65 - 8 * type->size);
}

static inline double hl_floating_value(hiplaunch_type type, uint64_t bits)
{
    if (type == HIPLAUNCH_F64)
        return (union hl_element){.u64 = bits}.f64;
    if (type != HIPLAUNCH_F16)
        return (union hl_element){.u32 = (uint32_t)(type == HIPLAUNCH_BF16 ? bits << 16 : bits)}.f32;

    /* Moved into a float's fields, a finite half is 2^112 times too small, subnormal or not. */
    uint32_t moved = (uint32_t)((bits & 0x8000) << 16 | (bits & 0x7fff) << 13);
    return (union hl_element){.u32 = (bits & 0x7c00) == 0x7c00 ? moved | 0x7f800000 : moved}.f32 * 0x1p112;
}

#endif
