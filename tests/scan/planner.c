/* SPDX-License-Identifier: MIT */
/* The planner of scans, over GPUs of 1 to 1,000 processors and arrays larger than any test could hold. */
#include "plan/scan/planner.h"
#include "plan/counts.h"
#include "support/support.h"

#include <inttypes.h>

#define HOLDS(condition)                                                                                           \
    ((condition) ? (void)0                                                                                         \
                 : (void)ck_abort_msg("%s fails for %" PRId64 " elements, [%" PRId64 "][%" PRId64 "], %s into %s", \
                                      #condition, scan->n, scan->length, scan->inner, hl_types[scan->type].name,   \
                                      hl_types[scan->result_type].name))

static int64_t up_to_bits(int bits)
{
    return 1 + (int64_t)random_below(UINT64_C(1) << random_below((uint64_t)bits + 1));
}

static uint32_t bytes_of_element(const struct hl_scan *scan)
{
    return HL_STAGED_BYTES(hl_types[scan->type].size, hl_types[scan->result_type].size);
}

static void check_line(const struct hl_scan *scan, struct hl_machine machine)
{
    const int64_t words = scan->arithmetic == HL_ARITHMETIC_product ? 4 : 2;
    struct hl_scan_launch launch = {.is_last = false};
    const struct hl_scan_line *line = &launch.job.line;
    int64_t tiles = 0;

    for (uint32_t number = 0; !launch.is_last; number++) {
        hl_plan_scan(scan, machine, number, &launch);
        HOLDS(launch.job.first == tiles && line->tiles > 0 && launch.job.is_last == launch.is_last);
        HOLDS(launch.job.job.blocks >= line->tiles && launch.job.job.blocks < 1 << HL_CHAIN_TICKET_BITS);
        HOLDS(line->tiles <= HL_CHAIN_TILES);
        HOLDS((line->tiles + line->tiles / HL_CHAIN_FAN + line->tiles / HL_CHAIN_FAN / HL_CHAIN_FAN) * words <=
              HL_CHAIN_WORDS);
        tiles += line->tiles;
    }
    HOLDS((tiles - 1) * line->tile_length < scan->n && scan->n <= tiles * line->tile_length);
    HOLDS(line->tile_length <= launch.job.staged && launch.job.staged == launch.job.strip * HL_BLOCK_THREADS);
    HOLDS(launch.job.strip <= HL_MOST_LINE_STRIP(hl_types[scan->type].size, hl_types[scan->result_type].size));
    HOLDS(launch.job.is_chained ? launch.workspace == HL_WORKSPACE_CHAIN
                                : !scan->offsets && line->tile_length % scan->length == 0);
}

static void check_tile_of_columns(const struct hl_scan *scan, const struct hl_scan_job *job)
{
    const struct hl_scan_columns *plan = &job->columns;
    const int64_t height = (int64_t)plan->depth * job->strip, gap = scan->inner - plan->pitch;

    HOLDS((plan->groups - 1) * plan->width < scan->inner && scan->inner <= plan->groups * plan->width);
    HOLDS(job->staged * bytes_of_element(scan) <= HL_COLUMN_STRIP_BYTES * HL_BLOCK_THREADS);
    HOLDS(job->staged % HL_PACK_BYTES == 0 && height > 0 && height * plan->pitch <= job->staged);
    HOLDS(plan->pitch >= plan->width && gap >= 0 && gap * hl_types[scan->type].size % HL_PACK_BYTES == 0 &&
          gap * hl_types[scan->result_type].size % HL_PACK_BYTES == 0);
    HOLDS(plan->width > HL_BLOCK_THREADS ? plan->band_rows <= height && !job->is_chained
                                         : plan->depth * plan->width <= HL_BLOCK_THREADS);
    HOLDS(job->is_chained
              ? plan->band_rows == height
              : plan->band_rows == scan->length || (plan->band_rows % scan->length == 0 && plan->band_rows <= height));
}

/* The launches before the last are equal, so the first stands for them. */
static void check_columns(const struct hl_scan *scan, struct hl_machine machine)
{
    const int64_t words = scan->arithmetic == HL_ARITHMETIC_product ? 4 : 2;
    struct hl_scan_launch launch;
    const struct hl_scan_job *job = &launch.job;
    const struct hl_scan_columns *plan = &job->columns;
    int64_t chains, all, each;

    hl_plan_scan(scan, machine, 0, &launch);
    check_tile_of_columns(scan, job);
    chains = job->is_chained ? plan->chains : 1;
    all = job->is_chained ? hl_pieces(scan->length, plan->band_rows)
                          : plan->groups * hl_pieces(plan->rows, plan->band_rows);
    each = job->job.blocks / chains;
    HOLDS(each > 0 && job->job.blocks == each * chains && job->job.blocks <= UINT32_MAX / HL_BLOCK_THREADS);
    HOLDS(!job->first && launch.is_last == (each == all));
    if (job->is_chained) {
        HOLDS(launch.workspace == HL_WORKSPACE_COLUMN_CHAIN && job->job.blocks < 1 << HL_CHAIN_TICKET_BITS);
        HOLDS(chains == plan->rows / scan->length * plan->groups);
        HOLDS(job->job.blocks * words * plan->width <= HL_COLUMN_CHAIN_WORDS);
        HOLDS(chains * plan->width * words / 2 <= HL_COLUMN_CARRY_WORDS);
    }
    hl_plan_scan(scan, machine, (uint32_t)((all - 1) / each), &launch);
    HOLDS(launch.is_last && job->is_last && job->first % each == 0 && job->first + job->job.blocks / chains == all);
}

TEST(a_scans_tiles_cover_it_and_fit_their_memory)
{
    for (int i = 0; i < 20000; i++) {
        const struct hl_machine machine = {(uint32_t)(1 + random_below(1000)), (uint32_t)random_below(9), 0, 0};
        struct hl_scan scan = {.op = HIPLAUNCH_SUM,
                               .arithmetic = random_below(2) ? HL_ARITHMETIC_product : HL_ARITHMETIC_sum,
                               .type = (hiplaunch_type)random_below(8),
                               .result_type = (hiplaunch_type)random_below(8),
                               .inner = i % 2 ? 1 : 1 + up_to_bits(24)};

        scan.length = up_to_bits(i % 2 ? 33 : 28);
        scan.n = scan.length * scan.inner * (random_below(2) || scan.length > 1 << 20 ? 1 : up_to_bits(10));
        if (scan.n == scan.length && random_below(2))
            scan.offsets = &scan, scan.segments = up_to_bits(36);
        scan = hl_scan_in_words(&scan);
        (scan.inner == 1 ? check_line : check_columns)(&scan, machine);
    }
}
