/* SPDX-License-Identifier: MIT */
/* The plain reference for the benchmarks' results. It shares no code with the library's reductions. */
#ifndef TOOLS_SUMMARY_H
#define TOOLS_SUMMARY_H

#include "common/element.h"

EVERYWHERE struct summary empty_summary(void)
{
    struct summary empty;

    __builtin_memset(&empty, 0, sizeof empty);
    empty.integer_product = 1;
    empty.product = 1;
    empty.ones_in_all = UINT64_MAX;
    empty.least.key = INT64_MAX;
    empty.greatest.key = empty.largest_magnitude.key = INT64_MIN;
    empty.least.index = empty.greatest.index = empty.largest_magnitude.index = INT64_MAX;
    return empty;
}

/* The summary of the element x at an index. y is its partner in a dot product. */
EVERYWHERE struct summary element_summary(struct format format, uint64_t x, uint64_t y, int64_t index)
{
    struct summary one = empty_summary();

    one.nonzero = x != 0;
    one.least.key = one.greatest.key = order_key(format, x);
    one.least.index = one.greatest.index = one.largest_magnitude.index = index;
    if (!format.fraction_bits) {
        one.integer_sum = one.integer_product = integer_value(format, x);
        one.ones_in_all = one.ones_in_any = one.parity = x;
        return one;
    }
    one.largest_magnitude.key = (int64_t)(x & ~sign_bit(format));
    one.sum = one.product = floating_value(format, x);
    one.magnitudes = __builtin_fabs(one.sum);
    one.squares = one.sum * one.sum;
    one.dot = one.sum * floating_value(format, y);
    one.dot_magnitudes = __builtin_fabs(one.dot);
    return one;
}

EVERYWHERE struct extreme choose(struct extreme old, struct extreme rival, int rival_is_better)
{
    return rival_is_better || (rival.key == old.key && rival.index < old.index) ? rival : old;
}

EVERYWHERE void merge_summary(struct summary *all, struct summary part)
{
    all->integer_sum += part.integer_sum;
    all->integer_product *= part.integer_product;
    all->ones_in_all &= part.ones_in_all;
    all->ones_in_any |= part.ones_in_any;
    all->parity ^= part.parity;
    all->nonzero += part.nonzero;
    all->least = choose(all->least, part.least, part.least.key < all->least.key);
    all->greatest = choose(all->greatest, part.greatest, part.greatest.key > all->greatest.key);
    all->largest_magnitude =
        choose(all->largest_magnitude, part.largest_magnitude, part.largest_magnitude.key > all->largest_magnitude.key);
    all->sum += part.sum;
    all->product *= part.product;
    all->magnitudes += part.magnitudes;
    all->squares += part.squares;
    all->dot += part.dot;
    all->dot_magnitudes += part.dot_magnitudes;
}

#endif
