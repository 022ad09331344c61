/* SPDX-License-Identifier: MIT */
/* Vectors of WIDTH bytes, and what each instruction set must define for them before it includes all.h. */
#ifndef HL_CPU_REDUCE_LOOPS_TYPES_H
#define HL_CPU_REDUCE_LOOPS_TYPES_H

#include "cpu/reduce/specialise.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int8_t vi8 __attribute__((vector_size(WIDTH)));
typedef int16_t vi16 __attribute__((vector_size(WIDTH)));
typedef int32_t vi32 __attribute__((vector_size(WIDTH)));
typedef int64_t vi64 __attribute__((vector_size(WIDTH)));
typedef uint8_t vu8 __attribute__((vector_size(WIDTH)));
typedef uint16_t vu16 __attribute__((vector_size(WIDTH)));
typedef uint32_t vu32 __attribute__((vector_size(WIDTH)));
typedef uint64_t vu64 __attribute__((vector_size(WIDTH)));
typedef float vfloat __attribute__((vector_size(WIDTH)));
typedef double vdouble __attribute__((vector_size(WIDTH)));

/* Lanes whose size is told separately. */
typedef vu64 vbits;

enum { FLOATS = WIDTH / sizeof(float), DOUBLES = WIDTH / sizeof(double) };

/* Applies a binary operator to lanes of `size` bytes. The prefix, vi or vu, says whether they are signed. */
#define LANEWISE(prefix, size, a, operator, b)                        \
    ((size) == 1   ? (vbits)((prefix##8)(a) operator(prefix##8)(b))   \
     : (size) == 2 ? (vbits)((prefix##16)(a) operator(prefix##16)(b)) \
     : (size) == 4 ? (vbits)((prefix##32)(a) operator(prefix##32)(b)) \
                   : (vbits)((prefix##64)(a) operator(prefix##64)(b)))

INLINE vbits choose(vbits mask, vbits if_set, vbits if_clear)
{
    return (mask & if_set) | (~mask & if_clear);
}

/* Of signed lanes. */
INLINE vbits lesser(size_t size, vbits a, vbits b);
INLINE vbits greater(size_t size, vbits a, vbits b);

/* a * b + c, rounded once if FUSED. */
INLINE vfloat multiply_add_floats(vfloat a, vfloat b, vfloat c);
INLINE vdouble multiply_add_doubles(vdouble a, vdouble b, vdouble c);

/* Each reads half a vector's bytes, at any alignment, and widens them. */
INLINE vfloat widen_f16(const void *from);
INLINE vu32 widen_u16(const void *from);
INLINE vdouble widen_f32(const void *from);

#endif
