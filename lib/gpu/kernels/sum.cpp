/* SPDX-License-Identifier: MIT */
/* SUM and ASUM of floats. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* A pack is summed in the wide type and the packs in double, so the error does not grow with the count. */
template <class Format>
struct sum : reader_of<typename Format::bits> {
    using bits = typename Format::bits;
    using wide = typename Format::wide;
    using partial = double;

    static constexpr bool ignores_zero = true;

    const bits keep = static_cast<bits>(this->job.op == HIPLAUNCH_ASUM ? ~this->job.sign : ~u64{0});
    double running = 0;

    HL_INLINE wide term(bits x) const { return value_or<Format>(this->job, x & keep, 0); }

    HL_INLINE void add(bits x, i64) { running += widened(term(x)); }

    HL_INLINE void add(pack<bits> x, i64)
    {
        wide in_pack = term(x[0]);

        unrolled<x.size - 1>([&](int i) { in_pack += term(x[i + 1]); });
        running += in_pack;
    }

    HL_INLINE double total() const { return running; }
    HL_INLINE void restart() { running = 0; }
    HL_INLINE double merge(double a, double b) const { return a + b; }
    HL_INLINE void finish(double all, const output &out) const { out.store_sum<Format>(all); }
};

} // namespace hl

HL_KERNELS(HL_BY_FORMAT, sum, hl::sum)
