/* SPDX-License-Identifier: MIT */
/* MIN, MAX, MINMAX and ABSMAX. */
#include "gpu/kernels/key.hpp"
#include "gpu/kernels/shapes.hpp"

namespace hl {

template <class Bits>
struct extreme : reader_of<Bits> {
    struct partial {
        word_for<Bits> first, second;
    };

    const bool both = this->job.op == HIPLAUNCH_MINMAX;
    partial best = {0, 0};

    /* The second order is the reverse of the first, which makes its key cheaper than asking whether it is wanted. */
    HL_INLINE void add(Bits x, i64)
    {
        const hl_order &order = this->job.order[0];
        const word_for<Bits> in_order = ordered<Bits>(order, x);

        best.first = larger<word_for<Bits>>(best.first, static_cast<Bits>(in_order + order.offset));
        best.second = larger<word_for<Bits>>(best.second, static_cast<Bits>(~in_order + order.offset));
    }

    HL_INLINE void add(quad<Bits> x, i64, int)
    {
        unrolled<HL_QUAD>([&](int k) { add(x.element[k], 0); });
    }

    HL_INLINE void add(pack<Bits> x, i64)
    {
        best.first = larger(best.first, largest_key(this->job.order[0], x));
        compute_now(best.first);
        if (both)
            best.second = larger(best.second, largest_key(this->job.order[1], x));
    }

    HL_INLINE partial total() const { return best; }
    HL_INLINE void restart() { best = {}; }
    HL_INLINE partial merge(partial a, partial b) const
    {
        return {larger(a.first, b.first), larger(a.second, b.second)};
    }

    HL_INLINE void finish(partial all, const output &out) const
    {
        out.store(value_of<Bits>(this->job.order[0], all.first));
        if (both)
            out.store(value_of<Bits>(this->job.order[1], all.second), 1);
    }
};

} // namespace hl

HL_KERNELS(HL_BY_SIZE, extreme, hl::extreme)
