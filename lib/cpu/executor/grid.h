/* SPDX-License-Identifier: MIT */
/* Runs a kernel's grid on the CPU. */
#ifndef HL_CPU_EXECUTOR_GRID_H
#define HL_CPU_EXECUTOR_GRID_H

#include <hiplaunch/detail/cpu-work.h>
#include <hiplaunch/launch.h>

enum { HL_BLOCK_THREADS = 1024 };

struct hl_execution {
    const char *name;
    void (*run)(struct hiplaunch_cpu_work *work);
    void *const *args;
    hiplaunch_config config; /* within the CPU's limits, and not empty */
    uint32_t warp_size;
    uint32_t threads;   /* of the host */
    size_t stack_bytes; /* for each fiber */
};

/* Returns when every block has run, or one has failed. */
hiplaunch_status hl_execute(const struct hl_execution *execution);

#endif
