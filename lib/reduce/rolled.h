/* SPDX-License-Identifier: MIT */
/* HL_ROLLED goes before a loop that must not be unrolled, which would cost a GPU's kernel registers and size. */
#ifndef HL_REDUCE_ROLLED_H
#define HL_REDUCE_ROLLED_H

#ifdef __clang__
#define HL_ROLLED _Pragma("unroll 1")
#else
#define HL_ROLLED
#endif

#endif
