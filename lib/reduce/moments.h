/* SPDX-License-Identifier: MIT */
/* The mean and variance of a part of an array, and how parts merge. This is both C11 and device C++. */
#ifndef HL_REDUCE_MOMENTS_H
#define HL_REDUCE_MOMENTS_H

#include "reduce/bits.h"

/* Scales each element of hl_moments.total, so that no count of finite elements overflows it. */
#define HL_MOMENTS_SCALE 0x1p-64

/* All zeros is no elements. */
struct hl_moments {
    double count;
    /* The mean is the sum of these two. With one double, a large offset would swamp the difference of two means. */
    double mean, mean_low;
    double squares; /* of the deviations from the mean */
    /* The plain, scaled sum. It tells infinities and NaNs from overflow, and gives the mean when either occurs. */
    double total;
};

static inline void hl_moments_set_mean(struct hl_moments *moments, double base, double step)
{
    double sum = base + step;
    double step_taken = sum - base;

    moments->mean = sum;
    moments->mean_low = (base - (sum - step_taken)) + (step - step_taken);
}

/* From the sum of x - shift and of its square. The shift is best one of the elements. */
static inline struct hl_moments hl_moments_of_sums(double count, double shift, double sum, double sum_of_squares,
                                                   double total)
{
    struct hl_moments moments = {count, 0, 0, 0, total};

    if (count > 0) {
        double step = sum / count;
        double squares = sum_of_squares - sum * step;

        hl_moments_set_mean(&moments, shift, step);
        moments.squares = squares < 0 ? 0 : squares;
    }
    return moments;
}

/* The pairwise update of Chan, Golub and LeVeque. */
static inline struct hl_moments hl_moments_merge(struct hl_moments a, struct hl_moments b)
{
    struct hl_moments both = {a.count + b.count, 0, 0, 0, a.total + b.total};
    double gap = (b.mean - a.mean) + (b.mean_low - a.mean_low);
    double step;

    if (a.count == 0 || b.count == 0)
        return a.count == 0 ? b : a;
    step = gap * (b.count / both.count);
    hl_moments_set_mean(&both, a.mean, a.mean_low + step);
    both.squares = a.squares + b.squares + gap * step * a.count;
    return both;
}

static inline double hl_moments_mean(struct hl_moments moments)
{
    if (moments.count > 0 && hl_is_finite(moments.mean) && hl_is_finite(moments.total))
        return moments.mean + moments.mean_low;
    return moments.total / moments.count / HL_MOMENTS_SCALE;
}

/* +inf if the squared deviations of finite elements overflow. */
static inline double hl_moments_variance(struct hl_moments moments)
{
    if (moments.count == 0 || !hl_is_finite(moments.total))
        return __builtin_nan("");
    return hl_is_finite(moments.squares) ? moments.squares / moments.count : __builtin_inf();
}

#endif
