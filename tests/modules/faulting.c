/* SPDX-License-Identifier: MIT */
/* A kernel that faults on every device. */
#include <hiplaunch/kernel.h>

/* On the CPU a stray access would end the process, so there it makes a mistake that the executor sees. */
HIPLAUNCH_KERNEL(go_astray, (int *, nowhere))
{
#ifdef HIPLAUNCH_TARGET_CPU_
    *nowhere = __shfl(1, 0, 3);
#else
    *nowhere = 1;
#endif
}
