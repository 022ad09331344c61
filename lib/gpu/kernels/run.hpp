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
template <class Bits, class Step>
struct lane_run {
    const Bits *x, *y;
    Step x_step, y_step; /* from one to the next */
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
    template <class Step>
    HL_INLINE void load(const Bits *&from, Step step, int count)
    {
        unrolled<HL_QUAD>([&](int k) {
            element[k] = k < count ? load_global(from) : 0;
            from += step;
        });
    }

    HL_INLINE pack<Bits> as_pack() const { return {u32x4{element[0], element[1], element[2], element[3]}}; }
};

template <class Op, class Bits>
HL_INLINE void add_quad(Op &op, quad<Bits> x, quad<Bits> y, i64 index, int index_step, int count)
{
    if constexpr (Op::ignores_zero && sizeof(Bits) == sizeof(u32) && Op::operands == 1) {
        op.add(x.as_pack(), index);
    } else if constexpr (Op::ignores_repeats) {
        /* One branch for the quad, in place of one for each element. */
        if (count > 0)
            unrolled<HL_QUAD>([&](int k) { op.add(k < count ? x.element[k] : x.element[0], index + k * index_step); });
    } else {
        unrolled<HL_QUAD>([&](int k) __attribute__((always_inline)) {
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
template <class Step, class Op>
HL_INLINE void add_run(Op &op, lane_run<typename Op::bits, Step> run, int quads)
{
    constexpr int in_round = Op::run_loads / HL_QUAD;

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
        if constexpr (Op::run_loads == HL_RUN_LOADS)
            return;
        run.count -= Op::run_loads;
    }
}

} // namespace hl

#endif
