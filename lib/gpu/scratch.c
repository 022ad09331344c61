/* SPDX-License-Identifier: MIT */
/* A stream's scratch and mailbox, and what kernels complain of there. */
#include "core/error.h"
#include "gpu/gpu.h"

#include <inttypes.h>
#include <string.h>

static struct hl_stream_scratch *scratch_of(const hiplaunch_stream *stream)
{
    return &((struct hl_gpu_stream *)stream->state)->scratch;
}

static const struct {
    size_t bytes, cleared;
} sizes[] = {
    [HL_SCRATCH_SMALL] = {sizeof(struct hl_scratch), offsetof(struct hl_scratch, partials)},
    [HL_SCRATCH_WIDE] = {sizeof(struct hl_wide_scratch), offsetof(struct hl_wide_scratch, partials)},
};

_Static_assert(sizeof(struct hl_scratch) + sizeof(struct hl_wide_scratch) <= 16 << 20,
               "the limit on a stream's scratch");

static hiplaunch_status allocate_cleared_host(const struct hl_gpu *gpu, size_t bytes, void **memory)
{
    hiplaunch_status status = hl_gpu_allocate(gpu, HL_MEMORY_PINNED, bytes, memory);

    if (!status)
        memset(*memory, 0, bytes);
    return status;
}

/* In a capture this becomes a node of the graph. */
static hiplaunch_status clear(hiplaunch_stream *stream, enum hl_scratch_size size, void *scratch)
{
    int error = hl_gpu_of(stream->device)->calls->fill(scratch, 0, sizes[size].cleared, stream->native);

    return error ? hl_gpu_stream_fail(stream, error, "clear", "a reduction's scratch") : HIPLAUNCH_OK;
}

static hiplaunch_status make_own(hiplaunch_stream *stream, enum hl_scratch_size size)
{
    const struct hl_gpu *gpu = hl_gpu_of(stream->device);
    void *made = NULL;
    hiplaunch_status status = hl_gpu_allocate(gpu, HL_MEMORY_DEVICE, sizes[size].bytes, &made);

    if (!status)
        status = clear(stream, size, made);
    if (status)
        hl_gpu_release(gpu, HL_MEMORY_DEVICE, made);
    else
        scratch_of(stream)->held[size].own = made;
    return status;
}

static hiplaunch_status make_captured(hiplaunch_stream *stream, enum hl_scratch_size size,
                                      const struct hl_capture *capture)
{
    void *lent = NULL;
    hiplaunch_status status = hl_graph_pool_lend(hl_gpu_of(stream->device), sizes[size].bytes, capture->graph, &lent);

    if (!status)
        status = clear(stream, size, lent);
    if (status)
        return status;
    scratch_of(stream)->held[size].captured = lent;
    scratch_of(stream)->held[size].capture_id = capture->id;
    return HIPLAUNCH_OK;
}

static hiplaunch_status get(hiplaunch_stream *stream, enum hl_scratch_size size, const struct hl_capture *capture,
                            void **scratch)
{
    const struct hl_held_scratch *held = &scratch_of(stream)->held[size];
    hiplaunch_status status = HIPLAUNCH_OK;

    if (capture->active && (!held->captured || held->capture_id != capture->id))
        status = make_captured(stream, size, capture);
    else if (!capture->active && !held->own)
        status = make_own(stream, size);
    *scratch = capture->active ? held->captured : held->own;
    return status;
}

hiplaunch_status hl_scratch_get(hiplaunch_stream *stream, const struct hl_capture *capture, struct hl_scratch **scratch)
{
    return get(stream, HL_SCRATCH_SMALL, capture, (void **)scratch);
}

hiplaunch_status hl_scratch_get_wide(hiplaunch_stream *stream, const struct hl_capture *capture,
                                     struct hl_wide_scratch **scratch)
{
    return get(stream, HL_SCRATCH_WIDE, capture, (void **)scratch);
}

hiplaunch_status hl_scratch_mailbox(hiplaunch_stream *stream, struct hl_mailbox **mailbox)
{
    struct hl_stream_scratch *state = scratch_of(stream);
    hiplaunch_status status = HIPLAUNCH_OK;

    if (!state->mailbox)
        status = allocate_cleared_host(hl_gpu_of(stream->device), sizeof **mailbox, (void **)&state->mailbox);
    *mailbox = state->mailbox;
    return status;
}

hiplaunch_status hl_scratch_complaint(hiplaunch_stream *stream, const struct hl_capture *capture,
                                      struct hl_complaint **complaint)
{
    struct hl_gpu *gpu = hl_gpu_of(stream->device);
    struct hl_mailbox *mailbox = NULL;
    hiplaunch_status status = HIPLAUNCH_OK;

    if (!capture->active) {
        status = hl_scratch_mailbox(stream, &mailbox);
        *complaint = status ? NULL : &mailbox->deferred;
        return status;
    }
    hl_lock(&gpu->lock);
    *complaint = gpu->graph_pool.complaint;
    if (!*complaint)
        status = allocate_cleared_host(gpu, sizeof **complaint, (void **)complaint);
    gpu->graph_pool.complaint = *complaint;
    hl_unlock(&gpu->lock);
    return status;
}

hiplaunch_status hl_complaint_report(struct hl_complaint *complaint, const char *when)
{
    uint32_t cause = complaint ? __atomic_load_n(&complaint->cause, __ATOMIC_RELAXED) : HL_NO_COMPLAINT;

    if (cause != HL_NO_COMPLAINT)
        cause = __atomic_exchange_n(&complaint->cause, HL_NO_COMPLAINT, __ATOMIC_ACQUIRE);
    if (cause == HL_COMPLAINT_BAD_WORD)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "%sthe accumulator's word %" PRId64 " is %" PRId64 ", which no sum or merge of sums can give",
                       when, complaint->index, complaint->value);
    if (cause == HL_COMPLAINT_OFFSET)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "%soffsets[%" PRId64 "] is %" PRId64 ", and must be from %" PRId64 " to %" PRId64
                       ": offsets cannot fall, or leave 0 to n, which is %" PRId64,
                       when, complaint->index, complaint->value, complaint->least, complaint->most, complaint->n);
    if (cause == HL_COMPLAINT_NEGATIVE)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "%sthe accumulator holds a negative sum, which no asum or nrm2 can give", when);
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_scratch_report(hiplaunch_stream *stream)
{
    struct hl_mailbox *mailbox = scratch_of(stream)->mailbox;
    hiplaunch_status status = hl_complaint_report(mailbox ? &mailbox->deferred : NULL, "in an earlier call, ");

    if (status)
        return status;
    return hl_complaint_report(hl_gpu_of(stream->device)->graph_pool.complaint, "in a replay of a graph, ");
}

void hl_scratch_release(hiplaunch_stream *stream)
{
    const struct hl_gpu *gpu = hl_gpu_of(stream->device);
    struct hl_stream_scratch *state = scratch_of(stream);

    for (int size = 0; size < HL_SCRATCH_SIZES; size++)
        hl_gpu_release(gpu, HL_MEMORY_DEVICE, state->held[size].own);
    /* That waited for the stream's kernels. A complaint that nobody collected can still go to the log. */
    if (state->mailbox)
        hl_complaint_report(&state->mailbox->deferred, "on a stream that was then destroyed, ");
    hl_gpu_release(gpu, HL_MEMORY_PINNED, state->mailbox);
}
