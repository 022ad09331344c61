/* SPDX-License-Identifier: MIT */
/* The CPU with other settings than the fixture's. */
#ifndef TESTS_REDUCE_REOPEN_H
#define TESTS_REDUCE_REOPEN_H

#include "support/support.h"

/* Makes the fixture's stream one of a CPU with this many threads. */
void use_threads(const char *count);

#endif
