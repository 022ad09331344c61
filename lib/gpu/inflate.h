/* SPDX-License-Identifier: MIT */
/* Unpacking the embedded kernels, which compress to a fifth of their size. */
#ifndef HL_GPU_INFLATE_H
#define HL_GPU_INFLATE_H

#include <stddef.h>

/* The code, with a NUL after it for PTX, for the caller to free. NULL if there is no memory. */
void *hl_inflate(const unsigned char *embedded, size_t size);

#endif
