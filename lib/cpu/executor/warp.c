/* SPDX-License-Identifier: MIT */
/* Matches up the lanes that wait at shuffles and votes, and works out their results. */
#include "cpu/executor/warp.h"

#include <inttypes.h>
#include <stdio.h>

static unsigned lowest(uint64_t lanes)
{
    return (unsigned)__builtin_ctzll(lanes);
}

/* The candidates that make the same call as the lowest of them. */
static uint64_t group_of(const struct hl_warp *warp, uint64_t candidates, uint64_t live)
{
    const struct hl_warp_call *first = &warp->lane[lowest(candidates)];
    const uint64_t compared = first->kind == HIPLAUNCH_WARP_ACTIVE_ ? UINT64_MAX : live;
    uint64_t group = candidates;

    for (uint64_t rest = candidates; rest; rest &= rest - 1) {
        const struct hl_warp_call *call = &warp->lane[lowest(rest)];

        if (call->kind != first->kind || ((call->mask ^ first->mask) & compared))
            group ^= UINT64_C(1) << lowest(rest);
    }
    return group;
}

/* A lane that takes no part gives 0, as on AMD. NVIDIA leaves it undefined. */
static void shuffle(const struct hl_warp *warp, uint64_t group, struct hl_thread *lanes)
{
    for (uint64_t rest = group; rest; rest &= rest - 1) {
        const unsigned source = warp->lane[lowest(rest)].source;

        lanes[lowest(rest)].result = group >> source & 1 ? warp->lane[source].value : 0;
    }
}

static void vote(const struct hl_warp *warp, uint64_t group, struct hl_thread *lanes)
{
    uint64_t ballot = 0;

    for (uint64_t rest = group; rest; rest &= rest - 1)
        ballot |= warp->lane[lowest(rest)].value << lowest(rest);
    for (uint64_t rest = group; rest; rest &= rest - 1)
        lanes[lowest(rest)].result = ballot;
}

uint64_t hl_warp_resolve(struct hl_warp *warp, uint64_t live, struct hl_thread *lanes)
{
    uint64_t done = 0;
    uint64_t asking = 0;

    for (uint64_t rest = warp->waiting, group; rest; rest ^= group) {
        const struct hl_warp_call *call = &warp->lane[lowest(rest)];

        group = group_of(warp, rest, live);
        if (call->kind == HIPLAUNCH_WARP_ACTIVE_) {
            asking = group;
        } else if (group == (call->mask & live)) {
            (call->kind < HIPLAUNCH_WARP_BALLOT_ ? shuffle : vote)(warp, group, lanes);
            done |= group;
        }
    }
    /* __activemask needs nobody, so it goes last: more lanes may yet join it. */
    if (!done) {
        vote(warp, asking, lanes);
        done = asking;
    }
    warp->waiting ^= done;
    return done;
}

static const char *place_of(const struct hl_warp *warp, unsigned lane)
{
    static const char *const names[] = {
        [HIPLAUNCH_SHUFFLE_INDEX_] = "__shfl",     [HIPLAUNCH_SHUFFLE_UP_] = "__shfl_up",
        [HIPLAUNCH_SHUFFLE_DOWN_] = "__shfl_down", [HIPLAUNCH_SHUFFLE_XOR_] = "__shfl_xor",
        [HIPLAUNCH_WARP_BALLOT_] = "a vote",       [HIPLAUNCH_WARP_SYNC_] = "__syncwarp",
    };

    return warp->waiting >> lane & 1 ? names[warp->lane[lane].kind] : "__syncthreads";
}

void hl_warp_explain(const struct hl_warp *warp, uint64_t live, char *text, size_t size)
{
    const unsigned lane = lowest(warp->waiting);
    const uint64_t group = group_of(warp, warp->waiting, live);
    const unsigned absent = lowest(warp->lane[lane].mask & live & ~group);
    const bool same_kind = (warp->waiting >> absent & 1) && warp->lane[absent].kind == warp->lane[lane].kind;

    (void)snprintf(text, size, "lanes 0x%" PRIx64 " wait at %s for lane %u, which waits at %s%s", group,
                   place_of(warp, lane), absent, place_of(warp, absent), same_kind ? " with another mask" : "");
}
