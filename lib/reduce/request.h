/* SPDX-License-Identifier: MIT */
/* Reductions that have passed their checks, as the back ends receive them. */
#ifndef HL_REDUCE_REQUEST_H
#define HL_REDUCE_REQUEST_H

#include <hiplaunch/accumulator.h>

/*
 * A dot product is a SUM whose y is not NULL; with no elements it is a plain SUM.
 *
 * Flags that would change nothing have been cleared, so SKIP_NAN means floating input, and EXACT means a floating SUM,
 * ASUM or NRM2. ACCUMULATE comes with EXACT.
 */
struct hl_reduction {
    hiplaunch_op op;
    hiplaunch_type type;
    const void *x;
    const void *y;
    int64_t n;
    void *result;
    uint32_t result_bytes;
    uint32_t flags;
};

/* op is SUM, ASUM or NRM2, type is F32 or F64, and flags is 0 or RESULT_HOST. */
struct hl_rounding {
    hiplaunch_op op;
    hiplaunch_type type;
    const hiplaunch_accumulator *sum;
    void *result;
    uint32_t flags;
};

#endif
