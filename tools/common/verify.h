/* SPDX-License-Identifier: MIT */
/* The checks of jobs' results. They say on stderr what was wrong. */
#ifndef TOOLS_VERIFY_H
#define TOOLS_VERIFY_H

#include "common/job.h"

/* Compares a result with the summary of its input. Of the job, it reads n and what describes the reduction. */
bool result_is_right(const struct job *job, const struct result *result, const struct summary *all);

/* These make the job's call once. */
hiplaunch_status verify_reduction(const struct job *job, bool *right);
hiplaunch_status verify_saxpy(const struct job *job, bool *right);

#endif
