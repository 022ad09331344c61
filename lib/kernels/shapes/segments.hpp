/* SPDX-License-Identifier: MIT */
/*
 * Segments of any lengths, in one launch.
 *
 * A warp goes through its stretch of the merge path, and looks at as many segments as it has lanes. If all are tiny,
 * tiny.hpp gives each a lane. If they are of narrow elements and much alike, groups of lanes read one each in packs. If
 * not, strips.hpp takes them an element at a time. A short segment belongs to the warp in whose stretch it ends. A long
 * one is read by a whole warp, and is split if it crosses into another stretch: each warp leaves a partial result, and
 * the last to do so merges them in order.
 */
#ifndef HL_KERNELS_SHAPES_SEGMENTS_HPP
#define HL_KERNELS_SHAPES_SEGMENTS_HPP

#include "kernels/shapes/merge_path.hpp"
#include "kernels/shapes/merging.hpp"
#include "kernels/shapes/round.hpp"
#include "kernels/shapes/strips.hpp"
#include "kernels/shapes/tiny.hpp"

namespace hl {

template <class Op>
struct for_strips {
    using type = Op;
};

template <class Op>
    requires requires { typename Op::for_strips; }
struct for_strips<Op> {
    using type = typename Op::for_strips;
};

template <class Op>
class segments {
    using bits = typename Op::bits;
    using partial = typename Op::partial;

    using short_ones = strips<typename for_strips<Op>::type>;

    /* Wider elements keep up with memory in strips. */
    static constexpr bool has_groups = in_word<bits> > 1;
    static constexpr int size = pack<bits>::size;
    static constexpr int in_round = HL_ROUND_PACKS * size; /* a lane's elements */

    /* The segments that groups are reading: some short ones, or what this warp has of one long one. */
    struct batch {
        i64 segment, element;
        i64 start, length,
            index; /* of a long one: its place on the path, its whole length, and this warp's first index */
        u32 end[HIPLAUNCH_WARP_SIZE_MAX +
                1]; /* of each, from `element`, after a 0. A stretch is short enough for 32 bits. */
    };

    /* A warp's state, in shared memory, which leaves the registers for loads in flight. */
    struct state {
        i64 first_offset, last_offset;
        i64 start, stretch; /* on the path */
        i64 first_segment;
        i64 shared_segment; /* where the next stretch starts: a segment, or their count */
        batch now;
        typename short_ones::state of_strips;
    };

    const hl_shaped_job &shaped;
    state &ours = state_of_warp();
    const merge_path path{shaped, ours.first_offset, ours.last_offset};
    const Op op{{shaped.job}};
    const typename Op::source source{shaped.job};

    static HL_INLINE state &state_of_warp()
    {
        __shared__ state of_warp[HL_BLOCK_THREADS / HIPLAUNCH_WARP_SIZE_MIN];

        return of_warp[uniform(threadIdx.x / warpSize)];
    }

    static HL_INLINE u32 warp() { return (blockIdx.x * HL_BLOCK_THREADS + threadIdx.x) / warpSize; }

    /*
     * A warp has two slots: for a segment that started before its stretch, and then for one that starts in it. So a
     * split segment's slots are the second of its first warp, and the first of each other. Returns whether the first
     * lane now has the whole result.
     */
    HL_INLINE bool join(partial &value) const
    {
        hl_wide_workspace *const workspace = shaped.job.wide_workspace;
        const slots<partial> partials{workspace->partials};
        const auto first = static_cast<u32>(ours.now.start / ours.stretch);
        const auto last = static_cast<u32>((ours.now.start + ours.now.length + merge_path::weight - 1) / ours.stretch);
        const int lane = lane_now();
        bool whole = false;

        if (lane == 0) {
            partials.store(2 * warp() + (warp() == first), value);
            whole = arrives_last(last - first + 1, &workspace->arrived[first]);
        }
        __syncwarp();
        if (!__any(whole))
            return false;
        value = partials.merge(op, 2 * (first + 1 + lane), 2 * warpSize, 2 * last + 1);
        value = op.merge(partials.load(2 * first + 1), merge_lanes(op, value, warpSize));
        return true;
    }

    /* The whole warp reads a run. The elements at its ends go apart, so that its whole packs need no masks. */
    HL_INLINE partial read_long(i64 begin, int length, i64 index) const
    {
        const int lane = lane_now(), gap = size * warpSize;
        const int head = smaller(-source.skew(begin, size) & (size - 1), length), body = (length - head) & -size;
        partial value = identity_of(op);
        pack<bits> edge[1];

        edge[0].index = index + (lane ? head + body : 0);
        edge[0].end = lane == 0 ? head : lane == 1 ? length - head - body : 0;
        source.gather(edge[0], begin + edge[0].index - index, 1);
        /* Its loads start on a cache line. */
        HL_ROLLED
        for (int ahead = lane * size - source.skew(begin + head, 8 * size); ahead < body;
             ahead = opaque(ahead + HL_ROUND_PACKS * gap)) {
            pack<bits> x[HL_ROUND_PACKS];

            unrolled<HL_ROUND_PACKS>([&](int k) HL_LAMBDA {
                const bool is_present = static_cast<u32>(ahead + k * gap) < static_cast<u32>(body);

                x[k].index = index + head + ahead + k * gap;
                x[k].begin = is_present ? 0 : size;
                if (is_present)
                    source.load(x[k], begin + head + ahead + k * gap);
            });
            add_packs(op, value, x);
        }
        add_packs(op, value, edge);
        return merge_lanes(op, value, warpSize);
    }

    /* Each group of 2^shift lanes reads one run. */
    HL_INLINE partial read(i64 begin, int length, i64 index, int shift) const
    {
        if constexpr (!has_groups && !Op::source::is_map)
            return read_long(begin, length, index);

        const int gap = size << shift;
        /* A whole warp's loads start on a cache line. */
        const u32 alignment = 1 << shift == warpSize ? 8 * size : size;
        int ahead = (lane_now() & ((1 << shift) - 1)) * size - source.skew(begin, alignment);
        partial value = identity_of(op);

        /* Or the compiler would keep each pack's address and index in registers of their own. */
        HL_ROLLED
        for (; ahead < length; ahead = opaque(ahead + Op::round_packs * gap))
            add_round(op, value, shaped,
                      {source.locate(begin + ahead), index + ahead, 1, 1, larger(-ahead, 0),
                       smaller(length - ahead, (Op::round_packs - 1) * gap + size), gap, ours.now.segment});
        return merge_lanes(op, value, 1 << shift);
    }

    /* Finding a stretch takes several trips to memory. Meanwhile, it can fetch where an even share of x would start. */
    HL_INLINE void prefetch_guess() const
    {
        const i64 share = shaped.segments.share;

        unrolled<2>([&](int i) HL_LAMBDA {
            const i64 mine = (lane_now() + i * warpSize) * (64 / sizeof(bits));

            if (mine < share)
                prefetch(source.x + warp() * (warpSize / HL_LEAST_LANES) * share + mine);
        });
    }

    /* A count of 0 is one long segment. */
    HL_INLINE void reduce_batch(int count, int shift) const
    {
        const batch &now = ours.now;
        int first = 0;

        HL_ROLLED
        do {
            const int nth = first + (lane_now() >> shift);
            const u32 begin = now.end[nth];
            partial value =
                read(now.element + begin, static_cast<int>(now.end[nth + 1] - begin), count ? 0 : now.index, shift);
            const bool is_split = !count && (now.start < ours.start ||
                                             now.start + now.length + merge_path::weight > ours.start + ours.stretch);

            if (is_split && !join(value))
                return;

            const int lane = lane_now(), mine = first + (lane >> shift);

            if (mine < larger(count, 1) && (lane & ((1 << shift) - 1)) == 0)
                op.finish(value,
                          sink_of(shaped, now.segment + mine, count ? now.end[mine + 1] - now.end[mine] : now.length));
            first += warpSize >> shift;
        } while (first < count);
    }

    /* Finds this warp's stretch. Returns whether it has one. */
    HL_INLINE bool take_stretch() const
    {
        const auto [first_offset, last_offset] = bounds_of(shaped.segments, 0, path.count);
        const merge_path whole{shaped, first_offset, last_offset};

        if (!whole.ends_are_sound()) {
            if (blockIdx.x == 0 && threadIdx.x == 0)
                whole.report_ends();
            return false;
        }

        const i64 length = whole.position(whole.count, last_offset);
        const i64 stretch = (length - 1) / (shaped.job.blocks * (HL_BLOCK_THREADS / warpSize)) + 1;
        const i64 start = warp() * stretch;

        if (start >= length)
            return false;

        const int lane = lane_now();
        const i64 found = whole.find(lane < warpSize / 2 ? start : start + stretch);

        if (lane == warpSize - 1) {
            ours.first_offset = first_offset, ours.last_offset = last_offset;
            ours.start = start, ours.stretch = stretch;
            ours.shared_segment = start + stretch >= length ? whole.count : found;
        }
        if (lane == 0)
            ours.first_segment = start == 0 ? 0 : found;
        __syncwarp();
        return true;
    }

    /* Makes a batch of what this warp's stretch has of a long segment. Returns whether it starts in time. */
    HL_INLINE bool take_long(i64 segment, bounds of) const
    {
        const i64 length = of.end - of.begin;
        const i64 lead = path.position(segment, of.begin) - ours.start;
        const i64 from = smaller(larger<i64>(-lead, 0), length);

        if (lane_now() == 0) {
            ours.now.element = of.begin + from;
            ours.now.start = ours.start + lead, ours.now.length = length, ours.now.index = from;
            ours.now.end[1] = static_cast<u32>(larger(smaller(ours.stretch - lead, length), from) - from);
        }
        return __shfl(static_cast<int>(lead < ours.stretch), 0);
    }

    /*
     * Makes a batch of the short segments from one on, unless strips would take them in less time. Returns how many,
     * which is 0 for strips.
     */
    HL_INLINE int take_short(i64 segment, i64 first_element, int &shift) const
    {
        const int lane = lane_now();
        const i64 stop = ours.shared_segment;
        const i64 offset = offset_of(shaped.segments, smaller(segment + lane + 1, stop));
        const auto end = static_cast<u32>(offset - first_element);
        const u32 before = __shfl_up(end, 1), length = end - (lane ? before : 0);
        const u64 misfits = __ballot(static_cast<u64>(offset - first_element) >> 30 || offset > ours.last_offset ||
                                     length > static_cast<u32>(longest()) || segment + lane >= stop);
        int count = misfits ? __builtin_ctzll(misfits) : warpSize;
        const u32 elements = __shfl(end, count - 1);
        const u32 most = largest_in_warp(lane < count ? length : 0);
        /* Groups that are this wide take the longest in one round, or two if it is only just too long. */
        const int for_length = 31 - __builtin_clz((most + most / 2) / in_round | 1);
        /* With narrower ones, some lanes would have no segment. */
        const int for_count = __builtin_ctz(warpSize) - (31 - __builtin_clz(2 * count - 1));

        /* Wide groups spend longer merging than narrower ones do on more rounds. */
        const int narrower = larger(smaller(for_length, 2), for_length - 2);
        /* What a segment costs a group, in the time that an element takes in strips. */
        const u32 cost = ((10U << narrower) + (4U << for_length)) / (Op::has_long_add ? 2 : 1);

        shift = larger(narrower, for_count);
        if (cost * count > elements) {
            if (__shfl(end, 0) <= static_cast<u32>(short_ones::longest()))
                return 0;
            count = 1, shift = __builtin_ctz(warpSize);
        }
        ours.now.end[lane + 1] = lane < count ? end : elements;
        return count;
    }

    static HL_INLINE int longest() { return has_groups ? in_round * warpSize : short_ones::longest(); }

    /*
     * Reduces one segment or more. Returns the next, or -1 after bad offsets. `pause` is the calls that are not to try
     * for tiny ones, since a try that fails costs a trip to memory.
     */
    HL_INLINE i64 reduce_next(i64 segment, int &pause) const
    {
        const bounds of = bounds_of(shaped.segments, segment);
        int count = 0, shift = __builtin_ctz(warpSize);

        if (!path.is_sound(of.begin, of.end)) {
            if (lane_now() == 0)
                path.report_pair(segment, of.begin, of.end);
            return -1;
        }
        if constexpr (!Op::source::is_map) {
            if (pause) {
                pause--;
            } else if (of.end - of.begin <= tiny<Op>::longest && segment < ours.shared_segment) {
                const i64 next = tiny<Op>(shaped).reduce(segment, of.begin, ours.shared_segment, ours.last_offset);

                pause = 16;
                if (next > segment)
                    return next;
            }
        }
        __syncwarp();
        if (lane_now() == 0)
            ours.now.segment = segment, ours.now.element = of.begin, ours.now.end[0] = 0;
        if (of.end - of.begin > longest()) {
            if (!take_long(segment, of))
                return segment + 1;
        } else if (segment == ours.shared_segment) {
            return segment + 1;
        } else if (count = has_groups ? take_short(segment, of.begin, shift) : 0; count == 0) {
            /* With groups, it soon comes back to look at the lengths again. */
            return short_ones(shaped, ours.of_strips)
                .reduce(segment, of.begin, ours.shared_segment, ours.last_offset, has_groups ? 1 << 14 : 1 << 30);
        }
        __syncwarp();
        reduce_batch(count, shift);
        return ours.now.segment + larger(count, 1);
    }

    /* The segment that is shared with the next warp comes first, so that the kernel does not end on its join. */
    HL_INLINE void reduce_stretch() const
    {
        i64 segment = ours.shared_segment < path.count ? +ours.shared_segment : +ours.first_segment;
        int pause = 0;

        if (segment >= path.count)
            return;
        HL_ROLLED
        do {
            segment = reduce_next(segment, pause);
            if (segment > ours.shared_segment)
                segment = ours.first_segment;
        } while (segment >= 0 && segment < ours.shared_segment);
    }

public:
    /* Large partial results do better with fewer threads than with spills. */
    static constexpr int blocks_per_processor = HL_BLOCKS_PER_PROCESSOR - (sizeof(partial) > (has_groups ? 16 : 32));

    HL_INLINE explicit segments(const hl_shaped_job &of) : shaped(of) {}

    HL_INLINE void run() const
    {
        hl_wide_workspace *const workspace = shaped.job.wide_workspace;

        if constexpr (!Op::source::is_map)
            prefetch_guess();
        short_ones(shaped, ours.of_strips).clear_marks();
        if (take_stretch())
            reduce_stretch();
        /* After bad offsets, some split segments may still be waiting for warps that gave up. */
        publish_to_block();
        if (!is_last_of(shaped.job.blocks, &workspace->finished_blocks) ||
            !__syncthreads_or(threadIdx.x == 0 && __atomic_exchange_n(&workspace->bad_offsets, 0, __ATOMIC_RELAXED)))
            return;
        for (u32 i = threadIdx.x; i < HL_MOST_WARPS; i += HL_BLOCK_THREADS)
            workspace->arrived[i] = 0;
    }
};

} // namespace hl

#endif
