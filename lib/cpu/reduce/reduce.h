/* SPDX-License-Identifier: MIT */
/* Reductions on the CPU, for the back end's table. */
#ifndef HL_CPU_REDUCE_REDUCE_H
#define HL_CPU_REDUCE_REDUCE_H

#include "core/objects.h"
#include "reduce/request.h"

hiplaunch_status hl_cpu_reduce(hiplaunch_stream *stream, const struct hl_reduction *request);
hiplaunch_status hl_cpu_round(hiplaunch_stream *stream, const struct hl_rounding *request);

/*
 * Names the loops that a device is to use: those that HIPLAUNCH_CPU_TARGET asks for, else the widest that the processor
 * runs. If the variable cannot be served, it sets the error and returns NULL.
 */
const char *hl_cpu_reduce_target(void);

#endif
