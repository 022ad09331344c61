/* SPDX-License-Identifier: MIT */
#include "plan/groups/planner.h"

#include "arithmetic/accumulator.h"
#include "plan/counts.h"
#include "plan/groups/table.h"

enum {
    ALIGNMENT = 256,
    /* For the state, and for aligning each part of the workspace. */
    SLACK = 8 * ALIGNMENT,
    /* The kernels number a tile's results and a row's columns in few bits. */
    MOST_SCATTERED = 1 << 24,
    MOST_COLUMNS = 1 << 16,
    MOST_SORTED_GROUPS = 1 << 30,
    /* From this width on, sorting the rows costs less than an atomic addition for each element. */
    WIDE_ROW = 8,
    MOST_PARTITION_BLOCKS = 512,
    COUNTS_BYTES = sizeof(uint32_t) << HL_RADIX_BITS,
    PARTIAL_BYTES = HL_PARTIAL_WORDS * sizeof(uint64_t),
    TOTAL_BYTES = PARTIAL_BYTES + sizeof(int64_t),
    LEAST_LEAF_BITS = 5
};

static size_t reserve(struct hl_keyed_plan *plan, int64_t bytes)
{
    size_t start = plan->bytes;

    plan->bytes += (size_t)hl_pieces(bytes, ALIGNMENT) * ALIGNMENT;
    return start;
}

/* Results for the host are copied a tile at a time, so there a tile must be adjacent in their array. */
static void cut_tiles(const struct hl_keyed_problem *problem, int64_t most_results, int64_t wanted_columns,
                      struct hl_keyed_plan *plan)
{
    bool to_host = problem->reduction.flags & HIPLAUNCH_RESULT_HOST;

    plan->columns = hl_least(hl_least(problem->width, most_results), to_host ? MOST_COLUMNS : wanted_columns);
    plan->groups = to_host && plan->columns < problem->width ? 1 : most_results / plan->columns;
    plan->groups = hl_within(problem->groups, 1, hl_least(plan->groups, MOST_SORTED_GROUPS));
}

static int word_of(int exponent)
{
    return (exponent - HL_LOWEST_EXPONENT) / HL_DIGIT_BITS;
}

static struct hl_kernel_key kernel_for(const struct hl_problem *reduction, enum hl_family family,
                                       enum hl_kernel_shape shape)
{
    return (struct hl_kernel_key){family, shape, reduction->source.type, hl_is_loose(&reduction->source)};
}

/* False if the op is no sum, or is an inexact one of complex elements. The last two words have room for any count of
 * terms. */
static bool choose_fixed_point(const struct hl_problem *reduction, struct hl_keyed_plan *plan)
{
    const struct hl_type *type = &hl_types[hl_types[reduction->source.type].part];
    enum hl_arithmetic arithmetic = reduction->arithmetic;
    int factors = arithmetic == HL_ARITHMETIC_exact_squares ? 2 : 1;

    plan->reader = kernel_for(reduction, HL_FAMILY_integer_sum, HL_KERNEL_scatter);
    plan->first_word = word_of(0), plan->words = 4, plan->least_limbs = plan->useful_limbs = 2;
    if (arithmetic == HL_ARITHMETIC_integer_sum)
        return true;
    if (!(reduction->flags & HIPLAUNCH_EXACT) &&
        (hl_is_complex(reduction->source.type) ||
         (arithmetic != HL_ARITHMETIC_sum && arithmetic != HL_ARITHMETIC_mean)))
        return false;

    int fraction_bits = __builtin_ctzll(type->infinity);
    int bias = (int)(type->infinity >> fraction_bits) / 2;

    plan->reader.family = factors == 2 ? HL_FAMILY_exact_squares : HL_FAMILY_exact_sum;
    plan->first_word = word_of(factors * (1 - bias - fraction_bits));
    plan->words = (uint32_t)(word_of(factors * (bias + 1) + HL_DIGIT_BITS - 1) + 2 - plan->first_word);
    /* A term may start in either of two words. */
    plan->least_limbs = HL_DIGITS_OF_TERM(factors * (fraction_bits + 1)) + 1;
    plan->useful_limbs = plan->words;
    return true;
}

/* False if the op is no extreme. */
static bool choose_picking(const struct hl_problem *reduction, struct hl_keyed_plan *plan)
{
    if (reduction->arithmetic != HL_ARITHMETIC_extreme)
        return false;
    plan->reader = kernel_for(reduction, HL_FAMILY_extreme, HL_KERNEL_pick);
    plan->least_limbs = hl_types[reduction->source.type].size == 8 ? 2 : 1;
    return true;
}

static bool has_two_parts(hiplaunch_op op)
{
    return op == HIPLAUNCH_MEAN || op == HIPLAUNCH_MINMAX;
}

static int64_t planes_of(const struct hl_keyed_problem *problem, const struct hl_keyed_plan *plan)
{
    return (plan->words + 1) * (has_two_parts(problem->reduction.op) ? 2 : 1);
}

/* False if sorting would be better. */
static bool plan_scattering(const struct hl_keyed_problem *problem, int64_t room, int64_t most_staged,
                            struct hl_keyed_plan *plan)
{
    const struct hl_problem *reduction = &problem->reduction;

    if (!problem->groups || !(choose_picking(reduction, plan) || choose_fixed_point(reduction, plan)))
        return false;

    int64_t each = planes_of(problem, plan) * (int64_t)sizeof(int64_t);
    int64_t most = hl_least(room / each, MOST_SCATTERED);
    int64_t results = reduction->shape.results;
    bool is_quick = results <= HL_TABLE_CELLS / plan->least_limbs ||
                    (problem->width < WIDE_ROW && (reduction->source.type != HIPLAUNCH_F64 || !plan->words));

    if (!(reduction->flags & HIPLAUNCH_EXACT) && !(is_quick && results <= most))
        return false;
    /* Each tile visits all the rows, so it has as many groups as it can without wasting what a load brings. */
    most = hl_least(most, most_staged);
    cut_tiles(problem, most, hl_within(most / problem->groups, WIDE_ROW, MOST_COLUMNS), plan);
    plan->method = HL_BY_SCATTERING;
    plan->finisher = (struct hl_kernel_key){.family = HL_FAMILY_keys, .shape = HL_KERNEL_settle};
    plan->rows = INT64_MAX;
    plan->planes = reserve(plan, plan->groups * plan->columns * each);
    plan->cleared = plan->bytes;
    return true;
}

/* The levels above the first have a fifteenth as many nodes as it has. */
static int64_t node_bytes(const struct hl_keyed_plan *plan)
{
    int64_t leaves = plan->rows >> plan->leaf_bits;

    return (leaves + leaves / ((1 << HL_FAN_IN_BITS) - 1)) * plan->columns * PARTIAL_BYTES;
}

static void plan_sorting(const struct hl_keyed_problem *problem, int64_t room, int64_t most_staged,
                         struct hl_keyed_plan *plan)
{
    /* Two entries, and a share of its block's counts. The first block's are reserved apart. */
    enum { ROW_BYTES = 2 * sizeof(hl_entry) + 1, MOST_DIGITS = 4, FIRST_COUNTS = (1 + MOST_DIGITS) * COUNTS_BYTES };
    const struct hl_problem *reduction = &problem->reduction;
    int64_t for_nodes = room / 8, left = room - for_nodes - FIRST_COUNTS;
    bool is_one_chunk = reduction->shape.n <= left / ROW_BYTES;

    plan->method = HL_BY_SORTING;
    plan->reader = (struct hl_kernel_key){.family = HL_FAMILY_keys, .shape = HL_KERNEL_partition};
    plan->finisher = kernel_for(reduction, (enum hl_family)reduction->arithmetic, HL_KERNEL_sorted);
    cut_tiles(problem, is_one_chunk ? most_staged : hl_least(most_staged, left / 2 / TOTAL_BYTES), MOST_COLUMNS, plan);

    int64_t for_totals = is_one_chunk ? 0 : plan->groups * plan->columns * TOTAL_BYTES;
    int64_t chunks = hl_within(hl_pieces(reduction->shape.n, (left - for_totals) / ROW_BYTES), 1, INT64_MAX);
    int64_t bits = 64 - __builtin_clzll((uint64_t)(plan->groups - 1) | 1);

    plan->rows = hl_within(hl_pieces(reduction->shape.n, chunks), 1, INT64_MAX);
    plan->digits = (uint32_t)hl_pieces(bits, HL_RADIX_BITS);
    plan->digit_bits = (uint32_t)hl_pieces(bits, plan->digits);
    plan->partition_blocks = (uint32_t)hl_least(hl_pieces(plan->rows, HL_KEYED_TILE), MOST_PARTITION_BLOCKS);
    for (plan->leaf_bits = LEAST_LEAF_BITS; node_bytes(plan) > for_nodes;)
        plan->leaf_bits++;

    plan->coarse_counts =
        reserve(plan, plan->digits * hl_pieces(plan->partition_blocks, HL_COARSE_BLOCKS) * COUNTS_BYTES);
    plan->cleared = plan->bytes;
    plan->counts = reserve(plan, (int64_t)plan->partition_blocks * COUNTS_BYTES);
    plan->entries[0] = reserve(plan, plan->rows * (int64_t)sizeof(hl_entry));
    plan->entries[1] = reserve(plan, plan->digits > 1 ? plan->rows * (int64_t)sizeof(hl_entry) : 0);
    plan->nodes = reserve(plan, node_bytes(plan));
    plan->totals = reserve(plan, for_totals);
}

struct hl_keyed_plan hl_plan_keyed(const struct hl_keyed_problem *problem, size_t room)
{
    const struct hl_problem *reduction = &problem->reduction;
    bool to_host = reduction->flags & HIPLAUNCH_RESULT_HOST;
    int64_t each = reduction->sink.result_bytes;
    int64_t most_staged = to_host ? hl_within(reduction->shape.results, 1, (int64_t)room / 4 / each) : INT64_MAX;
    int64_t left = (int64_t)room - SLACK - (to_host ? most_staged * each : 0);
    struct hl_keyed_plan plan = {.bytes = ALIGNMENT};

    if (!plan_scattering(problem, left, most_staged, &plan))
        plan_sorting(problem, left, most_staged, &plan);
    plan.staging = reserve(&plan, to_host ? plan.groups * plan.columns * each : 0);
    return plan;
}

struct hl_keyed_job hl_keyed_job_of(const struct hl_keyed_problem *problem, const struct hl_keyed_plan *plan,
                                    const struct hl_keyed_pass *pass)
{
    const struct hl_problem *reduction = &problem->reduction;
    int64_t first = pass->first_row * problem->width + pass->first_column;
    struct hl_keyed_job keyed = {.job = hl_job_of(reduction),
                                 .keys = hl_keys_of(problem, pass->first_row, pass->first_group, pass->groups),
                                 .state = (struct hl_keyed_state *)pass->workspace,
                                 .width = problem->width,
                                 .result_pitch = problem->width,
                                 .groups = (uint32_t)pass->groups,
                                 .columns = (uint32_t)pass->columns,
                                 .result_bytes = reduction->sink.result_bytes};

    keyed.job.n = pass->rows;
    keyed.job.flags |= pass->is_imaginary ? HL_IMAGINARY : 0;
    if (pass->rows)
        keyed.job.x = (const char *)keyed.job.x + first * hl_types[reduction->source.type].size;
    if (reduction->flags & HIPLAUNCH_RESULT_HOST)
        keyed.job.result = pass->workspace + plan->staging;
    else if (pass->groups)
        keyed.job.result =
            (char *)keyed.job.result + (pass->first_group * problem->width + pass->first_column) * keyed.result_bytes;
    return keyed;
}

static struct hl_scatter scatter_of(const struct hl_keyed_plan *plan, const struct hl_keyed_pass *pass)
{
    return (struct hl_scatter){
        .planes = (int64_t *)(pass->workspace + plan->planes), .words = plan->words, .first_word = plan->first_word};
}

uint32_t hl_scatter_launches(const struct hl_keyed_problem *problem)
{
    const struct hl_problem *reduction = &problem->reduction;

    return has_two_parts(reduction->op) ||
                   (hl_is_complex(reduction->source.type) && hl_ops[reduction->op].result == HL_RESULT_REAL)
               ? 2
               : 1;
}

/* Returns the blocks that the teams fill. */
static uint32_t plan_walk(const struct hl_keyed_pass *pass, struct hl_machine machine, struct hl_scatter *scatter)
{
    /* A block has its table to clear and to empty, which a few tiles pay for. */
    enum { LEAST_ELEMENTS = 2 * HL_KEYED_TILE, MOST_ROUNDS = 1 << 27 };
    int64_t depth = hl_pieces(HL_LEAST_LANES, pass->columns), team = depth * pass->columns;
    int64_t blocks = hl_within(pass->rows * pass->columns / LEAST_ELEMENTS, 1, hl_resident_blocks(machine));
    int64_t all_rounds = hl_pieces(pass->rows, depth * HL_KEYED_ROUND);
    int64_t rounds =
        hl_within(hl_pieces(all_rounds, hl_within(blocks * HL_BLOCK_THREADS / team, 1, INT64_MAX)), 1, MOST_ROUNDS);

    scatter->depth = (uint32_t)depth;
    scatter->rounds = (uint32_t)rounds;
    scatter->teams = (uint32_t)hl_within(hl_pieces(all_rounds, rounds), 1, INT64_MAX);
    return (uint32_t)hl_pieces(scatter->teams * team, HL_BLOCK_THREADS);
}

void hl_plan_scatter(const struct hl_keyed_plan *plan, const struct hl_keyed_pass *pass, uint32_t launch,
                     struct hl_machine machine, struct hl_keyed_job *keyed)
{
    struct hl_scatter *scatter = &keyed->scatter;
    int64_t results = pass->groups * pass->columns;
    int64_t cells = HL_TABLE_CELLS / results;
    bool is_second = launch && has_two_parts(keyed->job.op);

    keyed->job.flags |= launch && !is_second ? HL_IMAGINARY : 0;
    if (keyed->job.op == HIPLAUNCH_MINMAX && is_second)
        keyed->job.order = hl_order_reversed(keyed->job.order, keyed->result_bytes / 2);
    *scatter = scatter_of(plan, pass);
    scatter->planes += is_second ? results * (plan->words + 1) : 0;
    scatter->counts = is_second && keyed->job.op == HIPLAUNCH_MEAN;
    keyed->job.blocks = plan_walk(pass, machine, scatter);
    scatter->is_cache = cells < plan->least_limbs;
    scatter->slots = scatter->is_cache ? HL_TABLE_CELLS / (plan->least_limbs + 1) : (uint32_t)results;
    scatter->copies = 1;
    scatter->limbs = plan->least_limbs;
    /* Limbs come before copies: with few results, terms that have no limb would queue in the workspace. */
    if (!scatter->is_cache && plan->words) {
        scatter->copies =
            hl_copies_within(hl_least(cells / hl_least(cells, plan->useful_limbs), 2 * scatter->depth - 1));
        scatter->limbs = (uint32_t)hl_least(cells / scatter->copies, plan->words);
    }
}

void hl_plan_settle(const struct hl_keyed_plan *plan, const struct hl_keyed_pass *pass, struct hl_machine machine,
                    struct hl_keyed_job *keyed)
{
    uint32_t before_part = pass->is_imaginary ? keyed->result_bytes / 2 : 0;

    keyed->scatter = scatter_of(plan, pass);
    keyed->scatter.bytes_before =
        (pass->first_group * keyed->result_pitch + pass->first_column) * keyed->result_bytes + before_part;
    keyed->job.result = (char *)keyed->job.result + before_part;
    keyed->job.blocks =
        (uint32_t)hl_least(hl_pieces(pass->groups * pass->columns, HL_BLOCK_THREADS), hl_resident_blocks(machine));
}

static hl_entry *entries_after(const struct hl_keyed_plan *plan, const struct hl_keyed_pass *pass, uint32_t digit)
{
    return (hl_entry *)(pass->workspace + plan->entries[digit % 2]);
}

void hl_plan_partition(const struct hl_keyed_plan *plan, const struct hl_keyed_pass *pass, uint32_t digit, bool moves,
                       struct hl_keyed_job *keyed)
{
    int64_t coarse = digit * hl_pieces(plan->partition_blocks, HL_COARSE_BLOCKS) * COUNTS_BYTES;

    keyed->partition = (struct hl_partition){digit ? entries_after(plan, pass, digit - 1) : NULL,
                                             moves ? entries_after(plan, pass, digit) : NULL,
                                             (uint32_t *)(pass->workspace + plan->counts),
                                             (uint32_t *)(pass->workspace + plan->coarse_counts + coarse),
                                             digit * plan->digit_bits,
                                             plan->digit_bits};
    keyed->job.blocks = plan->partition_blocks;
}

void hl_plan_sorted(const struct hl_keyed_problem *problem, const struct hl_keyed_plan *plan,
                    const struct hl_keyed_pass *pass, uint32_t level, struct hl_machine machine,
                    struct hl_keyed_job *keyed)
{
    /* A level of fewer nodes would save less time than its launch takes. */
    enum { LEAST_NODES = 4, MOST_FOR_A_THREAD = 16, WAVES = 4 };
    int64_t nodes = pass->rows >> plan->leaf_bits >> level * HL_FAN_IN_BITS;
    bool builds = nodes >= LEAST_NODES;
    int64_t count = builds ? nodes : pass->groups, resident = hl_resident_blocks(machine);
    /* A block searches for the bounds of its groups, which several results for each thread pay for. */
    int64_t span =
        HL_BLOCK_THREADS * hl_within(count * pass->columns / HL_BLOCK_THREADS / resident / WAVES, 1, MOST_FOR_A_THREAD);
    int64_t batch = hl_within(span / pass->columns, 1, HL_BLOCK_THREADS - 1);
    /* A run has about a result for each thread, and each of the bounds needs a thread. */
    int64_t runs = hl_least(hl_pieces(batch * pass->columns, HL_BLOCK_THREADS), batch);
    int64_t run = hl_within(hl_least(batch, HL_BLOCK_THREADS - runs) / runs, 1, INT64_MAX);

    keyed->sorted = (struct hl_sorted){entries_after(plan, pass, plan->digits - 1),
                                       (uint64_t *)(pass->workspace + plan->nodes),
                                       (uint64_t *)(pass->workspace + plan->totals),
                                       plan->leaf_bits,
                                       level,
                                       (uint32_t)runs,
                                       (uint32_t)run,
                                       (uint32_t)span,
                                       builds,
                                       pass->first_row == 0,
                                       pass->first_row + pass->rows == problem->reduction.shape.n};
    keyed->job.blocks =
        (uint32_t)hl_least(hl_pieces(count, runs * run) * hl_pieces(pass->columns, span), 64 * resident);
}
