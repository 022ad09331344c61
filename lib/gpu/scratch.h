/* SPDX-License-Identifier: MIT */
/*
 * The memory that reductions work in. A stream has one scratch, made on first use, which its calls share because they
 * run in order. A capture gets another, which its graph owns, since a replay may run anywhere and at any time.
 */
#ifndef HL_GPU_SCRATCH_H
#define HL_GPU_SCRATCH_H

#include "gpu/kernels/interface.h"

#include <hiplaunch/hiplaunch.h>

#include <stdatomic.h>

struct hl_gpu;

struct hl_capture {
    bool active;
    unsigned long long id;
    void *graph;
};

/* Pinned host memory that kernels write, so that a host result needs no copy. */
struct hl_mailbox {
    hiplaunch_accumulator accumulator;
    uint64_t result[2];
    struct hl_complaint deferred; /* from calls that did not wait */
    struct hl_complaint immediate;
};

/* Flat reductions need little, and a stream that runs only those never gets the wide scratch. */
enum hl_scratch_size { HL_SCRATCH_SMALL, HL_SCRATCH_WIDE, HL_SCRATCH_SIZES };

struct hl_stream_scratch {
    struct hl_held_scratch {
        void *own;
        void *captured; /* borrowed from the graph of the capture with this id */
        unsigned long long capture_id;
    } held[HL_SCRATCH_SIZES];
    struct hl_mailbox *mailbox;
};

/* The scratch of a GPU's graphs. */
struct hl_graph_pool {
    struct hl_lease *leases;
    _Atomic(struct hl_complaint *) complaint; /* from replays, which belong to no stream */
};

/* A scratch that is clear by the time the stream's next kernel runs. */
hiplaunch_status hl_scratch_get(hiplaunch_stream *stream, const struct hl_capture *capture,
                                struct hl_scratch **scratch);

hiplaunch_status hl_scratch_get_wide(hiplaunch_stream *stream, const struct hl_capture *capture,
                                     struct hl_wide_scratch **scratch);

hiplaunch_status hl_scratch_mailbox(hiplaunch_stream *stream, struct hl_mailbox **mailbox);

/* Where a kernel that nobody waits for can complain of its input. */
hiplaunch_status hl_scratch_complaint(hiplaunch_stream *stream, const struct hl_capture *capture,
                                      struct hl_complaint **complaint);

/* Turns a complaint, if there is one, into an error, once. */
hiplaunch_status hl_complaint_report(struct hl_complaint *complaint, const char *when);

/* After a wait: reports what kernels have complained of since the last. */
hiplaunch_status hl_scratch_report(hiplaunch_stream *stream);

void hl_scratch_release(hiplaunch_stream *stream);

/* lease.c */

/* Device memory, not cleared, that lasts as long as the graph. */
hiplaunch_status hl_graph_pool_lend(struct hl_gpu *gpu, size_t bytes, void *graph, void **scratch);

/* Frees what graphs have given back, and tells whether that was everything. */
bool hl_graph_pool_drain(struct hl_gpu *gpu);

#endif
