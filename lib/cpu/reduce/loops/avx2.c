/* SPDX-License-Identifier: MIT */
/* The loops for x86-64 with AVX2, FMA and F16C. */
#include "cpu/reduce/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma,f16c"))), apply_to = function)
#else
#pragma GCC target("avx2,fma,f16c")
#endif

#define LOOPS hl_loops_avx2
#define NAME "avx2"
#define WIDTH 32
#define FUSED true
#include "cpu/reduce/loops/types.h"

INLINE vbits lesser(size_t size, vbits a, vbits b)
{
    __m256i x = (__m256i)a;
    __m256i y = (__m256i)b;

    return (vbits)(size == 1   ? _mm256_min_epi8(x, y)
                   : size == 2 ? _mm256_min_epi16(x, y)
                   : size == 4 ? _mm256_min_epi32(x, y)
                               : _mm256_blendv_epi8(x, y, _mm256_cmpgt_epi64(x, y)));
}

INLINE vbits greater(size_t size, vbits a, vbits b)
{
    __m256i x = (__m256i)a;
    __m256i y = (__m256i)b;

    return (vbits)(size == 1   ? _mm256_max_epi8(x, y)
                   : size == 2 ? _mm256_max_epi16(x, y)
                   : size == 4 ? _mm256_max_epi32(x, y)
                               : _mm256_blendv_epi8(x, y, _mm256_cmpgt_epi64(y, x)));
}

INLINE vfloat multiply_add_floats(vfloat a, vfloat b, vfloat c)
{
    return _mm256_fmadd_ps(a, b, c);
}

INLINE vdouble multiply_add_doubles(vdouble a, vdouble b, vdouble c)
{
    return _mm256_fmadd_pd(a, b, c);
}

INLINE vfloat widen_f16(const void *from)
{
    return _mm256_cvtph_ps(_mm_loadu_si128(from));
}

INLINE vu32 widen_u16(const void *from)
{
    return (vu32)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
}

INLINE vdouble widen_f32(const void *from)
{
    return _mm256_cvtps_pd(_mm_loadu_ps(from));
}

#include "cpu/reduce/loops/all.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
