/* SPDX-License-Identifier: MIT */
/* Results whose elements are interleaved in memory. */
#ifndef HL_CPU_REDUCE_COLUMNS_H
#define HL_CPU_REDUCE_COLUMNS_H

#include "cpu/reduce/task.h"

/* Gives every result of the task's layout, those along its first kept axis side by side. There are elements. */
hiplaunch_status hl_reduce_columns(const struct hl_task *task);

#endif
