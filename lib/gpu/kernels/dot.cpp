/* SPDX-License-Identifier: MIT */
/* Dot products. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* A pack is summed in the wide type and the packs in double, so the error does not grow with the count. */
template <class Format>
struct dot : reader_of<typename Format::bits, 2> {
    using bits = typename Format::bits;
    using wide = typename Format::wide;
    using partial = double;

    static constexpr bool ignores_zero = true;

    double running = 0;

    HL_INLINE wide add_product(wide sum, bits x, bits y) const
    {
        const wide a = Format::value(x);
        const wide b = Format::value(y);

        if (skips_nan(this->job) && __builtin_isunordered(a, b))
            return sum;
        if constexpr (sizeof(wide) == sizeof(double))
            return __builtin_fma(a, b, sum);
        else
            return __builtin_fmaf(a, b, sum);
    }

    HL_INLINE void add(bits x, bits y, i64) { running += add_product(0, x, y); }

    HL_INLINE void add(pack<bits> x, pack<bits> y, i64)
    {
        wide in_pack = 0;

        unrolled<x.size>([&](int i) { in_pack = add_product(in_pack, x[i], y[i]); });
        running += in_pack;
    }

    HL_INLINE double total() const { return running; }
    HL_INLINE double merge(double a, double b) const { return a + b; }
    HL_INLINE void finish(double all, const output &out) const { out.store_sum<Format>(all); }
};

} // namespace hl

HL_FLAT_KERNELS(HL_BY_FORMAT, dot, hl::reduce_flat, hl::dot)
HL_STRIDED_KERNELS(HL_BY_FORMAT, dot, hl::reduce_strided, hl::dot)
