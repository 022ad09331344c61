/* SPDX-License-Identifier: MIT */
/* Lends scratch to the kernels of <hiplaunch/reduce.hpp>, which are compiled into the program. */
#include "core/backend.h"
#include "core/error.h"
#include "core/request.h"

#include <hiplaunch/detail/scratch.h>

#include <stdlib.h>

enum { PRIVATE_BYTES = 64 << 10 };

static hiplaunch_status check_borrower(const struct hiplaunch_borrower_ *borrower)
{
    hiplaunch_status status = hl_check_elements("x", borrower->x, borrower->n, borrower->element_bytes,
                                                (uint32_t)borrower->element_alignment);

    if (status)
        return status;
    if (borrower->result_bytes > HIPLAUNCH_LOAN_MOST_RESULT_BYTES_)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "the result has %zu bytes; the limit is %d", borrower->result_bytes,
                       HIPLAUNCH_LOAN_MOST_RESULT_BYTES_);
    return hl_check_pointer("result", borrower->result, (uint32_t)borrower->result_alignment);
}

/* A launch on the CPU takes the stream's lock itself, and is over when it returns. So the memory is this call's own. */
static hiplaunch_status lend_private(const struct hiplaunch_borrower_ *borrower)
{
    uint32_t ticket = 0;
    struct hiplaunch_loan_ loan = {aligned_alloc(HIPLAUNCH_LOAN_ALIGNMENT_, PRIVATE_BYTES), PRIVATE_BYTES, &ticket,
                                   borrower->result};
    hiplaunch_status status =
        loan.memory ? borrower->launch(borrower->context, &loan) : hl_fail_memory("a reduction's scratch");

    free(loan.memory);
    return status;
}

hiplaunch_status hiplaunch_lend_scratch_(hiplaunch_stream *stream, const struct hiplaunch_borrower_ *borrower)
{
    struct hl_scope scope;
    hiplaunch_status status = stream ? check_borrower(borrower) : hl_fail_null(stream);

    if (status)
        return status;
    if (!stream->device->backend->lend_scratch)
        return lend_private(borrower);
    status = hl_enter_to_reduce(&scope, stream, borrower->flags);
    return status ? status : hl_leave(&scope, stream->device->backend->lend_scratch(stream, borrower));
}
