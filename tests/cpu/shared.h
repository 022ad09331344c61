/* SPDX-License-Identifier: MIT */
/* What the tests of the CPU back end share. They run on the CPU whatever HIPLAUNCH_DEVICE says. */
#ifndef TESTS_CPU_SHARED_H
#define TESTS_CPU_SHARED_H

#include "support/support.h"

#include <hiplaunch/kernel.h>

HIPLAUNCH_BEGIN_DECLS_

/* Opens the fixture's device again with a variable set. */
void reopen_with(const char *variable, const char *value);

hiplaunch_kernel *linked_kernel(const hiplaunch_descriptor *descriptor);

/* Each lasts until the thread's next call. */
const hiplaunch_config *shape(uint32_t blocks, uint32_t threads);

/* Runs a launch with barriers and shuffles, and checks the result. */
void assert_usable(void);

HIPLAUNCH_END_DECLS_

#define LINKED(name) linked_kernel(HIPLAUNCH_DESCRIPTOR(name))

#endif
