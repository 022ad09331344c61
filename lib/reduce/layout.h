/* SPDX-License-Identifier: MIT */
/* Where the elements and results of a strided reduction lie. This is both C11 and device C++. */
#ifndef HL_REDUCE_LAYOUT_H
#define HL_REDUCE_LAYOUT_H

#include "reduce/rolled.h"

#include <hiplaunch/shapes.h>

struct hl_kept_axis {
    int64_t extent;
    int64_t stride; /* in elements, of either sign */
    int64_t step;   /* in results, and positive */
};

/*
 * Each list has at least one axis, and its first is the one that varies fastest. An axis of extent 1 occurs only alone.
 * If the length is 0, every stride is 0 and there is one reduced axis.
 *
 * The kept axes rise in the magnitude of their strides. So do the reduced ones, whose strides are not negative, unless
 * the op gives an index: then they are in the caller's order, and an element's index is its place in a walk over them.
 */
struct hl_layout {
    int64_t results; /* the product of the kept extents, at least 1 */
    int64_t length;  /* the product of the reduced extents */
    uint32_t kept_rank, reduced_rank;
    struct hl_kept_axis kept[HIPLAUNCH_MAX_RANK];
    hiplaunch_axis reduced[HIPLAUNCH_MAX_RANK];
    int64_t y_stride; /* for a dot product, which has one result and one reduced axis; of either sign */
};

struct hl_origin {
    int64_t element; /* from x */
    int64_t result;
};

/* The start of the nth result of a walk over the kept axes. */
static inline struct hl_origin hl_layout_origin(const struct hl_layout *layout, int64_t nth)
{
    struct hl_origin origin = {0, 0};
    uint32_t last = layout->kept_rank - 1;
    uint64_t left = (uint64_t)nth;

    HL_ROLLED
    for (uint32_t i = 0; i < last; i++) {
        uint64_t above = left / (uint64_t)layout->kept[i].extent;
        int64_t at = (int64_t)(left - above * (uint64_t)layout->kept[i].extent);

        origin.element += at * layout->kept[i].stride;
        origin.result += at * layout->kept[i].step;
        left = above;
    }
    origin.element += (int64_t)left * layout->kept[last].stride;
    origin.result += (int64_t)left * layout->kept[last].step;
    return origin;
}

/* The start of a result's nth run along the first reduced axis, from the result's origin. */
static inline int64_t hl_layout_run(const struct hl_layout *layout, int64_t nth)
{
    uint32_t last = layout->reduced_rank - 1;
    uint64_t left = (uint64_t)nth;
    int64_t element = 0;

    HL_ROLLED
    for (uint32_t i = 1; i < last; i++) {
        uint64_t above = left / (uint64_t)layout->reduced[i].extent;

        element += (int64_t)(left - above * (uint64_t)layout->reduced[i].extent) * layout->reduced[i].stride;
        left = above;
    }
    return element + (int64_t)left * layout->reduced[last].stride;
}

#endif
