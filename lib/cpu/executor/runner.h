/* SPDX-License-Identifier: MIT */
/*
 * What the executor's files share. A runner is one host thread's part in a launch. It runs a block as a plain loop
 * (grid.c) until a thread has to wait for others, and interleaves the rest of that block on fibers (block.c).
 */
#ifndef HL_CPU_EXECUTOR_RUNNER_H
#define HL_CPU_EXECUTOR_RUNNER_H

#include "cpu/executor/grid.h"
#include "cpu/executor/warp.h"
#include "cpu/executor/workspace.h"

#include <setjmp.h>

struct hl_grid;

/*
 * A block that is being interleaved. Its threads take turns in runs of adjacent threads, from the top down. A warp runs
 * until each of its lanes is at the barrier or has returned, and only then does the next one start.
 */
struct hl_block {
    struct hl_thread *current; /* NULL in the plain loop, as is `last` */
    struct hl_thread *last;    /* of the run */
    struct hl_thread *lanes;   /* of the warp in which the run ends */
    uint64_t ready;            /* its lanes that can go on after the run */
    uint32_t warp;             /* its number */
    uint32_t pending;          /* the warps that have yet to run before the barrier opens */
    bool opened;               /* a barrier has opened in this block */
    bool whole;                /* no thread has returned */
    bool starting;             /* the current fiber is on its way into the kernel's loop */
    uint32_t votes;            /* for the barrier that is filling */
    uint32_t count;            /* of the barrier that opened last */
    /* The thread that was in the plain loop stays on the host thread's stack, and sets its fiber aside meanwhile. */
    struct hl_thread *hosted;
    struct hl_context spare;
    uint64_t live[HL_BLOCK_THREADS / 32]; /* each warp's lanes that have not returned */
    struct hl_warp calls;
};

struct hl_runner {
    struct hiplaunch_cpu_work work; /* first, so that the kernel's pointer leads to the runner */
    const struct hl_execution *execution;
    struct hl_grid *grid;
    uint32_t block_threads;
    uint64_t blocks_left; /* of the latest claim, after the current block */
    bool failed;
    bool has_fibers;
    struct hl_workspace *space; /* NULL until it is needed */
    struct hl_stack host_stack;
    struct hl_context home; /* where the host thread's own stack waits for the fibers */
    struct hl_block block;
    jmp_buf escape;
};

static inline struct hl_runner *hl_runner_of(struct hiplaunch_cpu_work *work)
{
    return (struct hl_runner *)work;
}

static inline hiplaunch_dim3 hl_index_at(uint64_t position, hiplaunch_dim3 extent)
{
    if (position < extent.x)
        return (hiplaunch_dim3){(uint32_t)position, 0, 0};

    const uint64_t row = position / extent.x; /* NOLINT(clang-analyzer-core.DivideZero): no extent is 0 */

    return (hiplaunch_dim3){(uint32_t)(position % extent.x), (uint32_t)(row % extent.y), (uint32_t)(row / extent.y)};
}

/* grid.c */

/* Moves on to the next block, as a plain loop. */
const struct hiplaunch_cpu_span_ *hl_next_block(struct hiplaunch_cpu_work *work);

/* Fails the launch. The message follows the names of the kernel and the block. */
__attribute__((cold, format(printf, 3, 4))) void hl_runner_fail(struct hl_runner *runner, hiplaunch_status status,
                                                                const char *format, ...);

/* block.c: the calls that a kernel makes. */

void hl_block_barrier(struct hiplaunch_cpu_work *work);
uint32_t hl_block_count(struct hiplaunch_cpu_work *work, int predicate);
uint64_t hl_block_warp(struct hiplaunch_cpu_work *work, int call, uint64_t mask, uint64_t value, uint32_t operand,
                       uint32_t width);
_Noreturn void hl_block_abandon(struct hiplaunch_cpu_work *work);

/* Lets each fiber return from the kernel's loop, which leaves it ready for another launch. */
void hl_block_dismiss_fibers(struct hl_runner *runner);

#endif
