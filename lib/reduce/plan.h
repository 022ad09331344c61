/* SPDX-License-Identifier: MIT */
/* The planner: from the caller's axes to the fewest that mean the same, in the order that reads memory best. */
#ifndef HL_REDUCE_PLAN_H
#define HL_REDUCE_PLAN_H

#include "reduce/layout.h"

#include <stdbool.h>

/*
 * The axes have passed their checks, and give at least one result. With `in_order`, the reduced ones keep their order
 * and direction. Returns the element from which the layout counts, relative to the caller's x.
 */
int64_t hl_plan(const hiplaunch_axis *axes, uint32_t rank, uint32_t over, bool in_order, struct hl_layout *layout);

/* Whether it is one result over adjacent elements, so that the flat reduction serves. */
bool hl_layout_is_flat(const struct hl_layout *layout);

#endif
