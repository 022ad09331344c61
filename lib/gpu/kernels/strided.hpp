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

    /* Taking quads leaves an op the registers for the most loads. Short runs would pay for them, and not use them. */
    static constexpr int long_loads = takes_quads<Op> ? reader_of<bits>::run_loads : Op::run_loads;

    const hl_shaped_job &shaped;
    const hl_layout &layout = shaped.layout;
    const hl_sharing &sharing = shaped.sharing;
    const hiplaunch_axis &inner = layout.reduced[0];
    const int lanes = static_cast<int>(sharing.lanes);
    const int shift = __builtin_ctz(sharing.lanes);
    const int lane = static_cast<int>(threadIdx.x) & (lanes - 1);
    const slots<partial> partials{shaped.scratch->partials};

    HL_INLINE int quads() const
    {
        return (share_of(static_cast<int>(smaller<i64>(inner.extent, HL_RUN_LOADS * lanes)), shift) + HL_QUAD - 1) /
               HL_QUAD;
    }

    /* The groups of a warp stay together, for the shuffles, so each loop goes by the warp's first. */
    HL_INLINE u32 group_in_warp() const { return threadIdx.x % warpSize >> shift; }
    HL_INLINE u32 group() const { return (blockIdx.x * HL_BLOCK_THREADS + threadIdx.x) >> shift; }
    HL_INLINE u32 groups() const { return gridDim.x * HL_BLOCK_THREADS >> shift; }

    HL_INLINE void read(Op &op, i64 origin, u32 part) const
    {
        const auto *x = static_cast<const bits *>(shaped.job.x) + origin;
        const auto *y = static_cast<const bits *>(shaped.job.y);
        const int piece_size = HL_RUN_LOADS * lanes;
        i64 run = 0, piece = part, run_step = 0, piece_step = sharing.parts;

        if (sharing.parts > 1 && sharing.parts >= sharing.pieces) {
            const auto pieces = static_cast<u32>(sharing.pieces);

            run = part / pieces, piece = part % pieces;
            run_step = sharing.parts / pieces, piece_step = sharing.parts % pieces;
        }
        HL_ROLLED
        while (run < sharing.runs) {
            const i64 first = piece * piece_size + lane;

            add_run<long_loads>(op,
                                {x + hl_layout_run(&layout, run) + first * inner.stride,
                                 Op::operands == 2 ? y + first * layout.y_stride : y, lanes * inner.stride,
                                 lanes * layout.y_stride, run * inner.extent + first, lanes,
                                 share_of(static_cast<int>(smaller<i64>(inner.extent - first, piece_size)), shift)},
                                quads());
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

    /*
     * For results of one short run each, along one axis, where the cost of finding a result would exceed that of
     * reading it. Where they keep too few loads in flight, each lane also fetches an element of a later one.
     */
    HL_INLINE void run_short() const
    {
        const hl_kept_axis &kept = layout.kept[0];
        const auto extent = static_cast<u32>(inner.extent);
        const int count = share_of(static_cast<int>(extent) - lane, shift);
        const i64 fetched = lanes > 1 ? lane * extent >> shift : threadIdx.x % extent;
        const i64 to_fetch = sharing.ahead * kept.stride + (fetched - lane) * inner.stride;
        const bits *x = static_cast<const bits *>(shaped.job.x) + group() * kept.stride + lane * inner.stride;
        auto *result = static_cast<char *>(result_at(shaped, group()));

        HL_ROLLED
        for (i64 left = layout.results - group(); left + group_in_warp() > 0; left -= groups()) {
            Op op{{shaped.job}};

            if (sharing.ahead && left > sharing.ahead)
                prefetch(x + to_fetch);
            add_run<Op::run_loads>(op, {x, nullptr, lanes * inner.stride, 0, lane, lanes, left > 0 ? count : 0},
                                   quads());

            const partial value = merge_lanes(op, op.total(), lanes);

            if (lane == 0 && left > 0)
                op.finish(value, {result, layout.length, nullptr});
            x += groups() * kept.stride;
            result += groups() * shaped.result_bytes;
        }
    }

    HL_INLINE void run() const
    {
        const i64 items = layout.results * sharing.parts;
        const u32 merged = sharing.earlier_parts ? HL_MERGED_BY_LANE * lanes : 1;

        HL_ROLLED
        for (i64 item = group(); item - group_in_warp() < items; item += groups()) {
            const u32 part = sharing.parts > 1 ? static_cast<u32>(item) / static_cast<u32>(layout.results) : 0;
            const i64 nth = item - part * layout.results;
            const hl_origin origin = hl_layout_origin(&layout, item < items ? nth : 0);
            Op op{{shaped.job}};
            partial value = op.total();

            if (item < items && sharing.earlier_parts) {
                const u32 end = smaller((part + 1) * merged, sharing.earlier_parts);

                value = partials.merge(op, slot_of(nth, part * merged + lane), slot_of(0, lanes), slot_of(0, end));
            } else if (item < items) {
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
    if (Op::operands == 1 && shaped.sharing.short_runs)
        strided<Op>(shaped).run_short();
    else
        strided<Op>(shaped).run();
}

} // namespace hl

#endif
