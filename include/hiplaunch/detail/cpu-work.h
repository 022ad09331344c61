/* SPDX-License-Identifier: MIT */
/*
 * What the CPU executor and a compiled kernel know of each other. This is ABI. Members are only ever added at the end,
 * and headers that use a new one raise HIPLAUNCH_DESCRIPTOR_VERSION, so that an older library refuses their kernels.
 * Headers call the functions in parentheses, since programs have macros with these names.
 */
#ifndef HIPLAUNCH_DETAIL_CPU_WORK_H
#define HIPLAUNCH_DETAIL_CPU_WORK_H

#include <hiplaunch/descriptor.h>
#include <hiplaunch/detail/lanes.h>

#include <stdbool.h>

#define HIPLAUNCH_CPU_SHARED_BYTES_ 65536

/* Threads that differ only in x, which falls from first.x. A list of spans ends with a count of 0. */
struct hiplaunch_cpu_span_ {
    hiplaunch_dim3 first;
    uint32_t count;
};

/* One host thread's share of a launch. */
struct hiplaunch_cpu_work {
    uint32_t version;
    uint32_t size;
    void *const *args; /* a pointer to each parameter's value, which may be misaligned */
    hiplaunch_dim3 grid;
    hiplaunch_dim3 block;
    uint32_t warp_size;
    uint32_t shared_bytes;
    /* The block has turned to fibers: after each thread, drop the spans and ask for more. */
    bool interleaved;

    /* The kernel sets these before it first calls next. With `shared` left NULL, the executor provides the memory. */
    hiplaunch_dim3 *thread_index;
    hiplaunch_dim3 *block_index;
    void *shared;

    /* Sets the block's index and gives threads of it to run, or NULL when the kernel is to return. */
    const struct hiplaunch_cpu_span_ *(*next)(struct hiplaunch_cpu_work *work);
    void (*barrier)(struct hiplaunch_cpu_work *work);
    /* A barrier that counts the threads whose predicate is not 0. */
    uint32_t (*count)(struct hiplaunch_cpu_work *work, int predicate);
    /* Waits for the live lanes of the mask to make the same kind of call. */
    uint64_t (*warp)(struct hiplaunch_cpu_work *work, int call, uint64_t mask, uint64_t value, uint32_t operand,
                     uint32_t width);
    /* Fails the launch. The kernel must then return to the executor, or call abandon. */
    void (*fail)(struct hiplaunch_cpu_work *work, const char *what, const char *detail);
    /* Leaves a failed launch without unwinding. It does not return. */
    void (*abandon)(struct hiplaunch_cpu_work *work);
};

#endif
