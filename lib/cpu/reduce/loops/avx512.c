/* SPDX-License-Identifier: MIT */
/* The loops for x86-64 with AVX-512 F, BW, DQ and VL. */
#include "cpu/reduce/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl")
#endif

#define LOOPS hl_loops_avx512
#define NAME "avx512"
#define WIDTH 64
#define FUSED true
#include "cpu/reduce/loops/types.h"

INLINE vbits lesser(size_t size, vbits a, vbits b)
{
    __m512i x = (__m512i)a;
    __m512i y = (__m512i)b;

    return (vbits)(size == 1   ? _mm512_min_epi8(x, y)
                   : size == 2 ? _mm512_min_epi16(x, y)
                   : size == 4 ? _mm512_min_epi32(x, y)
                               : _mm512_min_epi64(x, y));
}

INLINE vbits greater(size_t size, vbits a, vbits b)
{
    __m512i x = (__m512i)a;
    __m512i y = (__m512i)b;

    return (vbits)(size == 1   ? _mm512_max_epi8(x, y)
                   : size == 2 ? _mm512_max_epi16(x, y)
                   : size == 4 ? _mm512_max_epi32(x, y)
                               : _mm512_max_epi64(x, y));
}

INLINE vfloat multiply_add_floats(vfloat a, vfloat b, vfloat c)
{
    return _mm512_fmadd_ps(a, b, c);
}

INLINE vdouble multiply_add_doubles(vdouble a, vdouble b, vdouble c)
{
    return _mm512_fmadd_pd(a, b, c);
}

INLINE vfloat widen_f16(const void *from)
{
    return _mm512_cvtph_ps(_mm256_loadu_si256(from));
}

INLINE vu32 widen_u16(const void *from)
{
    return (vu32)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
}

INLINE vdouble widen_f32(const void *from)
{
    return _mm512_cvtps_pd(_mm256_loadu_ps(from));
}

#include "cpu/reduce/loops/all.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
