/* SPDX-License-Identifier: MIT */
/* MEAN_VAR. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* Sums of the elements' distances from a shift, which is one of them or lies near their mean. */
template <class Wide>
struct distances {
    double count, sum, squares;
    Wide shift;

    HL_INLINE void move_to(Wide new_shift)
    {
        const double step = double{shift} - new_shift;
        const double moved = __builtin_fma(count, step, sum);

        squares = __builtin_fma(step, sum + moved, squares);
        sum = moved;
        shift = new_shift;
    }
};

/* Only doubles can overflow those sums, and so need a scaled total beside them. */
struct distances_and_total : distances<double> {
    double scaled;
};

/* Neither adding an element nor merging a few needs a division, which would be most of a short segment's cost. */
template <class Format>
struct moments : reader_of<typename Format::bits, 1, HL_LOADS, HL_RUN_LOADS / 2> {
    using bits = typename Format::bits;
    using wide = typename Format::wide;

    static constexpr bool can_overflow = std::is_same_v<Format, f64>;
    using partial = std::conditional_t<can_overflow, distances_and_total, distances<wide>>;

    /* If the shift is an outlier, the variance loses as many bits as the count has. Above this, it moves to the mean.
     */
    static constexpr double most_uncentred = can_overflow ? 256 : 65536;

    partial running = {};

    HL_INLINE void consider_as_shift(bits x)
    {
        if (is_finite(Format::value(x)))
            running.shift = Format::value(x);
    }

    /* Returns whether the element counts. One that does not is taken as the shift, which adds nothing. */
    HL_INLINE bool take(bits x)
    {
        const wide value = Format::value(x);
        const bool present = !skips_nan(this->job) || !is_nan(value);
        const double distance = widened(present ? value : running.shift) - running.shift;

        running.sum += distance;
        running.squares = __builtin_fma(distance, distance, running.squares);
        if constexpr (can_overflow)
            running.scaled = __builtin_fma(present ? value : 0, HL_MOMENTS_SCALE, running.scaled);
        return present;
    }

    HL_INLINE void add(bits x, i64)
    {
        const wide value = Format::value(x);

        running.shift = opaque(running.count == 0 && is_finite(value) ? value : running.shift);
        running.count += take(x) ? 1.0 : 0.0;
    }

    HL_INLINE void add(pack<bits> x, i64)
    {
        int present = 0;

        if (running.count == 0)
            unrolled<x.size>([&](int i) { consider_as_shift(x[i]); });
        unrolled<x.size>([&](int i) { present += take(x[i]); });
        running.count += present;
        compute_now(running.sum);
        compute_now(running.squares);
    }

    HL_INLINE partial total() const { return running; }

    /* Any finite shift does for no elements. */
    HL_INLINE void restart()
    {
        const wide shift = running.shift;

        running = {};
        running.shift = shift;
    }

    static HL_INLINE partial merge(partial a, partial b)
    {
        const double count = a.count + b.count;
        wide shift = a.count ? a.shift : b.shift;

        if (count > most_uncentred) {
            const double sum = a.sum + __builtin_fma(b.count, double{b.shift} - shift, b.sum);
            const auto mean = static_cast<wide>(shift + sum / count);

            shift = is_finite(mean) ? mean : shift;
            a.move_to(shift);
        }
        b.move_to(shift);
        a.count = count, a.shift = shift, a.sum += b.sum, a.squares += b.squares;
        if constexpr (can_overflow)
            a.scaled += b.scaled;
        return a;
    }

    static HL_INLINE void finish(partial all, const output &out)
    {
        if constexpr (can_overflow) {
            const hl_moments whole = hl_moments_of_sums(all.count, all.shift, all.sum, all.squares, all.scaled);

            out.store(hl_moments_mean(whole));
            out.store(hl_moments_variance(whole), 1);
        } else {
            /* No elements make both NaN, and one that is not finite makes the variance NaN. */
            const double each = 1 / all.count;
            const double step = all.sum * each;
            const double variance = __builtin_fma(-step, all.sum, all.squares) * each;

            out.store(static_cast<wide>(all.shift + step));
            out.store(static_cast<wide>(variance < 0 ? 0 : variance), 1);
        }
    }
};

} // namespace hl

HL_KERNELS(HL_BY_FORMAT, moments, hl::moments)
