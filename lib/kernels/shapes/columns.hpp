/* SPDX-License-Identifier: MIT */
/*
 * Results that lie closer to each other than their own elements do.
 *
 * A team of threads has a tile of `width` columns, and reads `depth` rows of it side by side. That makes a slot for
 * each column of each of those rows. Slots that follow each other in memory are a line: a row, or all of a dense
 * tile's. A thread has one slot, or those of one aligned word of narrow elements, which may overhang its line. In a
 * round it loads from some rows that are `depth` apart, and transposes those into packs of one slot each.
 *
 * The columns may also be a short reduced axis. Then all of a tile's slots belong to one result. Or each column of a
 * row may be a short *run* of elements, such as the parts of a complex number. Those have a slot each, and lie side by
 * side in the line, but among the slots they count as more rows.
 *
 * The team then merges each column's slots in shared memory. If the tiles are too few to fill the device, several
 * blocks take the rounds of each in turn, and merge their parts in a tree: the last of a node to finish goes on.
 */
#ifndef HL_KERNELS_SHAPES_COLUMNS_HPP
#define HL_KERNELS_SHAPES_COLUMNS_HPP

#include "kernels/shapes/counter.hpp"
#include "kernels/shapes/merging.hpp"
#include "kernels/shapes/round.hpp"

namespace hl {

template <class Op>
class columns {
    using bits = typename Op::bits;
    using partial = typename Op::partial;
    using chunk = pack<bits>;

    static constexpr int own = in_word<bits>;           /* a thread's slots */
    static constexpr int packs = Op::round_packs / own; /* of each, in a round */
    static constexpr int round_rows = packs * chunk::size;
    /* Narrow elements are bound by instructions, and their warps would only wait for each other. */
    static constexpr bool can_keep_step = own == 1;

    const hl_shaped_job &shaped;
    const hl_columns &plan = shaped.columns;
    const Op op{{shaped.job}};
    const typename Op::source source{shaped.job};
    const u32 team = threadIdx.x * plan.per_team >> 20;
    const u32 member = threadIdx.x - team * plan.team;
    const bool keeps_step = can_keep_step && plan.keeps_step;

    static HL_INLINE partial *shared_slots()
    {
        __shared__ partial slot[HL_BLOCK_THREADS * own];

        return slot;
    }

    /* The packs of the first slot come first. */
    HL_INLINE void load_words(chunk (&x)[HL_ROUND_PACKS], i64 at, i64 stride, int rows) const
    {
        u32 row[round_rows];

        source.load_rows(row, at, stride, rows);
        unrolled<round_rows / own>([&](int i) HL_LAMBDA {
            const u32 *const from = row + i * own;

            if constexpr (own == 2) {
                x[i / 4].values.word[i % 4] = pick_bytes<0x5410>(from[0], from[1]);
                x[2 + i / 4].values.word[i % 4] = pick_bytes<0x7632>(from[0], from[1]);
            } else if constexpr (own == 4) {
                const u32 low[] = {pick_bytes<0x5140>(from[0], from[1]), pick_bytes<0x5140>(from[2], from[3])};
                const u32 high[] = {pick_bytes<0x7362>(from[0], from[1]), pick_bytes<0x7362>(from[2], from[3])};

                x[0].values.word[i] = pick_bytes<0x5410>(low[0], low[1]);
                x[1].values.word[i] = pick_bytes<0x7632>(low[0], low[1]);
                x[2].values.word[i] = pick_bytes<0x5410>(high[0], high[1]);
                x[3].values.word[i] = pick_bytes<0x7632>(high[0], high[1]);
            }
        });
    }

    HL_INLINE bool can_load_words(i64 at, i64 stride, int rows) const
    {
        if (own == 1 || !shaped.clips)
            return own > 1;

        const i64 last = at + larger(rows - 1, 0) * stride;

        return smaller(at, last) >= shaped.loadable_begin && larger(at, last) + own <= shaped.loadable_end;
    }

    /* A thread's slots of a tile. The first is `first` in the tile, and `at` in the array. */
    struct share {
        i64 at;
        int first;
        u32 rows, last_rows; /* a byte for each slot, which is 0 if the slot lies off the line: in a piece, and in the
                                lowest */

        static HL_INLINE int of(u32 rows_of_each, int slot)
        {
            return own == 1 ? static_cast<int>(rows_of_each) : static_cast<u8>(rows_of_each >> 8 * slot);
        }
    };

    HL_INLINE share share_of(i64 origin, u32 width) const
    {
        const u32 line = member * plan.per_line >> 20;
        const u32 span = width == plan.width ? plan.span : width * plan.run;
        const u32 used = own > 1 && plan.takes_words ? own : 1;
        const i64 start = origin + line * shaped.stride;
        const int lead = static_cast<int>((member - line * plan.line) * used) - source.skew(start, used);
        share mine = {start + lead * plan.stride, static_cast<int>(line * plan.span) + lead, 0, 0};

        if (own == 1 && plan.run > 1) {
            const u32 column = static_cast<u32>(lead) * plan.per_run >> 20;
            const u32 within = static_cast<u32>(lead) - column * plan.run;

            mine.at = start + column * plan.stride + within * plan.run_stride;
            mine.first = static_cast<int>(line * plan.span + within * plan.width + column);
        }
        unrolled<own>([&](int i) HL_LAMBDA {
            if (static_cast<u32>(i) < used && static_cast<u32>(lead + i) < span) {
                mine.rows |= round_rows << 8 * i;
                mine.last_rows |= (plan.last_rows + (static_cast<u32>(mine.first + i) < plan.last_slots)) << 8 * i;
            }
        });
        return mine;
    }

    /* Most rounds are full. Those get code of their own, with no test for each row, if the op's is short. */
    HL_INLINE void add_mapped(partial &to, chunk (&x)[packs], i64 at, int rows) const
    {
        if constexpr (sizeof(partial) <= 16) {
            if (rows == round_rows) {
                unrolled<packs>([&](int k) HL_LAMBDA { x[k].end = chunk::size; });
                op.add_all(to, x, source.gather(x, at));
                return;
            }
        }
        op.add_all(to, x, source.gather(x, at));
    }

    HL_INLINE void add_slot(partial &to, const chunk *loaded, u32 slot, i64 at, i64 index, int rows) const
    {
        const u32 row = opaque(slot) * plan.per_width >> 20;
        const i64 step = plan.depth * shaped.step;
        chunk x[packs];

        unrolled<packs>([&](int k) HL_LAMBDA {
            x[k].values = loaded[k].values;
            x[k].index =
                index + row * shaped.step + (slot - row * plan.width) * plan.index_step + k * chunk::size * step;
            x[k].step = step;
            x[k].end = rows - k * chunk::size;
        });
        if constexpr (Op::source::is_map)
            add_mapped(to, x, at, rows);
        else
            add_packs(op, to, x);
    }

    HL_INLINE void load(chunk (&x)[HL_ROUND_PACKS], i64 at, u32 rows) const
    {
        const i64 stride = plan.depth * shaped.stride;
        int most = 0;

        unrolled<own>([&](int i) HL_LAMBDA { most = larger(most, share::of(rows, i)); });
        if (can_load_words(at, stride, most))
            load_words(x, at, stride, most);
        else
            gather_each(x, [&](chunk &one, int k) HL_LAMBDA {
                one.end = share::of(rows, k / packs) - k % packs * chunk::size;
                if (own > 1 && one.is_empty())
                    return false;
                source.gather(one, at + k / packs + k % packs * chunk::size * stride, stride);
                return true;
            });
    }

    HL_INLINE void read(partial (&value)[own], share mine, u32 part) const
    {
        HL_ROLLED
        for (i64 nth = part; nth < shaped.reduced.count; nth += shaped.parts) {
            if (keeps_step)
                __syncthreads();
            if (can_keep_step && !mine.rows)
                continue;

            const point piece = point_of(shaped.reduced, nth);
            const i64 at = mine.at + piece.element;
            const u32 rows = piece.along == plan.last_piece ? mine.last_rows : mine.rows;
            chunk x[HL_ROUND_PACKS];

            if constexpr (!Op::source::is_map)
                load(x, at, rows);
            unrolled<own>([&](int i) HL_LAMBDA {
                add_slot(value[i], x + i * packs, mine.first + i, at, piece.place, share::of(rows, i));
            });
        }
    }

    /* A team within a warp need not wait for the others. */
    HL_INLINE void synchronize() const
    {
        if (plan.is_in_warp)
            __syncwarp();
        else
            __syncthreads();
    }

    /* Leaves each result in the first of its slots. */
    HL_INLINE void merge_rows(partial *slot, bool active) const
    {
        synchronize();
        HL_ROLLED
        for (u32 depth = plan.slots_of_result; depth > 1;) {
            const u32 kept = (depth + 1) / 2;

            HL_ROLLED
            for (u32 i = member; active && i < (depth - kept) * plan.results; i += plan.team)
                slot[i] = op.merge(slot[i], slot[i + kept * plan.results]);
            depth = kept;
            synchronize();
        }
    }

    /* Merges the team's slots, and then the tile's parts. Returns whether this block has the outcome. */
    HL_INLINE bool merge(partial *slot, bool active, u32 tile, u32 part) const
    {
        hl_wide_workspace *const workspace = shaped.job.wide_workspace;
        /* A node's outcome takes the place of its first child's. Each node has a counter of its own. */
        const slots<partial> partials{workspace->partials};
        const u32 base = tile * shaped.parts * plan.results;
        u32 *counters = &workspace->arrived[2 * tile * shaped.parts];
        u32 spacing = plan.results;

        HL_ROLLED
        for (u32 parts = shaped.parts;;) {
            merge_rows(slot, active);
            if (parts == 1)
                return true;

            const u32 node = part / plan.fan_in;
            const u32 first = node * plan.fan_in, end = smaller(first + plan.fan_in, parts);

            for (u32 i = threadIdx.x; i < plan.results; i += HL_BLOCK_THREADS)
                partials.store(base + part * spacing + i, slot[i]);
            publish_to_block();
            if (!is_last_of(end - first, &counters[node]))
                return false;
            HL_ROLLED
            for (u32 i = threadIdx.x; i < plan.slots_of_result * plan.results; i += HL_BLOCK_THREADS) {
                const u32 row = i * plan.per_results >> 20;
                const u32 column = base + i - row * plan.results;

                slot[i] = partials.merge(op, column + (first + row) * spacing, plan.slots_of_result * spacing,
                                         column + end * spacing);
            }
            part = node;
            parts = (parts + plan.fan_in - 1) / plan.fan_in;
            counters += parts;
            spacing *= plan.fan_in;
        }
    }

public:
    /* Large partial results do better with fewer threads than with spills. */
    static constexpr int blocks_per_processor =
        HL_BLOCKS_PER_PROCESSOR - (sizeof(partial) * own > 32 || (own > 1 && sizeof(partial) >= 16));

    HL_INLINE explicit columns(const hl_shaped_job &of) : shaped(of) {}

    HL_INLINE void run() const
    {
        /* With several parts a block is one team, and the grid has a block for each part of each tile. */
        const u32 part = shaped.parts > 1 ? blockIdx.x / static_cast<u32>(shaped.kept.count) : 0;
        const u32 first_tile = blockIdx.x - part * static_cast<u32>(shaped.kept.count);
        partial *const slot = shared_slots() + (team < plan.teams ? team * plan.team * own : 0);

        HL_ROLLED
        for (i64 first = i64{first_tile} * plan.teams; first < shaped.kept.count;
             first += i64{shaped.job.blocks} * plan.teams) {
            const bool active = team < plan.teams && first + team < shaped.kept.count;
            const point tile = point_of(shaped.kept, first + team);
            const auto width = active ? static_cast<u32>(smaller<i64>(plan.extent - tile.along, plan.width)) : 0;
            const share mine = share_of(tile.element, width);
            partial value[own];

            unrolled<own>([&](int i) HL_LAMBDA { value[i] = identity_of(op); });
            if (mine.rows || keeps_step)
                read(value, mine, part);
            synchronize();
            unrolled<own>([&](int i) HL_LAMBDA {
                if (share::of(mine.rows, i))
                    slot[mine.first + i] = value[i];
            });
            if (!merge(slot, active, first_tile, part))
                return;
            HL_ROLLED
            for (u32 i = member; i < smaller(width, plan.results); i += plan.team)
                op.finish(slot[i], sink_of(shaped, tile.place + i * plan.step, shaped.length));
        }
    }
};

} // namespace hl

#endif
