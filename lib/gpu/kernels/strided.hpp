/* SPDX-License-Identifier: MIT */
/*
 * Rows, columns and every other strided shape, in one kernel.
 *
 * A result's elements lie in runs along the first reduced axis, and a run is cut into pieces of HL_RUN_LOADS elements
 * for each lane of a group. Neighbouring groups take neighbouring results, so a warp's loads lie together both for
 * rows, with wide groups, and for columns, with narrow ones. If the results are too few to fill the device, each has
 * several parts, which take its pieces in turn. Further launches of the same kernel then merge the parts, in place.
 */
#ifndef HL_GPU_KERNELS_STRIDED_HPP
#define HL_GPU_KERNELS_STRIDED_HPP

#include "gpu/kernels/run.hpp"

namespace hl {

template <class Op>
class strided {
    using bits = typename Op::bits;
    using partial = typename Op::partial;

    const hl_shaped_job &shaped;
    const hl_layout &layout = shaped.layout;
    const hl_sharing &sharing = shaped.sharing;
    const hiplaunch_axis &inner = layout.reduced[0];
    const int lanes = static_cast<int>(sharing.lanes);
    const int lane = static_cast<int>(threadIdx.x) & (lanes - 1);
    const slots<partial> partials{shaped.scratch->partials};

    /* A short run keeps too few loads in flight, so each lane also fetches one element of a later result. */
    HL_INLINE i64 element_to_fetch() const
    {
        const auto extent = static_cast<u32>(inner.extent);

        if (!sharing.ahead)
            return 0;
        return sharing.ahead * layout.kept[0].stride +
               (lanes > 1 ? lane * extent / lanes : threadIdx.x % extent) * inner.stride;
    }

    HL_INLINE void read(Op &op, i64 origin, u32 part) const
    {
        const auto *x = static_cast<const bits *>(shaped.job.x) + origin;
        const auto *y = static_cast<const bits *>(shaped.job.y);
        const int piece_size = HL_RUN_LOADS * lanes;
        const bool brief = inner.extent <= HL_BRIEF_RUN_LOADS * lanes;
        i64 run = 0, piece = part, run_step = 0, piece_step = sharing.parts;

        if (sharing.parts > 1 && sharing.parts >= sharing.pieces) {
            const auto pieces = static_cast<u32>(sharing.pieces);

            run = part / pieces, piece = part % pieces;
            run_step = sharing.parts / pieces, piece_step = sharing.parts % pieces;
        }
#pragma GCC unroll 1
        while (run < sharing.runs) {
            const i64 first = piece * piece_size + lane;

            add_run<i64>(op,
                         {x + hl_layout_run(&layout, run) + first * inner.stride,
                          Op::operands == 2 ? y + first * layout.y_stride : y, lanes * inner.stride,
                          lanes * layout.y_stride, run * inner.extent + first, lanes,
                          static_cast<int>(smaller<i64>(inner.extent - first, piece_size))},
                         brief);
            run += run_step, piece += piece_step;
            if (piece >= sharing.pieces)
                run++, piece -= sharing.pieces;
        }
    }

    /* A part's slot is that of the first of the earlier parts that it merges. */
    HL_INLINE u32 slot_of(u32 nth, u32 earlier_part) const
    {
        return earlier_part * sharing.spacing * static_cast<u32>(layout.results) + nth;
    }

public:
    HL_INLINE explicit strided(const hl_shaped_job &of) : shaped(of) {}

    HL_INLINE void run() const
    {
        const int shift = __builtin_ctz(lanes);
        const i64 items = layout.results * sharing.parts;
        const u32 merged = sharing.earlier_parts ? HL_MERGED_BY_LANE * lanes : 1;
        const i64 to_fetch = element_to_fetch();
        const u32 in_warp = threadIdx.x % warpSize;

        /* A warp stays together, for the shuffles. */
#pragma GCC unroll 1
        for (i64 first = (blockIdx.x * HL_BLOCK_THREADS + threadIdx.x - in_warp) >> shift; first < items;
             first += gridDim.x * HL_BLOCK_THREADS >> shift) {
            const i64 item = first + (in_warp >> shift);
            const u32 part = sharing.parts > 1 ? static_cast<u32>(item) / static_cast<u32>(layout.results) : 0;
            const i64 nth = item - part * layout.results;
            const hl_origin origin = hl_layout_origin(&layout, item < items ? nth : 0);
            Op op{{shaped.job}};
            partial value = op.total();

            if (item < items && sharing.earlier_parts) {
                const u32 end = smaller((part + 1) * merged, sharing.earlier_parts);

                value = partials.merge(op, slot_of(nth, part * merged + lane), slot_of(0, lanes), slot_of(0, end));
            } else if (item < items) {
                if (sharing.ahead && nth + sharing.ahead < layout.results)
                    prefetch(static_cast<const bits *>(shaped.job.x) + origin.element + to_fetch);
                read(op, origin.element, part);
                value = op.total();
            }
            value = merge_lanes(op, value, lanes);
            if (lane != 0 || item >= items)
                continue;
            if (sharing.parts > 1)
                partials.store(slot_of(nth, part * merged), value);
            else
                op.finish(value, {result_at(shaped, origin.result), layout.length, nullptr});
        }
    }
};

template <class Op>
HL_INLINE void reduce_strided(const hl_shaped_job &shaped)
{
    strided<Op>(shaped).run();
}

} // namespace hl

#endif
