/* SPDX-License-Identifier: MIT */
/*
 * What the kernels of every shape ask of an op, and how its partial results travel.
 *
 * An op is a reader (see walk.hpp) that is made from the job, and also has:
 *
 *     partial                        a trivially copyable type
 *     partial total()                what this thread has read; on a new op, the identity
 *     void restart()                 forgets that; only segments need it
 *     partial merge(a, b)
 *     void finish(partial, output)   writes a result; one thread calls it
 *
 * To be quicker, it may also have:
 *
 *     void add(quad, index, step)    for four elements of strided input (run.hpp)
 *     when_short                     another op, with the same results, for short segments (tile.hpp)
 *     partial to_extend(partial)     there, readies a lane's total for others to be merged after it
 */
#ifndef HL_GPU_KERNELS_OP_HPP
#define HL_GPU_KERNELS_OP_HPP

#include "gpu/kernels/walk.hpp"

#include <hiplaunch/collectives.hpp>

namespace hl {

/* For an op that gains nothing from seeing a pack's elements together. */
template <class Op, class Bits>
HL_INLINE void add_each(Op &op, pack<Bits> elements, i64 first)
{
    unrolled<pack<Bits>::size>([&](int i) { op.add(elements[i], first + i); });
}

template <class Op>
struct merger {
    const Op &op;

    HL_INLINE auto operator()(typename Op::partial a, typename Op::partial b) const { return op.merge(a, b); }
};

/* The result is in the first lane of each group of `lanes`. */
template <class Op, class Partial>
HL_INLINE Partial merge_lanes(const Op &op, Partial value, int lanes)
{
    return hiplaunch::warp_reduce(value, merger<Op>{op}, lanes);
}

/* Partial results cross between blocks as whole words, in numbered slots of a scratch. */
template <class Partial>
struct slots {
    static constexpr int count = (sizeof(Partial) + 7) / 8;
    static_assert(count <= HL_PARTIAL_WORDS);

    u64 *memory;

    HL_INLINE void store(u32 slot, Partial value) const
    {
        u64 words[count] = {};

        __builtin_memcpy(words, &value, sizeof value);
        unrolled<count>([&](int i) { memory[slot * count + i] = words[i]; });
    }

    HL_INLINE Partial load(u32 slot) const
    {
        u64 words[count];
        Partial value;

        unrolled<count>([&](int i) { words[i] = load_coherent(&memory[slot * count + i]); });
        __builtin_memcpy(&value, words, sizeof value);
        return value;
    }

    /* Merges the slots first, first + step, ... below end. The loads of a group overlap, as a plain loop's would not.
     */
    template <class Op>
    HL_INLINE Partial merge(const Op &op, u32 first, u32 step, u32 end) const
    {
        constexpr int group = sizeof(Partial) <= 16 ? 4 : 1;
        const Partial identity = Op{{op.job}}.total();
        Partial value = identity;

        HL_ROLLED
        for (; first < end; first += group * step) {
            Partial loaded[group];

            unrolled<group>([&](int i) { loaded[i] = first + i * step < end ? load(first + i * step) : identity; });
            unrolled<group>([&](int i) { value = op.merge(value, loaded[i]); });
        }
        return value;
    }
};

} // namespace hl

#endif
