/* SPDX-License-Identifier: MIT */
/* AND, OR and XOR. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* Works on whole words, and folds a word's elements together at the end. AND is the inverse of the inverses' OR. */
template <class Bits>
struct bitwise : reader_of<Bits> {
    using partial = word_for<Bits>;

    const partial invert = this->job.op == HIPLAUNCH_AND ? ~partial{0} : 0;
    const partial cancel = this->job.op == HIPLAUNCH_XOR ? ~partial{0} : 0;
    partial seen = 0;

    HL_INLINE void add(Bits x, i64) { seen = merge(seen, static_cast<Bits>(x ^ invert)); }

    HL_INLINE void add(pack<Bits> x, i64)
    {
        unrolled<x.words>([&](int i) { seen = merge(seen, x.word(i) ^ invert); });
    }

    HL_INLINE partial total() const { return seen; }
    HL_INLINE void restart() { seen = 0; }
    HL_INLINE partial merge(partial a, partial b) const { return (a | b) ^ (a & b & cancel); }

    HL_INLINE void finish(partial all, const output &out) const
    {
        for (int half = width_of<partial> / 2; half >= width_of<Bits>; half /= 2)
            all = merge(all, all >> half);
        out.store(static_cast<Bits>(all ^ invert));
    }
};

} // namespace hl

HL_KERNELS(HL_BY_SIZE, bitwise, hl::bitwise)
