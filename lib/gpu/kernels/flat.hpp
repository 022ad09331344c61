/* SPDX-License-Identifier: MIT */
/*
 * A whole array reduced in one launch. Each block leaves a partial result, and whichever finishes last merges them in
 * the order of their indices, so the bits do not depend on the schedule.
 *
 * An op is a reader (see walk.hpp) that is made from the job, and also has:
 *
 *     partial                       a trivially copyable type
 *     partial total()               what this thread has read; on a new op, the identity
 *     partial merge(a, b)
 *     void finish(partial)          writes the result; one thread calls it
 */
#ifndef HL_GPU_KERNELS_FLAT_HPP
#define HL_GPU_KERNELS_FLAT_HPP

#include "gpu/kernels/walk.hpp"

namespace hl {

/* For an op that gains nothing from seeing a pack's elements together. */
template <class Op, class Bits>
HL_INLINE void add_each(Op &op, pack<Bits> elements, i64 first)
{
    unrolled<pack<Bits>::size>([&](int i) { op.add(elements[i], first + i); });
}

/* The result is in the first lane of each group of `lanes`. */
template <class Op, class Partial>
HL_INLINE Partial merge_lanes(const Op &op, Partial value, int lanes)
{
#pragma GCC unroll 1
    for (int distance = 1; distance < lanes; distance *= 2)
        value = op.merge(value, __shfl_down(value, distance));
    return value;
}

/* The result is in thread 0. A barrier must come between two calls. */
template <class Op, class Partial>
HL_INLINE Partial merge_block(const Op &op, Partial value)
{
    __shared__ Partial of_warp[HL_BLOCK_THREADS / HIPLAUNCH_WARP_SIZE_MIN];
    const unsigned warp = threadIdx.x / warpSize;
    const int warps = HL_BLOCK_THREADS / warpSize;

    value = merge_lanes(op, value, warpSize);
    if (threadIdx.x % warpSize == 0)
        of_warp[warp] = value;
    __syncthreads();
    return warp == 0 ? merge_lanes(op, of_warp[threadIdx.x % warps], warps) : value;
}

/* A partial result as whole words, which is how it crosses between blocks. */
template <class Partial>
struct words_of {
    static constexpr int count = (sizeof(Partial) + 7) / 8;
    static_assert(count <= HL_PARTIAL_WORDS);

    static HL_INLINE void store(hl_scratch *scratch, unsigned block, Partial value)
    {
        u64 words[count] = {};

        __builtin_memcpy(words, &value, sizeof value);
        unrolled<count>([&](int i) { scratch->partials[block * count + i] = words[i]; });
    }

    static HL_INLINE Partial load(const hl_scratch *scratch, unsigned block)
    {
        u64 words[count];
        Partial value;

        unrolled<count>([&](int i) { words[i] = load_coherent(&scratch->partials[block * count + i]); });
        __builtin_memcpy(&value, words, sizeof value);
        return value;
    }
};

/* This thread's share of the blocks' results. The loads of a group overlap, which a plain loop's would not. */
template <class Op, class Partial>
HL_INLINE Partial merge_partials(const Op &op, const hl_scratch *scratch, Partial identity)
{
    constexpr int group = sizeof(Partial) <= 16 ? 4 : 2;
    Partial value = identity;

    for (unsigned first = threadIdx.x; first < gridDim.x; first += group * HL_BLOCK_THREADS) {
        Partial loaded[group];

        unrolled<group>([&](int i) {
            const unsigned block = first + i * HL_BLOCK_THREADS;
            loaded[i] = block < gridDim.x ? words_of<Partial>::load(scratch, block) : identity;
        });
        unrolled<group>([&](int i) { value = op.merge(value, loaded[i]); });
    }
    return value;
}

template <class Op>
HL_INLINE void reduce_flat(const hl_job &job)
{
    using partial = typename Op::partial;
    Op op{{job}};
    const partial identity = op.total();

    walk<Op>(op).run();

    partial value = merge_block(op, op.total());

    if (gridDim.x > 1) {
        if (threadIdx.x == 0)
            words_of<partial>::store(job.scratch, blockIdx.x, value);
        if (!is_last_block(job.scratch))
            return;
        value = merge_block(op, merge_partials(op, job.scratch, identity));
    }
    if (threadIdx.x == 0)
        op.finish(value);
}

} // namespace hl

#endif
