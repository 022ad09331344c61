/* SPDX-License-Identifier: MIT */
/*
 * Segments of any lengths, in one launch.
 *
 * A warp goes through its stretch of the path (offsets.hpp). It takes short segments a tile at a time (tile.hpp), and
 * each long one by itself, in packs. A short segment belongs to the warp in whose stretch it ends. A long one that
 * crosses into another stretch is split: each warp leaves a partial result, and the last to do so merges them in order.
 */
#ifndef HL_GPU_KERNELS_SEGMENTS_HPP
#define HL_GPU_KERNELS_SEGMENTS_HPP

#include "gpu/kernels/tile.hpp"

namespace hl {

template <class Op>
struct short_form {
    using type = Op;
};

template <class Op>
    requires requires { typename Op::when_short; }
struct short_form<Op> {
    using type = typename Op::when_short;
};

template <class Op>
class segments {
    using bits = typename Op::bits;
    using partial = typename Op::partial;
    using chunk = pack<bits>;
    using tiles = tile<typename short_form<Op>::type>;

    static constexpr int pack_loads = Op::run_loads > HL_QUAD ? 4 : 2;

public:
    /* A warp's state, in shared memory, which leaves the registers for loads in flight. */
    struct state {
        i64 first_offset, last_offset;
        i64 start, stretch; /* on the path */
        i64 first_segment;
        i64 shared_segment; /* where the next stretch starts: a segment, or their count */
        typename tiles::state of_tile;
    };

private:
    const hl_shaped_job &shaped;
    state &ours;
    const offsets offset{shaped, ours.first_offset, ours.last_offset};
    const bits *const x = static_cast<const bits *>(shaped.job.x);

    static HL_INLINE u32 warp() { return (blockIdx.x * HL_BLOCK_THREADS + threadIdx.x) / warpSize; }

    HL_INLINE void read_in_packs(Op &op, i64 from, i64 to) const
    {
        constexpr int line_bytes = sizeof(bits) < 4 ? 32 * sizeof(bits) : 128;
        const auto to_line = static_cast<i64>(-reinterpret_cast<uintptr_t>(x + from) % line_bytes / sizeof(bits));
        const i64 body = smaller(from + to_line, to);
        const i64 tail = to - static_cast<i64>(static_cast<u64>(to - body) % chunk::size);
        const int row = warpSize * chunk::size;
        const int lane = lane_now();

        if (from + lane < body)
            op.add(load_global(x + from + lane), from + lane);
        HL_ROLLED
        for (i64 at = body + i64{lane} * chunk::size; at < tail; at += pack_loads * row) {
            const auto left = static_cast<int>(smaller<i64>(tail - at, pack_loads * row));
            /* Or each load's address would be kept in registers of its own. */
            const bits *const first = opaque(x + at);
            chunk loaded[pack_loads] = {};

            unrolled<pack_loads>([&](int k) {
                if (k * row < left)
                    loaded[k] = chunk::load(first + k * row);
            });
            unrolled<pack_loads>([&](int k) __attribute__((always_inline)) {
                if (k * row < left)
                    op.add(loaded[k], at + k * row);
            });
        }
        if (tail + lane < to)
            op.add(load_global(x + tail + lane), tail + lane);
    }

    /*
     * For a split segment, which covers [from, to) on the path. A warp has two slots: for a segment that started before
     * its stretch, and then for one that starts in it. So a segment's slots are the second of its first warp, and the
     * first of each other. Returns whether the first lane now has the whole result.
     */
    HL_INLINE bool join(const Op &op, partial &value, i64 from, i64 to) const
    {
        const slots<partial> partials{shaped.scratch->partials};
        const auto first = static_cast<u32>(from / ours.stretch), last = static_cast<u32>((to - 1) / ours.stretch);
        const int lane = lane_now();
        bool whole = false;

        if (lane == 0) {
            partials.store(2 * warp() + (warp() == first), value);
            whole = arrives_last(last - first + 1, &shaped.scratch->arrived[first]);
        }
        __syncwarp();
        if (!__any(whole))
            return false;

        const partial rest = partials.merge(op, 2 * (first + 1 + lane), 2 * warpSize, 2 * last + 1);

        value = op.merge(partials.load(2 * first + 1), merge_lanes(op, rest, warpSize));
        return true;
    }

    /* As much of a long segment as lies in this warp's stretch. */
    HL_INLINE void reduce_long(i64 segment, bounds of) const
    {
        const i64 length = of.end - of.begin;
        const i64 lead = offset.position(segment, of.begin) - ours.start;
        const i64 from = smaller(larger<i64>(-lead, 0), length);
        Op op{{shaped.job}};

        if (lead >= ours.stretch)
            return;
        read_in_packs(op, of.begin + from, of.begin + larger(smaller(ours.stretch - lead, length), from));

        const i64 reach = lead + length + offsets::weight;
        partial value = merge_lanes(op, op.total(), warpSize);

        if ((lead < 0 || reach > ours.stretch) && !join(op, value, ours.start + lead, ours.start + reach))
            return;
        if (lane_now() == 0)
            op.finish(value, {result_at(shaped, segment), length, x + of.begin, of.begin});
    }

    /* Finds this warp's stretch. Returns whether it has one. */
    HL_INLINE bool take_stretch() const
    {
        const auto [first_offset, last_offset] = bounds_of(shaped, 0, offset.count);
        const offsets ends{shaped, first_offset, last_offset};

        if (!ends.ends_are_sound()) {
            if (blockIdx.x == 0 && threadIdx.x == 0)
                ends.complain_of_ends();
            return false;
        }

        const i64 path = ends.position(ends.count, last_offset);
        const i64 stretch = (path - 1) / (gridDim.x * (HL_BLOCK_THREADS / warpSize)) + 1;
        const i64 start = warp() * stretch;

        if (start >= path)
            return false;

        const int lane = lane_now();
        const i64 found = ends.find(lane < warpSize / 2 ? start : start + stretch);

        if (lane == warpSize - 1) {
            ours.first_offset = first_offset, ours.last_offset = last_offset;
            ours.start = start, ours.stretch = stretch;
            ours.shared_segment = start + stretch >= path ? ends.count : found;
        }
        if (lane == 0)
            ours.first_segment = start == 0 ? 0 : found;
        __syncwarp();
        return true;
    }

public:
    HL_INLINE segments(const hl_shaped_job &of, state &in) : shaped(of), ours(in) {}

    HL_INLINE void run() const
    {
        tiles(shaped, ours.of_tile).clear_marks();
        if (!take_stretch())
            return;

        /* The segment that is shared with the next warp comes first, so that the kernel does not end on its join. */
        i64 segment = ours.shared_segment < offset.count ? ours.shared_segment : ours.first_segment;

        if (segment >= offset.count)
            return;
        HL_ROLLED
        do {
            const bounds of = bounds_of(shaped, segment);

            if (!offset.is_sound(of.begin, of.end)) {
                if (lane_now() == 0)
                    offset.complain_of_pair(segment, of.begin, of.end);
                return;
            }
            if (of.end - of.begin > tiles::longest()) {
                reduce_long(segment, of);
            } else if (segment != ours.shared_segment) {
                segment = tiles(shaped, ours.of_tile).reduce(segment, of.begin, ours.shared_segment, ours.last_offset);
                continue;
            }
            segment = segment == ours.shared_segment ? ours.first_segment : segment + 1;
        } while (segment < ours.shared_segment);
    }
};

template <class Op>
HL_INLINE void reduce_segments(const hl_shaped_job &shaped)
{
    __shared__ typename segments<Op>::state of_warp[HL_BLOCK_THREADS / HIPLAUNCH_WARP_SIZE_MIN];
    hl_wide_scratch *const scratch = shaped.scratch;

    segments<Op>(shaped, of_warp[uniform(threadIdx.x / warpSize)]).run();

    if (!shaped.offsets)
        return;
    /* After bad offsets, some split segments may still be waiting for warps that gave up. */
    publish_to_block();
    if (!is_last_of(gridDim.x, &scratch->finished_blocks) ||
        !__syncthreads_or(threadIdx.x == 0 && __atomic_exchange_n(&scratch->complaints, 0, __ATOMIC_RELAXED)))
        return;
    for (u32 i = threadIdx.x; i < HL_MOST_WARPS; i += HL_BLOCK_THREADS)
        scratch->arrived[i] = 0;
}

} // namespace hl

#endif
