/* SPDX-License-Identifier: MIT */
/* The planner, over GPUs of 1 to 1,000 processors and arrays far larger than any test could hold. Nothing is launched.
 */
#include "plan/planner.h"
#include "plan/checks.h"
#include "plan/complex.h"
#include "plan/counter.h"
#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct drawn {
    struct hl_problem problem;
    struct hl_layout layout;
    struct hl_machine machine;
    char text[400];
};

#define HOLDS(condition) ((condition) ? (void)0 : (void)ck_abort_msg("%s fails for %s", #condition, drawn->text))

static int64_t up_to_a_power_of_two(int most_bits)
{
    return 1 + (int64_t)random_below(UINT64_C(1) << random_below((uint64_t)most_bits + 1));
}

/* Dense, padded or sliced, with the axes in any order, and some turned round or broadcast. */
static uint32_t draw_axes(hiplaunch_axis *axes, int bits)
{
    const uint32_t rank = 1 + (uint32_t)random_below(5);
    int64_t stride = random_below(4) ? 1 : 3;

    for (uint32_t i = 0; i < rank; i++) {
        const int64_t extent = up_to_a_power_of_two(bits), other = (int64_t)random_below(i + 1);

        bits -= 63 - __builtin_clzll((uint64_t)extent);
        axes[i] = axes[other];
        axes[other] = (hiplaunch_axis){extent, random_below(6) ? stride : -stride * (int64_t)random_below(2)};
        stride *= extent + (random_below(4) ? 0 : (int64_t)random_below(9));
    }
    return rank;
}

static void draw_op(struct hl_problem *problem)
{
    do {
        *problem = (struct hl_problem){.source = {.type = (hiplaunch_type)random_below(HL_TYPE_COUNT), .y_stride = 1},
                                       .op = (hiplaunch_op)random_below(HIPLAUNCH_MEAN + 1),
                                       .flags = random_below(4) ? 0 : HIPLAUNCH_EXACT};
    } while (hl_check_op(problem, false));
}

static void draw(struct drawn *drawn, uint32_t processors, int bits)
{
    struct hl_problem *problem = &drawn->problem;
    hiplaunch_axis axes[HIPLAUNCH_MAX_RANK] = {0};
    const uint32_t rank = draw_axes(axes, bits), over = (uint32_t)random_below(1U << rank);
    int at;

    draw_op(problem);

    const int64_t size = hl_types[problem->source.type].size;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read */
    const char *x = (const char *)((UINT64_C(1) << 60) +
                                   random_below(2) * random_below(64) * hl_alignment_of(problem->source.type));

    ASSERT_OK(hl_check_strided("x", x, problem->source.type, axes, rank, &problem->source.x_hull));
    problem->source.x = x + size * hl_layout_of(axes, rank, over, problem->arithmetic, &drawn->layout);
    problem->shape = (struct hl_shape){hl_layout_is_flat(&drawn->layout) ? HL_SHAPE_FLAT : HL_SHAPE_AXES,
                                       drawn->layout.results,
                                       drawn->layout.length,
                                       &drawn->layout,
                                       NULL,
                                       0,
                                       0};
    if (!random_below(8))
        problem->shape =
            (struct hl_shape){HL_SHAPE_SEGMENTS, drawn->layout.results, drawn->layout.length, NULL, x, 8, 0};
    if (hl_is_complex(problem->source.type))
        hl_take_as_real(problem, &drawn->layout);
    drawn->machine = (struct hl_machine){processors, (uint32_t)random_below(10), 0, 0};
    at = snprintf(drawn->text, sizeof drawn->text,
                  "%s of %s, flags %u, kind %d, over %#x, on %u x %u:", hl_ops[problem->op].name,
                  hl_types[problem->source.type].name, problem->flags, problem->shape.kind, over, processors,
                  drawn->machine.blocks_per_processor);
    for (uint32_t i = 0; i < rank; i++)
        at += snprintf(drawn->text + at, sizeof drawn->text - (size_t)at, " {%" PRId64 ", %" PRId64 "}", axes[i].extent,
                       axes[i].stride);
}

static void check_rows(const struct drawn *drawn, const struct hl_shaped_job *job)
{
    const struct hl_rows *rows = &job->rows;
    const int64_t in_pack = HL_PACK_BYTES / hl_types[job->job.type].size;

    HOLDS(__builtin_popcount(rows->lanes) == 1 && __builtin_popcount(rows->run_lanes) == 1);
    HOLDS(rows->run_lanes <= rows->lanes && rows->lanes <= HL_BLOCK_THREADS);
    HOLDS(rows->alignment <= rows->run_lanes * in_pack);
    HOLDS(job->kept.count == job->results);
    HOLDS(job->reduced.count * rows->run_lanes * in_pack * rows->packs >= job->length);
    if (job->parts > 1)
        HOLDS(rows->lanes == HL_BLOCK_THREADS && job->job.blocks == job->results * job->parts &&
              job->job.blocks <= HL_MOST_WARPS);
}

static void check_columns(const struct drawn *drawn, const struct hl_shaped_job *job)
{
    const struct hl_columns *tile = &job->columns;
    const uint32_t size = hl_types[job->job.type].size, own = tile->takes_words ? HL_WORD_BYTES / size : 1;
    const uint32_t slots = tile->width * tile->run * tile->depth;

    HOLDS(tile->depth >= 1 && tile->teams >= 1 && tile->team * tile->teams <= HL_BLOCK_THREADS);
    HOLDS(tile->span <= tile->line * own && slots == tile->span * (tile->team / tile->line));
    HOLDS(tile->results * tile->slots_of_result == slots && tile->fan_in >= 2);
    HOLDS(tile->run == 1 || (size >= HL_WORD_BYTES && !job->step && tile->results == tile->width));
    HOLDS(job->kept.count * tile->results >= job->results);
    HOLDS(job->stride * tile->depth % own == 0);
    if (job->parts == 1)
        return;
    HOLDS(tile->teams == 1 && !tile->is_in_warp && job->job.blocks == job->kept.count * job->parts);
    HOLDS(2 * job->job.blocks <= HL_MOST_WARPS && job->job.blocks * tile->results <= HL_MOST_PARTIALS);
}

static void check_few(const struct drawn *drawn, const struct hl_shaped_job *job)
{
    HOLDS(job->length <= (job->job.op == HIPLAUNCH_MEAN_VAR ? HL_MOST_UNSHIFTED : HL_MOST_FEW));
    HOLDS(job->results + (int64_t)HL_FEW_RESULTS * HL_BLOCK_THREADS * job->job.blocks <= INT32_MAX);
    for (uint32_t i = 0; i < job->kept.rank; i++)
        HOLDS(job->kept.axis[i].element == (int32_t)job->kept.axis[i].element);
}

static void check_launch(const struct drawn *drawn, struct hl_kernel_key key)
{
    struct hl_shaped_job job;
    const enum hl_workspace_size workspace = hl_plan_launch(&drawn->problem, key, drawn->machine, &job);
    const int64_t blocks = job.job.blocks;

    HOLDS(blocks >= 1 && blocks <= INT32_MAX);
    if (key.shape == HL_KERNEL_flat) {
        HOLDS(job.job.flags & HIPLAUNCH_EXACT
                  ? job.job.n << hl_is_complex(key.type) <= blocks * HL_BLOCK_THREADS * HL_EXACT_SHARE
                  : blocks <= HL_MOST_BLOCKS);
        HOLDS(blocks == 1 || workspace == HL_WORKSPACE_SMALL);
        return;
    }
    HOLDS(job.parts == 1 || workspace == HL_WORKSPACE_WIDE);
    if (key.shape == HL_KERNEL_rows)
        check_rows(drawn, &job);
    if (key.shape == HL_KERNEL_columns)
        check_columns(drawn, &job);
    if (key.shape == HL_KERNEL_few)
        check_few(drawn, &job);
    if (key.shape == HL_KERNEL_segments)
        HOLDS(blocks * (HL_BLOCK_THREADS / HL_LEAST_LANES) <= HL_MOST_WARPS && job.job.n / blocks <= 1 << 30);
    /* A team of several blocks must not come back to its slot. */
    if (key.shape == HL_KERNEL_blocks)
        HOLDS(blocks % job.parts == 0 && blocks / job.parts <= HL_EXACT_SLOTS &&
              (job.parts == 1 || blocks / job.parts == job.results));
}

TEST(every_plan_fits_its_kernel_and_the_workspace)
{
    int64_t seen[HL_KERNEL_SHAPE_COUNT] = {0};

    for (uint32_t processors = 1; processors <= 1000; processors++) {
        for (int bits = 4; bits <= 36; bits++) {
            struct hl_kernel_key key[HL_MOST_PASSES];
            struct drawn drawn;

            draw(&drawn, processors, bits);
            for (uint32_t i = 0, passes = hl_plan_kernels(&drawn.problem, key); i < passes; seen[key[i++].shape]++)
                check_launch(&drawn, key[i]);
        }
    }
    for (int shape = 0; shape <= HL_KERNEL_blocks; shape++)
        ck_assert_int_gt(seen[shape], 100);
}

TEST(a_small_call_is_one_launch_and_needs_no_workspace)
{
    for (uint32_t processors = 1; processors <= 1000; processors++) {
        struct drawn one, *const drawn = &one;
        struct hl_kernel_key key[HL_MOST_PASSES];
        struct hl_shaped_job job;

        draw(drawn, processors, 4);
        if (one.problem.flags & HIPLAUNCH_EXACT || one.problem.shape.kind == HL_SHAPE_SEGMENTS)
            continue;
        HOLDS(hl_plan_kernels(&one.problem, key) == 1);
        HOLDS(hl_plan_launch(&one.problem, key[0], one.machine, &job) == HL_WORKSPACE_NONE);
    }
}

/* A quotient is most easily wrong next to a multiple of the divisor. */
TEST(a_counter_divides_exactly)
{
    __extension__ typedef unsigned __int128 wide;

    for (int i = 0; i < 100000; i++) {
        const int64_t extent = 1 + up_to_a_power_of_two(61);
        const struct hl_axis axes[] = {{extent, 1, 1}, {INT64_MAX / extent, 1, 1}};
        const uint64_t number = (1 + random_below((uint64_t)axes[1].extent)) * (uint64_t)extent - random_below(2);
        struct hl_counter counter;

        hl_counter_of(axes, 2, 0, 1, &counter);
        if ((uint64_t)((wide)number * counter.axis[0].magic >> 64) >> counter.axis[0].shift !=
            number / (uint64_t)extent)
            ck_abort_msg("%" PRIu64 " / %" PRId64 " is wrong", number, extent);
    }
}
