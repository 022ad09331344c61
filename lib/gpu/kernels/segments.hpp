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
    static constexpr int shortest_class = 12, in_packs = 4, idle = 5;
    static constexpr int pack_loads = Op::run_loads > HL_QUAD ? 4 : 2;
    static constexpr int batches_ahead = 3;

    /* A lane's segment. */
    struct task {
        i64 begin, length;
        partial result;
    };

public:
    /* A warp's state, in shared memory, which leaves the registers for loads in flight. */
    struct state {
        i64 first_offset, last_offset;
        i64 start, stretch; /* on the path */
        i64 stop;           /* the segment after its last */
        i64 batch;          /* the segment of the first lane */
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
        return (length > shortest_class) + (length > 4 * HL_RUN_LOADS) + (length > 16 * HL_RUN_LOADS) +
               (length > 32 * HL_RUN_LOADS);
    }

    /* Where a segment starts in this warp's stretch, which may be before it. */
    HL_INLINE i64 lead_of(i64 segment, i64 begin) const { return offset.position(segment, begin) - ours.start; }

    /* As much of a lane's segment as lies in this warp's stretch. */
    HL_INLINE void read_in_packs(Op &op, int owner) const
    {
        constexpr int line_bytes = sizeof(bits) < 4 ? 32 * sizeof(bits) : 128;
        const task &of = ours.of_lane[owner];
        const bits *const base = x + of.begin;
        const i64 lead = lead_of(ours.batch + owner, of.begin);
        const i64 from = smaller(larger<i64>(-lead, 0), of.length);
        const i64 to = larger(smaller(ours.stretch - lead, of.length), from);
        const auto to_line = static_cast<i64>(-reinterpret_cast<uintptr_t>(base + from) % line_bytes / sizeof(bits));
        const i64 body = smaller(from + to_line, to);
        const i64 tail = to - static_cast<i64>(static_cast<u64>(to - body) % chunk::size);
        const int row = warpSize * chunk::size;

        if (from + lane < body)
            op.add(load_global(base + from + lane), from + lane);
        HL_ROLLED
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
        if (tail + lane < to)
            op.add(load_global(base + tail + lane), tail + lane);
    }

    HL_INLINE void read_singly(Op &op, i64 begin, int length, int shift, int quads) const
    {
        const int lanes = 1 << shift;
        const int in_group = lane & (lanes - 1);
        const bits *const base = x + begin;

        /* Two quads keep too few loads in flight. What is fetched further ahead than the next pass leaves the cache
         * unused. */
        const int later = (in_group * length >> shift) + quads * HL_QUAD * warpSize;

        if (quads <= 2 && begin + later < shaped.job.n)
            prefetch(base + later);
        add_run<int>(op, {base + in_group, nullptr, lanes, 0, in_group, lanes, share_of(length - in_group, shift)},
                     quads);
    }

    static HL_INLINE int shift_of(int which)
    {
        return which == in_packs ? __builtin_ctz(warpSize) : smaller(2 * which, 5);
    }

    /* What the longest of the lanes' lengths needs. */
    static HL_INLINE int quads_for(int length, int shift)
    {
        const int in_quad = HL_QUAD << shift;

        return __any(length > 2 * in_quad) ? 3 + __any(length > 3 * in_quad) : 1 + __any(length > in_quad);
    }

    HL_INLINE void read_class(int which, int count, int quads) const
    {
        const int shift = shift_of(which);

        HL_ROLLED
        for (int next = 0; next < count; next += warpSize >> shift) {
            const int taken = next + (lane >> shift);
            const int owner = ours.queue[smaller(taken, count - 1)];
            task &of = ours.of_lane[owner];
            Op op{{shaped.job}};

            if (which == in_packs)
                read_in_packs(op, owner);
            else
                read_singly(op, of.begin, taken < count ? static_cast<int>(of.length) : 0, shift, quads);

            const partial value = merge_lanes(op, op.total(), 1 << shift);

            if (taken < count && (lane & ((1 << shift) - 1)) == 0)
                of.result = value;
        }
    }

    HL_INLINE void read_batch(int my_class) const
    {
        HL_ROLLED
        for (u64 left = __ballot(my_class != idle); left; left = __ballot(my_class != idle)) {
            const int which = __shfl(my_class, __builtin_ctzll(left));
            const u64 members = __ballot(my_class == which);
            const int quads =
                quads_for(my_class == which ? static_cast<int>(ours.of_lane[lane].length) : 0, shift_of(which));

            if (my_class == which) {
                ours.queue[__builtin_popcountll(members & ((u64{1} << lane) - 1))] = static_cast<u8>(lane);
                my_class = idle;
            }
            __syncwarp();
            read_class(which, __builtin_popcountll(members), quads);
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
        HL_ROLLED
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

    /* Gives each lane its segment's result, and returns whether that is whole. Only a batch at an edge can have splits.
     */
    HL_INLINE bool reduce_mixed(i64 segment, bool active, bool at_edge, bounds of, partial &value) const
    {
        const i64 length = of.end - of.begin;
        task &mine = ours.of_lane[lane];
        bool split = false;

        if (at_edge) {
            const i64 lead = lead_of(segment, of.begin);

            active = active && lead < ours.stretch;
            split = active && (lead < 0 || lead + length + offsets::weight > ours.stretch);
        }
        if (lane == 0)
            ours.batch = segment;
        mine = {of.begin, length, value};
        read_batch(split ? in_packs : active && length ? class_of(length) : idle);
        value = mine.result;
        if (at_edge && __any(split))
            active &= join(value, split, offset.position(segment, mine.begin), mine.length);
        return active;
    }

    /* False if the offsets are bad. */
    HL_INLINE bool reduce_batch(i64 segment, bool at_edge, bounds of) const
    {
        const i64 length = of.end - of.begin;
        const bool sound = offset.is_sound(of.begin, of.end);
        Op op{{shaped.job}};
        partial value = op.total();
        bool whole = true;
        const bool all_short = !at_edge && __all(sound && length <= shortest_class);

        if (all_short) {
            read_singly(op, of.begin, static_cast<int>(length), 0, quads_for(static_cast<int>(length), 0));
            value = op.total();
        } else if (const u64 bad = __ballot(!sound)) {
            if (lane == __builtin_ctzll(bad))
                offset.complain_of_pair(segment, of.begin, of.end);
            return false;
        } else {
            whole = reduce_mixed(segment, segment < ours.stop, at_edge, of, value);
        }
        if (whole)
            op.finish(value, {result_at(shaped, segment), length,
                              !all_short && (at_edge || class_of(length) == in_packs) ? x + of.begin : nullptr});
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

        if (first < 0 || first >= ours.stop)
            return;

        bounds next = bounds_of(shaped, smaller(first + lane, ours.stop - 1));
        bool at_edge = true;

        /* A lane past the last segment repeats it, and does nothing with it. */
        HL_ROLLED
        for (i64 segment = first + lane;; segment += warpSize, at_edge = false) {
            const i64 left = ours.stop - (segment - lane);
            const bounds now = next;

            next = bounds_of(shaped, smaller(segment + warpSize, ours.stop - 1));
            if (shaped.offsets && left > (batches_ahead + 1) * warpSize)
                prefetch(offset_address(shaped, segment + batches_ahead * warpSize));
            if (!reduce_batch(segment, at_edge || left <= warpSize, now) || left <= warpSize)
                return;
        }
    }
};

template <class Op>
HL_INLINE void reduce_segments(const hl_shaped_job &shaped)
{
    __shared__ typename segments<Op>::state of_warp[HL_BLOCK_THREADS / HIPLAUNCH_WARP_SIZE_MIN];
    hl_wide_scratch *const scratch = shaped.scratch;

    segments<Op>(shaped, of_warp[threadIdx.x / warpSize]).run();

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
