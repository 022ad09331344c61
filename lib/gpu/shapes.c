/* SPDX-License-Identifier: MIT */
/* Segmented and strided reductions on a GPU: which kernels run, and how many results reach the host. */
#include "gpu/job.h"
#include "gpu/sharing.h"
#include "reduce/table.h"

struct call {
    hiplaunch_stream *stream;
    struct hl_gpu *gpu;
    const struct hl_reduction *request;
    struct hl_capture capture;
};

static uint32_t within(uint64_t wanted, uint32_t most)
{
    return wanted > most ? most : wanted ? (uint32_t)wanted : 1;
}

static hiplaunch_status run_strided(const struct call *call, enum hl_family family, struct hl_shaped_job *shaped)
{
    const struct hl_builtin *kernel = NULL;
    hiplaunch_status status = hl_builtin_get(call->gpu, family, HL_STRIDED, call->request->type, &kernel);
    struct hl_machine machine = {
        .threads = kernel->resident_blocks * HL_BLOCK_THREADS,
        .warp_size = (uint32_t)call->gpu->properties.warp_size,
        .merges_slowly = call->request->op == HIPLAUNCH_MEAN_VAR || call->request->flags & HIPLAUNCH_EXACT,
    };

    if (status)
        return status;
    for (shaped->sharing = hl_share_reading(&shaped->layout, machine);;
         shaped->sharing = hl_share_merging(shaped->sharing, machine)) {
        uint64_t groups = (uint64_t)shaped->layout.results * shaped->sharing.parts;
        uint64_t wanted = hl_divide_up(groups, HL_BLOCK_THREADS / shaped->sharing.lanes);
        /* Even sweeps, so that the last is not left to a few blocks. */
        uint32_t blocks = (uint32_t)hl_divide_up(wanted, hl_divide_up(wanted, kernel->resident_blocks));

        status = hl_job_launch(call->stream, &call->capture, kernel, blocks, shaped);
        if (status || shaped->sharing.parts == 1)
            return status;
    }
}

static hiplaunch_status run_segments(const struct call *call, enum hl_family family, struct hl_shaped_job *shaped)
{
    /* Less for a block than this, and its warps would spend longer finding their work than doing it. */
    enum { LEAST_WORK = 4096, MOST_BLOCKS = HL_MOST_WARPS / (HL_BLOCK_THREADS / 32) };
    uint64_t work = (uint64_t)shaped->job.n + HL_SEGMENT_WEIGHT * (uint64_t)shaped->layout.results;
    const struct hl_builtin *kernel = NULL;
    hiplaunch_status status = hl_builtin_get(call->gpu, family, HL_SEGMENTS, call->request->type, &kernel);

    if (status)
        return status;
    return hl_job_launch(call->stream, &call->capture, kernel,
                         within(work / LEAST_WORK, within(kernel->resident_blocks, MOST_BLOCKS)), shaped);
}

static hiplaunch_status run_exact(const struct call *call, struct hl_shaped_job *shaped)
{
    enum { LEAST_WORK = 8 * HL_BLOCK_THREADS };
    uint64_t longest = (uint64_t)(shaped->segmented ? shaped->job.n : shaped->layout.length);
    const struct hl_builtin *kernel = NULL;
    hiplaunch_status status =
        hl_builtin_get(call->gpu, hl_job_family(call->request), HL_STRIDED, call->request->type, &kernel);
    uint32_t teams;

    if (status)
        return status;
    teams = within((uint64_t)shaped->layout.results, within(kernel->resident_blocks, HL_EXACT_SLOTS));
    shaped->sharing.parts = within(longest / LEAST_WORK, kernel->resident_blocks / teams);
    return hl_job_launch(call->stream, &call->capture, kernel, teams * shaped->sharing.parts, shaped);
}

/* Dense rows that are too long for one lane are quicker as segments, which are read in packs. */
static bool has_long_dense_rows(const struct hl_layout *layout)
{
    return layout->kept_rank == 1 && layout->reduced_rank == 1 && layout->results > 1 &&
           layout->reduced[0].stride == 1 && layout->kept[0].stride == layout->length && layout->length > HL_RUN_LOADS;
}

static hiplaunch_status run(const struct call *call, struct hl_shaped_job shaped)
{
    const struct hl_reduction *request = call->request;
    bool exact = request->flags & HIPLAUNCH_EXACT;
    enum hl_family family = hl_job_family(request);
    hiplaunch_status status;

    if (request->flags & HIPLAUNCH_ACCUMULATE || (exact && request->y))
        return run_exact(call, &shaped);
    if (exact)
        family = request->op == HIPLAUNCH_NRM2 ? HL_FAMILY_quick_norm : HL_FAMILY_quick_sum;
    if (!shaped.segmented)
        shaped.job.n = shaped.layout.results * shaped.layout.length;
    if (shaped.segmented || has_long_dense_rows(&shaped.layout))
        status = run_segments(call, family, &shaped);
    else
        status = run_strided(call, family, &shaped);
    shaped.repairs = true;
    return status || !exact ? status : run_exact(call, &shaped);
}

/* The results from `first` on along one kept axis. */
static struct hl_shaped_job slice(struct hl_shaped_job shaped, uint32_t axis, int64_t first, int64_t count,
                                  hiplaunch_type type)
{
    struct hl_kept_axis *kept = &shaped.layout.kept[axis];

    shaped.layout.results = shaped.layout.results / kept->extent * count;
    kept->extent = count;
    if (shaped.segmented) {
        shaped.offsets = (const char *)shaped.offsets + first * shaped.offset_bytes;
        shaped.first_segment += first;
    } else if (kept->stride) {
        shaped.job.x = (const char *)shaped.job.x + first * kept->stride * (int64_t)hl_types[type].size;
    }
    return shaped;
}

static uint32_t outermost_axis(const struct hl_layout *layout)
{
    uint32_t axis = 0;

    /* Slicing may have left axes of extent 1, whose steps no longer count. */
    while (layout->kept[axis].extent == 1 || layout->kept[axis].extent * layout->kept[axis].step != layout->results)
        axis++;
    return axis;
}

/* The results go through the scratch, in as many slices as that takes. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each axis at most */
static hiplaunch_status run_to_host(const struct call *call, const struct hl_shaped_job *shaped, char *to)
{
    int64_t room = HL_STAGING_BYTES / shaped->result_bytes;
    hiplaunch_status status = HIPLAUNCH_OK;

    if (shaped->layout.results <= room) {
        status = run(call, *shaped);
        return status ? status
                      : hl_gpu_copy(call->stream, to, shaped->job.result,
                                    (size_t)shaped->layout.results * shaped->result_bytes, true);
    }

    uint32_t axis = outermost_axis(&shaped->layout);
    struct hl_kept_axis kept = shaped->layout.kept[axis];
    int64_t each = room > kept.step ? room / kept.step : 1;

    for (int64_t first = 0; first < kept.extent && !status; first += each) {
        struct hl_shaped_job part =
            slice(*shaped, axis, first, each < kept.extent - first ? each : kept.extent - first, call->request->type);

        status = run_to_host(call, &part, to + first * kept.step * shaped->result_bytes);
    }
    return status;
}

static hiplaunch_status run_and_wait(const struct call *call, struct hl_shaped_job *shaped)
{
    const struct hl_reduction *request = call->request;
    bool accumulates = request->flags & HIPLAUNCH_ACCUMULATE;
    size_t bytes = (size_t)shaped->layout.results * shaped->result_bytes;
    struct hl_mailbox *mailbox = NULL;
    hiplaunch_status status = hl_job_open_mailbox(call->stream, accumulates ? request->result : NULL, &mailbox);

    if (status)
        return status;
    shaped->job.complaint = &mailbox->immediate;
    if (bytes <= sizeof mailbox->accumulator) {
        shaped->job.result = &mailbox->accumulator;
        status = run(call, *shaped);
        return status ? status : hl_job_collect(call->stream, &shaped->job, request->result, bytes);
    }
    shaped->job.result = shaped->scratch->staging;
    status = run_to_host(call, shaped, request->result);
    if (!status)
        status = hl_gpu_stream_synchronize(call->stream);
    return status ? status : hl_complaint_report(shaped->job.complaint, "");
}

static hiplaunch_status submit(hiplaunch_stream *stream, const struct hl_reduction *request,
                               struct hl_shaped_job *shaped)
{
    struct call call = {stream, hl_gpu_of(stream->device), request, {0}};
    size_t bytes = (size_t)shaped->layout.results * request->result_bytes;
    hiplaunch_status status = hl_job_check_side(call.gpu, "result", request->result, bytes, request->flags);

    shaped->job = hl_job_of(request);
    shaped->result_bytes = request->result_bytes;
    if (!status)
        status = hl_gpu_stream_capture(stream, &call.capture);
    if (!status)
        status = hl_scratch_get_wide(stream, &call.capture, &shaped->scratch);
    if (!status && request->flags & HIPLAUNCH_RESULT_HOST)
        return run_and_wait(&call, shaped);
    if (!status && (shaped->segmented || request->flags & HIPLAUNCH_ACCUMULATE))
        status = hl_scratch_complaint(stream, &call.capture, &shaped->job.complaint);
    return status ? status : run(&call, *shaped);
}

static hiplaunch_status check_range(const hiplaunch_stream *stream, const char *name, struct hl_range range)
{
    return range.bytes ? hl_gpu_check_reach(hl_gpu_of(stream->device), name, range.start, range.bytes) : HIPLAUNCH_OK;
}

hiplaunch_status hl_gpu_reduce_strided(hiplaunch_stream *stream, const struct hl_strided *strided)
{
    struct hl_shaped_job shaped = {.layout = strided->layout};
    hiplaunch_status status = check_range(stream, "x", strided->x_hull);

    if (!status)
        status = check_range(stream, "y", strided->y_hull);
    return status ? status : submit(stream, &strided->request, &shaped);
}

hiplaunch_status hl_gpu_reduce_segments(hiplaunch_stream *stream, const struct hl_segments *segments)
{
    const struct hl_reduction *request = &segments->request;
    struct hl_shaped_job shaped = {
        .segmented = true,
        .offset_bytes = (uint8_t)segments->offset_bytes,
        .offsets = segments->offsets,
        .layout = {.results = segments->count,
                   .kept_rank = 1,
                   .reduced_rank = 1,
                   .kept = {{segments->count, 0, 1}},
                   .reduced = {{0, 1}}},
    };
    hiplaunch_status status =
        check_range(stream, "x", (struct hl_range){request->x, (uint64_t)request->n * hl_types[request->type].size});

    if (!status)
        status =
            check_range(stream, "offsets",
                        (struct hl_range){segments->offsets, ((uint64_t)segments->count + 1) * segments->offset_bytes});
    return status ? status : submit(stream, request, &shaped);
}
