/* SPDX-License-Identifier: MIT */
/* The atomic operations on one type, HIPLAUNCH_T_. detail/cpu-atomic.h includes this once for each. */

/* NOLINTBEGIN(readability-non-const-parameter): the check does not see the builtins write. */

#define HIPLAUNCH_ATOMIC_(op) \
    HIPLAUNCH_INTRINSIC_ HIPLAUNCH_T_ HIPLAUNCH_ATOMIC_NAME_(op)(volatile HIPLAUNCH_T_ * at, HIPLAUNCH_T_ value)

/* Replaces `old` by the expression, and returns `old`. The bits are compared, so a NaN does not make it spin. */
#define HIPLAUNCH_ATOMIC_UPDATE_(expression)                                                    \
    HIPLAUNCH_T_ old, next;                                                                     \
    __atomic_load(at, &old, __ATOMIC_RELAXED);                                                  \
    do                                                                                          \
        next = (expression);                                                                    \
    while (!__atomic_compare_exchange(at, &old, &next, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)); \
    return old

// clang-format off
#ifdef HIPLAUNCH_T_IS_FLOATING_
HIPLAUNCH_ATOMIC_(add) { HIPLAUNCH_ATOMIC_UPDATE_(old + value); }
HIPLAUNCH_ATOMIC_(sub) { HIPLAUNCH_ATOMIC_UPDATE_(old - value); }
#else
HIPLAUNCH_ATOMIC_(add) { return __atomic_fetch_add(at, value, __ATOMIC_SEQ_CST); }
HIPLAUNCH_ATOMIC_(sub) { return __atomic_fetch_sub(at, value, __ATOMIC_SEQ_CST); }
HIPLAUNCH_ATOMIC_(band) { return __atomic_fetch_and(at, value, __ATOMIC_SEQ_CST); }
HIPLAUNCH_ATOMIC_(bor) { return __atomic_fetch_or(at, value, __ATOMIC_SEQ_CST); }
HIPLAUNCH_ATOMIC_(bxor) { return __atomic_fetch_xor(at, value, __ATOMIC_SEQ_CST); }
#endif
HIPLAUNCH_ATOMIC_(least) { HIPLAUNCH_ATOMIC_UPDATE_(value < old ? value : old); }
HIPLAUNCH_ATOMIC_(most) { HIPLAUNCH_ATOMIC_UPDATE_(value > old ? value : old); }
HIPLAUNCH_ATOMIC_(exchange) { HIPLAUNCH_ATOMIC_UPDATE_(value); }
// clang-format on

HIPLAUNCH_INTRINSIC_ HIPLAUNCH_T_ HIPLAUNCH_ATOMIC_NAME_(cas)(volatile HIPLAUNCH_T_ *at, HIPLAUNCH_T_ expected,
                                                              HIPLAUNCH_T_ value)
{
    __atomic_compare_exchange(at, &expected, &value, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return expected;
}

/* NOLINTEND(readability-non-const-parameter) */

#undef HIPLAUNCH_ATOMIC_
#undef HIPLAUNCH_ATOMIC_UPDATE_
#undef HIPLAUNCH_T_
#undef HIPLAUNCH_T_NAME_
#undef HIPLAUNCH_T_IS_FLOATING_
