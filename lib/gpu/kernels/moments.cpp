/* SPDX-License-Identifier: MIT */
/* MEAN_VAR. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* Sums of the elements' distances from a shift, which is one of them or lies near their mean. */
template <class Wide, class Count = double>
struct distances {
    double sum, squares;
    Count count;
    Wide shift;

    HL_INLINE void move_to(Wide new_shift)
    {
        const double step = double{shift} - new_shift;
        const double moved = __builtin_fma(static_cast<double>(count), step, sum);

        squares = __builtin_fma(step, sum + moved, squares);
        sum = moved;
        shift = new_shift;
    }

    HL_INLINE void absorb(distances other)
    {
        shift = count ? shift : other.shift;
        other.move_to(shift);
        count += other.count, sum += other.sum, squares += other.squares;
    }

    /* No elements make both NaN, and one that is not finite makes the variance NaN. */
    HL_INLINE void store_as_floats(const output &out) const
    {
        const double n = count;
        /* Dividing by zero is slow, and segments are often empty. */
        const double each = count ? 1 / opaque(count ? n : 1) : __builtin_nan("");
        /* Kahan's way to n * squares - sum^2, which is right however much of them cancels. */
        const double scaled = n * squares;
        const double spread = __builtin_fma(-sum, sum, scaled) + __builtin_fma(n, squares, -scaled);

        out.store(static_cast<float>(__builtin_fma(sum, each, double{shift})));
        out.store(static_cast<float>(spread < 0 ? 0 : spread * each * each), 1);
    }
};

/*
 * For short segments of floats. A lane's strip needs no shift: if its 16 elements are so close that their variance
 * would cancel, then doubles hold their sum and their squares' sum exactly.
 */
template <class Format>
struct short_moments : reader_of<typename Format::bits> {
    using partial = distances<float, u32>;

    partial running = {};

    HL_INLINE void add(typename Format::bits x, i64)
    {
        const float value = Format::value(x);
        const bool present = !skips_nan(this->job) || !is_nan(value);
        const double term = widened(present ? value : 0);

        running.sum += term;
        running.squares = __builtin_fma(term, term, running.squares);
        running.count += present;
    }

    HL_INLINE partial total() const { return running; }
    HL_INLINE void restart() { running = {}; }

    static HL_INLINE partial to_extend(partial strip)
    {
        const auto mean =
            static_cast<float>(strip.shift + strip.sum * (1 / static_cast<float>(larger(strip.count, 1U))));

        strip.move_to(__builtin_fminf(__builtin_fmaxf(mean, -__FLT_MAX__), __FLT_MAX__));
        return strip;
    }

    static HL_INLINE partial merge(partial a, partial b)
    {
        a.absorb(b);
        return a;
    }

    static HL_INLINE void finish(partial all, const output &out) { all.store_as_floats(out); }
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
    using when_short = std::conditional_t<can_overflow, moments, short_moments<Format>>;

    /* If the shift is an outlier, the variance loses as many bits as the count has. Above this, it moves to the mean.
     */
    static constexpr double most_uncentred = can_overflow ? 256 : 65536;

    partial running = {};

    /* The first finite elements set the shift. One that is skipped is taken as the shift, and adds nothing. */
    template <int Size, class Elements>
    HL_INLINE void add_some(const Elements &x)
    {
        int taken = 0;

        if (running.count == 0)
            unrolled<Size>([&](int i) {
                if (is_finite(Format::value(x[i])))
                    running.shift = Format::value(x[i]);
            });
        unrolled<Size>([&](int i) {
            const wide value = Format::value(x[i]);
            const bool present = !skips_nan(this->job) || !is_nan(value);
            const double distance = widened(present ? value : running.shift) - running.shift;

            running.sum += distance;
            running.squares = __builtin_fma(distance, distance, running.squares);
            if constexpr (can_overflow)
                running.scaled = __builtin_fma(present ? value : 0, HL_MOMENTS_SCALE, running.scaled);
            taken += present;
        });
        running.count += taken;
    }

    HL_INLINE void add(bits x, i64) { add_some<1>(&x); }
    HL_INLINE void add(quad<bits> x, i64, int) { add_some<HL_QUAD>(x.element); }

    HL_INLINE void add(pack<bits> x, i64)
    {
        add_some<x.size>(x);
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

        if (count > most_uncentred) {
            const wide shift = a.count ? a.shift : b.shift;
            const double sum = a.sum + __builtin_fma(b.count, double{b.shift} - shift, b.sum);
            const auto mean = static_cast<wide>(shift + sum / count);

            a.move_to(is_finite(mean) ? mean : shift);
        }
        a.absorb(b);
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
            all.store_as_floats(out);
        }
    }
};

} // namespace hl

HL_KERNELS(HL_BY_FORMAT, moments, hl::moments)
