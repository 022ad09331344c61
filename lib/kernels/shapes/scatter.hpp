/* SPDX-License-Identifier: MIT */
/*
 * Sums by key in fixed point. Integer additions give the same total in any order, so they can be atomic, and the sums
 * are exact. A term goes to the first of these that has a place for it:
 *
 *  - The thread's registers, which hold one result: one that it has seen twice in a row, as many of its warp did.
 *    That takes a hot key and sorted keys, whose additions would otherwise queue.
 *  - The block's table, where a result has a few signed *limbs* of 32 bits, for the words that a sample of x uses most.
 *  - The workspace, which has a *plane* for each word that the type can reach, with 64 bits for each result.
 *
 * An addition returns what it found, so whoever makes a word wrap also carries. Nothing limits the count of terms.
 * shapes/settle.hpp turns the planes into results.
 */
#ifndef HL_KERNELS_SHAPES_SCATTER_HPP
#define HL_KERNELS_SHAPES_SCATTER_HPP

#include "kernels/ops/exact/fixed.hpp"
#include "kernels/shapes/walk.hpp"

namespace hl {

template <class Op>
class scatter {
    using fixed_op = typename Op::in_fixed_point;
    using bits = typename fixed_op::bits;
    using magnitude = decltype(fixed_op::first_in(0));

    static constexpr int in_round = walk::in_round, digits = fixed_op::digits;
    static constexpr int starts_held = fixed_op::is_floating ? 2 : 1, held = digits + starts_held - 1;
    static constexpr int batch = 4; /* the additions to the planes that a thread has under way */

    const hl_keyed_job &keyed;
    const hl_scatter &plan = keyed.scatter;
    const fixed_op op{keyed.job};
    const walk rows{keyed};
    decltype(Op::source::x) x = typename Op::source(keyed.job).x;
    const u32 results = keyed.groups * keyed.columns;
    const u32 pitch = plan.slots * plan.copies; /* from one limb to the next */
    const u32 group_pitch = opaque(plan.copies * keyed.columns), first_cell = rows.copy * keyed.columns + rows.column;
    u32 *const table = table_of_block();
    u32 *const tags = table + plan.limbs * pitch;

    u32 first_held = 0, first_limb = 0; /* the words at which the registers and the table start */
    magnitude least = 0, span = 1;      /* of the elements that the table has limbs for */
    u32 own = no_group;
    i64 own_sum[held] = {};

    HL_INLINE i64 *word_of(u32 word, u32 result) const { return plan.planes + (word * u64{results} + result); }

    /* Of what a word would hold if it were wider. */
    static HL_INLINE i64 carry_of(hl_int128 sum) { return static_cast<i64>((sum - static_cast<i64>(sum)) >> 64); }

    HL_INLINE void add_to_planes(u32 word, u32 result, i64 value) const
    {
        HL_ROLLED
        for (; value; word += 2)
            value = carry_of(hl_int128{fetch_add(word_of(word, result), value)} + value);
    }

    /* Where this thread's copy of the group's first limb is, or -1. */
    HL_INLINE int cell_of(u32 group) const
    {
        if (plan.is_cache)
            return claim_slot(tags, plan.slots, rows.result_of(group));
        return static_cast<int>(group * group_pitch + first_cell);
    }

    /* Adds any number below 2^62 in magnitude, wherever there is a place for it. */
    HL_INLINE void add(u32 group, int cell, u32 word, i64 value) const
    {
        const u32 limbs = cell < 0 ? 0 : plan.limbs;
        u32 limb = word - first_limb;

        HL_ROLLED
        for (; value && limb < limbs; limb++) {
            const u32 before = atomicAdd(&table[limb * pitch + static_cast<u32>(cell)], static_cast<u32>(value));

            value += i64{static_cast<i32>(before)} - static_cast<i32>(before + static_cast<u32>(value));
            value >>= HL_DIGIT_BITS;
        }
        add_to_planes(first_limb + limb, rows.result_of(group), value);
    }

    /* The loop shifts its array down, since unrolling it would multiply the kernel's size. */
    HL_INLINE void hold(u32 group)
    {
        const int cell = own == no_group ? -1 : cell_of(own);

        HL_ROLLED
        for (u32 word = first_held; word < first_held + held; word++) {
            add(own, cell, word, own_sum[0]);
            unrolled<held - 1>([&](int i) HL_LAMBDA { own_sum[i] = own_sum[i + 1]; });
            own_sum[held - 1] = 0;
        }
        own = group;
    }

    static HL_INLINE i64 value_of(const u32 (&digit)[digits], int i)
    {
        return i == digits - 1 ? i64{static_cast<i32>(digit[i])} : i64{digit[i]};
    }

    static HL_INLINE i64 top_pair_of(const u32 (&digit)[digits])
    {
        return static_cast<i64>(u64{digit[digits - 1]} << HL_DIGIT_BITS | digit[digits - 2]);
    }

    template <class Word>
    static HL_INLINE bool wraps(Word before, Word value)
    {
        const Word after = before + value;

        return fixed_op::is_floating && (before ^ after) & (value ^ after) & top_bit<Word>;
    }

    /* Returns whether the top limb has wrapped. */
    HL_INLINE bool add_to_limbs(u32 *cell, const u32 (&digit)[digits]) const
    {
        u32 carry = 0;

        unrolled<digits - 1>([&](int i) HL_LAMBDA {
            const u64 value = u64{digit[i]} + carry;
            const u32 before = atomicAdd(cell + i * pitch, static_cast<u32>(value));

            /* Without its sign bit flipped, a limb would carry at zero and not at the end of its range. */
            carry = static_cast<u32>((value + (before ^ top_bit<u32>)) >> HL_DIGIT_BITS);
        });

        const u32 top = digit[digits - 1] + carry;

        return wraps(atomicAdd(cell + (digits - 1) * pitch, top), top);
    }

    /* What a round has left to do, with a bit for each of its elements. */
    struct leftovers {
        u32 whole;   /* it has no place in the table, or needs a mark */
        u32 carries; /* the word of its top digit has wrapped */
    };

    /* A plain round uses neither the registers nor a cache. */
    template <bool IsPlain>
    HL_INLINE void add_quickly(u32 group, bits element, u32 bit, leftovers &left)
    {
        /* The registers have no word for a hot key's zeros, which would queue at a table that has one. */
        const magnitude zero = !IsPlain && fixed_op::is_floating && !least;

        if (!rows.is_wanted(group) || op.magnitude_of(element) - (least + zero) >= span - zero) {
            left.whole |= bit;
            return;
        }

        const u32 word = op.word_of(element);
        u32 digit[digits];

        op.split(element, digit);
        if (!IsPlain && group == own && word - first_held < starts_held) {
            unrolled<starts_held>([&](int start) HL_LAMBDA {
                if (word == first_held + start)
                    unrolled<digits>([&](int i) HL_LAMBDA { own_sum[start + i] += value_of(digit, i); });
            });
            return;
        }

        const int cell = IsPlain ? static_cast<int>(group * group_pitch + first_cell) : cell_of(group);

        if (!IsPlain && cell < 0)
            left.whole |= bit;
        else if (add_to_limbs(table + ((word - first_limb) * pitch + static_cast<u32>(cell)), digit))
            left.carries |= bit;
    }

    /* Or the compiler would keep all that add_quickly() made of it. */
    static HL_INLINE bits anew(bits element) { return static_cast<bits>(opaque(word_for<bits>{element})); }

    /* A term of two digits takes one addition to the planes, so several can be under way. */
    HL_INLINE void add_batch(const u32 *group, const bits *element, int first, leftovers &left) const
    {
        i64 value[batch] = {}, before[batch] = {};

        unrolled<batch>([&](int i) HL_LAMBDA {
            const int k = first + i;
            const bits one = anew(element[k]);
            u32 digit[digits];

            if (!(left.whole >> k & 1) || !op.is_finite(one))
                return;
            op.split(one, digit);
            value[i] = top_pair_of(digit);
            before[i] = fetch_add(word_of(op.word_of(one), rows.result_of(opaque(group[k]))), value[i]);
            left.whole ^= 1U << k;
        });
        unrolled<batch>([&](int i) HL_LAMBDA {
            left.carries |= u32{wraps(static_cast<u64>(before[i]), static_cast<u64>(value[i]))} << (first + i);
        });
    }

    /* A carry has its term's sign. */
    HL_INLINE void add_leftover(u32 group, bits element, bool is_carry) const
    {
        u32 digit[digits];

        /* The plane after the words has a byte for each mark. */
        if (!op.is_finite(element)) {
            u8 *const mark = reinterpret_cast<u8 *>(word_of(plan.words, rows.result_of(group))) +
                             (op.mark_of(element) - HL_MARK_PLUS_INF);

            /* Stores to one place would queue. A stale value from a cache costs only one more. */
            if (!load_global(mark))
                store_global(mark, u8{1});
            return;
        }
        op.split(element, digit);

        const int cell = cell_of(group);
        const i64 top = top_pair_of(digit);
        i64 value = is_carry ? top >> 63 | 1 : top;

        HL_ROLLED
        for (int nth = is_carry ? digits : digits - 2; nth >= 0; nth = is_carry ? -1 : nth - 1) {
            unrolled<digits - 2>([&](int i) HL_LAMBDA { value = nth == i ? digit[i] : value; });
            add(group, cell, op.word_of(element) + static_cast<u32>(nth), value);
        }
    }

    HL_INLINE void add_round(const u32 (&group)[in_round], const bits (&element)[in_round], bool is_plain)
    {
        leftovers left = {};

        if (is_plain)
            unrolled<in_round>([&](int k) HL_LAMBDA { add_quickly<true>(group[k], element[k], 1U << k, left); });
        else
            unrolled<in_round>([&](int k) HL_LAMBDA { add_quickly<false>(group[k], element[k], 1U << k, left); });
        if (left.whole)
            unrolled<in_round>([&](int k) HL_LAMBDA {
                left.whole &= rows.is_wanted(opaque(group[k])) && op.has_effect(anew(element[k])) ? ~0U : ~(1U << k);
            });
        if constexpr (digits == 2)
            if (left.whole)
                unrolled<in_round / batch>([&](int i) HL_LAMBDA { add_batch(group, element, i * batch, left); });
        if constexpr (fixed_op::is_floating) {
            HL_ROLLED
            for (u32 all = left.whole | left.carries; all; all &= all - 1) {
                const int nth = __builtin_ctz(all);
                u32 its_group = 0;
                bits its_element = 0;

                unrolled<in_round>([&](int k) HL_LAMBDA {
                    if (k == nth)
                        its_group = group[k], its_element = element[k];
                });
                add_leftover(its_group, its_element, left.carries >> nth & 1);
            }
        }
    }

    static HL_INLINE bool is_common(bool of_lane) { return __popcll(__ballot(of_lane)) >= warpSize / 4; }

    /* Returns whether the registers are of use. The whole warp waits for a change, so many of its lanes must want it.
     */
    HL_INLINE bool follow(const u32 (&group)[in_round])
    {
        const bool repeats =
            group[0] == group[1] && rows.is_wanted(group[0]) && group[0] != own && group[2] != own && group[3] != own;

        if (is_common(repeats) && repeats)
            hold(group[0]);
        return is_common(group[0] == own);
    }

    HL_INLINE void add_rows()
    {
        /* Where each of a team's rows has a copy of its own, no additions queue. */
        const bool may_queue = plan.is_cache || plan.copies < plan.depth;

        rows.run<bits>(
            x, [&](auto *at) HL_LAMBDA { return op.load(at); },
            [&](const u32(&group)[in_round], bits(&element)[in_round]) HL_LAMBDA {
                if (plan.counts)
                    unrolled<in_round>([&](int k) HL_LAMBDA { element[k] = op.counted(element[k]); });
                add_round(group, element, !(may_queue && follow(group)) && !plan.is_cache);
            });
        hold(no_group);
    }

    /* The sample's commonest words, and not its highest, so that a few huge elements slow none of the others. */
    HL_INLINE void choose_words()
    {
        const i64 row = keyed.job.n / HL_BLOCK_THREADS * threadIdx.x +
                        keyed.job.n % HL_BLOCK_THREADS * threadIdx.x / HL_BLOCK_THREADS;
        const bits element = op.load(x + row * keyed.width + threadIdx.x % keyed.columns);
        const bits sample = plan.counts ? op.counted(0) : element;
        u32 *const winner = table + plan.words; /* its votes, and below them the words after it */

        clear_table(plan.words + 1);
        if (op.is_finite(sample) && op.has_effect(sample))
            atomicAdd(&table[op.word_of(sample)], 1U);
        __syncthreads();
        if (threadIdx.x + held <= plan.words)
            atomicMax(winner, (table[threadIdx.x] + table[threadIdx.x + 1]) << 8 | (255 - threadIdx.x));
        __syncthreads();
        first_held = 255 - (*winner & 255);
        first_limb = smaller(first_held - smaller(first_held, (plan.limbs - held) / 2), plan.words - plan.limbs);
        least = op.first_in(first_limb);
        span = op.first_in(first_limb + plan.limbs - digits + 1) - least;
        __syncthreads();
    }

    /*
     * Of a limb, which may lie past the last, and of the one below it if there is one. Each thread starts at another
     * copy, and so in another bank.
     */
    HL_INLINE hl_int128 total_of(u32 top, u32 slot) const
    {
        i64 high = 0, low = 0;
        const auto add_copy = [&](u32 cell) HL_LAMBDA {
            high += top < plan.limbs ? static_cast<i32>(table[top * pitch + cell]) : 0;
            low += top ? static_cast<i32>(table[(top - 1) * pitch + cell]) : 0;
        };

        /* The loop would take a third of the instructions here, where slots are many. */
        if (plan.copies == 1) {
            add_copy(slot);
        } else {
            const u32 column = slot % keyed.columns, first = (slot - column) * plan.copies + column;

            HL_ROLLED
            for (u32 i = 0; i < plan.copies; i++)
                add_copy(first + ((slot + i) & (plan.copies - 1)) * keyed.columns);
        }
        return top ? hl_int128{high} * (i64{1} << HL_DIGIT_BITS) + low : high;
    }

    /*
     * Two limbs at a time, from the top, and several additions or carries before the first one's answer is needed. The
     * commonest terms' top digit heads a pair, since a full limb in that place would often make the word wrap. Sums of
     * integers end with the first pair.
     */
    HL_INLINE void empty_table() const
    {
        const u32 limbs = fixed_op::is_floating ? plan.limbs + (first_limb + plan.limbs + first_held + held) % 2 : 2;
        const u32 count = (limbs + 1) / 2 * plan.slots;

        HL_ROLLED
        for (u32 first = threadIdx.x; first < count; first += batch * HL_BLOCK_THREADS) {
            hl_int128 sum[batch];
            i64 before[batch];
            u32 word[batch], result[batch];

            unrolled<batch>([&](int k) HL_LAMBDA {
                const u32 nth = first + k * HL_BLOCK_THREADS, slot = nth % plan.slots;
                const u32 top = limbs - 1 - nth / plan.slots * 2;

                sum[k] = nth < count ? total_of(top, slot) : 0;
                word[k] = first_limb + top - (top != 0);
                result[k] = plan.is_cache ? tags[slot] - 1 : slot;
                before[k] = sum[k] ? fetch_add(word_of(word[k], result[k]), static_cast<i64>(sum[k])) : 0;
            });
            if constexpr (fixed_op::is_floating) {
                unrolled<batch>([&](int k) HL_LAMBDA {
                    sum[k] = carry_of(sum[k] + before[k]);
                    before[k] = sum[k] ? fetch_add(word_of(word[k] + 2, result[k]), static_cast<i64>(sum[k])) : 0;
                });
                unrolled<batch>([&](int k)
                                    HL_LAMBDA { add_to_planes(word[k] + 4, result[k], carry_of(sum[k] + before[k])); });
            }
        }
    }

public:
    static constexpr int blocks_per_processor = HL_BLOCKS_PER_PROCESSOR - (sizeof(bits) == 8);

    HL_INLINE explicit scatter(const hl_keyed_job &of) : keyed(of) {}

    HL_INLINE void run()
    {
        if constexpr (fixed_op::is_floating)
            choose_words();
        clear_table((plan.limbs + plan.is_cache) * pitch);
        add_rows();
        __syncthreads();
        empty_table();
    }
};

} // namespace hl

#endif
