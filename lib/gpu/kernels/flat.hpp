/* SPDX-License-Identifier: MIT */
/*
 * A whole array reduced in one launch. Each block leaves a partial result, and whichever finishes last merges them in
 * the order of their indices, so the bits do not depend on the schedule.
 */
#ifndef HL_GPU_KERNELS_FLAT_HPP
#define HL_GPU_KERNELS_FLAT_HPP

#include "gpu/kernels/op.hpp"

namespace hl {

template <class Op>
HL_INLINE void reduce_flat(const hl_job &job)
{
    const slots<typename Op::partial> partials{job.scratch->partials};
    Op op{{job}};

    walk<Op>(op).run();

    auto value = hiplaunch::block_reduce<HL_BLOCK_THREADS>(op.total(), merger<Op>{op});

    if (gridDim.x > 1) {
        if (threadIdx.x == 0)
            partials.store(blockIdx.x, value);
        if (!is_last_of(gridDim.x, &job.scratch->finished_blocks))
            return;
        value = hiplaunch::block_reduce<HL_BLOCK_THREADS>(partials.merge(op, threadIdx.x, HL_BLOCK_THREADS, gridDim.x),
                                                          merger<Op>{op});
    }
    if (threadIdx.x == 0)
        op.finish(value, {job.result, job.n, job.x});
}

} // namespace hl

#endif
