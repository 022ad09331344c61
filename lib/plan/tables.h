/* SPDX-License-Identifier: MIT */
/* The types and the ops of <hiplaunch/detail/meta/tables.h> as data, and the kinds of arithmetic that the ops name. */
#ifndef HL_PLAN_TABLES_H
#define HL_PLAN_TABLES_H

#include "arithmetic/order.h"
#include "plan/arithmetics.h"

#include <hiplaunch/detail/meta/tables.h>
#include <hiplaunch/reduce.h>

#define HL_ARITHMETIC_ENUMERATOR(name) HL_ARITHMETIC_##name,
enum hl_arithmetic { HL_EACH_ARITHMETIC(HL_ARITHMETIC_ENUMERATOR) HL_ARITHMETIC_none };

#define HL_TYPE_ENUMERATOR(enumerator, ...) HL_TYPE_##enumerator,
enum { HIPLAUNCH_EACH_TYPE_(HL_TYPE_ENUMERATOR) HL_TYPE_COUNT };

#define HL_OP_ENUMERATOR(enumerator, ...) HL_OP_##enumerator,
enum { HIPLAUNCH_EACH_OP_(HL_OP_ENUMERATOR) HL_OP_COUNT };

enum hl_class { HL_SIGNED, HL_UNSIGNED, HL_FLOATING, HL_COMPLEX };

struct hl_type {
    const char *name;
    uint32_t size;
    enum hl_class class;
    hiplaunch_type wide;
    hiplaunch_type part; /* of a complex type, whose alignment is that part's size; else the type itself */
    uint64_t infinity;   /* the bits of +inf in that, or 0 for an integer */
};

enum hl_result { HL_RESULT_INPUT, HL_RESULT_WIDE, HL_RESULT_INT64, HL_RESULT_RATIO, HL_RESULT_REAL };

struct hl_op {
    const char *name;
    enum hl_result result;
    uint32_t values;
    enum hl_arithmetic integer, floating, exact;
    enum hl_pick pick; /* of its first value */
    bool takes_complex;
};

extern const struct hl_type hl_types[] __attribute__((visibility("hidden")));
extern const struct hl_op hl_ops[] __attribute__((visibility("hidden")));

static inline bool hl_is_complex(hiplaunch_type type)
{
    return hl_types[type].class == HL_COMPLEX;
}

static inline uint32_t hl_alignment_of(hiplaunch_type type)
{
    return hl_types[hl_types[type].part].size;
}

static inline hiplaunch_type hl_result_type(hiplaunch_op op, hiplaunch_type type)
{
    if (hl_ops[op].result == HL_RESULT_INT64)
        return HIPLAUNCH_I64;
    if (hl_ops[op].result == HL_RESULT_RATIO && !hl_types[type].infinity)
        return HIPLAUNCH_F64;
    if (hl_ops[op].result == HL_RESULT_REAL)
        return hl_types[hl_types[type].wide].part;
    return hl_ops[op].result == HL_RESULT_INPUT ? type : hl_types[type].wide;
}

/* The order in which the op picks its first value. */
static inline struct hl_order hl_op_order(hiplaunch_op op, hiplaunch_type type, uint32_t flags)
{
    const struct hl_type *part = &hl_types[hl_types[type].part];

    return hl_order_of(part->size, part->class != HL_UNSIGNED, part->infinity, hl_ops[op].pick,
                       flags & HIPLAUNCH_SKIP_NAN);
}

/* Whether the op's exact result is a function of an accumulator alone. */
bool hl_op_accumulates(hiplaunch_op op);

#endif
