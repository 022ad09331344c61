/* SPDX-License-Identifier: MIT */
/* The loops that a device uses. */
#ifndef HL_CPU_REDUCE_TARGET_H
#define HL_CPU_REDUCE_TARGET_H

#include "core/objects.h"
#include "cpu/reduce/loops.h"

const struct hl_loops *hl_loops_of(const hiplaunch_device *device);

#endif
