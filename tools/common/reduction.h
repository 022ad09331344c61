/* SPDX-License-Identifier: MIT */
/* Lets the programs treat dot as one more op, and read any op's result. */
#ifndef TOOLS_REDUCTION_H
#define TOOLS_REDUCTION_H

#include "common/data.h"

#include <hiplaunch/accumulator.h>

#include <stdbool.h>

/* Ops are held as int: a hiplaunch_op, or this. So a loop from DOT while op_name() is not NULL visits them all. */
enum { DOT = -1 };

struct reduction {
    int op;
    hiplaunch_type type;
    uint32_t flags;
};

/* Room for any result but an accumulator. */
struct result {
    unsigned char bytes[16];
};

struct result_shape {
    hiplaunch_type type;
    uint32_t count; /* 0 if the op does not take the input's type */
};

const char *op_name(int op);
struct format format_of(hiplaunch_type type);
bool is_floating(hiplaunch_type type);

struct result_shape result_shape(struct reduction reduction);

/* Whether the op adds floating values in a way that HIPLAUNCH_EXACT and HIPLAUNCH_ACCUMULATE serve. */
bool is_floating_sum(struct reduction reduction);

/* Whether the result is rounded in a way that may differ between devices, unless it is exact. */
bool is_rounded(struct reduction reduction);

/* Whether the library promises to serve this op, type and flags. */
bool is_promised(struct reduction reduction);

/* What hiplaunch_accumulator_round() takes for a floating sum's accumulator. */
hiplaunch_op rounding_op(struct reduction reduction);

/* Only DOT reads y. */
hiplaunch_status reduce(hiplaunch_stream *stream, struct reduction reduction, const void *x, const void *y, int64_t n,
                        void *result);

uint64_t result_bits(struct reduction reduction, const struct result *result, uint32_t i);

/* For a result of the wide floating type. */
double result_value(struct reduction reduction, const struct result *result, uint32_t i);

/* The error that a rounded result may have, as a share of the sum of its terms' magnitudes. */
double tolerance(struct reduction reduction);

#endif
