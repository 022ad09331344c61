/* SPDX-License-Identifier: MIT */
/* MEAN_VAR. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* A thread sums its elements' distances from one of the first, which needs no division until it is done. */
template <class Format>
struct moments : reader_of<typename Format::bits, 1, HL_LOADS, HL_RUN_LOADS / 2> {
    using bits = typename Format::bits;
    using partial = hl_moments;

    /* Only doubles can overflow the sums, and so need a scaled total beside them. */
    static constexpr bool can_overflow = std::is_same_v<Format, f64>;

    using wide = typename Format::wide;

    i64 count = 0;
    wide shift = 0;
    double sum = 0, squares = 0, scaled = 0;

    HL_INLINE void consider_as_shift(bits x)
    {
        if (__builtin_isfinite(Format::value(x)))
            shift = Format::value(x);
    }

    /* Returns whether the element counts. One that does not is taken as the shift, which adds nothing. */
    HL_INLINE bool take(bits x)
    {
        const wide value = Format::value(x);
        const bool present = !skips_nan(this->job) || !is_nan(value);
        const double distance = double{present ? value : shift} - shift;

        sum += distance;
        squares = __builtin_fma(distance, distance, squares);
        if (can_overflow && present)
            scaled = __builtin_fma(value, HL_MOMENTS_SCALE, scaled);
        return present;
    }

    HL_INLINE void add(bits x, i64)
    {
        if (count == 0)
            consider_as_shift(x);
        count += take(x);
    }

    HL_INLINE void add(pack<bits> x, i64)
    {
        int present = 0;

        if (count == 0)
            unrolled<x.size>([&](int i) { consider_as_shift(x[i]); });
        unrolled<x.size>([&](int i) { present += take(x[i]); });
        count += present;
        compute_now(sum);
        compute_now(squares);
    }

    HL_INLINE hl_moments total() const
    {
        const auto n = static_cast<double>(count);

        return hl_moments_of_sums(n, shift, sum, squares, can_overflow ? scaled : (shift * n + sum) * HL_MOMENTS_SCALE);
    }

    HL_INLINE hl_moments merge(hl_moments a, hl_moments b) const { return hl_moments_merge(a, b); }

    HL_INLINE void finish(hl_moments all, const output &out) const
    {
        out.store(static_cast<wide>(hl_moments_mean(all)));
        out.store(static_cast<wide>(hl_moments_variance(all)), 1);
    }
};

} // namespace hl

HL_KERNELS(HL_BY_FORMAT, moments, hl::moments)
