/* SPDX-License-Identifier: MIT */
/*
 * The offsets of segments, and an even division of their work.
 *
 * The work is laid along one path: each segment's elements, and then a few steps for its result. Each warp takes an
 * equal stretch of the path, so its load depends neither on the lengths nor on how they are mixed.
 */
#ifndef HL_GPU_KERNELS_OFFSETS_HPP
#define HL_GPU_KERNELS_OFFSETS_HPP

#include "gpu/kernels/element.hpp"

namespace hl {

/* An offset of either width, on its way from memory: nothing waits for it until its value is asked for. */
struct stored_offset {
    u32 low, high;

    /* That of the nth segment after one. */
    static HL_INLINE stored_offset load(const hl_shaped_job &shaped, i64 segment, u32 nth = 0)
    {
        const char *const first = static_cast<const char *>(shaped.offsets) + segment * shaped.offset_bytes;
        const char *const at = first + u64{nth} * shaped.offset_bytes;

        if (shaped.offset_bytes == sizeof(i32))
            return {load_global(reinterpret_cast<const u32 *>(at)), 0};
        return bit_cast<stored_offset>(load_global(reinterpret_cast<const u64 *>(at)));
    }

    HL_INLINE i64 value(const hl_shaped_job &shaped) const
    {
        return shaped.offset_bytes == sizeof(i64) ? static_cast<i64>(u64{high} << 32 | low) : static_cast<i32>(low);
    }
};

HL_INLINE i64 offset_of(const hl_shaped_job &shaped, i64 segment)
{
    return shaped.offsets ? stored_offset::load(shaped, segment).value(shaped) : segment * shaped.layout.length;
}

struct bounds {
    i64 begin, end;
};

HL_INLINE bounds bounds_of(const hl_shaped_job &shaped, i64 segment)
{
    if (!shaped.offsets)
        return {segment * shaped.layout.length, (segment + 1) * shaped.layout.length};

    const stored_offset begin = stored_offset::load(shaped, segment), end = stored_offset::load(shaped, segment, 1);

    return {begin.value(shaped), end.value(shaped)};
}

struct offsets {
    static constexpr int weight = HL_SEGMENT_WEIGHT;

    const hl_shaped_job &shaped;
    const i64 &first, &last; /* the first offset and the last, wherever the kernel keeps them */
    const i64 &count = shaped.layout.results;

    HL_INLINE i64 operator[](i64 segment) const { return offset_of(shaped, segment); }

    HL_INLINE bool ends_are_sound() const { return 0 <= first && first <= last && last <= shaped.job.n; }
    HL_INLINE bool is_sound(i64 begin, i64 end) const { return first <= begin && begin <= end && end <= last; }

    /* Where on the path a segment starts, given its offset. */
    HL_INLINE i64 position(i64 segment, i64 offset) const { return weight * segment + (offset - first); }

    /*
     * The last segment that starts at or before a position, which is the same for each half of the warp. Whatever the
     * offsets, a position gives the same answer in every warp, so the warps' ranges leave no segment unchecked.
     *
     * Evenly spaced probes each cost a cache line, which over all warps is a twentieth of the input. So the first few
     * rounds probe side by side, where the mean length says to look. That is enough unless the lengths vary widely.
     */
    HL_INLINE i64 find(i64 wanted) const
    {
        if (!shaped.offsets)
            return wanted / (shaped.layout.length + weight);

        const int ways = warpSize / 2;
        const int way = static_cast<int>(threadIdx.x) % ways;
        const int half = static_cast<int>(threadIdx.x) % warpSize - way;
        const double density = static_cast<double>(count) / static_cast<double>(position(count, last));
        i64 low = 0, high = count + 1;
        i64 guess = static_cast<i64>(static_cast<double>(wanted) * density);

        HL_ROLLED
        for (int guesses = 3; __any(high - low > 1); guesses--) {
            const i64 from = guesses > 0 ? larger(smaller(guess - ways / 2, high - ways), low) : low;
            const i64 step = guesses > 0 ? 1 : (high - low + ways - 1) / ways;
            const i64 probe = smaller(from + way * step, high - 1);
            const i64 gap = wanted - position(probe, smaller(larger((*this)[probe], first), last));
            const u64 votes = __ballot(gap >= 0 || probe == low) >> half & ((u64{1} << ways) - 1);
            const int passed = votes ? 64 - __builtin_clzll(votes) : 0;

            guess = from + static_cast<i64>(static_cast<double>(__shfl(gap, half)) * density);
            if (passed)
                low = smaller(from + (passed - 1) * step, high - 1);
            if (passed < ways)
                high = smaller(from + passed * step, high);
        }
        return low;
    }

    /* Only the first to find bad offsets speaks, so that the numbers belong together. */
    HL_INLINE void complain_of(i64 segment, i64 value, i64 least, i64 most) const
    {
        if (count_in_order(&shaped.scratch->complaints) == 0)
            complain(shaped.job, {HL_COMPLAINT_OFFSET, shaped.first_segment + segment, value, least, most, 0});
    }

    HL_INLINE void complain_of_ends() const
    {
        const bool of_first = first < 0 || first > shaped.job.n;

        complain_of(of_first ? 0 : count, of_first ? first : last, of_first ? 0 : first, shaped.job.n);
    }

    HL_INLINE void complain_of_pair(i64 segment, i64 begin, i64 end) const
    {
        const bool of_begin = !is_sound(begin, begin);

        complain_of(segment + !of_begin, of_begin ? begin : end, of_begin ? first : begin, last);
    }
};

} // namespace hl

#endif
