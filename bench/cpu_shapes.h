/* SPDX-License-Identifier: MIT */
/* The CPU benchmark's group of segments, rows and columns. */
#ifndef BENCH_CPU_SHAPES_H
#define BENCH_CPU_SHAPES_H

#include "report.h"

void run_shapes(struct report *report);

#endif
