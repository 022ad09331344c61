/* SPDX-License-Identifier: MIT */
/* Lends a stream's scratch, or a capture's, to a kernel that is compiled into the program. */
#include "gpu/job.h"

#include <hiplaunch/detail/scratch.h>

_Static_assert(offsetof(struct hl_mailbox, accumulator) == 0 &&
                   sizeof(hiplaunch_accumulator) >= HIPLAUNCH_LOAN_MOST_RESULT_BYTES_,
               "a result on its way to the host lies in the mailbox's accumulator, aligned as an allocation is");

static struct hiplaunch_loan_ loan_of(struct hl_scratch *scratch, void *result)
{
    char *start = (char *)scratch->partials, *end = start + sizeof scratch->partials;
    char *memory = start + -(uintptr_t)start % HIPLAUNCH_LOAN_ALIGNMENT_;

    return (struct hiplaunch_loan_){memory, (size_t)(end - memory), &scratch->finished_blocks, result};
}

static hiplaunch_status check_reach(const struct hl_gpu *gpu, const struct hiplaunch_borrower_ *borrower)
{
    size_t bytes = (size_t)borrower->n * borrower->element_bytes;
    hiplaunch_status status = bytes ? hl_gpu_check_reach(gpu, "x", borrower->x, bytes) : HIPLAUNCH_OK;

    return status ? status
                  : hl_job_check_side(gpu, "result", borrower->result, borrower->result_bytes, borrower->flags);
}

hiplaunch_status hl_gpu_lend_scratch(hiplaunch_stream *stream, const struct hiplaunch_borrower_ *borrower)
{
    struct hl_capture capture = {0};
    struct hl_scratch *scratch = NULL;
    struct hl_mailbox *mailbox = NULL;
    struct hiplaunch_loan_ loan;
    hiplaunch_status status = check_reach(hl_gpu_of(stream->device), borrower);

    if (!status)
        status = hl_gpu_stream_capture(stream, &capture);
    if (!status)
        status = hl_scratch_get(stream, &capture, &scratch);
    if (!status && borrower->flags & HIPLAUNCH_RESULT_HOST)
        status = hl_job_open_mailbox(stream, NULL, &mailbox);
    if (status)
        return status;
    loan = loan_of(scratch, mailbox ? &mailbox->accumulator : borrower->result);
    status = borrower->launch(borrower->context, &loan);
    if (status || !mailbox)
        return status;
    return hl_job_collect(stream, &(struct hl_job){.result = loan.result, .complaint = &mailbox->immediate},
                          borrower->result, borrower->result_bytes);
}
