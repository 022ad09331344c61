/* SPDX-License-Identifier: MIT */
/* The maps' benchmarks as a user would fuse them by hand, under OpenMP. They check our results, and are the CPU's peer.
 */
#ifndef BENCH_MAP_LOOPS_H
#define BENCH_MAP_LOOPS_H

#include <stdint.h>

/* Its arrays have `rows` times `columns` elements, or a sparse matrix's entries. A flat one has one row. */
struct operands {
    const void *a, *b, *c, *d;
    const uint8_t *mask;
    const int32_t *offsets, *at;
    int64_t rows, columns;
    void *stored;
    double *results; /* of each output in turn */
    int threads;
};

typedef void map_loop(const struct operands *of);

map_loop loop_one, loop_distance, loop_distance_f64, loop_distance_bf16, loop_three, loop_four;
map_loop loop_update, loop_update_f64, loop_dot, loop_dot_f64, loop_weighted_mean, loop_masked_mean, loop_statistics;
map_loop loop_rows, loop_rows_bf16, loop_weighted_rows, loop_columns, loop_columns_bf16, loop_weighted_columns;
map_loop loop_sparse, loop_sparse_f64;

#endif
