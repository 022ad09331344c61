/* SPDX-License-Identifier: MIT */
/*
 * A scan along an axis that is not the last. The array is a matrix, with a head at the first row of each run. A block
 * takes a piece of it: a group of columns, and a band of rows that is one run or several whole ones. It goes down that
 * a tile at a time, and each thread has a strip of one column.
 *
 * If there would be too few pieces for the device, a piece is one tile, and the launch is chained.
 */
#ifndef HL_KERNELS_SCAN_COLUMNS_HPP
#define HL_KERNELS_SCAN_COLUMNS_HPP

#include "kernels/scan/column_chain.hpp"
#include "kernels/scan/tile.hpp"

namespace hl::scan {

template <class Op>
class columns {
    using partial = typename Op::partial;
    using total = stretch<Op>;

    const hl_scan_job &job;
    const hl_scan_columns &plan = job.columns;
    const Op op{{job.job}};
    const bool is_reversed = job.job.flags & HIPLAUNCH_REVERSE;

    /* What is left of a piece. One thread works it out for all. */
    struct piece {
        i64 at;          /* the first element of its next tile */
        i64 after;       /* the rows after that tile */
        u32 rows, width; /* of that tile */
        u32 place;       /* in its chain */
    };

    struct merged {
        total before; /* this thread's */
        partial all;
    };

    HL_INLINE merged merge_strips(total own, partial *values) const
    {
        __shared__ bool heads[HL_BLOCK_THREADS];
        const auto of_thread = [&](u32 which) HL_LAMBDA { return total{values[which], heads[which]}; };
        const auto [column, rank] = seat_now(plan);
        const u32 thread = rank * plan.width + column;
        merged found = {{op.identity(), false}, op.identity()};

        HL_ROLLED
        for (u32 distance = 1;; distance *= 2) {
            values[thread] = own.value, heads[thread] = own.has_head != 0;
            __syncthreads();
            if (distance >= plan.depth)
                break;
            if (rank >= distance)
                own = joined(op, of_thread(thread - distance * plan.width), own);
            __syncthreads();
        }
        if (rank)
            found.before = of_thread(thread - plan.width);
        found.all = values[(plan.depth - 1) * plan.width + column];
        return found;
    }

    HL_INLINE u32 height() const { return plan.depth * job.strip; }

    HL_INLINE piece piece_of(u32 number) const
    {
        const i64 nth = job.is_chained ? number : job.first + number;
        const i64 band = nth / plan.groups, left = (nth - band * plan.groups) * plan.width;
        i64 row = band * plan.band_rows, end = plan.rows;
        u32 place = 0;

        if (job.is_chained) {
            place = static_cast<u32>(band) / plan.runs;
            row = (static_cast<u32>(band) - place * plan.runs) * job.length;
            end = row + job.length;
            row += (job.first + place) * plan.band_rows;
        }

        const i64 all = smaller(plan.band_rows, end - row), rows = smaller<i64>(all, height());

        return {(is_reversed ? plan.rows - row - rows : row) * plan.inner + left, all - rows, static_cast<u32>(rows),
                static_cast<u32>(smaller<i64>(plan.inner - left, plan.width)), place};
    }

    HL_INLINE void move_down(piece &left) const
    {
        const i64 rows = smaller<i64>(left.after, height());

        left.at += (is_reversed ? -rows : left.rows) * plan.inner;
        left.after -= rows;
        left.rows = static_cast<u32>(rows);
    }

    HL_INLINE auto tile_of(const piece &of) const
    {
        return tile<Op, int{HL_COLUMN_STRIP_BYTES} * HL_BLOCK_THREADS, INT32_MAX>(job, op, of.at);
    }
    HL_INLINE box box_of(const piece &of) const { return {of.rows, of.width, plan.pitch, plan.inner}; }

    HL_INLINE strip strip_in(const piece &of) const
    {
        const auto [column, rank] = seat_now(plan);
        const auto first = static_cast<int>(rank * job.strip), rows = static_cast<int>(of.rows);
        const auto pitch = static_cast<int>(plan.pitch);

        /* A band of several runs is one tile. */
        return {
            (is_reversed ? rows - 1 - first : first) * pitch + static_cast<int>(column), is_reversed ? -pitch : pitch,
            column < of.width ? smaller(rows - first, static_cast<int>(job.strip)) : 0, plan.band_rows > job.length};
    }

    HL_INLINE run_heads heads_of(strip own) const
    {
        run_heads heads(job);

        if (own.may_have_heads)
            heads.start_in_tile(seat_now(plan).rank * job.strip);
        return heads;
    }

    /* Takes the running value above the tile, and returns that below it. */
    HL_INLINE partial scan_tile(const column_chain<Op> &link, const piece &of, partial carry) const
    {
        __shared__ partial values[HL_BLOCK_THREADS];
        partial before = carry;

        copy_box<true, typename Op::input>(tile_of(of).elements, box_of(of));
        wait_for_copies();
        __syncthreads();

        const bool merges = plan.depth > 1 || job.is_chained;

        if (merges) {
            const auto staged = tile_of(of);
            const strip own = strip_in(of);

            staged.skip_nans(own);

            const merged strips = merge_strips(staged.total(own, heads_of(own)), values);

            before = joined(op, {carry, false}, strips.before).value;
            carry = op.merge(carry, strips.all);
            if (job.is_chained)
                before = op.merge(link.above(carry, of.place, values), before);
        }

        const auto staged = tile_of(of);
        strip own = strip_in(of);
        const run_heads heads = heads_of(own);

        /* A piece with more columns than there are threads is one tile. */
        HL_ROLLED
        for (u32 i = seat_now(plan).column; i < of.width; i += HL_BLOCK_THREADS, own.first += HL_BLOCK_THREADS) {
            if (!merges)
                staged.skip_nans(own);

            const partial after = staged.scan(own, heads, before);

            if (!merges)
                carry = after;
        }
        __syncthreads();
        copy_box<false, typename Op::output>(tile_of(of).results, box_of(of));
        return carry;
    }

public:
    static constexpr int blocks_per_processor = sizeof(partial) > sizeof(u64) ? 5 : 6;

    HL_INLINE explicit columns(const hl_scan_job &of) : job(of) {}

    HL_INLINE void run() const
    {
        __shared__ piece left;
        const column_chain<Op> link(job, op);
        partial carry = op.identity();

        if (thread_now() == 0)
            left = piece_of(link.number);
        HL_ROLLED
        for (;;) {
            __syncthreads();
            carry = scan_tile(link, left, carry);
            if (!left.after)
                break;
            __syncthreads();
            if (thread_now() == 0)
                move_down(left);
        }
    }
};

} // namespace hl::scan

#endif
