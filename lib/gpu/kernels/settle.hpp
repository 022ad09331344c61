/* SPDX-License-Identifier: MIT */
/* What one block does with an accumulator's words at the end: check them, round them, or add them to the caller's. */
#ifndef HL_GPU_KERNELS_SETTLE_HPP
#define HL_GPU_KERNELS_SETTLE_HPP

#include "gpu/kernels/element.hpp"

namespace hl {

/* Lies in shared memory. Every thread of the block makes each call; thread i looks after word i. */
struct settlement {
    static constexpr int size = HL_ACCUMULATOR_WORDS;
    static constexpr int warps = HL_BLOCK_THREADS / HIPLAUNCH_WARP_SIZE_MIN;

    i64 word[size];
    u64 nonzero[warps]; /* a bit for each word of the sum */

    static HL_INLINE bool has_word() { return threadIdx.x < size; }

    /* Whether the caller's words are sound. If not, the host hears of the first that is not. */
    static HL_INLINE bool check(const hl_job &job, const i64 *theirs, i64 mine)
    {
        if (!__syncthreads_or(has_word() && !hl_accumulator_word_valid(static_cast<int>(threadIdx.x), mine)))
            return true;
        if (threadIdx.x == 0) {
            int bad = 0;

            while (bad < size - 1 && hl_accumulator_word_valid(bad, theirs[bad]))
                bad++;
            complain(job, {HL_COMPLAINT_BAD_WORD, bad, theirs[bad], 0, 0, 0});
        }
        return false;
    }

    HL_INLINE void set(i64 mine)
    {
        const u64 votes = __ballot(threadIdx.x < HL_SUM_WORDS && mine != 0);

        if (has_word())
            word[threadIdx.x] = mine;
        if (threadIdx.x % warpSize == 0)
            nonzero[threadIdx.x / warpSize] = votes;
        __syncthreads();
    }

    struct range {
        int first, end;
    };

    /* One thread does the rest, so it matters that it visits only the words in use. */
    HL_INLINE range used() const
    {
        range found = {HL_SUM_WORDS, 0};

        for (int start = 0; start < HL_SUM_WORDS; start += warpSize) {
            const u64 votes = nonzero[start / warpSize];

            if (votes && !found.end)
                found.first = start + __builtin_ctzll(votes);
            if (votes)
                found.end = start + 64 - __builtin_clzll(votes);
        }
        return found.end ? found : range{0, 0};
    }

    /* For thread 0 alone. */
    HL_INLINE void store_rounded(const hl_job &job, void *result, range words, bool to_double) const
    {
        const u64 bits = hl_accumulator_round(word, words.first, words.end, to_double, job.op == HIPLAUNCH_NRM2);

        if (to_double)
            *static_cast<u64 *>(result) = bits;
        else
            *static_cast<u32 *>(result) = static_cast<u32>(bits);
    }

    HL_INLINE void accumulate(const hl_job &job, i64 mine)
    {
        auto *theirs = static_cast<i64 *>(job.result);
        const i64 before = has_word() ? theirs[threadIdx.x] : 0;

        if (!check(job, theirs, before))
            return;
        set(mine + before);
        if (threadIdx.x == 0)
            hl_accumulator_normalise(word, used().first);
        __syncthreads();
        if (has_word())
            theirs[threadIdx.x] = word[threadIdx.x];
    }

    /* Takes what the blocks have added to some words of the scratch, and leaves them at zero. */
    HL_INLINE void deliver(const hl_job &job, i64 *words, void *result, bool to_double)
    {
        i64 mine = 0;

        if (has_word()) {
            mine = static_cast<i64>(load_coherent(reinterpret_cast<const u64 *>(&words[threadIdx.x])));
            words[threadIdx.x] = 0;
        }
        if (job.flags & HIPLAUNCH_ACCUMULATE) {
            accumulate(job, mine);
            return;
        }
        set(mine);
        if (threadIdx.x == 0)
            store_rounded(job, result, used(), to_double);
    }
};

} // namespace hl

#endif
