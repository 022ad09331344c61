/* SPDX-License-Identifier: MIT */
/* Floating arithmetic. A GPU's division and root take a slow path for zeros, which real data is full of. */
#ifndef HL_KERNELS_PORT_MATH_HPP
#define HL_KERNELS_PORT_MATH_HPP

#include "kernels/port/hints.hpp"

namespace hl {

template <class Float>
HL_INLINE bool is_nan(Float value)
{
    return __builtin_isnan(value);
}

template <class Float>
HL_INLINE bool is_finite(Float value)
{
    /* This is one instruction, and the built-in test two. */
    if constexpr (sizeof value == sizeof(float))
        return __builtin_fabsf(value) <= __FLT_MAX__;
    else
        return hl_is_finite(value);
}

template <class Float>
HL_INLINE Float fused(Float a, Float b, Float addend)
{
    if constexpr (sizeof a == sizeof(float))
        return __builtin_fmaf(a, b, addend);
    else
        return __builtin_fma(a, b, addend);
}

/* Of a count, to within an ulp. That of no elements is NaN. */
HL_INLINE double reciprocal(double count)
{
#if defined(__CUDA_ARCH__)
    double each;

    /* Newton's method, with none of a division's care for the ends of the range. */
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(each) : "d"(count));

    const double error = fused(-count, each, 1.0);

    each = fused(fused(error, error, error), each, each);
    return fused(fused(-count, each, 1.0), each, each);
#else
    return count == 0 ? __builtin_nan("") : 1 / count;
#endif
}

/* Of a finite sum and a count below 2^48, given its reciprocal. Short of underflow, it rounds as a division. */
HL_INLINE double quotient(double sum, double count, double each)
{
    const double rough = sum * each;

    return fused(fused(-rough, count, sum), each, rough);
}

HL_INLINE double divided(double sum, double count)
{
    const double each = reciprocal(count);

    return is_finite(sum) ? quotient(sum, count, each) : sum;
}

/* Of a number that is not above 0. */
HL_INLINE float exponential(float x)
{
    float power = x * static_cast<float>(HL_LOG2_E);

#if defined(__CUDA_ARCH__)
    asm("ex2.approx.f32 %0, %0;" : "+f"(power));
    return power;
#else
    return __builtin_exp2f(power);
#endif
}

HL_INLINE double exponential(double x)
{
    return hl_exp(x);
}

/*
 * A number above 0 adds 1 or more. The term is a square, whose root is not subnormal where that matters, which spares
 * the tests for it.
 */
HL_INLINE float plus_exponential(float sum, float x)
{
    float root = x * static_cast<float>(HL_LOG2_E / 2);

#if defined(__CUDA_ARCH__)
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(root));
#else
    root = __builtin_exp2f(root);
#endif
    return fused(root, root, sum);
}

HL_INLINE double plus_exponential(double sum, double x)
{
    return sum + hl_exp(x > 0 ? 0 : x);
}

HL_INLINE double square_root(double value)
{
    return value == 0 ? 0 : __builtin_sqrt(opaque(value == 0 ? 1 : value));
}

} // namespace hl

#endif
