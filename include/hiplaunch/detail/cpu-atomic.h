/* SPDX-License-Identifier: MIT */
/*
 * atomicAdd and its kin on the CPU, for C and C++. They are sequentially consistent, which is more than a GPU promises
 * and costs no more on x86-64, so that ThreadSanitizer sees the order that kernels get from fences.
 */
#ifndef HIPLAUNCH_DETAIL_CPU_ATOMIC_H
#define HIPLAUNCH_DETAIL_CPU_ATOMIC_H

#include <hiplaunch/detail/cpu-device.h>
#include <hiplaunch/detail/preprocessor.h>

/* NOLINTBEGIN(readability-non-const-parameter): the check does not see the builtins write. */

#ifdef __cplusplus
#define HIPLAUNCH_ATOMIC_NAME_(op) hiplaunch_atomic_##op##_
#else
#define HIPLAUNCH_ATOMIC_NAME_(op) HIPLAUNCH_PASTE_(hiplaunch_atomic_##op##_, HIPLAUNCH_T_NAME_)
#endif

// clang-format off
#define HIPLAUNCH_T_ int
#define HIPLAUNCH_T_NAME_ int_
#include <hiplaunch/detail/cpu-atomic-type.h>
#define HIPLAUNCH_T_ unsigned
#define HIPLAUNCH_T_NAME_ uint_
#include <hiplaunch/detail/cpu-atomic-type.h>
#define HIPLAUNCH_T_ long
#define HIPLAUNCH_T_NAME_ long_
#include <hiplaunch/detail/cpu-atomic-type.h>
#define HIPLAUNCH_T_ unsigned long
#define HIPLAUNCH_T_NAME_ ulong_
#include <hiplaunch/detail/cpu-atomic-type.h>
#define HIPLAUNCH_T_ long long
#define HIPLAUNCH_T_NAME_ llong_
#include <hiplaunch/detail/cpu-atomic-type.h>
#define HIPLAUNCH_T_ unsigned long long
#define HIPLAUNCH_T_NAME_ ullong_
#include <hiplaunch/detail/cpu-atomic-type.h>
#define HIPLAUNCH_T_ float
#define HIPLAUNCH_T_NAME_ float_
#define HIPLAUNCH_T_IS_FLOATING_
#include <hiplaunch/detail/cpu-atomic-type.h>
#define HIPLAUNCH_T_ double
#define HIPLAUNCH_T_NAME_ double_
#define HIPLAUNCH_T_IS_FLOATING_
#include <hiplaunch/detail/cpu-atomic-type.h>
// clang-format on

/* Counts up to the limit and then starts again at 0. */
HIPLAUNCH_INTRINSIC_ unsigned atomicInc(volatile unsigned *at, unsigned limit)
{
    unsigned old = __atomic_load_n(at, __ATOMIC_RELAXED);

    while (!__atomic_compare_exchange_n(at, &old, old >= limit ? 0 : old + 1, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))
        continue;
    return old;
}

/* Counts down to 0 and then starts again at the limit. */
HIPLAUNCH_INTRINSIC_ unsigned atomicDec(volatile unsigned *at, unsigned limit)
{
    unsigned old = __atomic_load_n(at, __ATOMIC_RELAXED);

    while (!__atomic_compare_exchange_n(at, &old, old == 0 || old > limit ? limit : old - 1, 1, __ATOMIC_SEQ_CST,
                                        __ATOMIC_RELAXED))
        continue;
    return old;
}

/* NOLINTEND(readability-non-const-parameter) */

// clang-format off
#ifdef __cplusplus

/* Templates, so that a program's own atomicAdd for double is preferred and does not clash. */
#define HIPLAUNCH_ATOMIC_TEMPLATE_(name, op)                                                      \
    template <class T, class... Values>                                                           \
    inline auto name(volatile T *at, Values... values) -> decltype(hiplaunch_atomic_##op##_(at, T(values)...)) \
    {                                                                                             \
        return hiplaunch_atomic_##op##_(at, T(values)...);                                        \
    }
#define HIPLAUNCH_ATOMIC_SCOPES_(name, op)         \
    HIPLAUNCH_ATOMIC_TEMPLATE_(name, op)           \
    HIPLAUNCH_ATOMIC_TEMPLATE_(name##_block, op)   \
    HIPLAUNCH_ATOMIC_TEMPLATE_(name##_system, op)

extern "C++" {
HIPLAUNCH_ATOMIC_SCOPES_(atomicAdd, add)
HIPLAUNCH_ATOMIC_SCOPES_(atomicSub, sub)
HIPLAUNCH_ATOMIC_SCOPES_(atomicMin, least)
HIPLAUNCH_ATOMIC_SCOPES_(atomicMax, most)
HIPLAUNCH_ATOMIC_SCOPES_(atomicExch, exchange)
HIPLAUNCH_ATOMIC_SCOPES_(atomicCAS, cas)
HIPLAUNCH_ATOMIC_SCOPES_(atomicAnd, band)
HIPLAUNCH_ATOMIC_SCOPES_(atomicOr, bor)
HIPLAUNCH_ATOMIC_SCOPES_(atomicXor, bxor)
}

#else

#define HIPLAUNCH_INTEGER_ATOMICS_(op)                                                           \
    int: hiplaunch_atomic_##op##_int_, unsigned: hiplaunch_atomic_##op##_uint_,                  \
    long: hiplaunch_atomic_##op##_long_, unsigned long: hiplaunch_atomic_##op##_ulong_,          \
    long long: hiplaunch_atomic_##op##_llong_, unsigned long long: hiplaunch_atomic_##op##_ullong_
#define HIPLAUNCH_ALL_ATOMICS_(op) \
    HIPLAUNCH_INTEGER_ATOMICS_(op), float: hiplaunch_atomic_##op##_float_, double: hiplaunch_atomic_##op##_double_

#define atomicAdd(at, value) _Generic(*(at), HIPLAUNCH_ALL_ATOMICS_(add))(at, value)
#define atomicSub(at, value) _Generic(*(at), HIPLAUNCH_ALL_ATOMICS_(sub))(at, value)
#define atomicMin(at, value) _Generic(*(at), HIPLAUNCH_ALL_ATOMICS_(least))(at, value)
#define atomicMax(at, value) _Generic(*(at), HIPLAUNCH_ALL_ATOMICS_(most))(at, value)
#define atomicExch(at, value) _Generic(*(at), HIPLAUNCH_ALL_ATOMICS_(exchange))(at, value)
#define atomicCAS(at, expected, value) _Generic(*(at), HIPLAUNCH_ALL_ATOMICS_(cas))(at, expected, value)
#define atomicAnd(at, value) _Generic(*(at), HIPLAUNCH_INTEGER_ATOMICS_(band))(at, value)
#define atomicOr(at, value) _Generic(*(at), HIPLAUNCH_INTEGER_ATOMICS_(bor))(at, value)
#define atomicXor(at, value) _Generic(*(at), HIPLAUNCH_INTEGER_ATOMICS_(bxor))(at, value)

#endif
// clang-format on

#endif
