/* SPDX-License-Identifier: MIT */
/* Matches up the lanes that wait at shuffles and votes, and works out their results. */
#ifndef HL_CPU_EXECUTOR_WARP_H
#define HL_CPU_EXECUTOR_WARP_H

#include "cpu/executor/workspace.h"

struct hl_warp_call {
    int kind;        /* a hiplaunch_warp_call_ */
    unsigned source; /* the lane that a shuffle reads */
    uint64_t mask;   /* for __activemask, which has none, the line of the call */
    uint64_t value;
};

struct hl_warp {
    uint64_t waiting;
    struct hl_warp_call lane[64];
};

/*
 * Called when no lane of the warp can run. Completes the calls that have all of their live lanes, and returns those
 * lanes. None means deadlock: a barrier cannot open while a lane waits here, and no other warp can help.
 */
uint64_t hl_warp_resolve(struct hl_warp *warp, uint64_t live, struct hl_thread *lanes);

/* Says who waits for whom in a deadlock. */
void hl_warp_explain(const struct hl_warp *warp, uint64_t live, char *text, size_t size);

#endif
