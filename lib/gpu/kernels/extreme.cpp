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

    HL_INLINE void add(Bits x, i64)
    {
        best.first = larger(best.first, key_of(this->job.order[0], x));
        if (both)
            best.second = larger(best.second, key_of(this->job.order[1], x));
    }

    HL_INLINE void add(pack<Bits> x, i64)
    {
        best.first = larger(best.first, largest_key(this->job.order[0], x));
        if (both)
            best.second = larger(best.second, largest_key(this->job.order[1], x));
    }

    HL_INLINE partial total() const { return best; }
    HL_INLINE partial merge(partial a, partial b) const
    {
        return {larger(a.first, b.first), larger(a.second, b.second)};
    }

    HL_INLINE void finish(partial all, const output &out) const
    {
        out.store(static_cast<Bits>(hl_order_value(&this->job.order[0], sizeof(Bits), all.first)));
        if (both)
            out.store(static_cast<Bits>(hl_order_value(&this->job.order[1], sizeof(Bits), all.second)), 1);
    }
};

} // namespace hl

HL_KERNELS(HL_BY_SIZE, extreme, hl::extreme)
