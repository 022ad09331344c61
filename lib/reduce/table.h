/* SPDX-License-Identifier: MIT */
/* The types and ops, and which pairs of them exist. */
#ifndef HL_REDUCE_TABLE_H
#define HL_REDUCE_TABLE_H

#include <hiplaunch/reduce.h>

enum { HL_TYPE_COUNT = HIPLAUNCH_F64 + 1, HL_OP_COUNT = HIPLAUNCH_ARGABSMAX + 1 };

enum hl_class { HL_SIGNED = 1, HL_UNSIGNED = 2, HL_INTEGER = HL_SIGNED | HL_UNSIGNED, HL_FLOATING = 4 };

struct hl_type {
    const char *name;
    uint32_t size;
    enum hl_class class;
    hiplaunch_type wide;
    uint64_t infinity; /* the bits of +inf, or 0 for an integer */
};

enum hl_result { HL_RESULT_WIDE, HL_RESULT_INPUT, HL_RESULT_INT64 };

/* What HIPLAUNCH_EXACT does to an op on floating input. */
enum hl_exactness { HL_EXACT_ALREADY, HL_EXACT_BY_ACCUMULATOR, HL_EXACT_NEVER };

struct hl_op {
    const char *name;
    unsigned classes; /* the hl_class values that it takes */
    enum hl_result result;
    uint32_t values;
    enum hl_exactness exactness;
};

extern const struct hl_type hl_types[HL_TYPE_COUNT];
extern const struct hl_op hl_ops[HL_OP_COUNT];

#endif
