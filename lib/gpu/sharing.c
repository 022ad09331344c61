/* SPDX-License-Identifier: MIT */
/* Choosing the width of groups, and the parts of each result. */
#include "gpu/sharing.h"

#include "gpu/job.h"

#include <stdlib.h>

/* A lane that reads a row alone touches a cache line of its own with each load, so that row must be short. */
enum { LONE_LANE_ELEMENTS = 12, MOST_PARTS_OF_A_RESULT = 65536 };

static uint32_t lanes_for(uint64_t count, uint32_t each, uint32_t most)
{
    uint32_t lanes = 1;

    while (2 * lanes <= most && (uint64_t)lanes * each < count)
        lanes *= 2;
    return lanes;
}

/* Where neighbouring results lie closer than a result's own elements, a warp should cover as many of them as it can. */
static uint32_t widest_group(const struct hl_layout *layout, uint32_t warp_size)
{
    const struct hl_kept_axis *kept = &layout->kept[0];

    if (llabs(kept->stride) >= llabs(layout->reduced[0].stride))
        return warp_size;
    return kept->extent < warp_size ? warp_size / (uint32_t)kept->extent : 1;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

struct hl_sharing hl_share_reading(const struct hl_layout *layout, struct hl_machine machine)
{
    uint64_t extent = (uint64_t)layout->reduced[0].extent;
    uint64_t results = (uint64_t)layout->results;
    uint32_t each = machine.merges_slowly || extent > HL_RUN_LOADS ? HL_RUN_LOADS : LONE_LANE_ELEMENTS;
    uint32_t lanes = lanes_for(extent, each, widest_group(layout, machine.warp_size));
    uint32_t groups = machine.threads / lanes;
    struct hl_sharing sharing = {.lanes = lanes, .parts = 1, .pieces = 1, .spacing = 1};

    if (!extent)
        return sharing;
    sharing.pieces = (int64_t)hl_divide_up(extent, (uint64_t)HL_RUN_LOADS * lanes);
    sharing.runs = layout->length / (int64_t)extent;
    if (results <= least(groups, HL_MOST_PARTS) / 2)
        sharing.parts = (uint32_t)least(least(least(groups, HL_MOST_PARTS) / results, MOST_PARTS_OF_A_RESULT),
                                        (uint64_t)(sharing.pieces * sharing.runs));
    else
        sharing.short_runs = layout->kept_rank == 1 && sharing.pieces == 1 && sharing.runs == 1;
    /* Longer runs keep enough loads in flight, and what was fetched for them would leave the cache before its use. */
    if (sharing.short_runs && extent <= (uint64_t)lanes * 2 * HL_QUAD)
        sharing.ahead = groups;
    return sharing;
}

struct hl_sharing hl_share_merging(struct hl_sharing before, struct hl_machine machine)
{
    uint32_t lanes = lanes_for(before.parts, HL_MERGED_BY_LANE / 2, machine.warp_size);

    return (struct hl_sharing){
        .lanes = lanes,
        .parts = (uint32_t)hl_divide_up(before.parts, (uint64_t)HL_MERGED_BY_LANE * lanes),
        .earlier_parts = before.parts,
        .spacing = before.earlier_parts ? before.spacing * HL_MERGED_BY_LANE * before.lanes : 1,
    };
}
