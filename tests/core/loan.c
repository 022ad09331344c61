/* SPDX-License-Identifier: MIT */
/* The scratch that reduce.hpp borrows. tests/collectives has the kernels that use it. */
#include "support/support.h"

#include <hiplaunch/detail/scratch.h>

static hiplaunch_status note(void *context, const struct hiplaunch_loan_ *loan)
{
    *(struct hiplaunch_loan_ *)context = *loan;
    return HIPLAUNCH_OK;
}

static hiplaunch_status borrow(void *result, size_t bytes, uint32_t flags, struct hiplaunch_loan_ *loan)
{
    const struct hiplaunch_borrower_ borrower = {NULL, 0, 4, 4, result, bytes, 4, flags, note, loan};

    return hiplaunch_lend_scratch_(stream, &borrower);
}

TEST(a_loan_is_aligned_and_has_room)
{
    void *result = device_zeros(4);
    struct hiplaunch_loan_ loan = {0};

    ck_assert_int_eq(borrow(result, HIPLAUNCH_LOAN_MOST_RESULT_BYTES_ + 1, 0, &loan), HIPLAUNCH_ERROR_UNSUPPORTED);
    ck_assert_ptr_null(loan.memory);
    ASSERT_OK(borrow(result, 4, 0, &loan));
    ck_assert_ptr_eq(loan.result, result);
    ck_assert_uint_eq((uintptr_t)loan.memory % HIPLAUNCH_LOAN_ALIGNMENT_, 0);
    ck_assert_uint_ge(loan.bytes, 64 << 10);
}

/* A GPU's stream lends the same memory each time, so a copy can stand in for the kernel. */
TEST(a_host_result_is_delivered)
{
    uint32_t written = 77, result = 0, ticket = 1;
    struct hiplaunch_loan_ loan = {0};

    ASSERT_OK(borrow(&result, sizeof result, HIPLAUNCH_RESULT_HOST, &loan));
    ASSERT_OK(hiplaunch_memcpy(stream, loan.result, &written, sizeof written));
    ASSERT_OK(borrow(&result, sizeof result, HIPLAUNCH_RESULT_HOST, &loan));
    ck_assert_uint_eq(result, written);
    if (on_cpu())
        return;
    ASSERT_OK(hiplaunch_memcpy(stream, &ticket, loan.ticket, sizeof ticket));
    ck_assert_uint_eq(ticket, 0);
}
