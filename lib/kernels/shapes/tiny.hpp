/* SPDX-License-Identifier: MIT */
/* How a warp reduces segments of a few elements each: a lane has one, and reads it straight from the array. */
#ifndef HL_KERNELS_SHAPES_TINY_HPP
#define HL_KERNELS_SHAPES_TINY_HPP

#include "kernels/ops/op.hpp"
#include "kernels/shapes/merge_path.hpp"

namespace hl {

template <class Op>
class tiny {
    using bits = typename Op::bits;

    static constexpr int batch = Op::has_long_add ? 1 : 4; /* elements that are loaded together */
    /* Of the prefetches. With more, what all warps fetch would not stay in the cache. */
    static constexpr u32 turns_ahead = 2;
    /*
     * Strips take wide elements faster from a mean length of 4, unless the arithmetic is long. On doubles they are then
     * so slow that longer segments gain here too, if none has over a sixth of a turn's elements.
     */
    static constexpr bool is_for_tiniest = in_word<bits> == 1 && !Op::has_long_add;
    static constexpr u32 any_mix = is_for_tiniest ? 4 : 16, tiniest_mean = 3, least_share = 6;
    /* With no more at once, their bytes can be counted in 32 bits. */
    static constexpr u32 most_segments = 1 << 20, most_elements = most_segments * HL_MOST_FEW;

    const hl_shaped_job &shaped;
    const Op op{{shaped.job}};
    const typename Op::source source{shaped.job};
    const u32 lane = static_cast<u32>(lane_now());

    /* An offset's first and last word. Making a number of them would wait for their loads. */
    struct raw_offset {
        u32 low, high;
    };

    HL_INLINE raw_offset load_offset(const char *at) const
    {
        prefetch(at + turns_ahead * warpSize * sizeof(i64));
        return {load_global(reinterpret_cast<const u32 *>(at)),
                load_global(reinterpret_cast<const u32 *>(at + shaped.segments.offset_bytes) - 1)};
    }

    /* One that is negative comes out above any that is sound. */
    HL_INLINE u64 value_of(raw_offset offset) const
    {
        return u64{shaped.segments.offset_bytes == sizeof(i64) ? offset.high : 0} << 32 | offset.low;
    }

    /* Given the elements of the whole turn. All lanes wait for the longest. */
    static HL_INLINE bool suits(u32 length, u32 total)
    {
        if constexpr (is_for_tiniest)
            return length <= any_mix && total <= tiniest_mean * warpSize;
        return length <= any_mix || (length <= longest && least_share * length <= total);
    }

    HL_INLINE typename Op::partial read(decltype(source.x) first_element, int length) const
    {
        typename Op::partial value = identity_of(op);
        const auto *from = first_element;

        HL_ROLLED
        for (int first = 0; first < length; first += batch, from = opaque(from + batch)) {
            word_for<bits> x[batch] = {};

            unrolled<batch>([&](int i) HL_LAMBDA {
                if (i == 0 || first + i < length)
                    x[i] = load_global(from + i);
            });
            if constexpr (batch > 1)
                start_loads_here();
            unrolled<batch>([&](int i) HL_LAMBDA {
                if (i == 0 || first + i < length)
                    op.add(value, static_cast<bits>(x[i]), first + i);
            });
        }
        return value;
    }

public:
    static constexpr u32 longest = Op::has_long_add && sizeof(bits) == 8 ? HL_MOST_FEW : any_mix;

    HL_INLINE explicit tiny(const hl_shaped_job &of) : shaped(of) {}

    /*
     * Takes a segment for each lane at a time, while all of those are tiny and have sound offsets, up to `stop`.
     * Returns the next. The first is before `stop`, and starts at the element `first`.
     */
    HL_INLINE i64 reduce(i64 segment, i64 first, const i64 &stop, const i64 &last_offset) const
    {
        const auto count = static_cast<u32>(smaller<i64>(stop - segment, most_segments));
        const auto room = static_cast<u32>(smaller<i64>(last_offset - first, most_elements));
        const u32 bytes = shaped.segments.offset_bytes;
        const char *const ends = opaque(static_cast<const char *>(shaped.segments.offsets) + (segment + 1) * bytes);
        const auto *const x = opaque(source.x + first);
        const auto end_of = [&](u32 nth) HL_LAMBDA { return load_offset(ends + smaller(nth, count - 1) * bytes); };
        u32 done = 0, read_so_far = 0;

        HL_ROLLED
        for (raw_offset offset = end_of(lane); done < count; done += warpSize) {
            const u64 wide_end = value_of(offset) - static_cast<u64>(first);
            const auto end = static_cast<u32>(wide_end);
            const u32 before = __shfl_up(end, 1), begin = lane ? before : read_so_far, length = end - begin;
            const u32 last = __shfl(end, warpSize - 1), total = last - read_so_far;

            if (__any(wide_end > room || !suits(length, total)))
                break;
            offset = end_of(done + warpSize + lane);
            prefetch(x + (begin + turns_ahead * total));
            read_so_far = last;

            const auto value = read(x + begin, static_cast<int>(length));

            if (done + lane < count)
                op.finish(value, sink_of(shaped, segment + (done + lane), length));
        }
        return segment + smaller(done, count);
    }
};

} // namespace hl

#endif
