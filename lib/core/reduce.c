/* SPDX-License-Identifier: MIT */
/* The entry points of reductions, and their checks. */
#include "core/backend.h"
#include "core/error.h"
#include "core/log.h"
#include "core/scope.h"
#include "reduce/table.h"

#include <inttypes.h>

enum { KNOWN_FLAGS = HIPLAUNCH_RESULT_HOST | HIPLAUNCH_EXACT | HIPLAUNCH_SKIP_NAN | HIPLAUNCH_ACCUMULATE };

static hiplaunch_status check_known(hiplaunch_op op, hiplaunch_type type, uint32_t flags)
{
    if ((unsigned)op >= HL_OP_COUNT)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "op %d is unknown; the ops are 0 to %d", (int)op,
                       HL_OP_COUNT - 1);
    if ((unsigned)type >= HL_TYPE_COUNT)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "type %d is unknown; the types are 0 to %d", (int)type,
                       HL_TYPE_COUNT - 1);
    if (flags & ~(uint32_t)KNOWN_FLAGS)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "the flags are %#x, of which %#x is unknown", flags,
                       flags & ~(uint32_t)KNOWN_FLAGS);
    return HIPLAUNCH_OK;
}

static hiplaunch_status check_class(const char *name, unsigned classes, hiplaunch_type type)
{
    if (!(classes & hl_types[type].class))
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "%s takes %s input, and %s is not", name,
                       classes == HL_FLOATING ? "floating" : "integer", hl_types[type].name);
    return HIPLAUNCH_OK;
}

static hiplaunch_type result_type_of(hiplaunch_op op, hiplaunch_type type)
{
    if (hl_ops[op].result == HL_RESULT_INT64)
        return HIPLAUNCH_I64;
    return hl_ops[op].result == HL_RESULT_WIDE ? hl_types[type].wide : type;
}

hiplaunch_status hiplaunch_op_result(hiplaunch_op op, hiplaunch_type type, hiplaunch_type *result_type, uint32_t *count)
{
    hiplaunch_status status = check_known(op, type, 0);

    if (!status)
        status = check_class(hl_ops[op].name, hl_ops[op].classes, type);
    if (status)
        return status;
    if (!result_type)
        return hl_fail_null(result_type);
    if (!count)
        return hl_fail_null(count);
    *result_type = result_type_of(op, type);
    *count = hl_ops[op].values;
    return HIPLAUNCH_OK;
}

/* Refuses the flags that the op cannot honour, and clears those that would change nothing. */
static hiplaunch_status settle_flags(struct hl_reduction *request)
{
    const struct hl_op *op = &hl_ops[request->op];
    const struct hl_type *type = &hl_types[request->type];
    enum hl_exactness exactness = type->class == HL_FLOATING ? op->exactness : HL_EXACT_ALREADY;

    if (request->flags & HIPLAUNCH_ACCUMULATE) {
        if (exactness != HL_EXACT_BY_ACCUMULATOR)
            return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED,
                           "HIPLAUNCH_ACCUMULATE is for a floating sum, asum, nrm2 or dot, not %s of %s", op->name,
                           type->name);
        request->flags |= HIPLAUNCH_EXACT;
    }
    if (request->flags & HIPLAUNCH_EXACT && exactness == HL_EXACT_NEVER)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "%s of %s has no HIPLAUNCH_EXACT form", op->name, type->name);
    if (exactness == HL_EXACT_ALREADY)
        request->flags &= ~(uint32_t)HIPLAUNCH_EXACT;
    if (type->class != HL_FLOATING)
        request->flags &= ~(uint32_t)HIPLAUNCH_SKIP_NAN;
    return HIPLAUNCH_OK;
}

static hiplaunch_status check_pointer(const char *name, const void *pointer, uint32_t alignment)
{
    if (!pointer)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "%s is NULL", name);
    if ((uintptr_t)pointer & (alignment - 1))
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "%s (%p) is not aligned to %u bytes", name, pointer,
                       alignment);
    return HIPLAUNCH_OK;
}

static hiplaunch_status check_array(const char *name, const void *start, hiplaunch_type type, int64_t n)
{
    uint32_t size = hl_types[type].size;
    int64_t bytes;

    if (n < 0)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "n is %" PRId64 ", which is negative", n);
    if (__builtin_mul_overflow(n, (int64_t)size, &bytes) || (uint64_t)bytes > UINTPTR_MAX - (uintptr_t)start)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "n is %" PRId64 ", and that many elements of %u bytes overflow the address space", n, size);
    return n || start ? check_pointer(name, start, size) : HIPLAUNCH_OK;
}

static hiplaunch_status settle_result(struct hl_reduction *request)
{
    uint32_t size = hl_types[result_type_of(request->op, request->type)].size;

    if (request->flags & HIPLAUNCH_ACCUMULATE) {
        request->result_bytes = sizeof(hiplaunch_accumulator);
        return check_pointer("result", request->result, _Alignof(hiplaunch_accumulator));
    }
    request->result_bytes = size * hl_ops[request->op].values;
    return check_pointer("result", request->result, size);
}

static hiplaunch_status enter(struct hl_scope *scope, hiplaunch_stream *stream, uint32_t flags)
{
    if (!stream)
        return hl_fail_null(stream);
    return flags & HIPLAUNCH_RESULT_HOST ? hl_enter_stream_to_wait(scope, stream) : hl_enter_stream(scope, stream);
}

/* Finishes the checks of a request whose op, type and flags are known, and runs it. */
static hiplaunch_status run(hiplaunch_stream *stream, const char *name, struct hl_reduction *request)
{
    struct hl_scope scope;
    hiplaunch_status status = settle_flags(request);

    if (!status)
        status = check_array("x", request->x, request->type, request->n);
    if (!status)
        status = settle_result(request);
    if (!status)
        status = enter(&scope, stream, request->flags);
    if (status)
        return status;
    if (hl_tracing())
        hl_log(HIPLAUNCH_LOG_TRACE, "reduce %s%s on %s: %" PRId64 " elements of %s",
               request->flags & HIPLAUNCH_EXACT ? "exact " : "", name, stream->device->properties.spec, request->n,
               hl_types[request->type].name);
    return hl_leave(&scope, stream->device->backend->reduce(stream, request));
}

hiplaunch_status hiplaunch_reduce(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type, const void *x,
                                  int64_t n, void *result, uint32_t flags)
{
    struct hl_reduction request = {.op = op, .type = type, .x = x, .n = n, .result = result, .flags = flags};
    hiplaunch_status status = check_known(op, type, flags);

    if (!status)
        status = check_class(hl_ops[op].name, hl_ops[op].classes, type);
    return status ? status : run(stream, hl_ops[op].name, &request);
}

hiplaunch_status hiplaunch_dot(hiplaunch_stream *stream, hiplaunch_type type, const void *x, const void *y, int64_t n,
                               void *result, uint32_t flags)
{
    struct hl_reduction request = {
        .op = HIPLAUNCH_SUM, .type = type, .x = x, .y = n ? y : NULL, .n = n, .result = result, .flags = flags};
    hiplaunch_status status = check_known(HIPLAUNCH_SUM, type, flags);

    if (!status)
        status = check_class("dot", HL_FLOATING, type);
    if (!status)
        status = check_array("y", y, type, n);
    return status ? status : run(stream, "dot", &request);
}

static hiplaunch_status check_rounding(const struct hl_rounding *request, uint32_t flags)
{
    hiplaunch_status status = check_known(request->op, request->type, flags);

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
    status = check_pointer("sum", request->sum, _Alignof(hiplaunch_accumulator));
    return status ? status : check_pointer("result", request->result, hl_types[request->type].size);
}

hiplaunch_status hiplaunch_accumulator_round(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type,
                                             const hiplaunch_accumulator *sum, void *result, uint32_t flags)
{
    struct hl_rounding request = {
        .op = op, .type = type, .sum = sum, .result = result, .flags = flags & HIPLAUNCH_RESULT_HOST};
    struct hl_scope scope;
    hiplaunch_status status = check_rounding(&request, flags);

    if (!status)
        status = enter(&scope, stream, flags);
    return status ? status : hl_leave(&scope, stream->device->backend->round(stream, &request));
}
