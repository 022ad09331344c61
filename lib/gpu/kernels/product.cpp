/* SPDX-License-Identifier: MIT */
/* PROD of floats. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

template <class Format>
struct product : reader_of<typename Format::bits, 1, HL_LOADS / 2, HL_QUAD> {
    using bits = typename Format::bits;
    using partial = hl_product;

    static constexpr bool is_double = std::is_same_v<Format, f64>;
    /* This many narrower factors cannot take a double out of its normal range. A pair of doubles is tested. */
    static constexpr int grouped = is_double ? 2 : std::is_same_v<Format, f16> ? 8 : 4;

    hl_product running = {1, 0};

    HL_INLINE double factor(bits x) const { return widened(value_or<Format>(this->job, x, 1)); }

    /* The outcome is neither subnormal nor an overflow, so only its high word needs attention. */
    HL_INLINE void multiply(double factors)
    {
        const u64 pattern = hl_double_bits(running.fraction * factors);
        const auto high = static_cast<u32>(pattern >> 32);
        const u32 biased = high >> 20 & 0x7ff;
        const i32 exponent = biased - 1 < 0x7fe ? static_cast<i32>(biased) - 1023 : 0;

        running.fraction = hl_bits_double(u64{high - (static_cast<u32>(exponent) << 20)} << 32 | u32(pattern));
        running.exponent += exponent;
    }

    HL_INLINE void add(bits x, i64)
    {
        if constexpr (is_double)
            running = merge(running, hl_product_of(factor(x)));
        else
            multiply(factor(x));
    }

    HL_INLINE void add(pack<bits> x, i64 first)
    {
        unrolled<x.size / grouped>([&](int group) {
            double in_group = 1;

            unrolled<grouped>([&](int i) { in_group *= factor(x[group * grouped + i]); });
            if (!is_double || (__builtin_fabs(in_group) >= 0x1p-1000 && __builtin_fabs(in_group) <= 0x1p1000))
                multiply(in_group);
            else
                add_each(*this, x, first);
        });
    }

    HL_INLINE hl_product total() const { return running; }
    HL_INLINE void restart() { running = {1, 0}; }
    HL_INLINE hl_product merge(hl_product a, hl_product b) const { return hl_product_merge(a, b); }

    HL_INLINE void finish(hl_product all, const output &out) const
    {
        out.store(static_cast<typename Format::wide>(hl_product_value(all)));
    }
};

} // namespace hl

HL_KERNELS(HL_BY_FORMAT, product, hl::product)
