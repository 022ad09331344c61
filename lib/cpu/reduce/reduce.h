/* SPDX-License-Identifier: MIT */
/* Reductions on the CPU, for the back end's table. */
#ifndef HL_CPU_REDUCE_REDUCE_H
#define HL_CPU_REDUCE_REDUCE_H

#include "core/objects.h"
#include "reduce/request.h"

struct hl_loops;

/*
 * Chooses a device's loops: those that HIPLAUNCH_CPU_TARGET asks for, else the widest that the processor runs. A name
 * that the processor cannot serve is INVALID_ARGUMENT.
 */
hiplaunch_status hl_cpu_choose_loops(const struct hl_loops **loops, const char **name);

hiplaunch_status hl_cpu_reduce(const struct hl_loops *loops, uint32_t threads, const struct hl_reduction *request);
hiplaunch_status hl_cpu_reduce_strided(const struct hl_loops *loops, uint32_t threads,
                                       const struct hl_strided *strided);

/* An offset that falls or leaves [0, n]. */
struct hl_bad_offset {
    bool found;
    int64_t index, value, n;
};

struct hl_bad_offset hl_cpu_reduce_segments(const struct hl_loops *loops, uint32_t threads,
                                            const struct hl_segments *segments);

hiplaunch_status hl_cpu_round(hiplaunch_stream *stream, const struct hl_rounding *request);

#endif
