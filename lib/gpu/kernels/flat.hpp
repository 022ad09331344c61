/* SPDX-License-Identifier: MIT */
/*
 * A whole array reduced in one launch. Each block leaves a partial result, and whichever finishes last merges them in
 * the order of their indices, so the bits do not depend on the schedule.
 */
#ifndef HL_GPU_KERNELS_FLAT_HPP
#define HL_GPU_KERNELS_FLAT_HPP

#include "gpu/kernels/op.hpp"

namespace hl {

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

template <class Op>
HL_INLINE void reduce_flat(const hl_job &job)
{
    const slots<typename Op::partial> partials{job.scratch->partials};
    Op op{{job}};

    walk<Op>(op).run();

    auto value = merge_block(op, op.total());

    if (gridDim.x > 1) {
        if (threadIdx.x == 0)
            partials.store(blockIdx.x, value);
        if (!is_last_of(gridDim.x, &job.scratch->finished_blocks))
            return;
        value = merge_block(op, partials.merge(op, threadIdx.x, HL_BLOCK_THREADS, gridDim.x));
    }
    if (threadIdx.x == 0)
        op.finish(value, {job.result, job.n, job.x});
}

} // namespace hl

#endif
