/* SPDX-License-Identifier: MIT */
/* What the host and the library's kernels agree on. This is both C11 and device C++. */
#ifndef HL_GPU_KERNELS_INTERFACE_H
#define HL_GPU_KERNELS_INTERFACE_H

#include "reduce/layout.h"
#include "reduce/order.h"

#include <hiplaunch/accumulator.h>

/* The tuning. Together these keep 128 KiB of loads in flight on each multiprocessor. */
enum {
    HL_BLOCK_THREADS = 256,
    HL_BLOCKS_PER_PROCESSOR = 4,
    HL_PACK_BYTES = 16, /* one load */
    HL_LOADS = 8        /* that a thread has in flight, over all operands */
};

/* What a segment costs beside its elements, in elements. */
enum { HL_SEGMENT_WEIGHT = 12 };

/* What the scratch has room for. */
enum {
    HL_MOST_BLOCKS = 2048,
    HL_MOST_WARPS = 16384,
    HL_MOST_PARTS = 147456,
    HL_PARTIAL_WORDS = 5,
    HL_EXACT_SLOTS = 512,
    HL_STAGING_BYTES = 2 << 20,
};

/* The most elements that a thread of an exact kernel may be given; exact.hpp says why. */
enum { HL_EXACT_SHARE = 2040 };

/* Each kernel finds all before `partials` at zero, and leaves it so. */
struct hl_scratch {
    int64_t exact[HIPLAUNCH_ACCUMULATOR_WORDS];
    uint32_t finished_blocks;
    uint64_t partials[HL_MOST_BLOCKS * HL_PARTIAL_WORDS];
};

/* For segments and strides. Here too, all before `partials` is found at zero and left so. */
struct hl_wide_scratch {
    int64_t exact[HL_EXACT_SLOTS][HIPLAUNCH_ACCUMULATOR_WORDS];
    uint32_t arrived[HL_MOST_WARPS];
    uint32_t finished_blocks;
    uint32_t complaints;
    uint64_t partials[HL_MOST_PARTS * HL_PARTIAL_WORDS];
    uint64_t staging[HL_STAGING_BYTES / 8]; /* results on their way to the host */
};

enum { HL_NO_COMPLAINT, HL_COMPLAINT_BAD_WORD, HL_COMPLAINT_NEGATIVE, HL_COMPLAINT_OFFSET };

/* Bad input that only the device could see. It lies in pinned host memory. */
struct hl_complaint {
    uint32_t cause;
    int64_t index;
    int64_t value;
    int64_t least, most; /* that an offset could have been */
    int64_t n;
};

/* The one parameter of a flat kernel. */
struct hl_job {
    const void *x;
    const void *y;
    int64_t n;
    void *result;
    struct hl_scratch *scratch;
    struct hl_complaint *complaint; /* only where there is an accumulator or offsets to read */
    uint32_t op;
    uint32_t type;
    uint32_t flags;
    uint64_t sign;            /* an element's sign bit, or 0 if it is unsigned */
    uint64_t infinity;        /* the bits of +inf, or 0 for an integer */
    struct hl_order order[2]; /* for the first and the second value of an op that picks */
};

/* A lane reads up to this many single elements at once, in fours. */
enum { HL_RUN_LOADS = 16, HL_QUAD = 4 };

/* How a strided kernel's threads share the work; strided.hpp explains. */
struct hl_sharing {
    uint32_t lanes;      /* in a group: a power of two, up to a warp */
    uint32_t parts;      /* of each result */
    int64_t pieces;      /* in a run */
    int64_t runs;        /* of each result */
    uint32_t short_runs; /* whether the results lie along one axis, and have one piece each */
    uint32_t ahead;      /* then: the results from a group's own to the one that it fetches, or 0 */
    /* In a launch that merges: how many parts each result has from before, and how far apart their slots are. */
    uint32_t earlier_parts, spacing;
};

/* A group merges up to this many earlier parts for each of its lanes. */
enum { HL_MERGED_BY_LANE = 8 };

/* The one parameter of a strided or a segmented kernel. */
struct hl_shaped_job {
    struct hl_job job;
    struct hl_wide_scratch *scratch;
    uint32_t result_bytes;
    /* For the exact kernels: whether to redo only the results that are NaN, and whether they are of segments. */
    uint8_t repairs, segmented;
    uint8_t offset_bytes;
    const void *offsets;   /* NULL for segments that all have the layout's length */
    int64_t first_segment; /* the caller's number for the first, in complaints */
    struct hl_layout layout;
    struct hl_sharing sharing;
};

#endif
