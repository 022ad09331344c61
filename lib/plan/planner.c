/* SPDX-License-Identifier: MIT */
#include "plan/planner.h"

#include "plan/counter.h"
#include "plan/shapes/shapes.h"

/* What a block of a flat kernel loads at once is a line, and a tile is several. */
enum { LINE_BYTES = HL_BLOCK_THREADS * HL_PACK_BYTES };

/* One block of `rows` reads this much in less time than several blocks need to merge. */
static bool is_small(const struct hl_problem *problem)
{
    uint64_t bytes = problem->source.x_hull.bytes;

    return bytes > LINE_BYTES && bytes <= UINT64_C(2) * HL_ROUND_PACKS * LINE_BYTES && !problem->source.y &&
           !(problem->flags & HIPLAUNCH_EXACT) && !hl_is_complex(problem->source.type);
}

static enum hl_kernel_shape shape_of(const struct hl_problem *problem)
{
    if (problem->shape.kind == HL_SHAPE_FLAT)
        return is_small(problem) ? HL_KERNEL_rows : HL_KERNEL_flat;
    if (problem->flags & HIPLAUNCH_ACCUMULATE || problem->arithmetic == HL_ARITHMETIC_exact_dot)
        return HL_KERNEL_blocks;
    if (problem->shape.kind == HL_SHAPE_SEGMENTS)
        return HL_KERNEL_segments;
    if (problem->source.y)
        return HL_KERNEL_rows;
    return hl_suits_few(problem) ? HL_KERNEL_few : hl_suits_columns(problem) ? HL_KERNEL_columns : HL_KERNEL_rows;
}

uint32_t hl_plan_kernels(const struct hl_problem *problem, struct hl_kernel_key key[HL_MOST_PASSES])
{
    const struct hl_source *source = &problem->source;
    bool is_loose = hl_is_loose(source);

    /* The families start with the kinds of arithmetic. */
    key[0] = (struct hl_kernel_key){(enum hl_family)problem->arithmetic, shape_of(problem), source->type, is_loose};
    if (!(problem->flags & HIPLAUNCH_EXACT) || key[0].shape == HL_KERNEL_flat || key[0].shape == HL_KERNEL_blocks)
        return 1;
    key[1] = (struct hl_kernel_key){key[0].family, HL_KERNEL_blocks, key[0].type, is_loose};
    key[0].family = key[0].family == HL_FAMILY_exact_sum ? HL_FAMILY_expanded_sum : HL_FAMILY_expanded_squares;
    return 2;
}

bool hl_takes_parts_in_turn(const struct hl_problem *problem)
{
    return hl_is_complex(problem->source.type) &&
           (problem->op == HIPLAUNCH_MEAN || (problem->op == HIPLAUNCH_SUM && problem->flags & HIPLAUNCH_EXACT));
}

struct hl_job hl_job_of(const struct hl_problem *problem)
{
    const struct hl_source *source = &problem->source;
    const struct hl_type *type = &hl_types[hl_types[source->type].part];
    bool is_signed = type->class != HL_UNSIGNED;

    return (struct hl_job){
        .x = source->x,
        .n = problem->shape.n,
        .result = problem->sink.result,
        .op = problem->op,
        .type = source->type,
        .flags = problem->flags,
        .sign = (uint64_t)is_signed << (8 * type->size - 1),
        .infinity = type->infinity,
        .order = hl_op_order(problem->op, source->type, problem->flags),
        .y = source->y,
        .y_stride = source->y_stride,
    };
}

/* A block for each tile and each line that is left over, up to what the device holds at once. */
static uint32_t flat_blocks(const struct hl_problem *problem, int64_t in_tile, uint32_t resident)
{
    /* A thread may get a tile and two lines more than the mean. */
    enum { SHARE = HL_EXACT_SHARE - (HL_FLAT_PACKS + 2) * HL_PACK_BYTES / 2 };
    int64_t lines = hl_pieces((int64_t)problem->source.x_hull.bytes, LINE_BYTES);
    /* Misalignment can turn the last tile into lines. */
    int64_t wanted = lines < in_tile ? lines : lines / in_tile + in_tile - 1;

    if (wanted > resident && problem->flags & HIPLAUNCH_EXACT)
        return (uint32_t)hl_pieces(problem->shape.n << hl_is_complex(problem->source.type),
                                   (int64_t)SHARE * HL_BLOCK_THREADS * resident) *
               resident;
    return (uint32_t)hl_within(wanted, 1, resident);
}

static void plan_segments(const struct hl_problem *problem, uint32_t resident, struct hl_shaped_job *shaped)
{
    /* With less for a block, its warps would take longer to find their work than to do it. More overflows an int. */
    enum { LEAST_WORK = 4096, MOST_WORK = 1 << 30, LONG_SEGMENT = 1024 };
    int64_t work = problem->shape.n + HL_SEGMENT_WEIGHT * problem->shape.results;

    shaped->job.blocks =
        (uint32_t)hl_within(hl_least(work / LEAST_WORK, resident), work / MOST_WORK + 1, HL_MOST_BLOCKS);
    /* Many short segments are bound by instructions, and fetching early would only hold up the search. */
    if (problem->shape.n / problem->shape.results >= LONG_SEGMENT || shaped->job.blocks < resident)
        shaped->segments.share = problem->shape.n / shaped->job.blocks / (HL_BLOCK_THREADS / HL_LEAST_LANES);
}

static void plan_blocks(const struct hl_problem *problem, const struct hl_layout *layout, uint32_t resident,
                        struct hl_shaped_job *shaped)
{
    enum { LEAST_WORK = 8 * HL_BLOCK_THREADS };
    int64_t teams = hl_least(layout->results, hl_least(resident, HL_EXACT_SLOTS));

    /* A team with several results would reuse its slot while one of its blocks was still delivering from it. */
    if (teams == layout->results)
        shaped->parts = (uint32_t)hl_within(layout->length / LEAST_WORK, 1, resident / teams);
    shaped->job.blocks = (uint32_t)teams * shaped->parts;
    shaped->redoes = !(problem->flags & HIPLAUNCH_ACCUMULATE) && !problem->source.y;
    hl_counter_of(layout->kept, layout->kept_rank, 0, 1, &shaped->kept);
    hl_counter_of(layout->reduced, layout->reduced_rank, 0, 1, &shaped->reduced);
}

/* The whole packs within the hull of x. Those of loose elements lie as if the array started at the boundary before. */
static void set_loadable(const struct hl_source *source, struct hl_shaped_job *shaped)
{
    int64_t size = hl_types[source->type].size;
    uintptr_t x = (uintptr_t)source->x & -(uintptr_t)size, start = (uintptr_t)source->x_hull.start & -(uintptr_t)size;
    uintptr_t end = start + source->x_hull.bytes;

    shaped->loadable_begin = (int64_t)(start + -start % HL_PACK_BYTES - x) / size;
    shaped->loadable_end = (int64_t)(end - end % HL_PACK_BYTES - x) / size;
    shaped->clips = (start | end) % HL_PACK_BYTES != 0;
}

static void plan_shaped(const struct hl_problem *problem, enum hl_kernel_shape shape, struct hl_machine machine,
                        uint32_t resident, struct hl_shaped_job *shaped)
{
    const struct hl_shape *given = &problem->shape;
    const struct hl_layout whole = {given->results, given->n, 1, 1, {{given->results, 0, 1}}, {{given->n, 1, 1}}};
    const struct hl_layout *layout = given->kind == HL_SHAPE_AXES ? given->layout : &whole;

    *shaped = (struct hl_shaped_job){.job = shaped->job,
                                     .results = layout->results,
                                     .length = layout->length,
                                     .result_bytes = problem->sink.result_bytes,
                                     .parts = 1,
                                     .packs = (uint8_t)machine.packs,
                                     .partial_words = (uint8_t)machine.partial_words,
                                     .segments = {given->offsets, given->offset_bytes, given->first_segment, 0}};
    set_loadable(&problem->source, shaped);
    if (shape == HL_KERNEL_rows)
        hl_plan_rows(layout, resident, shaped);
    else if (shape == HL_KERNEL_columns)
        hl_plan_columns(problem, resident, shaped);
    else if (shape == HL_KERNEL_few && problem->source.widest)
        hl_plan_bands(layout, resident, shaped);
    else if (shape == HL_KERNEL_few)
        hl_plan_few(layout, resident, shaped);
    else if (shape == HL_KERNEL_segments)
        plan_segments(problem, resident, shaped);
    else
        plan_blocks(problem, layout, resident, shaped);
}

enum hl_workspace_size hl_plan_launch(const struct hl_problem *problem, struct hl_kernel_key key,
                                      struct hl_machine machine, struct hl_shaped_job *shaped)
{
    /* More blocks of a flat kernel keep no more loads in flight, and add to the last one's work. */
    int64_t each = hl_within(machine.blocks_per_processor, 1,
                             (key.shape == HL_KERNEL_flat ? 1 : 2) * (int64_t)HL_BLOCKS_PER_PROCESSOR);
    uint32_t resident = (uint32_t)hl_least(each * machine.processors, HL_MOST_BLOCKS);
    bool exact = problem->flags & HIPLAUNCH_EXACT;

    if (!machine.packs)
        machine.packs = (key.shape == HL_KERNEL_flat ? HL_FLAT_PACKS : HL_ROUND_PACKS) >> (problem->source.y != NULL);
    if (machine.partial_words < HL_PARTIAL_WORDS)
        machine.partial_words = HL_PARTIAL_WORDS;
    shaped->job = hl_job_of(problem);
    if (key.shape == HL_KERNEL_flat) {
        if (resident * machine.partial_words > HL_MOST_BLOCKS * HL_PARTIAL_WORDS)
            resident = HL_MOST_BLOCKS * HL_PARTIAL_WORDS / machine.partial_words;
        shaped->job.blocks = flat_blocks(problem, machine.packs, resident);
        return exact || shaped->job.blocks > 1 ? HL_WORKSPACE_SMALL : HL_WORKSPACE_NONE;
    }
    plan_shaped(problem, key.shape, machine, resident, shaped);
    return exact || shaped->parts > 1 || key.shape == HL_KERNEL_segments ? HL_WORKSPACE_WIDE : HL_WORKSPACE_NONE;
}
