/* SPDX-License-Identifier: MIT */
/* What the entry points of reductions share. */
#ifndef HL_CORE_REQUEST_H
#define HL_CORE_REQUEST_H

#include "core/scope.h"
#include "reduce/request.h"

hiplaunch_status hl_check_known(hiplaunch_op op, hiplaunch_type type, uint32_t flags);
hiplaunch_status hl_check_pointer(const char *name, const void *pointer, uint32_t alignment);
hiplaunch_status hl_check_elements(const char *name, const void *start, int64_t n, size_t size, uint32_t alignment);
hiplaunch_status hl_check_array(const char *name, const void *start, hiplaunch_type type, int64_t n);

/* Checks the op, type and flags, clears the flags that would change nothing, and sets result_bytes. */
hiplaunch_status hl_request_settle(struct hl_reduction *request, bool dot);

/* For a request that is settled. */
hiplaunch_status hl_check_results(const struct hl_reduction *request, int64_t results);

hiplaunch_status hl_enter_to_reduce(struct hl_scope *scope, hiplaunch_stream *stream, uint32_t flags);

void hl_trace_reduction(const hiplaunch_stream *stream, const struct hl_reduction *request, int64_t results,
                        int64_t elements);

#endif
