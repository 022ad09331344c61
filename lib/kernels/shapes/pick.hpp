/* SPDX-License-Identifier: MIT */
/*
 * Extremes by key. Each is the largest of the keys that arithmetic/order.h gives its elements, which here are called
 * *scores*. Their order does not matter, so a score is offered atomically: to the block's table if that has a place for
 * its result, and else to the plane in the workspace. Few raise what is there, so a thread looks first.
 * shapes/settle.hpp turns the scores into results.
 */
#ifndef HL_KERNELS_SHAPES_PICK_HPP
#define HL_KERNELS_SHAPES_PICK_HPP

#include "kernels/ops/key.hpp"
#include "kernels/shapes/walk.hpp"

namespace hl {

template <class Op>
class pick {
    using bits = typename Op::bits;
    using score = std::conditional_t<sizeof(bits) == 8, unsigned long long, unsigned>;

    static constexpr int in_round = walk::in_round;

    const hl_keyed_job &keyed;
    const hl_scatter &plan = keyed.scatter;
    const walk rows{keyed};
    score *const best = reinterpret_cast<score *>(table_of_block());
    u32 *const tags = reinterpret_cast<u32 *>(best + plan.slots);

    HL_INLINE score score_of(bits x) const
    {
        return static_cast<bits>(keys_of<bits>(keyed.job.order, ordered<bits>(keyed.job.order, x)));
    }

    HL_INLINE void offer_to_plane(u32 result, score value) const
    {
        atomicMax(global_pointer<score>(bit_cast<u64>(plan.planes + result)), value);
    }

    HL_INLINE void offer(u32 result, score value) const
    {
        const int slot = plan.is_cache ? claim_slot(tags, plan.slots, result) : static_cast<int>(result);

        if (slot < 0)
            offer_to_plane(result, value);
        else if (value > peek(&best[slot]))
            atomicMax(&best[slot], value);
    }

    /* Where keys are sorted and elements rise, a warp's offers would all queue, so a thread passes its own along. */
    HL_INLINE void offer_round(const u32 (&group)[in_round], const bits (&element)[in_round]) const
    {
        score value = 0;

        unrolled<in_round>([&](int k) HL_LAMBDA {
            const bool goes_on = k + 1 < in_round && group[k] == group[(k + 1) % in_round];

            value = larger(value, score_of(element[k]));
            if (!goes_on && rows.is_wanted(group[k]))
                offer(rows.result_of(group[k]), value);
            value = goes_on ? value : 0;
        });
    }

public:
    static constexpr int blocks_per_processor = HL_BLOCKS_PER_PROCESSOR;

    HL_INLINE explicit pick(const hl_keyed_job &of) : keyed(of) {}

    HL_INLINE void run() const
    {
        clear_table((plan.limbs + plan.is_cache) * plan.slots);
        rows.run<bits>(
            static_cast<const bits *>(keyed.job.x), [](const bits *at) HL_LAMBDA { return load_global(at); },
            [&](const u32(&group)[in_round], const bits(&element)[in_round])
                HL_LAMBDA { offer_round(group, element); });
        __syncthreads();
        HL_ROLLED
        for (u32 slot = threadIdx.x; slot < plan.slots; slot += HL_BLOCK_THREADS)
            if (best[slot])
                offer_to_plane(plan.is_cache ? tags[slot] - 1 : slot, best[slot]);
    }
};

} // namespace hl

#endif
