/* SPDX-License-Identifier: MIT */
/* What the reductions of every shape share on a GPU. */
#include "gpu/job.h"

#include "core/error.h"
#include "reduce/table.h"

#include <string.h>

/* The kernels for each op, and what its first value picks if it is one that picks. */
static const struct {
    enum hl_family integer, floating, exact;
    enum hl_pick pick;
} plans[HL_OP_COUNT] = {
    [HIPLAUNCH_SUM] = {HL_FAMILY_integer_sum, HL_FAMILY_sum, .exact = HL_FAMILY_exact_sum},
    [HIPLAUNCH_PROD] = {HL_FAMILY_integer_product, .floating = HL_FAMILY_product},
    [HIPLAUNCH_MIN] = {HL_FAMILY_extreme, HL_FAMILY_extreme, .pick = HL_PICK_SMALLEST},
    [HIPLAUNCH_MAX] = {HL_FAMILY_extreme, HL_FAMILY_extreme, .pick = HL_PICK_LARGEST},
    [HIPLAUNCH_MINMAX] = {HL_FAMILY_extreme, HL_FAMILY_extreme, .pick = HL_PICK_SMALLEST},
    [HIPLAUNCH_ARGMIN] = {HL_FAMILY_position, HL_FAMILY_position, .pick = HL_PICK_SMALLEST},
    [HIPLAUNCH_ARGMAX] = {HL_FAMILY_position, HL_FAMILY_position, .pick = HL_PICK_LARGEST},
    [HIPLAUNCH_COUNT_NONZERO] = {HL_FAMILY_count, .floating = HL_FAMILY_count},
    [HIPLAUNCH_ASUM] = {.floating = HL_FAMILY_sum, .exact = HL_FAMILY_exact_sum},
    [HIPLAUNCH_NRM2] = {.floating = HL_FAMILY_norm, .exact = HL_FAMILY_exact_norm},
    [HIPLAUNCH_ABSMAX] = {.floating = HL_FAMILY_extreme, .pick = HL_PICK_MAGNITUDE},
    [HIPLAUNCH_MEAN_VAR] = {.floating = HL_FAMILY_moments},
    [HIPLAUNCH_AND] = {.integer = HL_FAMILY_bitwise},
    [HIPLAUNCH_OR] = {.integer = HL_FAMILY_bitwise},
    [HIPLAUNCH_XOR] = {.integer = HL_FAMILY_bitwise},
    [HIPLAUNCH_ARGABSMAX] = {.floating = HL_FAMILY_position, .pick = HL_PICK_MAGNITUDE},
};

enum hl_family hl_job_family(const struct hl_reduction *request)
{
    bool exact = request->flags & HIPLAUNCH_EXACT;

    if (request->y)
        return exact ? HL_FAMILY_exact_dot : HL_FAMILY_dot;
    if (exact)
        return plans[request->op].exact;
    return hl_types[request->type].class == HL_FLOATING ? plans[request->op].floating : plans[request->op].integer;
}

struct hl_job hl_job_of(const struct hl_reduction *request)
{
    const struct hl_type *type = &hl_types[request->type];
    bool is_signed = type->class != HL_UNSIGNED;
    bool skip_nan = request->flags & HIPLAUNCH_SKIP_NAN;
    enum hl_family family = hl_job_family(request);
    struct hl_job job = {
        .x = request->x,
        .y = request->y,
        .n = request->n,
        .result = request->result,
        .op = request->op,
        .type = request->type,
        .flags = request->flags,
        .sign = (uint64_t)is_signed << (8 * type->size - 1),
        .infinity = type->infinity,
    };

    if (family == HL_FAMILY_extreme || family == HL_FAMILY_position) {
        job.order[0] = hl_order_of(type->size, is_signed, type->infinity, plans[request->op].pick, skip_nan);
        job.order[1] = hl_order_of(type->size, is_signed, type->infinity, HL_PICK_LARGEST, skip_nan);
    }
    return job;
}

hiplaunch_status hl_job_launch(hiplaunch_stream *stream, const struct hl_capture *capture,
                               const struct hl_builtin *kernel, uint32_t blocks, void *job)
{
    const hiplaunch_config config = {.grid = {blocks, 1, 1}, .block = {HL_BLOCK_THREADS, 1, 1}};
    /* Drivers before CUDA 12.3 cannot capture an early start. */
    const struct hl_dispatch dispatch = {
        kernel->function, &config, stream->native, &job, NULL, kernel->starts_early && !capture->active};

    return hl_gpu_dispatch(stream, &dispatch, kernel->name);
}

hiplaunch_status hl_job_check_side(const struct hl_gpu *gpu, const char *name, const void *start, size_t bytes,
                                   uint32_t flags)
{
    if (!(flags & HIPLAUNCH_RESULT_HOST))
        return hl_gpu_check_reach(gpu, name, start, bytes);
    if (!gpu->vendor->host_can_reach(start))
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "%s (%p) is device memory, but HIPLAUNCH_RESULT_HOST says that it is the host's", name, start);
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_job_open_mailbox(hiplaunch_stream *stream, const hiplaunch_accumulator *accumulator,
                                     struct hl_mailbox **mailbox)
{
    hiplaunch_status status = hl_scratch_mailbox(stream, mailbox);

    if (!status && accumulator)
        status = hl_gpu_stream_synchronize(stream);
    if (status)
        return status;
    if (accumulator)
        (*mailbox)->accumulator = *accumulator;
    (*mailbox)->immediate.cause = HL_NO_COMPLAINT;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_job_collect(hiplaunch_stream *stream, const struct hl_job *job, void *result, size_t bytes)
{
    hiplaunch_status status = hl_gpu_stream_synchronize(stream);

    if (!status)
        status = hl_complaint_report(job->complaint, "");
    if (!status)
        memcpy(result, job->result, bytes);
    return status;
}
