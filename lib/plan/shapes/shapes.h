/* SPDX-License-Identifier: MIT */
/* How the shapes over axes share out a layout. The files of lib/kernels/shapes/ have the terms. */
#ifndef HL_PLAN_SHAPES_SHAPES_H
#define HL_PLAN_SHAPES_SHAPES_H

#include "plan/job.h"
#include "plan/problem.h"

/* Whether a shape is the one for a problem over axes. Rows take what neither of these does. */
bool hl_suits_few(const struct hl_problem *problem);
bool hl_suits_columns(const struct hl_problem *problem);

/* Each fills in its part of a job whose flat part and loadable range are set. `resident` blocks fit at once. */
void hl_plan_rows(const struct hl_layout *layout, uint32_t resident, struct hl_shaped_job *shaped);
void hl_plan_columns(const struct hl_problem *problem, uint32_t resident, struct hl_shaped_job *shaped);
void hl_plan_few(const struct hl_layout *layout, uint32_t resident, struct hl_shaped_job *shaped);
/* `few` for a map. */
void hl_plan_bands(const struct hl_layout *layout, uint32_t resident, struct hl_shaped_job *shaped);

#endif
