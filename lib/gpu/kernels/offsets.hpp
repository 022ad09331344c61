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

HL_INLINE const void *offset_address(const hl_shaped_job &shaped, i64 segment)
{
    return static_cast<const char *>(shaped.offsets) + segment * shaped.offset_bytes;
}

HL_INLINE i64 offset_of(const hl_shaped_job &shaped, i64 segment)
{
    if (!shaped.offsets)
        return segment * shaped.layout.length;
    if (shaped.offset_bytes == sizeof(i32))
        return load_global(static_cast<const i32 *>(offset_address(shaped, segment)));
    return load_global(static_cast<const i64 *>(offset_address(shaped, segment)));
}

struct bounds {
    i64 begin, end;
};

HL_INLINE bounds bounds_of(const hl_shaped_job &shaped, i64 segment)
{
    if (shaped.offset_bytes == sizeof(i32)) {
        const i32 *const at = static_cast<const i32 *>(shaped.offsets) + segment;
        return {load_global(at), load_global(at + 1)};
    }
    if (shaped.offset_bytes == sizeof(i64)) {
        const i64 *const at = static_cast<const i64 *>(shaped.offsets) + segment;
        return {load_global(at), load_global(at + 1)};
    }
    return {segment * shaped.layout.length, (segment + 1) * shaped.layout.length};
}

struct offsets {
    /* What a segment costs, in elements. */
    static constexpr int weight = 24;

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
     */
    HL_INLINE i64 find(i64 wanted) const
    {
        const int ways = warpSize / 2;
        const int lane = static_cast<int>(threadIdx.x % warpSize);
        i64 low = 0;

        if (!shaped.offsets)
            return wanted / (shaped.layout.length + weight);

        HL_ROLLED
        for (i64 span = count + 1; span > 1;) {
            span = (span + ways - 1) / ways;

            const i64 probe = low + lane % ways * span;
            const bool before = probe <= count &&
                                position(probe, smaller(larger((*this)[smaller(probe, count)], first), last)) <= wanted;
            const u64 votes = __ballot(before) >> (lane / ways * ways) & ((u64{1} << ways) - 1);

            low += (63 - __builtin_clzll(votes | 1)) * span;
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
