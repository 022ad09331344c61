/* SPDX-License-Identifier: MIT */
/*
 * Segments of any lengths, in one launch.
 *
 * A warp goes through its stretch of the path (offsets.hpp) with a segment for each lane. It sorts those by length into
 * a few classes, and reads each class with groups of lanes of a width that suits it. A segment that crosses into
 * another warp's stretch is split: each warp leaves a partial result, and the last to do so merges them in order.
 */
#ifndef HL_GPU_KERNELS_SEGMENTS_HPP
#define HL_GPU_KERNELS_SEGMENTS_HPP

#include "gpu/kernels/offsets.hpp"
#include "gpu/kernels/run.hpp"

namespace hl {

template <class Op>
class segments {
    using bits = typename Op::bits;
    using partial = typename Op::partial;
    using chunk = pack<bits>;

    /* The groups' widths are 1, 4, 16 and 32, and the next class is read in packs by the whole warp. */
    static constexpr int in_packs = 4, idle = 5;
    static constexpr int pack_loads = Op::run_loads > HL_BRIEF_RUN_LOADS ? 4 : 2;
    /* Short segments keep too few loads in flight, so each fetches what lies this far ahead of it. */
    static constexpr int bytes_ahead = 2048, batches_ahead = 8;

    /* A lane's segment starts at x[begin], and this warp has its elements from `from` to `to`. */
    struct task {
        i64 begin, length, from, to;
        partial result;
    };

public:
    /* A warp's state, in shared memory, which leaves the registers for loads in flight. */
    struct state {
        i64 first_offset, last_offset;
        i64 start, stretch; /* on the path */
        i64 stop;           /* the segment after its last */
        task of_lane[HIPLAUNCH_WARP_SIZE_MAX];
        u8 queue[HIPLAUNCH_WARP_SIZE_MAX]; /* the lanes whose segments are of the class in hand */
    };

private:
    const hl_shaped_job &shaped;
    state &ours;
    const offsets offset{shaped, ours.first_offset, ours.last_offset};
    const bits *const x = static_cast<const bits *>(shaped.job.x);
    const int lane = static_cast<int>(threadIdx.x % warpSize);

    static HL_INLINE u32 warp() { return (blockIdx.x * HL_BLOCK_THREADS + threadIdx.x) / warpSize; }

    static HL_INLINE int class_of(i64 length)
    {
        return (length > 12) + (length > 48) + (length > 192) + (length > 32 * HL_RUN_LOADS);
    }

    HL_INLINE void read_in_packs(Op &op, const task &of) const
    {
        const bits *const base = x + of.begin;
        const auto to_pack =
            static_cast<i64>(-reinterpret_cast<uintptr_t>(base + of.from) % HL_PACK_BYTES / sizeof(bits));
        const i64 body = smaller(of.from + to_pack, of.to);
        const i64 tail = of.to - static_cast<i64>(static_cast<u64>(of.to - body) % chunk::size);
        const int row = warpSize * chunk::size;

        if (of.from + lane < body)
            op.add(load_global(base + of.from + lane), of.from + lane);
#pragma GCC unroll 1
        for (i64 at = body + i64{lane} * chunk::size; at < tail; at += pack_loads * row) {
            const auto left = static_cast<int>(smaller<i64>(tail - at, pack_loads * row));
            chunk loaded[pack_loads] = {};

            unrolled<pack_loads>([&](int k) {
                if (k * row < left)
                    loaded[k] = chunk::load(base + at + k * row);
            });
            unrolled<pack_loads>([&](int k) __attribute__((always_inline)) {
                if (k * row < left)
                    op.add(loaded[k], at + k * row);
            });
        }
        if (tail + lane < of.to)
            op.add(load_global(base + tail + lane), tail + lane);
    }

    HL_INLINE void read_singly(Op &op, i64 begin, int length, int shift) const
    {
        const int lanes = 1 << shift;
        const int in_group = lane & (lanes - 1);
        const i64 later = begin + (in_group * length >> shift) + bytes_ahead / static_cast<int>(sizeof(bits));

        if (length && later < offset.last)
            prefetch(x + later);
        add_run<int>(op, {x + begin + in_group, nullptr, lanes, 0, in_group, lanes, length - in_group},
                     !__any(length > HL_BRIEF_RUN_LOADS * lanes));
    }

    HL_INLINE void read_class(int which, int count) const
    {
        const int shift = which == in_packs ? __builtin_ctz(warpSize) : smaller(2 * which, 5);

#pragma GCC unroll 1
        for (int next = 0; next < count; next += warpSize >> shift) {
            const int taken = next + (lane >> shift);
            task &of = ours.of_lane[ours.queue[smaller(taken, count - 1)]];
            Op op{{shaped.job}};

            if (which == in_packs)
                read_in_packs(op, of);
            else
                read_singly(op, of.begin, taken < count ? static_cast<int>(of.length) : 0, shift);

            const partial value = merge_lanes(op, op.total(), 1 << shift);

            if (taken < count && lane % (1 << shift) == 0)
                of.result = value;
        }
    }

    HL_INLINE void read_batch(int my_class) const
    {
#pragma GCC unroll 1
        for (u64 left = __ballot(my_class != idle); left; left = __ballot(my_class != idle)) {
            const int which = __shfl(my_class, __builtin_ctzll(left));
            const u64 members = __ballot(my_class == which);

            if (my_class == which) {
                ours.queue[__builtin_popcountll(members & ((u64{1} << lane) - 1))] = static_cast<u8>(lane);
                my_class = idle;
            }
            __syncwarp();
            read_class(which, __builtin_popcountll(members));
            __syncwarp();
        }
    }

    /*
     * For the lanes whose segments are split. A warp has two slots: for a segment that started before its stretch, and
     * then for one that starts in it. So a segment's slots are the second of its first warp, and the first of each
     * other. Returns whether this lane now has the whole result.
     */
    HL_INLINE bool join(partial &value, bool split, i64 from, i64 length) const
    {
        const slots<partial> partials{shaped.scratch->partials};
        const Op op{{shaped.job}};
        const u32 first = split ? static_cast<u32>(from / ours.stretch) : 0;
        const u32 last = split ? static_cast<u32>((from + length + offsets::weight - 1) / ours.stretch) : 0;
        bool whole = !split;

        if (split) {
            partials.store(2 * warp() + (warp() == first), value);
            whole = arrives_last(last - first + 1, &shaped.scratch->arrived[first]);
        }
        __syncwarp();
#pragma GCC unroll 1
        for (u64 left = __ballot(split && whole); left; left &= left - 1) {
            const int owner = __builtin_ctzll(left);
            const u32 opening = 2 * __shfl(first, owner) + 1;
            const partial rest = partials.merge(op, opening + 1 + 2 * lane, 2 * warpSize, 2 * __shfl(last, owner) + 1);
            const partial all = __shfl(merge_lanes(op, rest, warpSize), 0);

            if (lane == owner)
                value = op.merge(partials.load(opening), all);
        }
        return whole;
    }

    /* False if the offsets are bad. */
    HL_INLINE bool reduce_batch(i64 segment, bool active, i64 begin, i64 end) const
    {
        if (const u64 bad = __ballot(active && !offset.is_sound(begin, end))) {
            if (lane == __builtin_ctzll(bad))
                offset.complain_of_pair(segment, begin, end);
            return false;
        }

        const i64 length = end - begin;
        const i64 lead = offset.position(segment, begin) - ours.start;
        const i64 room = ours.stretch - lead;

        active = active && room > 0;

        const bool split = active && (lead < 0 || length + offsets::weight > room);
        task &mine = ours.of_lane[lane];

        mine = {begin, length, smaller(larger<i64>(-lead, 0), length), smaller(room, length), Op{{shaped.job}}.total()};
        read_batch(split ? in_packs : active && length ? class_of(length) : idle);

        partial value = mine.result;

        if (__any(split))
            active &= join(value, split, offset.position(segment, mine.begin), mine.length);
        if (active)
            Op{{shaped.job}}.finish(value, {result_at(shaped, segment), mine.length,
                                            split || class_of(mine.length) == in_packs ? x + mine.begin : nullptr});
        return true;
    }

    /* Finds this warp's stretch and segments. Returns the first of those, or -1 if it has none. */
    HL_INLINE i64 take_stretch() const
    {
        const i64 first_offset = offset[0], last_offset = offset[offset.count];
        const offsets ends{shaped, first_offset, last_offset};

        if (!ends.ends_are_sound()) {
            if (blockIdx.x == 0 && threadIdx.x == 0)
                ends.complain_of_ends();
            return -1;
        }

        const i64 path = ends.position(ends.count, last_offset);
        const i64 stretch = (path - 1) / (gridDim.x * (HL_BLOCK_THREADS / warpSize)) + 1;
        const i64 start = warp() * stretch;

        if (start >= path)
            return -1;

        const i64 found = ends.find(lane < warpSize / 2 ? start : start + stretch);

        if (lane == warpSize - 1) {
            ours.first_offset = first_offset, ours.last_offset = last_offset;
            ours.start = start, ours.stretch = stretch;
            ours.stop = start + stretch >= path ? ends.count : smaller(found + 1, ends.count);
        }
        __syncwarp();
        return start == 0 ? 0 : __shfl(found, 0);
    }

public:
    HL_INLINE segments(const hl_shaped_job &of, state &in) : shaped(of), ours(in) {}

    HL_INLINE void run() const
    {
        const i64 first = take_stretch();

        if (first < 0)
            return;

        i64 begin = offset[smaller(first + lane, ours.stop)];
        i64 end = offset[smaller(first + lane + 1, ours.stop)];

#pragma GCC unroll 1
        for (i64 segment = first + lane; segment - lane < ours.stop; segment += warpSize) {
            const i64 next_begin = offset[smaller(segment + warpSize, ours.stop)];
            const i64 next_end = offset[smaller(segment + warpSize + 1, ours.stop)];

            if (shaped.offsets && segment + batches_ahead * warpSize < ours.stop)
                prefetch(offset_address(shaped, segment + batches_ahead * warpSize));
            if (!reduce_batch(segment, segment < ours.stop, begin, end))
                return;
            begin = next_begin, end = next_end;
        }
    }
};

template <class Op>
HL_INLINE void reduce_segments(const hl_shaped_job &shaped)
{
    __shared__ typename segments<Op>::state of_warp[HL_BLOCK_THREADS / HIPLAUNCH_WARP_SIZE_MIN];
    hl_wide_scratch *const scratch = shaped.scratch;

    segments<Op>(shaped, of_warp[threadIdx.x / warpSize]).run();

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
