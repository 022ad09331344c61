/* SPDX-License-Identifier: MIT */
/*
 * The first try at exact sums with many results, where an accumulator for each would cost too much.
 *
 * The sum is kept as a few doubles: what one addition rounds away goes into the next double. That is exact unless the
 * last one rounds too, which ordinary data does not make it do. If it does, or a term is not finite, the result is left
 * as NaN for exact_shaped.hpp to redo.
 */
#ifndef HL_GPU_KERNELS_EXPANSION_HPP
#define HL_GPU_KERNELS_EXPANSION_HPP

#include "gpu/kernels/shapes.hpp"

namespace hl {

/* Adds term to sum, and returns the error of doing so (Knuth). */
HL_INLINE double add_with_error(double &sum, double term)
{
    const double before = sum;

    sum = before + term;

    const double taken = sum - before;

    return (before - (sum - taken)) + (term - taken);
}

/* Factors is 1 for SUM and ASUM, and 2 for NRM2. */
template <class Format, int Factors>
struct expansion : reader_of<typename Format::bits, 1, HL_LOADS, (Factors == 1 ? HL_RUN_LOADS / 2 : HL_QUAD)> {
    using bits = typename Format::bits;
    using wide = typename Format::wide;

    static constexpr bool ignores_zero = true;
    static constexpr bool to_double = std::is_same_v<Format, f64>;
    /* Enough for 2^26 elements that span 22 binary exponents. */
    static constexpr int terms = (Factors * (Format::precision + 22) + 26) / 53 + 1;

    struct partial {
        double term[terms];
    };

    const bits keep = static_cast<bits>(this->job.op == HIPLAUNCH_ASUM ? ~top_bit<bits> : ~bits{0});
    partial sum = {};
    bool lost = false;

    /* Returns whether something was lost. */
    static HL_INLINE bool add_to(partial &to, double term)
    {
        unrolled<terms>([&](int k) { term = add_with_error(to.term[k], term); });
        return term != 0;
    }

    static HL_INLINE partial marked(partial value, bool is_lost)
    {
        if (is_lost)
            value.term[0] = __builtin_nan("");
        return value;
    }

    HL_INLINE void add(bits x, i64)
    {
        const double value = widened(value_or<Format>(this->job, x & keep, 0));

        lost |= add_to(sum, Factors == 1 ? value : value * value);
        /* The square of a double has a low part, which may underflow. */
        if constexpr (Factors == 2 && to_double) {
            lost |= add_to(sum, __builtin_fma(value, value, -(value * value)));
            lost |= value != 0 && __builtin_fabs(value) < 0x1p-480;
        }
    }

    HL_INLINE void add(pack<bits> x, i64 first) { add_each(*this, x, first); }

    HL_INLINE partial total() const { return marked(sum, lost); }
    HL_INLINE void restart() { sum = {}, lost = false; }

    static HL_INLINE partial merge(partial a, partial b)
    {
        bool is_lost = false;

        unrolled<terms>([&](int k) { is_lost |= add_to(a, b.term[k]); });
        return marked(a, is_lost);
    }

    /* Rounding to odd keeps the information that a second rounding, to a float, needs. */
    static HL_INLINE wide rounded_sum(partial all)
    {
        static_assert(Factors == 2 || terms == 2);
        double high = all.term[0];
        const double low = add_with_error(high, all.term[1]);
        const u64 pattern = hl_double_bits(high);

        if (!hl_is_finite(low))
            return __builtin_nanf("");
        if (!to_double && low != 0 && pattern % 2 == 0)
            high = hl_bits_double((low < 0) == (high < 0) ? pattern + 1 : pattern - 1);
        return static_cast<wide>(high);
    }

    /* Through a few words of an accumulator, moved so that the first term lies near their top. */
    static HL_INLINE wide rounded_root(partial all)
    {
        constexpr int words = 14;
        const int moved =
            ((hl_biased_exponent(all.term[0]) - 1075 - HL_LOWEST_EXPONENT) / HL_DIGIT_BITS - (words - 4)) *
            HL_DIGIT_BITS;
        i64 word[words] = {};
        bool fits = hl_is_finite(all.term[0]);

        unrolled<terms>([&](int k) {
            const u64 pattern = hl_double_bits(all.term[k]);
            const int biased = hl_biased_exponent(all.term[k]);
            const int exponent = larger(biased, 1) - 1075 - moved;
            const u64 magnitude = (pattern & ((u64{1} << 52) - 1)) | u64{biased != 0} << 52;

            fits =
                fits && (!magnitude || (exponent >= HL_LOWEST_EXPONENT && biased <= hl_biased_exponent(all.term[0])));
            if (fits && magnitude)
                hl_accumulator_add(word, magnitude, exponent, pattern >> 63);
        });

        hl_leading leading = hl_accumulator_leading(word, 0, words, false);

        if (!fits || !leading.high)
            return fits ? 0 : __builtin_nanf("");
        leading.exponent += moved;
        return bit_cast<wide>(static_cast<word_for<wide>>(
            hl_leading_round(hl_leading_root(leading), to_double ? 52 : 23, to_double ? 1023 : 127)));
    }

    static HL_INLINE void finish(partial all, const output &out)
    {
        if constexpr (Factors == 1)
            out.store(rounded_sum(all));
        else
            out.store(rounded_root(all));
    }
};

} // namespace hl

#endif
