/* SPDX-License-Identifier: MIT */
/* Every loop, in a table named LOOPS. Each instruction set's file includes this once. */
#ifndef HL_CPU_REDUCE_LOOPS_ALL_H
#define HL_CPU_REDUCE_LOOPS_ALL_H

#include "cpu/reduce/loops/columns.h"
#include "cpu/reduce/loops/exact.h"
#include "cpu/reduce/loops/extremes.h"
#include "cpu/reduce/loops/floating.h"
#include "cpu/reduce/loops/integer.h"
#include "cpu/reduce/loops/run-picks.h"
#include "cpu/reduce/loops/run-sums.h"

const struct hl_loops LOOPS = {
    .name = NAME,
    .fused = FUSED,
    .integer_sum = integer_sum,
    .integer_product = integer_product,
    .bitwise = bitwise,
    .count = count,
    .find = find,
    .extremes = extremes,
    .quick_sum = quick_sum,
    .careful_sum = careful_sum,
    .quick_deviations = quick_deviations,
    .careful_deviations = careful_deviations,
    .product = product,
    .column_sums = column_sums,
    .column_deviations = column_deviations,
    .column_keys = column_keys,
    .run_sums = run_sums,
    .run_picks = run_picks,
    .terms = terms,
    .level = level,
};

#endif
