/* SPDX-License-Identifier: MIT */
/* A sum of doubles whose error does not grow with the count. This is both C11 and device C++. */
#ifndef HL_ARITHMETIC_PAIR_H
#define HL_ARITHMETIC_PAIR_H

#include "arithmetic/bits.h"

/* `high` is the plain sum, and `low` collects what its additions rounded away. All zeros is no terms. */
struct hl_pair {
    double high, low;
};

/* a + b and the error of that, exactly (Knuth). */
static inline struct hl_pair hl_two_sum(double a, double b)
{
    double sum = a + b;
    double taken = sum - a;
    struct hl_pair pair = {sum, (a - (sum - taken)) + (b - taken)};

    return pair;
}

static inline struct hl_pair hl_pair_add(struct hl_pair pair, double term)
{
    struct hl_pair sum = hl_two_sum(pair.high, term);

    sum.low += pair.low;
    return sum;
}

static inline struct hl_pair hl_pair_merge(struct hl_pair a, struct hl_pair b)
{
    a.low += b.low;
    return hl_pair_add(a, b.high);
}

/* After an infinity or an overflow, `low` is NaN and means nothing. Scattered NaNs would mispredict a branch. */
static inline double hl_pair_value(struct hl_pair pair)
{
    return pair.high + hl_bits_double(hl_double_bits(pair.low) & (0 - (uint64_t)hl_is_finite(pair.low)));
}

#endif
