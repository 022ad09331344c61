/* SPDX-License-Identifier: MIT */
/* Spreads a grid's blocks over the pool, and hands them to the kernel's loop. */
#include "cpu/executor/grid.h"

#include "core/error.h"
#include "core/sanitizers.h"
#include "cpu/executor/runner.h"
#include "cpu/mode.h"
#include "cpu/pool.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

/* A claim covers at most this many threads: enough for the prefetchers, and few enough to share out uneven work. */
enum { CLAIM_THREADS = 1 << 16, CLAIMS_PER_SHARE = 4 };

struct hl_grid {
    const struct hl_execution *execution;
    uint64_t blocks;
    uint32_t block_threads;
    uint32_t runners;
    _Atomic hiplaunch_status status;
    struct hiplaunch_cpu_span_ spans[HL_BLOCK_THREADS + 1];
    char message[HL_MESSAGE_BYTES];
    _Atomic uint64_t claimed;
};

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/*
 * A warp's lanes run in descending order, so that a step of an old tree reduction finds the lanes above it done. The
 * warps ascend, because a whole block run backwards defeats the prefetchers.
 */
static void plan_spans(struct hl_grid *grid)
{
    const struct hl_execution *execution = grid->execution;
    struct hiplaunch_cpu_span_ *span = grid->spans;

    for (uint32_t start = 0; start < grid->block_threads; start += execution->warp_size) {
        for (uint64_t end = least(start + execution->warp_size, grid->block_threads); end > start; span++) {
            span->first = hl_index_at(end - 1, execution->config.block);
            span->count = (uint32_t)least(span->first.x + 1, end - start);
            end -= span->count;
        }
    }
    span->count = 0;
}

/* Claims ascend, so a block may wait for an earlier one as it may on a GPU. They shrink as the work runs out. */
static bool claim_blocks(struct hl_runner *runner)
{
    struct hl_grid *grid = runner->grid;
    uint64_t first = atomic_load_explicit(&grid->claimed, memory_order_relaxed);
    uint64_t count;

    do {
        if (first == grid->blocks)
            return false;
        count = 1 + least((grid->blocks - first) / ((uint64_t)grid->runners * CLAIMS_PER_SHARE),
                          CLAIM_THREADS / grid->block_threads - 1);
    } while (!atomic_compare_exchange_weak_explicit(&grid->claimed, &first, first + count, memory_order_relaxed,
                                                    memory_order_relaxed));
    *runner->work.block_index = hl_index_at(first, runner->work.grid);
    runner->blocks_left = count - 1;
    return true;
}

static void step(hiplaunch_dim3 *index, hiplaunch_dim3 extent)
{
    if (++index->x < extent.x)
        return;
    index->x = 0;
    if (++index->y < extent.y)
        return;
    index->y = 0;
    index->z++;
}

const struct hiplaunch_cpu_span_ *hl_next_block(struct hiplaunch_cpu_work *work)
{
    struct hl_runner *runner = hl_runner_of(work);

    if (atomic_load_explicit(&runner->grid->status, memory_order_relaxed))
        return NULL;
    if (!runner->blocks_left)
        return claim_blocks(runner) ? runner->grid->spans : NULL;
    runner->blocks_left--;
    step(work->block_index, work->grid);
    return runner->grid->spans;
}

static const struct hiplaunch_cpu_span_ *first_block(struct hiplaunch_cpu_work *work)
{
    struct hl_runner *runner = hl_runner_of(work);
    const struct hiplaunch_cpu_span_ *spans = hl_next_block(work);

    work->next = hl_next_block;
    if (spans && work->shared_bytes && !work->shared) {
        runner->space = hl_workspace_take();
        if (!runner->space) {
            hl_runner_fail(runner, HIPLAUNCH_ERROR_OUT_OF_MEMORY, "the host has no memory left for its shared memory");
            return NULL;
        }
        work->shared = runner->space->shared;
    }
    if (work->shared)
        hl_poison((char *)work->shared + work->shared_bytes, HIPLAUNCH_CPU_SHARED_BYTES_ - work->shared_bytes);
    return spans;
}

void hl_runner_fail(struct hl_runner *runner, hiplaunch_status status, const char *format, ...)
{
    struct hl_grid *grid = runner->grid;
    const hiplaunch_dim3 *block = runner->work.block_index;
    hiplaunch_status none = HIPLAUNCH_OK;
    va_list values;
    int length;

    runner->failed = true;
    if (!atomic_compare_exchange_strong(&grid->status, &none, status))
        return;
    length =
        snprintf(grid->message, sizeof grid->message,
                 "kernel %.400s failed in block (%u, %u, %u): ", grid->execution->name, block->x, block->y, block->z);
    va_start(values, format);
    (void)vsnprintf(grid->message + length, sizeof grid->message - (size_t)length, format, values);
    va_end(values);
}

static void fail_thread(struct hiplaunch_cpu_work *work, const char *what, const char *detail)
{
    const hiplaunch_dim3 *thread = work->thread_index;

    hl_runner_fail(hl_runner_of(work), HIPLAUNCH_ERROR_KERNEL, "thread (%u, %u, %u) %s%s%s", thread->x, thread->y,
                   thread->z, what, detail ? ": " : "", detail ? detail : "");
}

/* The block's state and the jump buffer are large, and are left alone until they are needed. */
static void start_runner(struct hl_runner *runner, struct hl_grid *grid)
{
    const struct hl_execution *execution = grid->execution;

    runner->work = (struct hiplaunch_cpu_work){
        .version = HIPLAUNCH_DESCRIPTOR_VERSION,
        .size = sizeof runner->work,
        .args = execution->args,
        .grid = execution->config.grid,
        .block = execution->config.block,
        .warp_size = execution->warp_size,
        .shared_bytes = execution->config.shared_bytes,
        .next = first_block,
        .barrier = hl_block_barrier,
        .count = hl_block_count,
        .warp = hl_block_warp,
        .fail = fail_thread,
        .abandon = hl_block_abandon,
    };
    runner->execution = execution;
    runner->grid = grid;
    runner->block_threads = grid->block_threads;
    runner->blocks_left = 0;
    runner->failed = runner->has_fibers = false;
    runner->space = NULL;
    runner->block.current = runner->block.last = NULL;
}

static void finish_runner(struct hl_runner *runner)
{
    if (runner->work.shared)
        hl_unpoison(runner->work.shared, HIPLAUNCH_CPU_SHARED_BYTES_);
    if (runner->has_fibers && runner->failed)
        hl_workspace_drop_fibers(runner->space);
    else if (runner->has_fibers)
        hl_block_dismiss_fibers(runner);
    if (runner->space)
        hl_workspace_give_back(runner->space);
}

/* The runner belongs to the caller, since longjmp leaves this function's own variables undefined. */
__attribute__((noinline)) static void run_kernel(struct hl_runner *runner)
{
    if (!setjmp(runner->escape))
        runner->execution->run(&runner->work);
}

/* A GPU knows nothing of the caller's floating-point mode, and a result must not depend on who ran the block. */
static void run_blocks(void *grid)
{
    const struct hl_mode mode = hl_mode_enter();
    struct hl_runner runner;

    start_runner(&runner, grid);
    run_kernel(&runner);
    finish_runner(&runner);
    hl_mode_leave(mode);
}

hiplaunch_status hl_execute(const struct hl_execution *execution)
{
    const hiplaunch_config *config = &execution->config;
    struct hl_grid grid;

    grid.execution = execution;
    grid.blocks = (uint64_t)config->grid.x * config->grid.y * config->grid.z;
    grid.block_threads = config->block.x * config->block.y * config->block.z;
    grid.runners = (uint32_t)least(execution->threads, grid.blocks);
    atomic_init(&grid.status, HIPLAUNCH_OK);
    atomic_init(&grid.claimed, 0);
    plan_spans(&grid);
    hl_pool_run(grid.runners, run_blocks, &grid);
    return grid.status ? hl_fail(grid.status, "%s", grid.message) : HIPLAUNCH_OK;
}
