/* SPDX-License-Identifier: MIT */
/*
 * How a group of lanes reads elements one by one, for input that is too short or too scattered for packs. This is
 * bound by instructions and not by memory, so it goes in quads, and skips those that no lane of the warp has.
 */
#ifndef HL_GPU_KERNELS_RUN_HPP
#define HL_GPU_KERNELS_RUN_HPP

#include "gpu/kernels/op.hpp"

namespace hl {

/* One lane's elements. */
template <class Bits>
struct lane_run {
    const Bits *x, *y;
    i64 x_step, y_step; /* from one to the next */
    i64 index;
    int index_step;
    int count;
};

/* How many of `left` elements fall to the first of 2^shift lanes that take them in turn. */
HL_INLINE int share_of(int left, int shift)
{
    return (left + (1 << shift) - 1) >> shift;
}

template <class Bits>
struct quad {
    Bits element[HL_QUAD];

    /* Those past the count are zero. */
    HL_INLINE void load(const Bits *&from, i64 step, int count)
    {
        unrolled<HL_QUAD>([&](int k) {
            element[k] = k < count ? load_global(from) : 0;
            from += step;
        });
    }

    HL_INLINE pack<Bits> as_pack() const { return {u32x4{element[0], element[1], element[2], element[3]}}; }
};

template <class Op>
concept takes_quads = requires(Op op, quad<typename Op::bits> x) { op.add(x, i64{}, 0); };

template <class Op, class Bits>
HL_INLINE void add_quad(Op &op, quad<Bits> x, quad<Bits> y, i64 index, int index_step, int count)
{
    if constexpr (takes_quads<Op>) {
        if (count >= HL_QUAD)
            return op.add(x, index, index_step);
    }
    if constexpr (Op::ignores_zero && sizeof(Bits) == sizeof(u32) && Op::operands == 1) {
        op.add(x.as_pack(), index);
    } else {
        unrolled<HL_QUAD - takes_quads<Op>>([&](int k) __attribute__((always_inline)) {
            if (!Op::ignores_zero && k >= count)
                return;
            if constexpr (Op::operands == 2)
                op.add(x.element[k], y.element[k], index + k * index_step);
            else
                op.add(x.element[k], index + k * index_step);
        });
    }
}

/* `quads` is the same for the whole warp, and enough for each lane. All of a round's loads come before their use. */
template <int Loads, class Op>
HL_INLINE void add_run(Op &op, lane_run<typename Op::bits> run, int quads)
{
    constexpr int in_round = Loads / HL_QUAD;

    HL_ROLLED
    for (; quads > 0; quads -= in_round) {
        quad<typename Op::bits> x[in_round] = {}, y[in_round] = {};

        unrolled<in_round>([&](int q) {
            if (q > 0 && q >= quads)
                return;
            x[q].load(run.x, run.x_step, run.count - q * HL_QUAD);
            if constexpr (Op::operands == 2)
                y[q].load(run.y, run.y_step, run.count - q * HL_QUAD);
        });
        unrolled<in_round>([&](int q) __attribute__((always_inline)) {
            if (q > 0 && q >= quads)
                return;
            add_quad(op, x[q], y[q], run.index, run.index_step, run.count - q * HL_QUAD);
            run.index += HL_QUAD * run.index_step;
        });
        if constexpr (Loads == HL_RUN_LOADS)
            return;
        run.count -= Loads;
    }
}

} // namespace hl

#endif
