/* SPDX-License-Identifier: MIT */
/* Flat reductions on a GPU, and rounding an accumulator there. */
#include "gpu/job.h"
#include "reduce/table.h"

/* A block for each tile and each row that is left over (see kernels/walk.hpp), up to what the device holds at once. */
static uint32_t blocks_for(const struct hl_reduction *request, const struct hl_builtin *kernel)
{
    uint64_t rows = hl_divide_up((uint64_t)request->n * hl_types[request->type].size, HL_BLOCK_THREADS * HL_PACK_BYTES);
    uint64_t rows_in_tile = request->y ? HL_LOADS / 2 : HL_LOADS;
    /* Misalignment can turn the last tile into rows. */
    uint64_t wanted = rows < rows_in_tile ? rows : rows / rows_in_tile + rows_in_tile - 1;

    if (wanted <= kernel->resident_blocks)
        return wanted ? (uint32_t)wanted : 1;
    if (request->flags & HIPLAUNCH_EXACT) {
        /* A thread may get a tile, a row and two single elements more than the mean. */
        enum { SLACK = (HL_LOADS + 1) * HL_PACK_BYTES / 2 + 2 };
        uint64_t share = HL_EXACT_SHARE - SLACK;
        uint64_t waves = hl_divide_up((uint64_t)request->n, share * HL_BLOCK_THREADS * kernel->resident_blocks);

        return (uint32_t)(waves * kernel->resident_blocks);
    }
    return kernel->resident_blocks;
}

/* Gives the job its scratch, and a place for complaints if it needs one and has none. */
static hiplaunch_status start(hiplaunch_stream *stream, const struct hl_builtin *kernel, uint32_t blocks,
                              struct hl_job *job, bool reads_accumulator)
{
    struct hl_capture capture = {0};
    hiplaunch_status status = hl_gpu_stream_capture(stream, &capture);

    if (!status)
        status = hl_scratch_get(stream, &capture, &job->scratch);
    if (!status && reads_accumulator && !job->complaint)
        status = hl_scratch_complaint(stream, &capture, &job->complaint);
    return status ? status : hl_job_launch(stream, &capture, kernel, blocks, job);
}

static hiplaunch_status check_pointers(const struct hl_gpu *gpu, const struct hl_reduction *request)
{
    size_t bytes = (size_t)request->n * hl_types[request->type].size;
    hiplaunch_status status = bytes ? hl_gpu_check_reach(gpu, "x", request->x, bytes) : HIPLAUNCH_OK;

    if (!status && request->y)
        status = hl_gpu_check_reach(gpu, "y", request->y, bytes);
    return status ? status : hl_job_check_side(gpu, "result", request->result, request->result_bytes, request->flags);
}

hiplaunch_status hl_gpu_reduce(hiplaunch_stream *stream, const struct hl_reduction *request)
{
    struct hl_gpu *gpu = hl_gpu_of(stream->device);
    bool accumulates = request->flags & HIPLAUNCH_ACCUMULATE;
    struct hl_job job = hl_job_of(request);
    const struct hl_builtin *kernel = NULL;
    struct hl_mailbox *mailbox = NULL;
    hiplaunch_status status = check_pointers(gpu, request);

    if (!status)
        status = hl_builtin_get(gpu, hl_job_family(request), HL_FLAT, request->type, &kernel);
    if (!status && request->flags & HIPLAUNCH_RESULT_HOST)
        status = hl_job_open_mailbox(stream, accumulates ? request->result : NULL, &mailbox);
    if (status)
        return status;
    if (mailbox) {
        job.result = accumulates ? (void *)&mailbox->accumulator : mailbox->result;
        job.complaint = &mailbox->immediate;
    }
    status = start(stream, kernel, blocks_for(request, kernel), &job, accumulates);
    return status || !mailbox ? status : hl_job_collect(stream, &job, request->result, request->result_bytes);
}

hiplaunch_status hl_gpu_round(hiplaunch_stream *stream, const struct hl_rounding *request)
{
    struct hl_gpu *gpu = hl_gpu_of(stream->device);
    uint32_t bytes = hl_types[request->type].size;
    struct hl_job job = {.x = request->sum, .result = request->result, .op = request->op, .type = request->type};
    const struct hl_builtin *kernel = NULL;
    struct hl_mailbox *mailbox = NULL;
    hiplaunch_status status = hl_job_check_side(gpu, "sum", request->sum, sizeof *request->sum, request->flags);

    if (!status)
        status = hl_job_check_side(gpu, "result", request->result, bytes, request->flags);
    if (!status)
        status = hl_builtin_get(gpu, HL_FAMILY_round, HL_FLAT, request->type, &kernel);
    if (!status && request->flags & HIPLAUNCH_RESULT_HOST)
        status = hl_job_open_mailbox(stream, request->sum, &mailbox);
    if (status)
        return status;
    if (mailbox) {
        job.x = &mailbox->accumulator;
        job.result = mailbox->result;
        job.complaint = &mailbox->immediate;
    }
    status = start(stream, kernel, 1, &job, true);
    return status || !mailbox ? status : hl_job_collect(stream, &job, request->result, bytes);
}
