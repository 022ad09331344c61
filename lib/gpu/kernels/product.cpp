/* SPDX-License-Identifier: MIT */
/* PROD of floats. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

template <class Format>
struct product : reader_of<typename Format::bits, 1, HL_LOADS / 2, HL_QUAD> {
    using bits = typename Format::bits;
    using partial = hl_product;

    /* This many factors cannot take a double out of its normal range. */
    static constexpr int safe_factors = std::is_same_v<Format, f64> ? 1 : std::is_same_v<Format, f16> ? 8 : 4;

    hl_product running = {1, 0};

    HL_INLINE double factor(bits x) const { return widened(value_or<Format>(this->job, x, 1)); }

    HL_INLINE void multiply(double factors)
    {
        if constexpr (std::is_same_v<Format, f64>) {
            running = merge(running, hl_product_of(factors));
        } else {
            /* With no subnormal to think of, only the high word needs attention. */
            const u64 pattern = hl_double_bits(running.fraction * factors);
            const auto high = static_cast<u32>(pattern >> 32);
            const u32 biased = high >> 20 & 0x7ff;
            const i32 exponent = biased - 1 < 0x7fe ? static_cast<i32>(biased) - 1023 : 0;

            running.fraction = hl_bits_double(u64{high - (static_cast<u32>(exponent) << 20)} << 32 | u32(pattern));
            running.exponent += exponent;
        }
    }

    HL_INLINE void add(bits x, i64) { multiply(factor(x)); }

    HL_INLINE void add(pack<bits> x, i64)
    {
        unrolled<x.size / safe_factors>([&](int group) {
            double in_group = 1;

            unrolled<safe_factors>([&](int i) { in_group *= factor(x[group * safe_factors + i]); });
            multiply(in_group);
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
