/* SPDX-License-Identifier: MIT */
/* Turning a request into a kernel's job, launching it, and getting the result to the host. */
#ifndef HL_GPU_JOB_H
#define HL_GPU_JOB_H

#include "gpu/gpu.h"

static inline uint64_t hl_divide_up(uint64_t total, uint64_t part)
{
    return total / part + (total % part != 0);
}

enum hl_family hl_job_family(const struct hl_reduction *request);

struct hl_job hl_job_of(const struct hl_reduction *request);

hiplaunch_status hl_job_launch(hiplaunch_stream *stream, const struct hl_capture *capture,
                               const struct hl_builtin *kernel, uint32_t blocks, void *job);

/* Refuses a pointer that is not where the flags say that it is. */
hiplaunch_status hl_job_check_side(const struct hl_gpu *gpu, const char *name, const void *start, size_t bytes,
                                   uint32_t flags);

/* The mailbox, with a copy of the caller's accumulator if there is one. Queued work may still be writing that. */
hiplaunch_status hl_job_open_mailbox(hiplaunch_stream *stream, const hiplaunch_accumulator *accumulator,
                                     struct hl_mailbox **mailbox);

/* Waits for a job whose result is in the mailbox, and hands that over unless there was a complaint. */
hiplaunch_status hl_job_collect(hiplaunch_stream *stream, const struct hl_job *job, void *result, size_t bytes);

#endif
