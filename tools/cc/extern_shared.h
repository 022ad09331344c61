/* SPDX-License-Identifier: MIT */
/* Makes `extern __shared__ T name[];` link on the CPU. */
#ifndef TOOLS_CC_EXTERN_SHARED_H
#define TOOLS_CC_EXTERN_SHARED_H

#include "cc/words.h"

/*
 * `link` is a link command that lacks only its output, and `objects` are the object files and archives in it. Adds an
 * object that defines their arrays, if they have any. False if that could not be compiled.
 */
bool add_extern_shared(struct words *link, struct words objects);

#endif
