/* SPDX-License-Identifier: MIT */
/* Reductions on a GPU: choosing the kernel and its grid, and getting the result to where it is wanted. */
#include "core/error.h"
#include "gpu/gpu.h"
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

static enum hl_family family_for(const struct hl_reduction *request)
{
    bool exact = request->flags & HIPLAUNCH_EXACT;

    if (request->y)
        return exact ? HL_FAMILY_exact_dot : HL_FAMILY_dot;
    if (exact)
        return plans[request->op].exact;
    return hl_types[request->type].class == HL_FLOATING ? plans[request->op].floating : plans[request->op].integer;
}

static uint64_t divide_up(uint64_t total, uint64_t part)
{
    return total / part + (total % part != 0);
}

/* A block for each tile and each row that is left over (see kernels/walk.hpp), up to what the device holds at once. */
static uint32_t blocks_for(const struct hl_reduction *request, const struct hl_builtin *kernel)
{
    uint64_t rows = divide_up((uint64_t)request->n * hl_types[request->type].size, HL_BLOCK_THREADS * HL_PACK_BYTES);
    uint64_t rows_in_tile = request->y ? HL_LOADS / 2 : HL_LOADS;
    /* Misalignment can turn the last tile into rows. */
    uint64_t wanted = rows < rows_in_tile ? rows : rows / rows_in_tile + rows_in_tile - 1;

    if (wanted <= kernel->resident_blocks)
        return wanted ? (uint32_t)wanted : 1;
    if (request->flags & HIPLAUNCH_EXACT) {
        /* A thread may get a tile, a row and two single elements more than the mean. */
        enum { SLACK = (HL_LOADS + 1) * HL_PACK_BYTES / 2 + 2 };
        uint64_t share = HL_EXACT_SHARE - SLACK;
        uint64_t waves = divide_up((uint64_t)request->n, share * HL_BLOCK_THREADS * kernel->resident_blocks);

        return (uint32_t)(waves * kernel->resident_blocks);
    }
    return kernel->resident_blocks;
}

static struct hl_job job_for(const struct hl_reduction *request)
{
    const struct hl_type *type = &hl_types[request->type];
    bool is_signed = type->class != HL_UNSIGNED;
    bool skip_nan = request->flags & HIPLAUNCH_SKIP_NAN;

    return (struct hl_job){
        .x = request->x,
        .y = request->y,
        .n = request->n,
        .result = request->result,
        .op = request->op,
        .type = request->type,
        .flags = request->flags,
        .sign = (uint64_t)is_signed << (8 * type->size - 1),
        .infinity = type->infinity,
        .order = {hl_order_of(type->size, is_signed, type->infinity, plans[request->op].pick, skip_nan),
                  hl_order_of(type->size, is_signed, type->infinity, HL_PICK_LARGEST, skip_nan)},
    };
}

/* Gives the job its scratch, and a place for complaints if it needs one and has none. */
static hiplaunch_status start(hiplaunch_stream *stream, const struct hl_builtin *kernel, uint32_t blocks,
                              struct hl_job *job, bool reads_accumulator)
{
    const hiplaunch_config config = {.grid = {blocks, 1, 1}, .block = {HL_BLOCK_THREADS, 1, 1}};
    void *args[] = {job};
    struct hl_dispatch dispatch = {
        .function = kernel->function, .config = &config, .stream = stream->native, .args = args};
    struct hl_capture capture = {0};
    hiplaunch_status status = hl_gpu_stream_capture(stream, &capture);

    if (!status)
        status = hl_scratch_get(stream, &capture, &job->scratch);
    if (!status && reads_accumulator && !job->complaint)
        status = hl_scratch_complaint(stream, &capture, &job->complaint);
    if (status)
        return status;
    /* Drivers before CUDA 12.3 cannot capture an early start. */
    dispatch.early = kernel->starts_early && !capture.active;
    return hl_gpu_dispatch(stream, &dispatch, kernel->name);
}

/* Refuses a pointer that is not where the flags say that it is. */
static hiplaunch_status check_side(const struct hl_gpu *gpu, const char *name, const void *start, size_t bytes,
                                   uint32_t flags)
{
    if (!(flags & HIPLAUNCH_RESULT_HOST))
        return hl_gpu_check_reach(gpu, name, start, bytes);
    if (!gpu->vendor->host_can_reach(start))
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "%s (%p) is device memory, but HIPLAUNCH_RESULT_HOST says that it is the host's", name, start);
    return HIPLAUNCH_OK;
}

static hiplaunch_status check_pointers(const struct hl_gpu *gpu, const struct hl_reduction *request)
{
    size_t bytes = (size_t)request->n * hl_types[request->type].size;
    hiplaunch_status status = bytes ? hl_gpu_check_reach(gpu, "x", request->x, bytes) : HIPLAUNCH_OK;

    if (!status && request->y)
        status = hl_gpu_check_reach(gpu, "y", request->y, bytes);
    return status ? status : check_side(gpu, "result", request->result, request->result_bytes, request->flags);
}

/* The mailbox, with a copy of the caller's accumulator if there is one. Queued work may still be writing that. */
static hiplaunch_status open_mailbox(hiplaunch_stream *stream, const hiplaunch_accumulator *accumulator,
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

static hiplaunch_status collect(hiplaunch_stream *stream, const struct hl_job *job, void *result, size_t bytes)
{
    hiplaunch_status status = hl_gpu_stream_synchronize(stream);

    if (!status)
        status = hl_complaint_report(job->complaint, "");
    if (!status)
        memcpy(result, job->result, bytes);
    return status;
}

hiplaunch_status hl_gpu_reduce(hiplaunch_stream *stream, const struct hl_reduction *request)
{
    struct hl_gpu *gpu = hl_gpu_of(stream->device);
    bool accumulates = request->flags & HIPLAUNCH_ACCUMULATE;
    struct hl_job job = job_for(request);
    const struct hl_builtin *kernel = NULL;
    struct hl_mailbox *mailbox = NULL;
    hiplaunch_status status = check_pointers(gpu, request);

    if (!status)
        status = hl_builtin_get(gpu, family_for(request), request->type, &kernel);
    if (!status && request->flags & HIPLAUNCH_RESULT_HOST)
        status = open_mailbox(stream, accumulates ? request->result : NULL, &mailbox);
    if (status)
        return status;
    if (mailbox) {
        job.result = accumulates ? (void *)&mailbox->accumulator : mailbox->result;
        job.complaint = &mailbox->immediate;
    }
    status = start(stream, kernel, blocks_for(request, kernel), &job, accumulates);
    return status || !mailbox ? status : collect(stream, &job, request->result, request->result_bytes);
}

hiplaunch_status hl_gpu_round(hiplaunch_stream *stream, const struct hl_rounding *request)
{
    struct hl_gpu *gpu = hl_gpu_of(stream->device);
    uint32_t bytes = hl_types[request->type].size;
    struct hl_job job = {.x = request->sum, .result = request->result, .op = request->op, .type = request->type};
    const struct hl_builtin *kernel = NULL;
    struct hl_mailbox *mailbox = NULL;
    hiplaunch_status status = check_side(gpu, "sum", request->sum, sizeof *request->sum, request->flags);

    if (!status)
        status = check_side(gpu, "result", request->result, bytes, request->flags);
    if (!status)
        status = hl_builtin_get(gpu, HL_FAMILY_round, request->type, &kernel);
    if (!status && request->flags & HIPLAUNCH_RESULT_HOST)
        status = open_mailbox(stream, request->sum, &mailbox);
    if (status)
        return status;
    if (mailbox) {
        job.x = &mailbox->accumulator;
        job.result = mailbox->result;
        job.complaint = &mailbox->immediate;
    }
    status = start(stream, kernel, 1, &job, true);
    return status || !mailbox ? status : collect(stream, &job, request->result, bytes);
}
