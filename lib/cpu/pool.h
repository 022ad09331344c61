/* SPDX-License-Identifier: MIT */
/* The process's one pool of threads. It starts on first use, and again in the child of a fork. */
#ifndef HL_CPU_POOL_H
#define HL_CPU_POOL_H

#include <stdint.h>

/*
 * Calls job(context) on the calling thread and on up to threads - 1 others, and returns when those calls have. A job
 * claims its work from the context until none is left: fewer threads come, perhaps no others, if the pool is busy or
 * cannot grow.
 */
void hl_pool_run(uint32_t threads, void (*job)(void *context), void *context);

#endif
