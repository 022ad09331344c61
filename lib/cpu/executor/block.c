/* SPDX-License-Identifier: MIT */
/*
 * Interleaves a block's threads on fibers. There is no scheduler to return to: a thread that has to wait picks the next
 * one and switches straight to it. Between blocks a fiber waits inside the kernel's loop, with the arguments unpacked.
 */
#include "cpu/executor/runner.h"

#include <inttypes.h>

typedef const struct hiplaunch_cpu_span_ *spans;

static uint64_t lowest_lanes(uint32_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static unsigned highest_bit(uint64_t bits)
{
    return 63U ^ (unsigned)__builtin_clzll(bits);
}

/* Failure */

static _Noreturn void escape(void *runner)
{
    longjmp(((struct hl_runner *)runner)->escape, 1);
}

_Noreturn void hl_block_abandon(struct hiplaunch_cpu_work *work)
{
    struct hl_runner *runner = hl_runner_of(work);
    struct hl_block *block = &runner->block;

    if (!runner->failed)
        work->fail(work, "gave up", NULL);
    if (!work->interleaved || block->current == block->hosted)
        escape(runner);
    hl_context_redirect(&block->current->context, block->hosted ? &block->hosted->context : &runner->home, escape,
                        runner);
}

static _Noreturn void report_deadlock(struct hl_runner *runner)
{
    struct hl_block *block = &runner->block;
    char stall[256];

    hl_warp_explain(&block->calls, block->live[block->warp], stall, sizeof stall);
    hl_runner_fail(runner, HIPLAUNCH_ERROR_KERNEL, "deadlock in warp %u: %s", block->warp, stall);
    hl_block_abandon(&runner->work);
}

/* Taking turns */

static void enter_warp(struct hl_runner *runner, uint32_t warp)
{
    struct hl_block *block = &runner->block;

    block->warp = warp;
    block->lanes = runner->space->threads + (size_t)warp * runner->work.warp_size;
    block->ready = block->live[warp];
    block->pending &= ~(UINT32_C(1) << warp);
}

/* Every live thread is at the barrier when no warp is pending. */
static void open_barrier(struct hl_runner *runner)
{
    struct hl_block *block = &runner->block;

    for (uint32_t warp = 0; warp * runner->work.warp_size < runner->block_threads; warp++)
        block->pending |= (uint32_t)(block->live[warp] != 0) << warp;
    block->count = block->votes;
    block->votes = 0;
    block->opened = true;
}

static uint64_t switch_to(struct hl_runner *runner, struct hl_context *from, struct hl_thread *next)
{
    runner->block.current = next;
    *runner->work.thread_index = next->span.first;
    return hl_context_switch(from, &next->context, next->result);
}

/* Takes the highest adjacent lanes out of those that are ready. Careful switches are made one at a time. */
static uint64_t run_lanes(struct hl_runner *runner, struct hl_context *from)
{
    struct hl_block *block = &runner->block;
    const unsigned first = highest_bit(block->ready);
    const uint64_t gaps = (hl_context_is_quick() ? ~block->ready : UINT64_MAX) & lowest_lanes(first);
    const unsigned last = gaps ? highest_bit(gaps) + 1 : 0;

    block->ready &= lowest_lanes(last);
    block->last = block->lanes + last;
    return switch_to(runner, from, block->lanes + first);
}

/* One run through all the warps, which leaves things as they stand after the last of them. */
static uint64_t run_block(struct hl_runner *runner, struct hl_context *from)
{
    struct hl_block *block = &runner->block;

    block->pending = block->warp = 0;
    block->last = block->lanes = runner->space->threads;
    return switch_to(runner, from, block->lanes + runner->block_threads - 1);
}

/* Cuts a run through the block short at the end of the current warp. */
static void confine_run(struct hl_block *block)
{
    if (block->warp == block->current->warp)
        return;
    block->warp = block->current->warp;
    block->pending = (uint32_t)lowest_lanes(block->warp);
    block->last = block->lanes = block->current - block->current->lane;
}

/*
 * Starts the next run of threads, or goes home if all have returned. Warps ascend as in the plain loop up to the first
 * barrier, while kernels mostly load. Then they descend, which serves tree reductions written for a wider warp too.
 */
__attribute__((noinline)) static uint64_t start_run(struct hl_runner *runner, struct hl_context *from)
{
    struct hl_block *block = &runner->block;

    if (!block->ready && block->calls.waiting) {
        block->ready = hl_warp_resolve(&block->calls, block->live[block->warp], block->lanes);
        if (!block->ready)
            report_deadlock(runner);
    }
    if (block->ready)
        return run_lanes(runner, from);
    if (!block->pending) {
        open_barrier(runner);
        if (!block->pending)
            return hl_context_switch(from, &runner->home, 0);
        if (block->whole && hl_context_is_quick())
            return run_block(runner, from);
    }
    enter_warp(runner, block->opened ? highest_bit(block->pending) : (uint32_t)__builtin_ctz(block->pending));
    return run_lanes(runner, from);
}

/* Within a run, the turn goes to the thread below. Callers make this a tail call, so that it lands in the kernel. */
static inline uint64_t step_down(struct hl_runner *runner, struct hl_thread *self)
{
    struct hl_thread *next = self - 1;

    runner->block.current = next;
    *runner->work.thread_index = next->span.first;
    hl_context_prefetch(&self[-HL_LOOKAHEAD].context);
    return hl_context_switch_quickly(&self->context, &next->context, next->result);
}

/* Gives the turn away, and returns the thread's result when it comes back. */
static inline uint64_t pass(struct hl_runner *runner)
{
    struct hl_thread *self = runner->block.current;

    return self != runner->block.last ? step_down(runner, self) : start_run(runner, &self->context);
}

/* Starting and ending */

/* The host thread's stack waits for the rest of the block, and then goes on with the plain loop. */
__attribute__((noinline)) static spans finish_hosted(struct hl_runner *runner)
{
    struct hl_block *block = &runner->block;

    block->hosted->context = block->spare;
    block->hosted->result = (uintptr_t)&block->hosted->span;
    confine_run(block);
    block->ready |= lowest_lanes(block->current->lane) & ~lowest_lanes(block->last->lane);
    block->current = block->hosted = NULL;
    start_run(runner, &runner->home);
    block->current = block->last = NULL;
    runner->work.interleaved = false;
    runner->work.next = hl_next_block;
    return hl_next_block(&runner->work);
}

/* The kernel's loop calls this when a thread has returned, and a fiber then waits here for the next block. */
static spans next_thread(struct hiplaunch_cpu_work *work)
{
    struct hl_runner *runner = hl_runner_of(work);
    struct hl_block *block = &runner->block;
    struct hl_thread *self = block->current;

    if (block->starting) {
        block->starting = false;
        return &self->span;
    }
    block->live[self->warp] &= ~(UINT64_C(1) << self->lane);
    block->whole = false;
    if (self == block->hosted)
        return finish_hosted(runner);
    self->result = (uintptr_t)&self->span;
    return (spans)(uintptr_t)pass(runner); /* NOLINT(performance-no-int-to-ptr) */
}

/* A fiber's life. It serves whichever runner holds its workspace. */
static _Noreturn void serve(void *workspace)
{
    const struct hl_workspace *space = workspace;

    for (;;) {
        struct hl_runner *runner = space->runner;
        struct hl_thread *self = runner->block.current;

        self->in_kernel = runner->block.starting = true;
        runner->execution->run(&runner->work);
        if (runner->failed)
            hl_block_abandon(&runner->work);
        self->in_kernel = false;
        hl_context_switch(&self->context, &runner->home, 0);
    }
}

void hl_block_dismiss_fibers(struct hl_runner *runner)
{
    for (uint32_t i = 0; i < runner->block_threads; i++) {
        struct hl_thread *thread = &runner->space->threads[i];

        if (thread->in_kernel)
            hl_context_switch(&runner->home, &thread->context, 0);
    }
}

static void take_fibers(struct hl_runner *runner)
{
    const size_t stack_bytes = runner->execution->stack_bytes;

    if (!runner->space)
        runner->space = hl_workspace_take();
    if (!runner->space || !hl_workspace_make_fibers(runner->space, runner->block_threads, stack_bytes, serve)) {
        hl_runner_fail(runner, HIPLAUNCH_ERROR_OUT_OF_MEMORY,
                       "the host has no memory left for %u stacks of %zu KiB (HIPLAUNCH_CPU_STACK_KIB)",
                       runner->block_threads, stack_bytes / 1024);
        hl_block_abandon(&runner->work);
    }
    for (uint32_t i = 0; i < runner->block_threads; i++) {
        struct hl_thread *thread = &runner->space->threads[i];

        thread->span = (struct hiplaunch_cpu_span_){hl_index_at(i, runner->work.block), 1};
        thread->result = (uintptr_t)&thread->span;
        thread->warp = (uint8_t)(i / runner->work.warp_size);
        thread->lane = (uint8_t)(i % runner->work.warp_size);
    }
    runner->space->runner = runner;
    runner->has_fibers = true;
    hl_context_adopt(&runner->home, &runner->host_stack);
}

/* The threads that the plain loop has run are done: the warps below the current thread, and the lanes above it. */
__attribute__((noinline)) static void interleave(struct hl_runner *runner)
{
    struct hiplaunch_cpu_work *work = &runner->work;
    struct hl_block *block = &runner->block;
    const hiplaunch_dim3 *index = work->thread_index;
    const uint32_t thread = index->x + work->block.x * (index->y + work->block.y * index->z);
    const uint32_t own_warp = thread / work->warp_size;
    const uint32_t lane = thread % work->warp_size;

    if (!runner->has_fibers)
        take_fibers(runner);
    block->pending = block->votes = 0;
    block->opened = block->starting = false;
    block->calls.waiting = 0;
    for (uint32_t warp = 0, start = 0; start < runner->block_threads; warp++, start += work->warp_size) {
        const uint32_t left = runner->block_threads - start;

        block->live[warp] = warp < own_warp ? 0 : lowest_lanes(left < work->warp_size ? left : work->warp_size);
        block->pending |= (uint32_t)(warp >= own_warp) << warp;
    }
    block->whole = own_warp == 0 && block->live[0] == lowest_lanes(lane + 1);
    block->live[own_warp] = lowest_lanes(lane + 1);
    enter_warp(runner, own_warp);
    block->ready = lowest_lanes(lane);
    block->current = block->last = block->hosted = block->lanes + lane;
    block->spare = block->hosted->context;
    block->hosted->context = runner->home;
    work->interleaved = true;
    work->next = next_thread;
}

/* The kernel's calls */

__attribute__((noinline)) static void barrier_ends_run(struct hl_runner *runner)
{
    if (!runner->work.interleaved)
        interleave(runner);
    start_run(runner, &runner->block.current->context);
}

void hl_block_barrier(struct hiplaunch_cpu_work *work)
{
    struct hl_runner *runner = hl_runner_of(work);

    if (runner->block.current != runner->block.last)
        step_down(runner, runner->block.current);
    else
        barrier_ends_run(runner);
}

uint32_t hl_block_count(struct hiplaunch_cpu_work *work, int predicate)
{
    struct hl_runner *runner = hl_runner_of(work);

    if (!work->interleaved)
        interleave(runner);
    runner->block.votes += predicate != 0;
    hl_block_barrier(work);
    return runner->block.count;
}

static _Noreturn void refuse_call(struct hl_runner *runner, uint64_t mask, uint32_t width)
{
    const struct hl_block *block = &runner->block;
    const unsigned lane = block->current->lane;

    if (mask >> lane & 1)
        hl_runner_fail(runner, HIPLAUNCH_ERROR_KERNEL, "lane %u of warp %u shuffles with width %d, not a power of two",
                       lane, block->warp, (int)width);
    else
        hl_runner_fail(runner, HIPLAUNCH_ERROR_KERNEL,
                       "lane %u of warp %u is not in the mask 0x%" PRIx64 " of its own warp call; the warp size is %u",
                       lane, block->warp, mask, runner->work.warp_size);
    hl_block_abandon(&runner->work);
}

uint64_t hl_block_warp(struct hiplaunch_cpu_work *work, int call, uint64_t mask, uint64_t value, uint32_t operand,
                       uint32_t width)
{
    struct hl_runner *runner = hl_runner_of(work);
    struct hl_block *block = &runner->block;
    unsigned lane;

    if (!work->interleaved)
        interleave(runner);
    confine_run(block);
    lane = block->current->lane;
    if (!(mask >> lane & 1) || !width || (width & (width - 1)))
        refuse_call(runner, mask, width);
    block->calls.waiting |= UINT64_C(1) << lane;
    block->calls.lane[lane] = (struct hl_warp_call){
        .kind = call,
        .source = hiplaunch_source_lane_(call, lane, operand, width < work->warp_size ? width : work->warp_size),
        .mask = call == HIPLAUNCH_WARP_ACTIVE_ ? operand : mask,
        .value = value,
    };
    return pass(runner);
}
