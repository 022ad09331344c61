/* SPDX-License-Identifier: MIT */
/* Plans of reductions by key, at sizes that no test could run. */
#include "plan/counts.h"
#include "plan/groups/planner.h"
#include "support/support.h"

#include <inttypes.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                                         \
    if (!(condition))                                                                                              \
    ck_abort_msg("%s fails for %s of %" PRId64 " rows of %" PRId64 " %s into %" PRId64 ", flags %u, in %zu bytes", \
                 #condition, hl_ops[reduction->op].name, reduction->shape.n, problem->width,                       \
                 hl_types[reduction->source.type].name, problem->groups, reduction->flags, room)

static int64_t any_count(uint64_t most_bits)
{
    return (int64_t)random_below(UINT64_C(1) << random_below(most_bits + 1));
}

static void check_plan(const struct hl_keyed_problem *problem, char *workspace, size_t room)
{
    const struct hl_problem *reduction = &problem->reduction;
    const struct hl_keyed_plan plan = hl_plan_keyed(problem, room);
    const struct hl_machine machine = {1 + (uint32_t)random_below(1000), 1 + (uint32_t)random_below(8), 0, 0};
    const struct hl_keyed_pass pass = {
        0, plan.groups, 0, plan.columns, 0, hl_least(plan.rows, reduction->shape.n), workspace, false};
    struct hl_keyed_job keyed = {0};

    REQUIRE(plan.bytes <= room && plan.groups > 0 && plan.columns > 0 && plan.rows > 0);
    REQUIRE(!(reduction->flags & HIPLAUNCH_RESULT_HOST) || plan.groups == 1 || plan.columns == problem->width);
    if (plan.method == HL_BY_SCATTERING) {
        hl_plan_scatter(&plan, &pass, 0, machine, &keyed);
        REQUIRE(keyed.job.blocks && keyed.scatter.limbs >= plan.least_limbs);
        REQUIRE(keyed.scatter.limbs <= (plan.words ? plan.words : plan.least_limbs));
        REQUIRE(keyed.scatter.copies == 1 || keyed.scatter.limbs >= plan.useful_limbs);

        const int64_t lines = (int64_t)keyed.scatter.teams * keyed.scatter.depth;

        REQUIRE(lines * keyed.scatter.rounds * HL_KEYED_ROUND >= pass.rows);
        REQUIRE(lines * pass.columns <= (int64_t)keyed.job.blocks * HL_BLOCK_THREADS);
        REQUIRE(keyed.job.blocks <= UINT32_MAX / HL_BLOCK_THREADS);
        REQUIRE((keyed.scatter.limbs + keyed.scatter.is_cache) * keyed.scatter.slots * keyed.scatter.copies <=
                HL_TABLE_CELLS);
        return;
    }
    REQUIRE(!(reduction->flags & HIPLAUNCH_EXACT) || !problem->groups);
    REQUIRE(plan.digit_bits <= HL_RADIX_BITS && plan.groups <= INT64_C(1) << plan.digits * plan.digit_bits);

    int64_t nodes = 0;

    for (uint32_t level = 0; level == 0 || keyed.sorted.builds; level++) {
        hl_plan_sorted(problem, &plan, &pass, level, machine, &keyed);
        REQUIRE(keyed.job.blocks && keyed.job.blocks <= UINT32_MAX / HL_BLOCK_THREADS);
        REQUIRE(keyed.sorted.run && keyed.sorted.runs &&
                keyed.sorted.runs * (keyed.sorted.run + 1) <= HL_BLOCK_THREADS);
        nodes += keyed.sorted.builds ? pass.rows >> plan.leaf_bits >> level * HL_FAN_IN_BITS : 0;
    }
    REQUIRE(plan.nodes + (size_t)(nodes * plan.columns) * HL_PARTIAL_WORDS * 8 <= plan.totals);
}

TEST(a_plan_by_key_fits_its_workspace)
{
    static const hiplaunch_op ops[] = {HIPLAUNCH_SUM, HIPLAUNCH_MEAN, HIPLAUNCH_NRM2, HIPLAUNCH_MINMAX};
    char *workspace = malloc((size_t)HL_MOST_GROUPS_KIB << 10); /* never touched */

    ck_assert_ptr_nonnull(workspace);
    for (int round = 0; round < 20000; round++) {
        /* The checks read no memory. NOLINTBEGIN(performance-no-int-to-ptr) */
        struct hl_keyed_problem problem = {
            {.source = {.type = (hiplaunch_type)random_below(HL_TYPE_COUNT), .x = (const void *)(UINT64_C(1) << 61)},
             .op = ops[random_below(LENGTH(ops))],
             .flags = (uint32_t)random_below(random_below(4) ? 4 : 16),
             .shape = {.kind = HL_SHAPE_KEYS, .n = any_count(34)},
             .sink = {.result = (void *)(UINT64_C(1) << 62)}},
            1 + any_count(18),
            any_count(33),
            HIPLAUNCH_I64,
            (const void *)(UINT64_C(1) << 60)};
        /* NOLINTEND(performance-no-int-to-ptr) */
        int64_t kib =
            round % 2 ? HL_MOST_GROUPS_KIB : hl_least(HL_LEAST_GROUPS_KIB + any_count(18), HL_MOST_GROUPS_KIB);

        if (!hl_check_keyed(&problem))
            check_plan(&problem, workspace, (size_t)kib << 10);
    }
    free(workspace);
}
