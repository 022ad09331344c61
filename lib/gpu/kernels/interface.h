/* SPDX-License-Identifier: MIT */
/* What the host and the library's kernels agree on. This is both C11 and device C++. */
#ifndef HL_GPU_KERNELS_INTERFACE_H
#define HL_GPU_KERNELS_INTERFACE_H

#include "reduce/order.h"

#include <hiplaunch/accumulator.h>

/* The tuning. Together these keep 128 KiB of loads in flight on each multiprocessor. */
enum {
    HL_BLOCK_THREADS = 256,
    HL_BLOCKS_PER_PROCESSOR = 4,
    HL_PACK_BYTES = 16, /* one load */
    HL_LOADS = 8        /* that a thread has in flight, over all operands */
};

enum { HL_MOST_BLOCKS = 2048, HL_PARTIAL_WORDS = 5 };

/* The most elements that a thread of an exact kernel may be given; exact.hpp says why. */
enum { HL_EXACT_SHARE = 2040 };

/* Each kernel finds all before `partials` at zero, and leaves it so. */
struct hl_scratch {
    int64_t exact[HIPLAUNCH_ACCUMULATOR_WORDS];
    uint32_t finished_blocks;
    uint64_t partials[HL_MOST_BLOCKS * HL_PARTIAL_WORDS];
};

enum { HL_NO_COMPLAINT, HL_COMPLAINT_BAD_WORD, HL_COMPLAINT_NEGATIVE };

/* Bad input that only the device could see. It lies in pinned host memory. */
struct hl_complaint {
    uint32_t cause;
    uint32_t index;
    int64_t value;
};

/* The one parameter of every kernel. */
struct hl_job {
    const void *x;
    const void *y;
    int64_t n;
    void *result;
    struct hl_scratch *scratch;
    struct hl_complaint *complaint; /* only where there is an accumulator to read */
    uint32_t op;
    uint32_t type;
    uint32_t flags;
    uint64_t sign;            /* an element's sign bit, or 0 if it is unsigned */
    uint64_t infinity;        /* the bits of +inf, or 0 for an integer */
    struct hl_order order[2]; /* for the first and the second value of an op that picks */
};

#endif
