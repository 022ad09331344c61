/* SPDX-License-Identifier: MIT */
/*
 * A scan of adjacent elements: an array, rows or segments. All are one line of tiles, in which the running value starts
 * anew at each head. So the work depends neither on the runs' lengths nor on how they are mixed.
 */
#ifndef HL_KERNELS_SCAN_LINE_HPP
#define HL_KERNELS_SCAN_LINE_HPP

#include "kernels/scan/chain.hpp"
#include "kernels/scan/offsets.hpp"
#include "kernels/scan/tile.hpp"

namespace hl::scan {

template <class Op>
class line {
    using input = typename Op::input;
    using output = typename Op::output;

    static constexpr int most_strip = HL_MOST_LINE_STRIP(sizeof(input), sizeof(output));
    static constexpr int staged_bits = HL_LINE_STAGED_BITS(sizeof(input), sizeof(output));
    static constexpr u32 shifts = HL_LINE_SHIFTS(sizeof(input), sizeof(output)), in_shift = HL_BLOCK_THREADS / shifts;

    const hl_scan_job &job;
    const Op op{{job.job}};
    const bool is_reversed = job.job.flags & HIPLAUNCH_REVERSE;
    const bool has_segments = job.line.segments.offsets != nullptr;
    const bool has_heads = has_segments || job.length < job.job.n;

    struct place {
        i64 start; /* in the order of the scan */
        i64 at;    /* in the array */
        u32 length;
    };

    HL_INLINE place place_of(u32 number) const
    {
        const i64 start = (job.first + number) * job.line.tile_length;
        const auto length = static_cast<u32>(smaller<i64>(job.job.n - start, job.line.tile_length));

        return {start, is_reversed ? job.job.n - start - length : start, length};
    }

    /* Puts the results from `first` on at the start of their room. */
    static HL_INLINE route results_from(route all, u32 first)
    {
        const u32 bytes = first * sizeof(output);

        return {all.global, all.shared - (skew_of(all.global) + bytes - skew_of(all.global + bytes))};
    }

    /* What lies outside the covered elements is neither read nor written, and a head keeps it out of their results. */
    HL_INLINE void scan_tile(const chain<Op> &link, bounds covered) const
    {
        __shared__ u32 marks[most_strip * HL_BLOCK_THREADS / 32 + 1];
        /* These wait here to leave their registers free. */
        __shared__ route way_out;
        __shared__ u32 begin_out, end_out;
        const place of = place_of(link.number);
        const tile<Op, most_strip * HL_BLOCK_THREADS * staged_bits / 8, most_strip> staged(job, op, of.at);
        const auto first = static_cast<int>(threadIdx.x * job.strip), length = static_cast<int>(of.length);
        strip own = {is_reversed ? length - 1 - first : first, is_reversed ? -1 : 1,
                     smaller(length - first, static_cast<int>(job.strip)), has_heads};
        u32 skipped = 0, count = of.length;
        run_heads of_rows(job);

        if (has_segments) {
            const i64 begin = larger(covered.begin, of.at), end = smaller(covered.end, of.at + of.length);

            skipped = begin < end ? static_cast<u32>(begin - of.at) : 0;
            count = begin < end ? static_cast<u32>(end - begin) : 0;
        }
        copy_run<true, input>(staged.elements.moved(skipped * sizeof(input)), count);
        if (thread_now() == 0)
            way_out = staged.results, begin_out = skipped, end_out = skipped + count;
        if (has_segments)
            offsets(job).mark_heads(marks, of.start, of.length);
        else if (has_heads && job.is_chained)
            of_rows.start_at((of.start + first) % job.length);
        else if (has_heads)
            of_rows.start_in_tile(static_cast<u32>(first));
        wait_for_copies();
        __syncthreads();

        const auto heads = [&](u32 from) HL_LAMBDA {
            const u32 bit = static_cast<u32>(first) + from;

            return has_segments ? static_cast<u32>((u64{marks[bit / 32 + 1]} << 32 | marks[bit / 32]) >> bit % 32)
                                : of_rows(from);
        };

        staged.skip_nans(own);

        const stretch<Op> total = staged.total(own, heads);

        own.may_have_heads = __any(total.has_head);

        const auto before = link.before(total);

        HL_ROLLED
        for (u32 shift = 0; shift < shifts; shift++) {
            const u32 each = in_shift * job.strip, done = smaller(shift * each, of.length);
            const u32 its_count = smaller(each, of.length - done);
            const u32 low = shifts == 1 ? 0 : is_reversed ? of.length - done - its_count : done;
            const u32 high = shifts == 1 ? UINT32_MAX : low + its_count;
            auto part = staged;

            if constexpr (shifts > 1)
                part.results = results_from(way_out, low);
            if (thread_now() / in_shift == shift)
                part.scan(own, heads, before);
            __syncthreads();

            const u32 begin = larger(begin_out, low), end = smaller(end_out, high);

            if (begin < end)
                copy_run<false, output>((shifts > 1 ? part.results : way_out).moved(begin * sizeof(output)),
                                        end - begin);
            if (shift + 1 < shifts)
                __syncthreads();
        }
    }

public:
    static constexpr int blocks_per_processor = sizeof(typename Op::partial) > sizeof(u64) ? 5 : 6;

    HL_INLINE explicit line(const hl_scan_job &of) : job(of) {}

    HL_INLINE void prefetch_tile(u32 number) const
    {
        const place of = place_of(number);

        prefetch_bytes(static_cast<const input *>(job.job.x) + of.at, of.length * sizeof(input));
    }

    HL_INLINE void run() const
    {
        bounds covered = {0, job.job.n};

        if (has_segments)
            covered = offsets(job).covered();

        const chain<Op> link(job, op, has_heads);

        if (link.number < job.line.tiles && job.job.n)
            scan_tile(link, covered);
        if (has_segments && !job.launch)
            offsets(job).check(link);
    }
};

} // namespace hl::scan

#endif
