/* SPDX-License-Identifier: MIT */
/* The entry points of segmented and strided reductions, and their checks. */
#include "core/backend.h"
#include "core/error.h"
#include "core/request.h"
#include "reduce/plan.h"
#include "reduce/table.h"

#include <inttypes.h>

/* With nothing to write, a call that was to wait still does. */
static hiplaunch_status finish_empty(const struct hl_scope *scope, uint32_t flags)
{
    bool waits = flags & HIPLAUNCH_RESULT_HOST;

    return hl_leave(scope, waits ? scope->device->backend->stream_synchronize(scope->stream) : HIPLAUNCH_OK);
}

static hiplaunch_status check_offsets(const struct hl_segments *segments)
{
    int64_t most = (int64_t)((UINTPTR_MAX - (uintptr_t)segments->offsets) / 2 / segments->offset_bytes) - 1;

    if (segments->request.flags & HIPLAUNCH_ACCUMULATE)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "segments do not take HIPLAUNCH_ACCUMULATE");
    if (segments->count < 0 || segments->count > most)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "segments is %" PRId64 ", which %s", segments->count,
                       segments->count < 0 ? "is negative" : "overflows the address space");
    if (!segments->count && !segments->offsets)
        return HIPLAUNCH_OK;
    return hl_check_pointer("offsets", segments->offsets, segments->offset_bytes);
}

static hiplaunch_status reduce_segments(hiplaunch_stream *stream, struct hl_segments *segments)
{
    struct hl_reduction *request = &segments->request;
    struct hl_scope scope;
    hiplaunch_status status = hl_request_settle(request, false);

    if (!status)
        status = hl_check_array("x", request->x, request->type, request->n);
    if (!status)
        status = check_offsets(segments);
    if (!status)
        status = hl_check_results(request, segments->count);
    if (!status)
        status = hl_enter_to_reduce(&scope, stream, request->flags);
    if (status)
        return status;
    hl_trace_reduction(stream, request, segments->count, request->n);
    if (!segments->count)
        return finish_empty(&scope, request->flags);
    return hl_leave(&scope, stream->device->backend->reduce_segments(stream, segments));
}

hiplaunch_status hiplaunch_reduce_segments(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type,
                                           const void *x, int64_t n, const int32_t *offsets, int64_t segments,
                                           void *result, uint32_t flags)
{
    struct hl_reduction request = {.op = op, .type = type, .x = x, .n = n, .result = result, .flags = flags};

    return reduce_segments(stream, &(struct hl_segments){request, offsets, sizeof *offsets, segments});
}

hiplaunch_status hiplaunch_reduce_segments_64(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type,
                                              const void *x, int64_t n, const int64_t *offsets, int64_t segments,
                                              void *result, uint32_t flags)
{
    struct hl_reduction request = {.op = op, .type = type, .x = x, .n = n, .result = result, .flags = flags};

    return reduce_segments(stream, &(struct hl_segments){request, offsets, sizeof *offsets, segments});
}

static hiplaunch_status check_axes(const hiplaunch_axis *axes, uint32_t rank, uint32_t over)
{
    if (rank > HIPLAUNCH_MAX_RANK)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "rank is %u; the limit is %d", rank, HIPLAUNCH_MAX_RANK);
    if (over >> rank)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "over is %#x, which names an axis beyond the rank of %u", over,
                       rank);
    if (rank && !axes)
        return hl_fail_null(axes);
    for (uint32_t i = 0; i < rank; i++)
        if (axes[i].extent < 0)
            return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "axis %u has the extent %" PRId64 ", which is negative", i,
                           axes[i].extent);
    return HIPLAUNCH_OK;
}

/* The product of the extents whose bits are set. One of 0 makes it 0, however large the others. */
static hiplaunch_status count_over(const hiplaunch_axis *axes, uint32_t rank, uint32_t which, int64_t *product)
{
    *product = 1;
    for (uint32_t i = 0; i < rank; i++)
        if (which >> i & 1 && !axes[i].extent)
            *product = 0;
    for (uint32_t i = 0; i < rank; i++)
        if (which >> i & 1 && __builtin_mul_overflow(*product, axes[i].extent, product))
            return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                           "the product of the extents overflows 64 bits at axis %u, whose extent is %" PRId64, i,
                           axes[i].extent);
    return HIPLAUNCH_OK;
}

/* Checks the pointer to an array that has elements, and finds the memory that they span. */
static hiplaunch_status find_hull(const char *name, const void *x, hiplaunch_type type, const hiplaunch_axis *axes,
                                  uint32_t rank, struct hl_range *hull)
{
    int64_t size = hl_types[type].size;
    int64_t below = 0;
    int64_t bytes = size;
    hiplaunch_status status = hl_check_pointer(name, x, (uint32_t)size);

    for (uint32_t i = 0; i < rank && !status; i++) {
        int64_t reach;
        bool fits = !__builtin_mul_overflow(axes[i].extent - 1, axes[i].stride, &reach) &&
                    !__builtin_mul_overflow(reach, reach < 0 ? -size : size, &reach) &&
                    !__builtin_add_overflow(bytes, reach, &bytes);

        below += fits && axes[i].stride < 0 ? reach : 0;
        if (!fits || (uint64_t)below >= (uintptr_t)x || (uint64_t)(bytes - below) > UINTPTR_MAX - (uintptr_t)x)
            status =
                hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                        "an extent of %" PRId64 " with the stride %" PRId64 " takes %s (%p) out of the address space",
                        axes[i].extent, axes[i].stride, name, x);
    }
    if (!status)
        *hull = (struct hl_range){(const char *)x - below, (uint64_t)bytes};
    return status;
}

static const void *advance(const void *x, hiplaunch_type type, int64_t elements)
{
    return elements ? (const char *)x + elements * (int64_t)hl_types[type].size : x;
}

static hiplaunch_status run_strided(const struct hl_scope *scope, struct hl_strided *strided)
{
    const struct hl_backend *backend = scope->device->backend;
    struct hl_reduction *request = &strided->request;

    request->n = strided->layout.length;
    if (hl_layout_is_flat(&strided->layout) && (!request->y || strided->layout.y_stride == 1))
        return hl_leave(scope, backend->reduce(scope->stream, request));
    return hl_leave(scope, backend->reduce_strided(scope->stream, strided));
}

static bool gives_index(hiplaunch_op op)
{
    return hl_ops[op].result == HL_RESULT_INT64 && op != HIPLAUNCH_COUNT_NONZERO;
}

hiplaunch_status hiplaunch_reduce_strided(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type, const void *x,
                                          const hiplaunch_axis *axes, uint32_t rank, uint32_t over, void *result,
                                          uint32_t flags)
{
    struct hl_strided strided = {.request = {.op = op, .type = type, .result = result, .flags = flags}};
    struct hl_scope scope;
    int64_t results = 0;
    int64_t elements = 0;
    hiplaunch_status status = hl_request_settle(&strided.request, false);

    if (!status)
        status = check_axes(axes, rank, over);
    if (!status)
        status = count_over(axes, rank, UINT32_MAX, &elements);
    if (!status)
        status = count_over(axes, rank, ~over, &results);
    if (!status)
        status = elements ? find_hull("x", x, type, axes, rank, &strided.x_hull) : hl_check_array("x", x, type, 0);
    if (!status)
        status = hl_check_results(&strided.request, results);
    if (!status)
        status = hl_enter_to_reduce(&scope, stream, flags);
    if (status)
        return status;
    hl_trace_reduction(stream, &strided.request, results, elements);
    if (!results)
        return finish_empty(&scope, flags);
    strided.request.x = advance(x, type, hl_plan(axes, rank, over, gives_index(op), &strided.layout));
    return run_strided(&scope, &strided);
}

hiplaunch_status hiplaunch_reduce_axis(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type, const void *x,
                                       int64_t outer, int64_t length, int64_t inner, void *result, uint32_t flags)
{
    /* If this wraps, so does the product of the extents, which is refused; or there are no elements. */
    const hiplaunch_axis axes[] = {{outer, (int64_t)((uint64_t)length * (uint64_t)inner)}, {length, inner}, {inner, 1}};

    return hiplaunch_reduce_strided(stream, op, type, x, axes, 3, 1 << 1, result, flags);
}

hiplaunch_status hiplaunch_dot_strided(hiplaunch_stream *stream, hiplaunch_type type, const void *x, int64_t x_stride,
                                       const void *y, int64_t y_stride, int64_t n, void *result, uint32_t flags)
{
    struct hl_strided strided = {
        .request = {.op = HIPLAUNCH_SUM, .type = type, .y = y, .result = result, .flags = flags}};
    const hiplaunch_axis along_x = {n, x_stride};
    const hiplaunch_axis along_y = {n, y_stride};
    struct hl_scope scope;
    hiplaunch_status status;

    if (n <= 1)
        return hiplaunch_dot(stream, type, x, y, n, result, flags);
    status = hl_request_settle(&strided.request, true);
    if (!status)
        status = find_hull("x", x, type, &along_x, 1, &strided.x_hull);
    if (!status)
        status = find_hull("y", y, type, &along_y, 1, &strided.y_hull);
    if (!status)
        status = hl_check_results(&strided.request, 1);
    if (!status)
        status = hl_enter_to_reduce(&scope, stream, flags);
    if (status)
        return status;
    hl_trace_reduction(stream, &strided.request, 1, n);
    /* The planner turns x round if it runs backwards, and y must turn with it. */
    strided.request.x = advance(x, type, hl_plan(&along_x, 1, 1, false, &strided.layout));
    strided.request.y = advance(y, type, x_stride < 0 ? (n - 1) * y_stride : 0);
    strided.layout.y_stride = x_stride < 0 ? -y_stride : y_stride;
    return run_strided(&scope, &strided);
}
