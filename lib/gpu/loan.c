/* SPDX-License-Identifier: MIT */
/* Lends a stream's scratch, or a capture's, to a kernel that is compiled into the program. */
#include "gpu/gpu.h"

#include <hiplaunch/detail/scratch.h>

/* The partial results' place, whose aligned start is kept for a result on its way to the host. */
static struct hiplaunch_loan_ loan_of(struct hl_scratch *scratch)
{
    char *start = (char *)scratch->partials, *end = start + sizeof scratch->partials;
    char *result = start + -(uintptr_t)start % HIPLAUNCH_LOAN_ALIGNMENT_;
    char *memory = result + HIPLAUNCH_LOAN_MOST_RESULT_BYTES_;

    return (struct hiplaunch_loan_){memory, (size_t)(end - memory), &scratch->finished_blocks, result};
}

static hiplaunch_status check_reach(const struct hl_gpu *gpu, const struct hiplaunch_borrower_ *borrower)
{
    size_t bytes = (size_t)borrower->n * borrower->element_bytes;
    hiplaunch_status status = bytes ? hl_gpu_check_reach(gpu, "x", borrower->x, bytes) : HIPLAUNCH_OK;

    if (status || borrower->flags & HIPLAUNCH_RESULT_HOST)
        return status;
    return hl_gpu_check_reach(gpu, "result", borrower->result, borrower->result_bytes);
}

hiplaunch_status hl_gpu_lend_scratch(hiplaunch_stream *stream, const struct hiplaunch_borrower_ *borrower)
{
    bool to_host = borrower->flags & HIPLAUNCH_RESULT_HOST;
    struct hl_capture capture = {0};
    struct hl_scratch *scratch = NULL;
    struct hiplaunch_loan_ loan;
    hiplaunch_status status = check_reach(hl_gpu_of(stream->device), borrower);

    if (!status)
        status = hl_gpu_stream_capture(stream, &capture);
    if (!status)
        status = hl_scratch_get(stream, &capture, &scratch);
    if (status)
        return status;
    loan = loan_of(scratch);
    if (!to_host)
        loan.result = borrower->result;
    status = borrower->launch(borrower->context, &loan);
    if (status || !to_host)
        return status;
    status = hl_gpu_copy(stream, borrower->result, loan.result, borrower->result_bytes);
    return status ? status : hl_gpu_stream_synchronize(stream);
}
