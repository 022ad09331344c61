/* SPDX-License-Identifier: MIT */
/* Turns the flags of gcc and hipcc into those of the compiler at hand. */
#ifndef TOOLS_CC_FLAGS_H
#define TOOLS_CC_FLAGS_H

#include "cc/request.h"

enum compiler { HOST_C, HOST_CXX, HIPCC, NVCC };

/* Adds the flag, another that means the same, or nothing if it has no meaning for this compiler. */
void add_flag(struct words *command, enum compiler compiler, const struct item *flag);

#endif
