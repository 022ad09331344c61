/* SPDX-License-Identifier: MIT */
/*
 * Exact sums of strided arrays and of segments, for any data: each element goes to a block's digits. This serves a call
 * with one result, and redoes those of many that expansion.hpp has left as NaN. Where results are few, several blocks
 * share each.
 */
#ifndef HL_GPU_KERNELS_EXACT_SHAPED_HPP
#define HL_GPU_KERNELS_EXACT_SHAPED_HPP

#include "gpu/kernels/exact.hpp"
#include "gpu/kernels/offsets.hpp"

namespace hl {

template <class Op>
class exact_shaped {
    using bits = typename Op::bits;
    using wide = std::conditional_t<Op::to_double, double, float>;

    static constexpr int loads = Op::split ? 2 : 8 / Op::operands;

    const hl_shaped_job &shaped;
    const hl_layout &layout = shaped.layout;
    Op &op;

    /* Walks a result's elements in steps of many, with no division. */
    struct cursor {
        i64 extent, run, at, run_step, at_step;

        HL_INLINE void advance()
        {
            run += run_step, at += at_step;
            if (at >= extent)
                run++, at -= extent;
        }
    };

    HL_INLINE void add_some(const bits *x, cursor &place, i64 runs)
    {
        const auto *y = static_cast<const bits *>(shaped.job.y);
        bits from_x[loads] = {}, from_y[loads] = {};

        /* A zero adds nothing, and so stands for an element past the end. */
        unrolled<loads>([&](int k) {
            if (place.run < runs) {
                from_x[k] = load_global(x + hl_layout_run(&layout, place.run) + place.at * layout.reduced[0].stride);
                from_y[k] = Op::operands == 2 ? load_global(y + place.at * layout.y_stride) : from_x[k];
            }
            place.advance();
        });
        unrolled<loads>([&](int k) __attribute__((always_inline)) { op.add(from_x[k], from_y[k], 0); });
    }

    /* This block's part of the elements, in as many rounds as the digits need. */
    HL_INLINE void add_part(const bits *x, i64 extent, i64 length, u32 part, u32 parts, i64 *words)
    {
        const i64 first = part * HL_BLOCK_THREADS + threadIdx.x;
        const i64 step = parts * HL_BLOCK_THREADS;
        const i64 runs = length / extent;
        cursor place = {extent, first / extent, first % extent, step / extent, step % extent};

        for (i64 done = i64{part} * HL_BLOCK_THREADS; done < length;) {
            op.far.clear();
            __syncthreads();
            HL_ROLLED
            for (int i = 0; i < HL_EXACT_SHARE / loads && done < length; i++, done += loads * step)
                add_some(x, place, runs);
            __syncthreads();
            op.far.add_to(words);
            publish_to_block();
        }
    }

    HL_INLINE void reduce(i64 nth, u32 slot, u32 part, u32 parts)
    {
        __shared__ settlement sum;
        const hl_origin origin = hl_layout_origin(&layout, nth);
        const auto *x = static_cast<const bits *>(shaped.job.x) + origin.element;
        i64 extent = layout.reduced[0].extent;
        i64 length = layout.length;

        if (shaped.segmented) {
            const auto [begin, end] = bounds_of(shaped, nth);

            /* The first try has complained of these. */
            if (begin < 0 || begin > end || end > shaped.job.n)
                return;
            x += begin;
            extent = length = end - begin;
        }
        add_part(x, larger<i64>(extent, 1), length, part, parts, shaped.scratch->exact[slot]);
        if (is_last_of(parts, &shaped.scratch->arrived[slot]))
            sum.deliver(shaped.job, shaped.scratch->exact[slot], result_at(shaped, origin.result), Op::to_double);
        publish_to_block();
    }

    HL_INLINE bool is_wanted(i64 nth) const
    {
        if (nth >= layout.results)
            return false;
        return !shaped.repairs ||
               is_nan(*static_cast<const wide *>(result_at(shaped, hl_layout_origin(&layout, nth).result)));
    }

public:
    HL_INLINE exact_shaped(const hl_shaped_job &of, Op &reader) : shaped(of), op(reader) {}

    /* The grid is a whole number of teams, of `parts` blocks each. */
    HL_INLINE void run()
    {
        __shared__ bool wanted[HL_BLOCK_THREADS];
        const u32 parts = shaped.sharing.parts;
        const u32 team = blockIdx.x / parts, teams = gridDim.x / parts;

        for (i64 first = team; first < layout.results; first += i64{teams} * HL_BLOCK_THREADS) {
            const bool mine = is_wanted(first + i64{teams} * threadIdx.x);

            wanted[threadIdx.x] = mine;
            if (!__syncthreads_or(mine))
                continue;
            HL_ROLLED
            for (int i = 0; i < HL_BLOCK_THREADS && first + i64{teams} * i < layout.results; i++)
                if (wanted[i])
                    reduce(first + i64{teams} * i, team, blockIdx.x % parts, parts);
            __syncthreads();
        }
    }
};

template <class Op>
HL_INLINE void reduce_exact_shaped(const hl_shaped_job &shaped)
{
    __shared__ typename Op::block_sum far;
    Op op{{shaped.job}, far};

    exact_shaped<Op>(shaped, op).run();
}

} // namespace hl

#endif
