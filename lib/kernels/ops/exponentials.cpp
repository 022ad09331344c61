/* SPDX-License-Identifier: MIT */
/* LOGSUMEXP, in one pass. A group of elements has its own largest, so a running sum is scaled once for each group. */
#include "kernels/kernels.hpp"
#include "kernels/ops/op.hpp"

namespace hl {

template <class Format>
struct exponentials : op_of<typename Format::bits> {
    using bits = typename Format::bits;
    using wide = typename Format::wide;

    /* As struct hl_exponentials. */
    struct partial {
        double rest;
        wide most;
    };

    static constexpr int size = pack<bits>::size;
    static constexpr int flat_packs = HL_FLAT_PACKS / (is_f64<Format> || size == 8 ? 2 : 1);
    static constexpr bool has_long_add = true;
    static constexpr u64 minus_infinity = top_bit<bits> | bits_of_infinity<Format>;

    HL_INLINE partial identity() const { return {0, Format::value(minus_infinity)}; }

    /* Exchanges the two if the second is larger. */
    static HL_INLINE void sort(wide &high, wide &low)
    {
        const wide before = high;

        if constexpr (is_f64<Format>) {
            if (low > high)
                high = low, low = before;
        } else {
            high = __builtin_fmaxf(high, low);
            low = bit_cast<float>(bit_cast<u32>(before) ^ bit_cast<u32>(low) ^ bit_cast<u32>(high));
        }
    }

    /* An absent element is -inf. A NaN may or may not become the largest, and makes the result NaN either way. */
    template <int Packs>
    HL_INLINE partial of_group(pack<bits> *x) const
    {
        constexpr int count = Packs * size;
        constexpr wide highest = is_f64<Format> ? __DBL_MAX__ : __FLT_MAX__;
        wide value[count], sum = 0;

        unrolled<Packs>([&](int k) HL_LAMBDA {
            x[k].set_mask();

            words<bits> present = x[k].values.or_else(x[k].mask, minus_infinity);

            if (__builtin_expect(skips_nan(this->job), 0))
                unrolled<words<bits>::count>([&](int i) HL_LAMBDA {
                    const auto nans = opaque(nans_in<Format>(present.word[i]));

                    present.word[i] ^= nans & (present.word[i] ^ in_each<bits>(minus_infinity));
                });
            unrolled<size>([&](int i) HL_LAMBDA { value[k * size + i] = Format::value(present[i]); });
        });
        unrolled<count - 1>([&](int i) HL_LAMBDA { sort(value[0], value[i + 1]); });

        /* The difference of two infinities would be NaN. */
        const wide base = smaller(larger(value[0], -highest), highest);

        unrolled<count - 1>([&](int i) HL_LAMBDA { sum = plus_exponential(sum, value[i + 1] - base); });
        return {sum > count ? count : sum, value[0]};
    }

    template <int Count>
    HL_INLINE void add_all(partial &to, pack<bits> (&x)[Count]) const
    {
        constexpr int wanted = size == 8 ? 2 : 4, packs = Count % wanted == 0 ? wanted : Count % 2 == 0 ? 2 : 1;

        unrolled<Count / packs>([&](int group) HL_LAMBDA {
            to = merge(to, of_group<packs>(x + group * packs));
            compute_now(to.rest);
        });
    }

    HL_INLINE void add(partial &to, bits x, int) const
    {
        to = merge(to, {0, Format::value(is_skipped<Format>(this->job, x) ? static_cast<bits>(minus_infinity) : x)});
    }

    static HL_INLINE partial merge(partial a, partial b)
    {
        const bool rises = b.most > a.most;
        const wide low = rises ? a.most : b.most, high = rises ? b.most : a.most;
        const double factor = exponential(low == high ? 0 : low - high);
        const double rest = fused(1 + (rises ? a.rest : b.rest), factor, rises ? b.rest : a.rest);

        return {rest, high};
    }

    static HL_INLINE void finish(partial all, sink out)
    {
        out.store(static_cast<wide>(hl_exponentials_value({all.most, all.rest})));
    }
};

} // namespace hl

HL_KERNELS(exponentials)
