/* SPDX-License-Identifier: MIT */
/* What the planner and the kernels of groups and histograms agree on. This is both C11 and device C++. */
#ifndef HL_PLAN_GROUPS_JOB_H
#define HL_PLAN_GROUPS_JOB_H

#include "arithmetic/bins.h"
#include "plan/job.h"

enum {
    HL_TABLE_CELLS = 12288, /* of 32 bits: all the shared memory that every GPU gives a block */
    HL_SPARE_BINS = 2,      /* that a histogram's table has beside the caller's */
    HL_KEYED_ROUND = 8,     /* the keys that a thread loads at once */
    HL_KEYED_TILE = HL_KEYED_ROUND * HL_BLOCK_THREADS,
    HL_RADIX_BITS = 8,     /* the most in a digit of the partition, whose values have a thread each */
    HL_COARSE_BLOCKS = 16, /* that share a row of its coarse counts */
    HL_FAN_IN_BITS = 4     /* a node of the tree over sorted rows has 2^this children */
};

/* The digits that hold a number of this many bits, with its sign, at any place in the first of them. */
#define HL_DIGITS_OF_TERM(bits) (((bits) + 63) / 32)

/* Keys are compared as unsigned numbers of their own size, so these leave out what a signed type means as negative. */
struct hl_keys {
    const void *first;
    int64_t first_row; /* the caller's number for it */
    uint32_t bytes;
    uint32_t count; /* of the keys that are wanted, */
    uint64_t least; /* from this one */
    uint64_t least_bad, most_bad;
};

/* The files of lib/kernels/shapes/ explain these. */
struct hl_scatter {
    int64_t *planes;
    uint32_t words;                /* a result's planes, less the one for its marks; 0 for an extreme */
    int32_t first_word;            /* the number that an accumulator has for the first */
    uint32_t slots, copies, limbs; /* of a block's table */
    uint32_t depth, teams;         /* the rows that a team reads side by side, and how many teams there are */
    uint32_t rounds;               /* of each thread, which are at most 2^27 */
    bool is_cache;
    bool counts;          /* whether each element stands for 1, as the divisor of a mean */
    int64_t bytes_before; /* of the caller's results, so that a bad accumulator can be named */
};

/* A row of a pass, with its group in the high word. Both count from the pass's first. */
typedef uint64_t hl_entry;

struct hl_partition {
    const hl_entry *from; /* NULL for the caller's keys */
    hl_entry *to;         /* NULL to count the digits */
    uint32_t *counts, *coarse_counts;
    uint32_t shift, bits;
};

struct hl_sorted {
    const hl_entry *entries;
    uint64_t *nodes, *totals;
    uint32_t leaf_bits;
    uint32_t levels;    /* that have been built */
    uint32_t runs, run; /* a block takes so many runs at once, each of so many adjacent groups or nodes, */
    uint32_t span;      /* and at most so many columns */
    bool builds, is_first, is_last;
};

/* A pass starts with these cleared. */
struct hl_keyed_state {
    uint32_t has_reported;
    uint32_t entries;
};

/* The one parameter of a pass's kernels. Its x and its results start at the pass's first, and n counts its rows. */
struct hl_keyed_job {
    struct hl_job job;
    struct hl_keys keys;
    struct hl_keyed_state *state;
    int64_t width;        /* the elements from one row to the next */
    int64_t result_pitch; /* and the results from one group to the next */
    uint32_t groups, columns;
    uint32_t result_bytes;
    union {
        struct hl_scatter scatter;
        struct hl_partition partition;
        struct hl_sorted sorted;
    };
};

struct hl_histogram_job {
    struct hl_job job;
    struct hl_bins bins;
    int64_t first, count; /* the bins that its results are of */
    uint32_t copies;      /* that a block's table has of each; 0 if it has too little room for one */
};

#endif
