/* SPDX-License-Identifier: MIT */
/*
 * A histogram. Each block counts in its table, and adds that to the caller's counts at the end. The table has as many
 * copies of a bin as fit, so that a warp's additions seldom meet in a bank. Bytes are counted by value.
 *
 * The op has is_within(bits), number_of(bits), quick_bin(bits) and sure_bin(bits), in the terms of arithmetic/bins.h.
 */
#ifndef HL_KERNELS_SHAPES_BINS_HPP
#define HL_KERNELS_SHAPES_BINS_HPP

#include "kernels/port/math.hpp"
#include "kernels/shapes/table.hpp"
#include "kernels/sources/array.hpp"

namespace hl {

template <class Op>
class bins {
    using bits = typename Op::bits;

    static constexpr bool by_value = sizeof(bits) == 1;
    static constexpr int size = pack<bits>::size;
    static constexpr int gap = HL_BLOCK_THREADS * size, in_tile = HL_ROUND_PACKS * gap;
    static constexpr float narrow_anchor = 0x1.8p23F;
    static constexpr u32 cached = HL_TABLE_CELLS / 2;

    static_assert(static_cast<int>(HL_TABLE_CELLS) <= static_cast<int>(HL_MOST_BINS_OF_A_WORD));

    const hl_histogram_job &plan;
    const Op op{plan.bins};
    const array<bits> source{plan.job};
    const u32 copies = by_value ? u32{HL_LEAST_LANES} : plan.copies;
    const bool is_narrow = !std::is_same_v<decltype(op.number_of(0)), double> && plan.bins.nearest.is_narrow;
    /* A slot comes with this added. */
    const u32 bias = by_value ? 0 : is_narrow ? bit_cast<u32>(narrow_anchor) : high_word(HL_GUESS_ANCHOR);
    /* The slot after the bins is for the end of the range, and this for what lies outside it. */
    const u32 outside = bias + static_cast<u32>(plan.count) + 1;
    /* These give a slot's cell in one instruction. */
    const u32 slot_bytes = by_value ? copies * sizeof(u32) : opaque<u32>(copies * sizeof(u32));
    const u32 first_byte = opaque<u32>((threadIdx.x & (copies - 1)) * sizeof(u32) - bias * slot_bytes);

    HL_INLINE u32 *cell_of(u32 slot) const { return cell_at(slot * slot_bytes + first_byte); }

    HL_INLINE i64 bin_of(bits x) const
    {
        const i64 bin = op.quick_bin(x);

        return bin == HL_BIN_UNSURE ? op.sure_bin(x) : bin;
    }

    HL_INLINE void add_to_counts(i64 bin, u32 count) const
    {
        if (count && static_cast<u64>(bin - plan.first) < static_cast<u64>(plan.count))
            add_for_device(static_cast<i64 *>(plan.job.result) + (bin - plan.first), count);
    }

    HL_INLINE void add_slowly(bits x, u32 count) const
    {
        const i64 bin = by_value ? i64(x) : bin_of(x);

        if (bin < 0)
            return;
        if (copies) {
            atomicAdd(cell_of(static_cast<u32>(bin) + bias), count);
            return;
        }

        /* A tag has 32 bits. */
        const int slot = bin < no_group ? claim_slot(table_of_block() + cached, cached, static_cast<u32>(bin)) : -1;

        if (slot >= 0)
            atomicAdd(table_of_block() + slot, count);
        else
            add_to_counts(bin, count);
    }

    static HL_INLINE bool are_all_alike(const pack<bits> (&x)[HL_ROUND_PACKS])
    {
        const word_for<bits> first = in_each<bits>(x[0].values[0]);
        word_for<bits> differences = 0;

        unrolled<HL_ROUND_PACKS * pack<bits>::word_count>([&](int i) HL_LAMBDA {
            differences |= x[i / pack<bits>::word_count].values.word[i % pack<bits>::word_count] ^ first;
        });
        return !differences;
    }

    static HL_INLINE u32 high_word(double value) { return static_cast<u32>(bit_cast<u64>(value) >> 32); }

    /* `closest` keeps the least distance from an edge, as a high word without its sign. */
    HL_INLINE u32 slot_by_doubles(bits x, u32 &closest) const
    {
        const hl_nearest_edge &nearest = plan.bins.nearest;
        const auto number = static_cast<double>(op.number_of(x));
        const u32 anchored = high_word(fused(number, nearest.scale, nearest.anchor));
        const double guess = bit_cast<double>(u64{anchored} << 32) - HL_GUESS_ANCHOR;
        const u32 found = opaque(high_word(fused(number, nearest.count, fused(guess, nearest.step, nearest.first))));
        const u32 past = op.number_of(x) == 0 ? +nearest.past_zero : +found;

        closest = smaller(closest, past + past);
        return op.is_within(x) ? anchored - (past >> 31) : outside;
    }

    HL_INLINE u32 slot_by_floats(bits x) const
    {
        const hl_nearest_edge &nearest = plan.bins.nearest;
        const auto narrow = [](auto value) HL_LAMBDA { return static_cast<float>(value); };
        const float number = narrow(op.number_of(x));
        const float anchored = fused(number, narrow(nearest.scale), narrow(nearest.anchor)) + narrow_anchor;
        const float edge = fused(anchored - narrow_anchor, narrow(nearest.step), narrow(nearest.first));
        const auto past = bit_cast<u32>(fused(number, narrow(nearest.count), edge));

        return op.is_within(x) ? bit_cast<u32>(anchored) - (past >> 31) : outside;
    }

    /* Returns a bit for each element that it has left to add_slowly(). */
    HL_INLINE u32 add_by_doubles(pack<bits> (&x)[HL_ROUND_PACKS]) const
    {
        constexpr int count = 8, at_once = count / size;
        u32 left = 0;

        /* Unrolled, the packs' arithmetic would all come first, and spill. */
        HL_ROLLED
        for (int k = 0; k < HL_ROUND_PACKS; k += at_once) {
            u32 slot[count], closest = ~u32{0};

            unrolled<count>([&](int i) HL_LAMBDA { slot[i] = slot_by_doubles(x[i / size].values[i % size], closest); });
            if (closest < 2 * plan.bins.nearest.doubt)
                left |= ((1U << count) - 1) << k * size;
            else
                unrolled<count>([&](int i) HL_LAMBDA { atomicAdd(cell_of(slot[i]), 1U); });
            unrolled<HL_ROUND_PACKS - at_once>([&](int i) HL_LAMBDA { x[i].values = x[i + at_once].values; });
        }
        return left;
    }

    /* Likewise. */
    HL_INLINE u32 add_quickly(pack<bits> (&x)[HL_ROUND_PACKS]) const
    {
        if constexpr (!by_value) {
            if (!copies)
                return ~u32{0} >> (32 - HL_ROUND_PACKS * size);
            if (!is_narrow)
                return add_by_doubles(x);
        }
        unrolled<HL_ROUND_PACKS * size>([&](int i) HL_LAMBDA {
            const bits element = x[i / size].values[i % size];

            atomicAdd(cell_of(by_value ? u32(element) : slot_by_floats(element)), 1U);
        });
        return 0;
    }

    HL_INLINE void add_tile(const bits *from) const
    {
        pack<bits> x[HL_ROUND_PACKS];

        unrolled<HL_ROUND_PACKS>([&](int k)
                                     HL_LAMBDA { x[k].values = words<bits>::of(load_streaming(from + k * gap)); });

        const bool alike = are_all_alike(x);
        const bits first = x[0].values[0];

        HL_ROLLED
        for (u32 left = alike ? 1 : add_quickly(x); left; left &= left - 1) {
            const int i = __builtin_ctz(left);

            add_slowly(alike ? first : load_global(from + i / size * gap + i % size),
                       alike ? HL_ROUND_PACKS * size : 1);
        }
    }

    /* Adjacent bytes share a bin if there are few, and their additions would queue. The whole warp calls it. */
    HL_INLINE void add_by_warp(i64 bin, u32 count) const
    {
        const int lane = lane_now();
        const u64 heads = __ballot(__shfl_up(bin, 1) != bin) | 1;
        const u64 later_heads = heads >> lane >> 1;
        const int reach = later_heads ? __builtin_ctzll(later_heads) : warpSize - 1 - lane;

        for (int distance = 1; distance < warpSize; distance *= 2) {
            const u32 later = __shfl_down(count, static_cast<unsigned>(distance));

            count += distance <= reach ? later : 0;
        }
        if (heads >> lane & 1)
            add_to_counts(bin, count);
    }

    HL_INLINE void empty_table() const
    {
        const u32 *const table = table_of_block();
        const u32 slots = by_value ? 256 : copies ? static_cast<u32>(plan.count) + 1 : cached;

        HL_ROLLED
        for (u32 slot = threadIdx.x; slot < slots; slot += HL_BLOCK_THREADS) {
            u32 count = copies ? 0 : table[slot];

            /* Each thread starts at another copy, and so in another bank. */
            for (u32 i = 0; i < copies; i++)
                count += table[slot * copies + ((slot + i) & (copies - 1))];
            if constexpr (by_value)
                add_by_warp(bin_of(static_cast<bits>(slot)), count);
            else
                add_to_counts(copies ? smaller(i64{slot}, plan.count - 1) : i64{table[cached + slot]} - 1, count);
        }
    }

public:
    /* A tile of narrow elements needs more registers. */
    static constexpr int blocks_per_processor = HL_BLOCKS_PER_PROCESSOR - (sizeof(bits) == 2);

    HL_INLINE explicit bins(const hl_histogram_job &of) : plan(of) {}

    HL_INLINE void run() const
    {
        const i64 n = plan.job.n, threads = i64{plan.job.blocks} * HL_BLOCK_THREADS;
        const i64 head = smaller<i64>(-source.skew(0, size) & (size - 1), n), body = (n - head) / in_tile * in_tile;

        clear_table(copies ? copies * (by_value ? 256 : static_cast<u32>(plan.count) + HL_SPARE_BINS) : 2 * cached);
        HL_ROLLED
        for (i64 i = i64{blockIdx.x} * HL_BLOCK_THREADS + threadIdx.x; i < n - body; i += threads)
            add_slowly(load_global(source.x + (i < head ? i : i + body)), 1);

        /* The slow path leaves few registers for the loop. */
        i64 at = opaque(head + i64{blockIdx.x} * in_tile + threadIdx.x * size);

        HL_ROLLED
        for (auto left = static_cast<u32>((body / in_tile + plan.job.blocks - 1 - blockIdx.x) / plan.job.blocks); left;
             left--) {
            /* Or lanes that parted on the slow path might stay apart to the end. */
            __syncwarp();
            add_tile(source.x + at);
            at += i64{plan.job.blocks} * in_tile;
        }
        __syncthreads();
        empty_table();
    }
};

} // namespace hl

#endif
