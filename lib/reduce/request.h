/* SPDX-License-Identifier: MIT */
/* Reductions that have passed their checks, as the back ends receive them. */
#ifndef HL_REDUCE_REQUEST_H
#define HL_REDUCE_REQUEST_H

#include "reduce/layout.h"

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

/* Some bytes of memory. */
struct hl_range {
    const void *start;
    uint64_t bytes;
};

/*
 * Strided input that is not flat. The request's n is the layout's length, and its result_bytes are those of one result.
 * ACCUMULATE means that there is one.
 */
struct hl_strided {
    struct hl_reduction request;
    struct hl_layout layout;
    struct hl_range x_hull, y_hull; /* from the lowest element to the highest */
};

/* At least one segment. The offsets have not been read. The request's result_bytes are those of one result. */
struct hl_segments {
    struct hl_reduction request;
    const void *offsets;
    uint32_t offset_bytes; /* 4 or 8 */
    int64_t count;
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
