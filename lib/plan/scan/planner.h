/* SPDX-License-Identifier: MIT */
/* From a scan or a selection and a GPU's figures to its launches. These functions call nothing and keep no state. */
#ifndef HL_PLAN_SCAN_PLANNER_H
#define HL_PLAN_SCAN_PLANNER_H

#include "plan/planner.h"
#include "plan/scan/job.h"
#include "plan/scan/problem.h"

struct hl_scan_launch {
    struct hl_scan_job job;
    enum hl_workspace_size workspace;
    bool is_last;
};

/* The scan as tiles see it. Narrow columns that fill whole words become fewer columns of U32. */
struct hl_scan hl_scan_in_words(const struct hl_scan *scan);

/*
 * Each fills in the parameter of a call's launch with this number, from 0, but for its workspace and the place for a
 * deferred error. A scan whose inner extent is 1 goes along a line, and any other down columns.
 */
void hl_plan_scan(const struct hl_scan *scan, struct hl_machine machine, uint32_t number,
                  struct hl_scan_launch *launch);
void hl_plan_selection(const struct hl_selection *selection, struct hl_machine machine, uint32_t number,
                       struct hl_scan_launch *launch);

#endif
