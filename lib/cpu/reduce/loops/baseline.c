/* SPDX-License-Identifier: MIT */
/* The loops for any processor: NEON on AArch64, and elsewhere what the compiler makes of 16-byte vectors. */
#include "cpu/reduce/loops.h"

#include <string.h>

#define LOOPS hl_loops_baseline
#define WIDTH 16
#include "cpu/reduce/loops/types.h"

INLINE vbits lesser(size_t size, vbits a, vbits b)
{
    return choose(LANEWISE(vi, size, a, >, b), b, a);
}

INLINE vbits greater(size_t size, vbits a, vbits b)
{
    return choose(LANEWISE(vi, size, a, >, b), a, b);
}

INLINE vu32 widen_u16(const void *from)
{
    uint16_t __attribute__((vector_size(WIDTH / 2))) narrow;

    memcpy(&narrow, from, sizeof narrow);
    return __builtin_convertvector(narrow, vu32);
}

#ifdef __aarch64__
#include <arm_neon.h>

#define NAME "neon"
#define FUSED true

INLINE vfloat multiply_add_floats(vfloat a, vfloat b, vfloat c)
{
    return vfmaq_f32(c, a, b);
}

INLINE vdouble multiply_add_doubles(vdouble a, vdouble b, vdouble c)
{
    return vfmaq_f64(c, a, b);
}

INLINE vfloat widen_f16(const void *from)
{
    return vcvt_f32_f16(vreinterpret_f16_u8(vld1_u8(from)));
}

INLINE vdouble widen_f32(const void *from)
{
    return vcvt_f64_f32(vreinterpret_f32_u8(vld1_u8(from)));
}

#else

#define NAME "baseline"
#define FUSED false

INLINE vfloat multiply_add_floats(vfloat a, vfloat b, vfloat c)
{
    return a * b + c;
}

INLINE vdouble multiply_add_doubles(vdouble a, vdouble b, vdouble c)
{
    return a * b + c;
}

INLINE vfloat widen_f16(const void *from)
{
    vu32 half = widen_u16(from);
    vu32 magnitude = half & 0x7fff;
    /* Moved into a float's fields, a finite half is 2^112 times too small, subnormal or not. */
    vfloat finite = (vfloat)(magnitude << 13) * 0x1p112f;
    vu32 beyond = (vu32)((vi32)magnitude >= 0x7c00) & 0x7f800000;

    return (vfloat)((vu32)finite | beyond | (half ^ magnitude) << 16);
}

INLINE vdouble widen_f32(const void *from)
{
    float narrow[DOUBLES];

    memcpy(narrow, from, sizeof narrow);
    return (vdouble){narrow[0], narrow[1]};
}

#endif

#include "cpu/reduce/loops/all.h"
