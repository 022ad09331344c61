/* SPDX-License-Identifier: MIT */
/* ARGMIN, ARGMAX and ARGABSMAX. */
#include "gpu/kernels/key.hpp"
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* Tracks only the first pack that holds the largest key. One thread finds the element in it at the end. */
template <class Bits>
struct position : reader_of<Bits, 1, HL_LOADS, HL_RUN_LOADS / 2> {
    struct partial {
        word_for<Bits> key;
        i64 index;
    };

    /* If no key is above 0, they are all equal, and the first index is right. */
    partial best = {0, 0};

    HL_INLINE void offer(word_for<Bits> key, i64 index)
    {
        if (key > best.key)
            best = {key, index};
    }

    HL_INLINE void add(Bits x, i64 index) { offer(key_of(this->job.order[0], x), index); }
    HL_INLINE void add(pack<Bits> x, i64 first) { offer(largest_key(this->job.order[0], x), first); }

    /* One index of 64 bits for the four. */
    HL_INLINE void add(quad<Bits> x, i64 index, int step)
    {
        int better = HL_QUAD;

        unrolled<HL_QUAD>([&](int k) {
            const word_for<Bits> key = key_of(this->job.order[0], x.element[k]);

            if (key > best.key)
                best.key = key, better = k;
        });
        if (opaque(better) < HL_QUAD)
            best.index = index + better * step;
    }

    HL_INLINE partial total() const { return best; }
    HL_INLINE void restart() { best = {}; }

    HL_INLINE partial merge(partial a, partial b) const
    {
        return b.key > a.key || (b.key == a.key && b.index < a.index) ? b : a;
    }

    HL_INLINE void finish(partial all, const output &out) const
    {
        const hl_order &order = this->job.order[0];
        const auto *x = static_cast<const Bits *>(out.x);

        if (out.n == 0 || all.key < order.floor) {
            out.store(i64{-1});
            return;
        }

        i64 index = larger<i64>(all.index - out.first, 0);

        while (x && index < out.n - 1 && key_of(order, x[index]) != all.key)
            index++;
        out.store(index);
    }
};

} // namespace hl

HL_KERNELS(HL_BY_SIZE, position, hl::position)
