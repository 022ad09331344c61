/* SPDX-License-Identifier: MIT */
/* hiplaunch_accumulator_round, as one block. */
#include "gpu/kernels/settle.hpp"

namespace hl {

HL_INLINE void round_accumulator(const hl_job &job)
{
    __shared__ settlement sum;
    const auto *theirs = static_cast<const i64 *>(job.x);
    const i64 mine = settlement::has_word() ? theirs[threadIdx.x] : 0;

    if (!settlement::check(job, theirs, mine))
        return;
    sum.set(mine);
    if (threadIdx.x != 0)
        return;

    const settlement::range words = sum.used();

    if (job.op != HIPLAUNCH_SUM && hl_accumulator_negative(sum.word, words.first, words.end))
        complain(job, {HL_COMPLAINT_NEGATIVE, 0, 0, 0, 0, 0});
    else
        sum.store_rounded(job, job.result, words, job.type == HIPLAUNCH_F64);
}

} // namespace hl

HL_KERNEL(round, any, hl_job, hl::round_accumulator)
