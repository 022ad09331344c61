/* SPDX-License-Identifier: MIT */
/* How a group of lanes reads elements one by one, for input that is too short or too scattered for packs. */
#ifndef HL_GPU_KERNELS_RUN_HPP
#define HL_GPU_KERNELS_RUN_HPP

#include "gpu/kernels/op.hpp"

namespace hl {

/* One lane's elements: every `lanes`th of the `left` from its first on. */
template <class Bits, class Step>
struct lane_run {
    const Bits *x, *y;
    Step x_step, y_step; /* from one of this lane's elements to the next */
    i64 index;
    int lanes, left;
};

/* All the loads come before the first use. */
template <int Loads, class Op, class Step>
HL_INLINE void add_up_to(Op &op, const lane_run<typename Op::bits, Step> &run)
{
    typename Op::bits x[Loads] = {};
    [[maybe_unused]] typename Op::bits y[Loads] = {};

    unrolled<Loads>([&](int k) {
        if (k * run.lanes >= run.left)
            return;
        x[k] = load_global(run.x + k * run.x_step);
        if constexpr (Op::operands == 2)
            y[k] = load_global(run.y + k * run.y_step);
    });
    unrolled<Loads>([&](int k) __attribute__((always_inline)) {
        if (k * run.lanes >= run.left)
            return;
        if constexpr (Op::operands == 2)
            op.add(x[k], y[k], run.index + k * run.lanes);
        else
            op.add(x[k], run.index + k * run.lanes);
    });
}

/* Takes up to HL_RUN_LOADS elements. `brief` says that no lane of the warp has more than HL_BRIEF_RUN_LOADS. */
template <class Step, class Op>
HL_INLINE void add_run(Op &op, lane_run<typename Op::bits, Step> run, bool brief)
{
    constexpr int loads = Op::run_loads;

    if (loads > HL_BRIEF_RUN_LOADS && brief) {
        add_up_to<HL_BRIEF_RUN_LOADS>(op, run);
        return;
    }
#pragma GCC unroll 1
    for (int round = 0; round < HL_RUN_LOADS / loads && run.left > 0; round++) {
        add_up_to<loads>(op, run);
        run.x += loads * run.x_step;
        if constexpr (Op::operands == 2)
            run.y += loads * run.y_step;
        run.index += loads * run.lanes;
        run.left -= loads * run.lanes;
    }
}

} // namespace hl

#endif
