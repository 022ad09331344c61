/* SPDX-License-Identifier: MIT */
/* Which results are read an element at a time, and the table of those elements or the bands of a map. */
#include "plan/counter.h"
#include "plan/shapes/geometry.h"
#include "plan/shapes/shapes.h"
#include "plan/shapes/waves.h"

#include <stdlib.h>
#include <string.h>

/* Whether a table of offsets and 32-bit arithmetic can describe it. */
static bool fits(const struct hl_layout *layout, int64_t size)
{
    const int64_t most = INT32_MAX / 2;
    int64_t reach = 0, last_index = 0;

    for (uint32_t i = 0; i < layout->reduced_rank; i++) {
        reach += (layout->reduced[i].extent - 1) * llabs(layout->reduced[i].stride);
        last_index += (layout->reduced[i].extent - 1) * layout->reduced[i].step;
    }
    for (uint32_t i = 0; i < layout->kept_rank; i++)
        if (llabs(layout->kept[i].stride) > most / size / (i + 1 < layout->kept_rank ? layout->kept[i].extent : 1))
            return false;
    return layout->results <= most && reach <= most && last_index < layout->length;
}

/* Whether a step along one axis stays within the reach of another. */
static bool steps_within(const struct hl_axis *one, const struct hl_axis *other)
{
    return llabs(one->stride) <= (other->extent - 1) * llabs(other->stride);
}

/* Such windows find most of their elements in the first cache. Doubles and long arithmetic still do better in packs. */
static bool slides_cheaply(const struct hl_problem *problem, int64_t size)
{
    const struct hl_layout *layout = problem->shape.layout;
    bool is_long = problem->flags & HIPLAUNCH_EXACT || problem->arithmetic == HL_ARITHMETIC_product ||
                   problem->arithmetic == HL_ARITHMETIC_exponentials;

    return !is_long && size <= HL_WORD_BYTES && steps_within(&layout->reduced[0], &layout->kept[0]) &&
           steps_within(&layout->kept[0], &layout->reduced[0]);
}

/* The longest results that are quicker this way than in packs, which they would leave mostly empty. */
static int64_t longest(const struct hl_problem *problem, int64_t size)
{
    enum { MANY_RESULTS = 1 << 16, SIDE_OF_WINDOW = 8 };
    /* Several arrays share the cache. */
    static const uint8_t of_map[] = {[1] = 27, [2] = 15, [4] = 10, [8] = 4};
    const struct hl_layout *layout = problem->shape.layout;
    bool is_map = problem->source.widest, is_narrow = size < HL_WORD_BYTES;

    /* Each batch of elements waits for memory in turn, which only other threads can hide. */
    if (layout->results < MANY_RESULTS)
        return 7;
    if (layout->reduced_rank > 1 && layout->reduced[hl_longest_reduced_axis(layout)].extent <= SIDE_OF_WINDOW)
        return HL_MOST_FEW;
    /* Along rows, a warp's load touches more cache lines the longer they are. */
    if (!hl_has_close_results(layout, size))
        return is_map ? of_map[size] : is_narrow ? 15 : 11;

    if (!is_map && slides_cheaply(problem, size))
        return HL_MOST_FEW;

    /* Columns do well with narrow elements if they can load aligned words. */
    bool has_words = is_narrow && !is_map && layout->kept[0].stride == 1;

    return has_words && layout->reduced[0].stride % (HL_WORD_BYTES / size) == 0 ? 12 : 28;
}

bool hl_suits_few(const struct hl_problem *problem)
{
    const struct hl_layout *layout = problem->shape.layout;
    int64_t size = hl_types[problem->source.type].size;

    if (problem->source.widest)
        return layout->length <= longest(problem, problem->source.widest) && layout->results <= INT32_MAX / 2;
    if (problem->arithmetic == HL_ARITHMETIC_moments && layout->length > HL_MOST_UNSHIFTED)
        return false;
    return layout->length <= longest(problem, size) && fits(layout, size);
}

static void list_offsets(const struct hl_layout *layout, int32_t *offsets)
{
    for (int64_t nth = 0; nth < layout->length; nth++) {
        int64_t offset = 0, index = 0, rest = nth;

        for (uint32_t i = 0; i < layout->reduced_rank; rest /= layout->reduced[i++].extent) {
            offset += rest % layout->reduced[i].extent * layout->reduced[i].stride;
            index += rest % layout->reduced[i].extent * layout->reduced[i].step;
        }
        offsets[layout->reduced[0].step ? index : nth] = (int32_t)offset;
    }
}

static bool are_adjacent(const struct hl_layout *layout, const struct hl_few *few, int64_t batch)
{
    for (int64_t i = 0; i < layout->length; i++)
        if (i % batch && few->offset[i] != few->offset[i - 1] + 1)
            return false;
    return true;
}

void hl_plan_few(const struct hl_layout *layout, uint32_t resident, struct hl_shaped_job *shaped)
{
    /* Longer results keep enough loads in flight without a prefetch. */
    enum { MOST_PREFETCHED_BYTES = 12 };
    int64_t size = hl_types[shaped->job.type].size, blocks = hl_pieces(layout->results, HL_BLOCK_THREADS);
    struct hl_few *few = &shaped->few;

    hl_count_results(layout, &shaped->kept);
    /* A thread gets one result while that leaves each processor about one block, and several beyond that. */
    shaped->job.blocks = hl_grid_for(
        blocks <= resident / HL_BLOCKS_PER_PROCESSOR ? blocks : hl_pieces(blocks, HL_FEW_RESULTS), resident);
    *few = (struct hl_few){.ahead = 0};
    list_offsets(layout, few->offset);
    /* A batch is a row of a window that is three wide. */
    few->batch = HL_MOST_FEW_BATCH -
                 (!are_adjacent(layout, few, HL_MOST_FEW_BATCH) && are_adjacent(layout, few, HL_MOST_FEW_BATCH - 1));
    few->is_adjacent = are_adjacent(layout, few, few->batch);

    int64_t apart = shaped->kept.axis[0].element;

    if (are_adjacent(layout, few, HL_MOST_FEW) && shaped->kept.rank == 1 &&
        layout->length * size <= MOST_PREFETCHED_BYTES && llabs(apart) <= HL_SECTOR_BYTES / size)
        few->ahead = (int32_t)(apart * shaped->job.blocks * HL_BLOCK_THREADS);
}

void hl_plan_bands(const struct hl_layout *layout, uint32_t resident, struct hl_shaped_job *shaped)
{
    enum { MANY_WARPS = 32 };
    uint32_t cut = 0, along = hl_longest_reduced_axis(layout);
    const struct hl_axis *run = &layout->reduced[along];
    bool is_small = layout->results <= (int64_t)resident / HL_BLOCKS_PER_PROCESSOR * HL_BLOCK_THREADS;
    struct hl_axis kept[HIPLAUNCH_MAX_RANK];

    memcpy(kept, layout->kept, sizeof kept);
    for (uint32_t i = 1; i < layout->kept_rank; i++)
        cut = kept[i].extent > kept[cut].extent ? i : cut;

    int64_t extent = kept[cut].extent, width = is_small ? extent : hl_pieces(extent, shaped->packs);

    /* A warp then reads and writes whole sectors in every band, if it does in the first. */
    if (width >= MANY_WARPS * HL_LEAST_LANES)
        width = hl_least(hl_pieces(width, HL_LEAST_LANES) * HL_LEAST_LANES, extent);
    kept[cut].extent = width;
    shaped->bands =
        (struct hl_bands){(uint32_t)extent, (uint32_t)width, (uint32_t)(width * kept[cut].step), kept[cut].stride};
    shaped->extent = run->extent, shaped->stride = run->stride, shaped->step = run->step;
    hl_counter_of(kept, layout->kept_rank, cut, 1, &shaped->kept);
    hl_counter_of(layout->reduced, layout->reduced_rank, along, HL_PACK_BYTES / hl_types[shaped->job.type].size,
                  &shaped->reduced);
    shaped->job.blocks = hl_grid_for(hl_pieces(shaped->kept.count, HL_BLOCK_THREADS), resident);
}
