/* SPDX-License-Identifier: MIT */
/* What the planner and the kernels of scans agree on. This is both C11 and device C++. */
#ifndef HL_PLAN_SCAN_JOB_H
#define HL_PLAN_SCAN_JOB_H

#include "plan/job.h"

#include <hiplaunch/scan.h>

/* X(arithmetic, input, output): the scans that the library embeds, in both shapes. An integer goes by its size. */
#define HL_EACH_EMBEDDED_SCAN(X) \
    X(integer_sum, u32, u32) X(integer_sum, u32, u64) X(integer_sum, u64, u64) X(sum, f32, f32) X(sum, f64, f64)

/* The shared memory that each thread has of a tile. With these, two blocks fit in AMD's 64 KiB. */
enum { HL_LINE_STRIP_BYTES = 124, HL_COLUMN_STRIP_BYTES = 116 };

/* What an element and its result take of that. */
#define HL_STAGED_BYTES(size, result_size) ((size) == (result_size) ? (size) : (size) + (result_size))

/* A line's results of another size leave in shifts, which share one room. So a tile has more elements. */
#define HL_LINE_SHIFTS(size, result_size) ((size) == (result_size) ? 1 : 4)
#define HL_LINE_STAGED_BITS(size, result_size) \
    (8 * (size) + 8 * (HL_STAGED_BYTES(size, result_size) - (size)) / HL_LINE_SHIFTS(size, result_size))

/* A strip is the elements that one thread scans in a row. In a line, each also has a bit that may mark a head. */
#define HL_MOST_LINE_STRIP(size, result_size) (8 * HL_LINE_STRIP_BYTES / (HL_LINE_STAGED_BITS(size, result_size) + 1))

enum { HL_SELECT_STRIP = 32 };

/* kernels/scan/chain.hpp explains these. */
enum {
    HL_CHAIN_FAN_BITS = 5,
    HL_CHAIN_FAN = 1 << HL_CHAIN_FAN_BITS,
    HL_CHAIN_TILES = HL_CHAIN_FAN * HL_CHAIN_FAN * HL_CHAIN_FAN, /* the most in a launch, with totals of 8 bytes */
    HL_CHAIN_WORDS = 2 * (HL_CHAIN_TILES + HL_CHAIN_FAN * HL_CHAIN_FAN + 4 * HL_CHAIN_FAN),
    HL_CHAIN_TICKET_BITS = 16
};

/* For the totals of columns. These take most of what a stream's other workspaces leave of its limit. */
enum { HL_COLUMN_CHAIN_WORDS = 11 << 16, HL_COLUMN_CARRY_WORDS = 1 << 16 };

/* The two workspaces start at zero, and are never cleared again. */
struct hl_chain_counts {
    uint64_t tickets;   /* the launches so far, and in the low bits the tickets that this one has given out */
    uint64_t reported;  /* the latest launch that found bad offsets, counting from 1 */
    uint64_t apart[30]; /* keeps the tickets out of the cache lines that blocks watch */
};

struct hl_chain_workspace {
    struct hl_chain_counts counts;
    uint64_t words[HL_CHAIN_WORDS];
    uint64_t carry[2][2]; /* the running value, from each of a call's launches to the next */
};

struct hl_column_chain_workspace {
    struct hl_chain_counts counts;
    uint64_t words[HL_COLUMN_CHAIN_WORDS];
    uint64_t carry[2][HL_COLUMN_CARRY_WORDS];
};

/* For the kernels that go along a line of tiles. */
struct hl_scan_line {
    uint32_t tiles, tile_length; /* Blocks beyond the tiles only check offsets. */
    struct hl_segments segments;
    int64_t segment_count;
    double density;      /* segments for each element */
    const uint8_t *keep; /* of a selection, whose tiles start `skew` elements before the array */
    uint32_t skew;
    int64_t *count;
};

/* kernels/scan/columns.hpp explains these. */
struct hl_scan_columns {
    int64_t rows, inner; /* of the whole array, as a matrix */
    int64_t groups, band_rows;
    uint32_t width, depth; /* of a tile: its columns, and the strips in each */
    uint32_t per_width;    /* 2^31 over the width, and 1 more */
    uint32_t pitch;        /* from one of its rows to the next, in shared memory */
    uint32_t runs, chains; /* if the launch is chained. Each group of each run is a chain. */
};

/* The one parameter of every such kernel. */
struct hl_scan_job {
    struct hl_job job;
    int64_t length;      /* of a run */
    uint32_t period;     /* that, but no more than 2^15, which is beyond any tile */
    uint32_t per_period; /* 2^31 over that, and 1 more */
    uint32_t periods;    /* has the bits set whose numbers are multiples of it */
    uint32_t strip;      /* the length of one */
    uint32_t staged;     /* the elements that a tile has room for */
    uint32_t launch;     /* of this call, from 0 */
    /* These two are words, which a GPU tests where they lie. It would keep bytes in registers. */
    uint32_t is_last;    /* launch */
    uint32_t is_chained; /* 0 if no block needs another's total */
    int64_t first;       /* what earlier launches have done: the tiles of each chain, or else the blocks */
    union {
        struct hl_scan_line line;
        struct hl_scan_columns columns;
    };
};

#endif
