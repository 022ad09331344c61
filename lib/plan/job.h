/* SPDX-License-Identifier: MIT */
/* What the planner and the library's kernels agree on. This is both C11 and device C++. */
#ifndef HL_PLAN_JOB_H
#define HL_PLAN_JOB_H

#include "arithmetic/order.h"
#include "plan/map/job.h"

#include <hiplaunch/accumulator.h>
#include <hiplaunch/shapes.h>

/* The tuning. With four blocks, a flat kernel keeps 128 KiB of loads in flight on each processor. */
enum {
    HL_BLOCK_THREADS = 256,
    HL_BLOCKS_PER_PROCESSOR = 4,
    HL_LEAST_LANES = 32,   /* in a warp of any GPU */
    HL_PACK_BYTES = 16,    /* one load */
    HL_FLAT_PACKS = 8,     /* that a thread of a flat kernel loads at once, over all operands */
    HL_ROUND_PACKS = 4,    /* likewise in the other shapes, which need more registers for other things */
    HL_WORD_BYTES = 4,     /* what a thread loads of each row, where it takes columns of narrower elements */
    HL_FEW_RESULTS = 4,    /* that a thread has at once, where each has few elements */
    HL_SEGMENT_WEIGHT = 12 /* what a segment costs beside its elements, in elements */
};

/* A job's flag beside the caller's. Where a complex result takes two launches, it marks the second. */
enum { HL_IMAGINARY = 1 << 16 };

/* What the workspace has room for. */
enum {
    HL_MOST_BLOCKS = 2048,
    HL_MOST_WARPS = 16384,
    HL_MOST_PARTIALS = 147456,
    HL_PARTIAL_WORDS = 5,
    HL_EXACT_SLOTS = 512,
    HL_STAGING_BYTES = 2 << 20,
};

/* The most elements that a thread of an exact kernel may be given; ops/exact/exact.hpp says why. */
enum { HL_EXACT_SHARE = 2040 };

/* The most elements that an op may be given one at a time. MEAN_VAR takes fewer; ops/moments.cpp says why. */
enum { HL_MOST_FEW = 64, HL_MOST_FEW_BATCH = 4, HL_MOST_UNSHIFTED = 28 };

/* For flat reductions. Each kernel finds all before `partials` at zero, and leaves it so. */
struct hl_workspace {
    int64_t exact[HL_MAP_OUTPUTS][HIPLAUNCH_ACCUMULATOR_WORDS];
    uint32_t finished_blocks;
    uint64_t partials[HL_MOST_BLOCKS * HL_PARTIAL_WORDS];
};

/* For the other shapes. Each reduction finds all before `partials` at zero, and leaves it so. */
struct hl_wide_workspace {
    int64_t exact[HL_EXACT_SLOTS][HIPLAUNCH_ACCUMULATOR_WORDS];
    uint32_t arrived[HL_MOST_WARPS];
    uint32_t finished_blocks;
    uint32_t bad_offsets;
    uint32_t to_redo; /* whether the first pass of an exact reduction has left a result to the second */
    uint64_t partials[HL_MOST_PARTIALS * HL_PARTIAL_WORDS];
    uint64_t staging[HL_STAGING_BYTES / 8]; /* results on their way to where they belong */
};

enum { HL_INPUT_SOUND, HL_INPUT_BAD_WORD, HL_INPUT_NEGATIVE, HL_INPUT_BAD_OFFSET, HL_INPUT_BAD_KEY };

/* Bad input that only the device could see. It lies in pinned host memory until a call that waits reports it. */
struct hl_deferred_error {
    uint32_t cause;
    int64_t index;
    int64_t value;
    int64_t least, most; /* that an offset could have been */
    int64_t n;
};

/* The one parameter of a flat kernel. */
struct hl_job {
    const void *x;
    int64_t n;
    void *result;
    uint32_t op;
    uint32_t type;
    uint32_t flags;
    uint32_t blocks;   /* in the grid, which AMD's kernels would be slow to ask for */
    uint64_t sign;     /* an element's sign bit, or 0 if it is unsigned */
    uint64_t infinity; /* the bits of +inf, or 0 for an integer */
    union {
        struct hl_workspace *workspace;
        struct hl_wide_workspace *wide_workspace; /* of any kernel but a flat one */
    };
    struct hl_order order; /* for the first value of an op that picks */
    const void *y;
    int64_t y_stride;
    struct hl_deferred_error *error; /* only where there is an accumulator or offsets to read */
};

/*
 * One axis of a counter. With q as the number's quotient by the extents of the axes before, it adds q times each of
 * `element`, `place` and `along`. Those are less what the axes before have counted for it, so no remainder is needed.
 */
struct hl_counter_axis {
    int64_t element, place, along;
    /* The next q is the high half of q * magic, shifted right. */
    uint64_t magic;
    uint32_t shift;
};

/*
 * Numbers the points of a box, and gives for each an element's offset, a place and a distance along one axis, with no
 * division. Over kept axes the place is a result's number, and over reduced ones it is an element's index.
 */
struct hl_counter {
    int64_t count;
    uint32_t rank;
    struct hl_counter_axis axis[HIPLAUNCH_MAX_RANK];
};

/* The files of lib/kernels/shapes/ explain these. */
struct hl_rows {
    uint32_t lanes;     /* that share a result: a power of two, up to a block */
    uint32_t run_lanes; /* of those, that share a run */
    uint32_t alignment; /* in elements, of the address from which a run's packs are counted */
    uint32_t packs;     /* that a lane has of a piece */
};

struct hl_columns {
    uint32_t width, depth;             /* of a tile: its columns, and the rows that are read side by side */
    uint32_t results, slots_of_result; /* of a tile */
    uint32_t span, line;               /* the slots and the threads of a line */
    uint32_t team, teams;              /* the threads that share a tile, and the teams in a block */
    uint32_t run;                      /* the elements of one column in a row */
    uint32_t per_width, per_results, per_line, per_team, per_run; /* 2^20 over those, rounded up */
    uint32_t last_rows, last_slots; /* in the lowest piece, each slot has that many rows, and the first few one more */
    uint32_t fan_in;                /* the parts that one block merges */
    bool takes_words, is_in_warp;
    bool keeps_step;                          /* whether a block's warps start each round together */
    int64_t last_piece;                       /* its first row */
    int64_t extent, stride, step, index_step; /* of the columns. They move the result's number, or else the index. */
    int64_t run_stride;
};

struct hl_few {
    int32_t
        ahead; /* if not 0, the elements from one of a thread's results to its next, which is worth fetching early */
    uint8_t batch;               /* the elements of each result that are loaded together */
    bool is_adjacent;            /* whether those of every batch are */
    int32_t offset[HL_MOST_FEW]; /* of each element, in the order of their indices */
};

/* What `few` has for a map. */
struct hl_bands {
    uint32_t extent, width; /* of the kept axis that is cut, and of a band */
    uint32_t step;          /* in the results' numbers, from one band to the next */
    int64_t stride;         /* of that axis */
};

struct hl_segments {
    const void *offsets; /* NULL unless the results are of segments */
    uint32_t offset_bytes;
    int64_t first; /* the caller's number for the first, in errors */
    int64_t share; /* of the array's elements, for each HL_LEAST_LANES threads; or 0 to fetch nothing early */
};

/* The one parameter of every other kernel. */
struct hl_shaped_job {
    struct hl_job job;
    int64_t results, length;
    /* The reduced axis along which a thread reads. */
    int64_t extent, stride, step;
    /* The elements, from x, that whole loads may cover. The range is empty if the elements are not adjacent. */
    int64_t loadable_begin, loadable_end;
    uint32_t result_bytes;
    uint32_t parts;               /* the blocks that share a result */
    bool clips;                   /* whether a whole load could leave that range */
    bool redoes;                  /* whether this is the second pass of an exact reduction */
    bool has_sequel;              /* whether another such pass follows it, for another output of a map */
    uint8_t packs, partial_words; /* as in struct hl_machine, and never 0 */
    union {
        struct hl_rows rows;
        struct hl_columns columns;
        struct hl_segments segments;
        struct hl_few few;
        struct hl_bands bands;
    };
    struct hl_counter kept, reduced;
};

#endif
