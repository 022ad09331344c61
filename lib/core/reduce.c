/* SPDX-License-Identifier: MIT */
/* The entry points of flat reductions, and of rounding an accumulator. */
#include "core/backend.h"
#include "core/error.h"
#include "core/request.h"
#include "reduce/table.h"

/* Finishes the checks of a request that is settled, and runs it. */
static hiplaunch_status run(hiplaunch_stream *stream, const struct hl_reduction *request)
{
    struct hl_scope scope;
    hiplaunch_status status = hl_check_array("x", request->x, request->type, request->n);

    if (!status)
        status = hl_check_results(request, 1);
    if (!status)
        status = hl_enter_to_reduce(&scope, stream, request->flags);
    if (status)
        return status;
    hl_trace_reduction(stream, request, 1, request->n);
    return hl_leave(&scope, stream->device->backend->reduce(stream, request));
}

hiplaunch_status hiplaunch_reduce(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type, const void *x,
                                  int64_t n, void *result, uint32_t flags)
{
    struct hl_reduction request = {.op = op, .type = type, .x = x, .n = n, .result = result, .flags = flags};
    hiplaunch_status status = hl_request_settle(&request, false);

    return status ? status : run(stream, &request);
}

hiplaunch_status hiplaunch_dot(hiplaunch_stream *stream, hiplaunch_type type, const void *x, const void *y, int64_t n,
                               void *result, uint32_t flags)
{
    struct hl_reduction request = {
        .op = HIPLAUNCH_SUM, .type = type, .x = x, .y = n ? y : NULL, .n = n, .result = result, .flags = flags};
    hiplaunch_status status = hl_request_settle(&request, true);

    if (!status)
        status = hl_check_array("y", y, type, n);
    return status ? status : run(stream, &request);
}

static hiplaunch_status check_rounding(const struct hl_rounding *request, uint32_t flags)
{
    hiplaunch_status status = hl_check_known(request->op, request->type, flags);

    if (status)
        return status;
    if (hl_ops[request->op].exactness != HL_EXACT_BY_ACCUMULATOR)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "an accumulator holds a sum, asum or nrm2, not %s",
                       hl_ops[request->op].name);
    if (request->type != HIPLAUNCH_F32 && request->type != HIPLAUNCH_F64)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "an accumulator rounds to f32 or f64, not %s",
                       hl_types[request->type].name);
    if (flags & HIPLAUNCH_ACCUMULATE)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "rounding an accumulator does not take HIPLAUNCH_ACCUMULATE");
    status = hl_check_pointer("sum", request->sum, _Alignof(hiplaunch_accumulator));
    return status ? status : hl_check_pointer("result", request->result, hl_types[request->type].size);
}

hiplaunch_status hiplaunch_accumulator_round(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type,
                                             const hiplaunch_accumulator *sum, void *result, uint32_t flags)
{
    struct hl_rounding request = {
        .op = op, .type = type, .sum = sum, .result = result, .flags = flags & HIPLAUNCH_RESULT_HOST};
    struct hl_scope scope;
    hiplaunch_status status = check_rounding(&request, flags);

    if (!status)
        status = hl_enter_to_reduce(&scope, stream, flags);
    return status ? status : hl_leave(&scope, stream->device->backend->round(stream, &request));
}
