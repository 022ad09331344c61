/* SPDX-License-Identifier: MIT */
/*
 * The memory that a host thread needs to run blocks: dynamic shared memory and fibers. Workspaces are kept for later
 * launches, so there are as many as have ever been in use at once.
 */
#ifndef HL_CPU_EXECUTOR_WORKSPACE_H
#define HL_CPU_EXECUTOR_WORKSPACE_H

#include "cpu/executor/context.h"
#include "cpu/executor/grid.h"

/* A thread of the block, and the fiber that runs it. */
struct hl_thread {
    _Alignas(64) struct hl_context context;
    struct hiplaunch_cpu_span_ span; /* itself alone */
    uint64_t result;                 /* what the call in which it waits will return */
    uint8_t warp;
    uint8_t lane;
    bool in_kernel; /* the fiber is inside the kernel's loop */
};

/* How many turns early a thread's stack is fetched. A block's stacks overflow both the first cache and its TLB. */
enum { HL_LOOKAHEAD = 4 };

struct hl_workspace {
    _Alignas(256) unsigned char shared[HIPLAUNCH_CPU_SHARED_BYTES_];
    struct hl_thread records[HL_LOOKAHEAD + HL_BLOCK_THREADS];
    struct hl_stack stacks[HL_BLOCK_THREADS];
    struct hl_thread *threads; /* the records, less a margin into which the first threads can look ahead */
    struct hl_runner *runner;
    struct hl_workspace *next;
    unsigned char *mapping;
    uint32_t fibers;
    uint32_t protected_guards;
    size_t stack_bytes;
};

/* NULL if memory is short. */
struct hl_workspace *hl_workspace_take(void);
void hl_workspace_give_back(struct hl_workspace *space);

/* Sees that the first `count` threads have fibers. New ones start at entry(space). False if memory is short. */
bool hl_workspace_make_fibers(struct hl_workspace *space, uint32_t count, size_t stack_bytes, void (*entry)(void *));

/* Discards the fibers, wherever they stand. */
void hl_workspace_drop_fibers(struct hl_workspace *space);

#endif
