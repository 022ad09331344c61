/* SPDX-License-Identifier: MIT */
/* The checks that every shape of reduction shares. */
#include "core/request.h"

#include "core/error.h"
#include "core/log.h"
#include "reduce/table.h"

#include <inttypes.h>

enum { KNOWN_FLAGS = HIPLAUNCH_RESULT_HOST | HIPLAUNCH_EXACT | HIPLAUNCH_SKIP_NAN | HIPLAUNCH_ACCUMULATE };

hiplaunch_status hl_check_known(hiplaunch_op op, hiplaunch_type type, uint32_t flags)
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
    hiplaunch_status status = hl_check_known(op, type, 0);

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

hiplaunch_status hl_check_pointer(const char *name, const void *pointer, uint32_t alignment)
{
    if (!pointer)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "%s is NULL", name);
    if ((uintptr_t)pointer & (alignment - 1))
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "%s (%p) is not aligned to %u bytes", name, pointer,
                       alignment);
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_check_elements(const char *name, const void *start, int64_t n, size_t size, uint32_t alignment)
{
    int64_t bytes;

    if (n < 0)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "n is %" PRId64 ", which is negative", n);
    if (__builtin_mul_overflow(n, (int64_t)size, &bytes) || (uint64_t)bytes > UINTPTR_MAX - (uintptr_t)start)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "n is %" PRId64 ", and that many elements of %zu bytes overflow the address space", n, size);
    return n || start ? hl_check_pointer(name, start, alignment) : HIPLAUNCH_OK;
}

hiplaunch_status hl_check_array(const char *name, const void *start, hiplaunch_type type, int64_t n)
{
    return hl_check_elements(name, start, n, hl_types[type].size, hl_types[type].size);
}

hiplaunch_status hl_request_settle(struct hl_reduction *request, bool dot)
{
    hiplaunch_status status = hl_check_known(request->op, request->type, request->flags);

    if (status)
        return status;
    status = dot ? check_class("dot", HL_FLOATING, request->type)
                 : check_class(hl_ops[request->op].name, hl_ops[request->op].classes, request->type);
    if (!status)
        status = settle_flags(request);
    if (request->flags & HIPLAUNCH_ACCUMULATE)
        request->result_bytes = sizeof(hiplaunch_accumulator);
    else
        request->result_bytes = hl_types[result_type_of(request->op, request->type)].size * hl_ops[request->op].values;
    return status;
}

hiplaunch_status hl_check_results(const struct hl_reduction *request, int64_t results)
{
    bool accumulates = request->flags & HIPLAUNCH_ACCUMULATE;
    uint32_t alignment = accumulates ? sizeof(int64_t) : hl_types[result_type_of(request->op, request->type)].size;
    int64_t bytes;

    if (accumulates && results != 1)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "HIPLAUNCH_ACCUMULATE needs one result, and there are %" PRId64,
                       results);
    if (__builtin_mul_overflow(results, (int64_t)request->result_bytes, &bytes) ||
        (uint64_t)bytes > UINTPTR_MAX - (uintptr_t)request->result)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "%" PRId64 " results of %u bytes overflow the address space",
                       results, request->result_bytes);
    return results || request->result ? hl_check_pointer("result", request->result, alignment) : HIPLAUNCH_OK;
}

hiplaunch_status hl_enter_to_reduce(struct hl_scope *scope, hiplaunch_stream *stream, uint32_t flags)
{
    if (!stream)
        return hl_fail_null(stream);
    return flags & HIPLAUNCH_RESULT_HOST ? hl_enter_stream_to_wait(scope, stream) : hl_enter_stream(scope, stream);
}

void hl_trace_reduction(const hiplaunch_stream *stream, const struct hl_reduction *request, int64_t results,
                        int64_t elements)
{
    if (hl_tracing())
        hl_log(HIPLAUNCH_LOG_TRACE, "reduce %s%s on %s: %" PRId64 " elements of %s into %" PRId64,
               request->flags & HIPLAUNCH_EXACT ? "exact " : "", request->y ? "dot" : hl_ops[request->op].name,
               stream->device->properties.spec, elements, hl_types[request->type].name, results);
}
