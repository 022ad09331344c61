/* SPDX-License-Identifier: MIT */
/*
 * Any op over rows that shapes/partition.hpp has sorted by group. A thread has one column of one group.
 *
 * So that no group takes long, there is a tree over the entries. Its *leaves* are stretches of equal length, and each
 * level has a launch, which gives a partial result to every node whose entries are all of one group. A group is then
 * a few nodes of each level, and a few rows at either end. The order of merges depends on the keys alone.
 *
 * If the rows come in several chunks, the workspace has each result's total so far.
 */
#ifndef HL_KERNELS_SHAPES_SORTED_HPP
#define HL_KERNELS_SHAPES_SORTED_HPP

#include "kernels/shapes/merging.hpp"
#include "kernels/sources/keys.hpp"

namespace hl {

template <class Op>
class sorted {
    using bits = typename Op::bits;
    using partial = typename Op::partial;

    static constexpr int size = pack<bits>::size, packs = size > HL_ROUND_PACKS ? 16 / size : HL_ROUND_PACKS;
    static constexpr int in_round = packs * size;

    struct total {
        partial value;
        i64 count;
    };

    const hl_keyed_job &keyed;
    const hl_sorted &plan = keyed.sorted;
    const Op op{{keyed.job}};
    const u32 entries = keyed.state->entries;
    const slots<partial> nodes{plan.nodes};

    HL_INLINE u32 row_at(u32 place) const { return load_global(reinterpret_cast<const u32 *>(plan.entries + place)); }

    HL_INLINE u32 group_at(u32 place) const
    {
        return load_global(reinterpret_cast<const u32 *>(plan.entries + place) + 1);
    }

    HL_INLINE u32 start_of(u32 group) const
    {
        u32 low = 0;

        for (u32 high = entries; low < high;) {
            const u32 middle = (low + high) / 2;

            if (group_at(middle) < group)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    /* The entries of one node of a level, as a power of two. */
    HL_INLINE u32 bits_of(u32 level) const { return plan.leaf_bits + level * HL_FAN_IN_BITS; }

    /* The slot of a column's first node. The others follow a row apart. */
    HL_INLINE u32 first_slot(u32 level, u32 column) const
    {
        for (u32 below = 0; below < level; below++)
            column += static_cast<u32>(keyed.job.n >> bits_of(below)) * keyed.columns;
        return column;
    }

    /* An element's index is its entry's place, which orders a group's rows as their numbers do. */
    HL_INLINE void add_rows(partial &to, u32 begin, u32 end, u32 column) const
    {
        const auto *const x = typename Op::source(keyed.job).x + column;

        HL_ROLLED
        for (; begin < end; begin += in_round) {
            const auto count = static_cast<int>(end - begin);
            u32 row[in_round];
            word_for<bits> element[in_round];
            pack<bits> some[packs];

            unrolled<in_round>([&](int i) HL_LAMBDA { row[i] = i < count ? row_at(begin + i) : 0; });
            unrolled<in_round>([&](int i) HL_LAMBDA {
                element[i] = i < count ? load_global(x + row[i] * static_cast<u64>(keyed.width)) : 0;
            });
            unrolled<in_round>([&](int i) HL_LAMBDA {
                some[i / size].values.word[i % size / in_word<bits>] += opaque(element[i])
                                                                        << i % in_word<bits> * width_of<bits>;
            });
            unrolled<packs>([&](int k) HL_LAMBDA { some[k].index = begin + k * size, some[k].end = count - k * size; });
            add_packs(op, to, some);
        }
    }

    /* Of some entries of one group. Each step takes the two ends that the next level's nodes leave over. */
    HL_INLINE partial reduce(u32 begin, u32 end, u32 column) const
    {
        partial value = identity_of(op);

        HL_ROLLED
        for (u32 level = 0; begin < end; level++) {
            const u32 mask = level < plan.levels ? (1U << bits_of(level)) - 1 : 0;
            const bool has_nodes = mask && ((begin + mask) & ~mask) < (end & ~mask);
            const u32 inner_begin = has_nodes ? (begin + mask) & ~mask : end, inner_end = has_nodes ? end & ~mask : end;

            HL_ROLLED
            for (int side = 0; side <= has_nodes; side++) {
                const u32 from = side ? inner_end : begin, to = side ? end : inner_begin;

                if (level == 0) {
                    add_rows(value, from, to, column);
                } else if (from < to) {
                    const u32 first = first_slot(level - 1, column), shift = bits_of(level - 1);

                    value = op.merge(value, nodes.merge(op, first + (from >> shift) * keyed.columns, keyed.columns,
                                                        first + (to >> shift) * keyed.columns));
                }
            }
            begin = inner_begin, end = inner_end;
        }
        return value;
    }

    HL_INLINE void deliver(total all, u32 group, u32 column) const
    {
        const slots<total> totals{plan.totals};
        const u32 slot = group * keyed.columns + column;

        if constexpr (requires { all.value.index; })
            if (all.count && static_cast<i64>(all.value.index) >= 0)
                all.value.index = keyed.keys.first_row + row_at(static_cast<u32>(all.value.index));
        if (!plan.is_first) {
            const total before = totals.load(slot);

            all.value = op.merge(before.value, all.value);
            all.count += before.count;
        }
        if (plan.is_last)
            op.finish(all.value, sink{result_at(keyed, group, column), all.count});
        else
            totals.store(slot, all);
    }

    /*
     * Some columns of some groups, or of some nodes of the level that is being built. They come in runs that lie far
     * apart, since the largest groups often have adjacent numbers, and one block would be left working on them alone.
     */
    HL_INLINE void reduce_batch(u32 first, u32 apart, u32 count, u32 first_column, u32 columns) const
    {
        __shared__ u32 bound[HL_BLOCK_THREADS]; /* a run has one more than it has groups */
        const u32 own_run = threadIdx.x / (plan.run + 1);
        const u32 own = first + own_run * apart + threadIdx.x % (plan.run + 1);

        if (own_run < plan.runs && own <= count)
            bound[threadIdx.x] = plan.builds ? own << bits_of(plan.levels) : start_of(own);
        __syncthreads();
        HL_ROLLED
        for (u32 i = threadIdx.x; i < plan.runs * plan.run * columns; i += HL_BLOCK_THREADS) {
            const u32 nth = i / columns, column = first_column + i % columns;
            const u32 run = nth / plan.run, number = first + run * apart + nth % plan.run;

            if (number >= count)
                break;

            const u32 begin = bound[nth + run], end = bound[nth + run + 1];

            if (plan.builds ? group_at(begin) != group_at(end - 1) : begin == end && !plan.is_first && !plan.is_last)
                continue;

            const partial value = reduce(begin, end, column);

            if (plan.builds)
                nodes.store(first_slot(plan.levels, column) + number * keyed.columns, value);
            else
                deliver({value, end - begin}, number, column);
        }
        __syncthreads();
    }

public:
    /* Large partial results do better with fewer threads than with spills. */
    static constexpr int blocks_per_processor = HL_BLOCKS_PER_PROCESSOR - (sizeof(partial) > 16);

    HL_INLINE explicit sorted(const hl_keyed_job &of) : keyed(of) {}

    HL_INLINE void run() const
    {
        const u32 count = plan.builds ? entries >> bits_of(plan.levels) : keyed.groups;
        const u32 across = (keyed.columns + plan.span - 1) / plan.span;
        const u32 batches = (count + plan.runs * plan.run - 1) / (plan.runs * plan.run);

        HL_ROLLED
        for (u64 task = blockIdx.x; task / across < batches; task += keyed.job.blocks) {
            const auto first = static_cast<u32>(task / across) * plan.run;
            const auto column = static_cast<u32>(task % across) * plan.span;

            reduce_batch(first, batches * plan.run, count, column, smaller(plan.span, keyed.columns - column));
        }
    }
};

} // namespace hl

#endif
