/* SPDX-License-Identifier: MIT */
/*
 * How a warp reduces short segments, a tile of elements at a time, at a cost that hardly depends on their lengths.
 *
 * A tile passes through shared memory, so that the warp loads whole cache lines and yet each lane gets one strip. The
 * last element of each segment is marked with the segment's slot. A lane adds up its strip in order, and at each mark
 * leaves what it has in that slot and starts afresh. What it has at the end belongs to the next mark, where a scan over
 * the lanes takes it. Then a lane finishes each segment, and the one that is still open is carried to the next tile.
 */
#ifndef HL_GPU_KERNELS_TILE_HPP
#define HL_GPU_KERNELS_TILE_HPP

#include "gpu/kernels/offsets.hpp"
#include "gpu/kernels/op.hpp"

namespace hl {

template <class Op>
class tile {
    using bits = typename Op::bits;
    using partial = typename Op::partial;
    using chunk = pack<bits>;

    /* The code is unrolled over a strip, so an op whose arithmetic is long gets half of one. */
    static constexpr int full_strip = sizeof(bits) == 8 ? 8 : 16;
    static constexpr int strip = Op::run_loads > HL_QUAD || sizeof(bits) == 1 ? full_strip : full_strip / 2;
    static constexpr int packs = strip / chunk::size;
    /* A tile starts on a multiple of this. */
    static constexpr int line = 128 / sizeof(bits);

    /* A lane finishes up to this many segments. A mark is one byte, which 4 for each of 64 lanes would overflow. */
    static constexpr int rounds = HIPLAUNCH_WARP_SIZE_MAX * strip > 512 ? 3 : strip / 4;
    /* The mark 0 is none. Two slots take what lies before the first segment, and after the last that ends here. */
    static constexpr int unwanted = 1, still_open = 2, first_slot = 3;

    /* More elements and more segments than any tile has. */
    static constexpr int far = 1 << 20;
    /* Indices of 32 bits are cheaper, so a run of tiles ends before they overflow. */
    static constexpr u32 most_index = 1U << 30;

    struct alignas(strip) marks {
        u32 four[strip / 4];

        HL_INLINE u32 operator[](int i) const { return four[i / 4] >> (i % 4 * 8) & 0xff; }

        HL_INLINE u32 first() const
        {
            u32 found = 0;

            unrolled<strip / 4>([&](int i) { found = found ? found : four[i]; });
            return found ? found >> (__builtin_ctz(found) & ~7) & 0xff : 0;
        }
    };

    /* A slot's words lie apart, like words with like, which spreads the lanes over the banks. */
    using word = std::conditional_t<sizeof(partial) < sizeof(u64), u32, u64>;
    static constexpr int words = (sizeof(partial) + sizeof(word) - 1) / sizeof(word);

public:
    /* A warp's shared memory. Between tiles, no element is marked. */
    struct state {
        union {
            u32x4 elements[packs * HIPLAUNCH_WARP_SIZE_MAX];
            word slots[words][first_slot + rounds * HIPLAUNCH_WARP_SIZE_MAX];
        };
        marks of_lane[HIPLAUNCH_WARP_SIZE_MAX];
        int16_t offset[1 + rounds * HIPLAUNCH_WARP_SIZE_MAX]; /* from the tile's start */
        partial carried;
    };

private:
    const hl_shaped_job &shaped;
    state &ours;
    const bits *const x = static_cast<const bits *>(shaped.job.x);
    const int lane = lane_now();

    static HL_INLINE int size() { return strip * warpSize; }

    HL_INLINE void mark(u32 element, u32 slot) const
    {
        reinterpret_cast<u8 *>(ours.of_lane)[element] = static_cast<u8>(slot);
    }

    /* These two shuffle their numbers a little, or lanes that are a power of two apart would share a bank. */
    static HL_INLINE u32 place_of(u32 nth_pack) { return nth_pack ^ (nth_pack / 8 % packs); }
    static HL_INLINE u32 slot_of(u32 nth_segment) { return first_slot + (nth_segment ^ nth_segment / 16); }

    HL_INLINE void store(u32 slot, partial value) const
    {
        word of_value[words];

        __builtin_memcpy(of_value, &value, sizeof value);
        unrolled<words>([&](int i) { ours.slots[i][slot] = of_value[i]; });
    }

    HL_INLINE partial load(u32 slot) const
    {
        word of_value[words];
        partial value;

        unrolled<words>([&](int i) { of_value[i] = ours.slots[i][slot]; });
        __builtin_memcpy(&value, of_value, sizeof value);
        return value;
    }

    /* A tile may overhang either end of the array. */
    HL_INLINE void start_copying(i64 start) const
    {
        if (start >= 0 && start + size() <= shaped.job.n) {
            const bits *const first = opaque(x + start + lane * chunk::size);

            unrolled<packs>([&](int p) {
                copy_to_shared(&ours.elements[p * warpSize + place_of(lane)], first + p * warpSize * chunk::size);
            });
            return;
        }
        HL_ROLLED
        for (int i = lane; i < size(); i += warpSize) {
            const bits element = start + i >= 0 && start + i < shaped.job.n ? load_global(x + start + i) : 0;

            __builtin_memcpy(reinterpret_cast<bits *>(&ours.elements[place_of(i / chunk::size)]) + i % chunk::size,
                             &element, sizeof element);
        }
    }

    /* Of a lane's segments, from the tile's start. One that lies elsewhere is far past the tile. */
    struct ends {
        int of_round[rounds];
    };

    /* With no branch between the loads, so that they overlap. The last of `most` stands in for those after it. */
    template <class Offset>
    HL_INLINE ends load_ends(i64 segment, int most, i64 start) const
    {
        const Offset *const first = opaque(static_cast<const Offset *>(shaped.offsets) + segment + 1);
        ends found;

        unrolled<rounds>([&](int i) {
            const i64 end = load_global(first + static_cast<u32>(smaller(lane + i * warpSize, most - 1)));

            found.of_round[i] = static_cast<int>(smaller<u64>(static_cast<u64>(end) - static_cast<u64>(start), far));
        });
        return found;
    }

    HL_INLINE ends ends_from(i64 segment, int most, i64 start, int first_begin) const
    {
        const auto length = static_cast<int>(shaped.layout.length);
        ends found;

        if (shaped.offsets)
            return shaped.offset_bytes == sizeof(i32) ? load_ends<i32>(segment, most, start)
                                                      : load_ends<i64>(segment, most, start);
        unrolled<rounds>([&](int i) { found.of_round[i] = first_begin + (lane + i * warpSize + 1) * length; });
        return found;
    }

    struct progress {
        int count;
        bool goes_on; /* whether the next segment only needs another tile */
    };

    /* Takes segments, and stops at one that is long, has bad offsets, ends past the tile or `limit`, or has no slot. */
    HL_INLINE progress mark_ends(i64 segment, int most, i64 start, int first_begin, int limit) const
    {
        const ends found = ends_from(segment, most, start, first_begin);
        int begin = first_begin, count = 0;

        for (const int of_round : found.of_round) {
            const int nth = count + lane;
            const int end = nth < most ? of_round : far;
            const int rotated = __shfl(end, (lane - 1) & (warpSize - 1));
            const auto length = static_cast<u32>(end - (lane ? rotated : begin));
            const bool suits = length <= static_cast<u32>(longest()) && end <= limit;
            const u64 misfits = __ballot(!suits || end > size());
            const int taken = misfits ? __builtin_ctzll(misfits) : warpSize;

            if (lane < taken) {
                ours.offset[nth + 1] = static_cast<int16_t>(end);
                if (length)
                    mark(end - 1, slot_of(nth));
            }
            if (misfits)
                return {count + taken, __any(lane == taken && suits) != 0};
            begin = rotated;
            count += warpSize;
        }
        return {count, false};
    }

    /* Gives each lane's first mark what was read before its strip since the mark before. */
    HL_INLINE void pass_on(const Op &op, u32 first_mark) const
    {
        const u64 heads = __ballot(first_mark != 0) << 1 | 1;
        const int reach = __builtin_clzll(heads << (63 - lane));
        partial rest = __shfl_up(op.total(), 1);

        if (lane == 0)
            rest = ours.carried;
        if constexpr (requires { op.to_extend(rest); })
            rest = op.to_extend(rest);
        HL_ROLLED
        for (int distance = 1; __any(reach >= distance); distance *= 2) {
            const partial earlier = __shfl_up(rest, distance);

            if (reach >= distance)
                rest = op.merge(earlier, rest);
        }
        if (first_mark)
            store(first_mark, op.merge(rest, load(first_mark)));
    }

    /* The op is told that the tile's first element has this index. */
    HL_INLINE void add(u32 index) const
    {
        marks mine = ours.of_lane[lane];
        Op op{{shaped.job}};
        chunk loaded[packs];

        unrolled<packs>([&](int p) { loaded[p] = chunk{ours.elements[place_of(lane * packs + p)]}; });
        if (lane == warpSize - 1 && !mine[strip - 1])
            mine.four[strip / 4 - 1] |= still_open << 24;
        /* After this the slots take the elements' place. */
        clear_marks();
        index += lane * strip;
        unrolled<strip>([&](int i) __attribute__((always_inline)) {
            op.add(loaded[i / chunk::size][i % chunk::size], i64{index + i});
            if (mine[i]) {
                store(mine[i], op.total());
                op.restart();
            }
        });
        pass_on(op, mine.first());
    }

    HL_INLINE void finish(i64 segment, int count, u32 index) const
    {
        const Op op{{shaped.job}};

        HL_ROLLED
        for (int nth = lane; nth < count; nth += warpSize) {
            const int begin = ours.offset[nth], end = ours.offset[nth + 1];
            const partial value = begin < end ? load(slot_of(nth)) : op.total();

            op.finish(value, {result_at(shaped, segment + nth), end - begin, nullptr, i64{index + begin}});
        }
    }

public:
    HL_INLINE tile(const hl_shaped_job &of, state &in) : shaped(of), ours(in) {}

    /* Of a short segment: however it is aligned, it ends in the first tile that starts for it or in its midst. */
    static HL_INLINE int longest() { return size() - line; }

    HL_INLINE void clear_marks() const
    {
        ours.of_lane[lane] = {};
        __syncwarp();
    }

    /*
     * Reduces one segment or more, all before `stop`, and returns the next. The first is short, has sound offsets and
     * starts at the element `first`.
     */
    HL_INLINE i64 reduce(i64 segment, i64 first, const i64 &stop, const i64 &last_offset) const
    {
        const partial identity = Op{{shaped.job}}.total();
        auto begin = static_cast<int>((reinterpret_cast<uintptr_t>(x) / sizeof(bits) + first) % line);
        i64 start = first - begin;

        if (lane == 0 && begin)
            mark(begin - 1, unwanted);
        HL_ROLLED
        for (u32 index = 0;; index += size(), start += size()) {
            start_copying(start);
            if (lane == 0) {
                ours.offset[0] = static_cast<int16_t>(begin);
                if (begin >= 0)
                    ours.carried = identity;
            }

            const auto [count, goes_on] =
                mark_ends(segment, static_cast<int>(smaller<i64>(stop - segment, far)), start, begin,
                          static_cast<int>(smaller<i64>(last_offset - start, far - 1)));

            wait_for_copies();
            __syncwarp();
            add(index);
            __syncwarp();
            finish(segment, count, index);
            segment += count;
            begin = ours.offset[count] - size();
            if (lane == 0)
                ours.carried = load(still_open);
            __syncwarp();
            if (!goes_on || index > most_index)
                return segment;
        }
    }
};

} // namespace hl

#endif
