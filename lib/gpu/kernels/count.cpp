/* SPDX-License-Identifier: MIT */
/* COUNT_NONZERO. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* Counts the elements whose kept bits lie from 1 to a limit. A float's sign is not kept, and NaNs lie above infinity.
 */
template <class Bits>
struct count : reader_of<Bits> {
    using partial = u64;

    static constexpr bool ignores_zero = true;

    const Bits keep = static_cast<Bits>(this->job.infinity ? ~this->job.sign : ~u64{0});
    const Bits limit = skips_nan(this->job) ? static_cast<Bits>(this->job.infinity) : keep;
    u64 found = 0;

    HL_INLINE bool counts(Bits x) const { return static_cast<Bits>((x & keep) - 1) < limit; }

    /* Adding to the low bits of each element carries into its top bit, and never further. */
    HL_INLINE u32 count_in(u32 word) const
    {
        constexpr u32 top = in_each<Bits>(top_bit<Bits>);
        const u32 low = word & ~top;
        const u32 nonzero = (low + ~top) | (word & in_each<Bits>(keep));
        const u32 over = sizeof(Bits) == 1 ? 0 : low + (~in_each<Bits>(limit) & ~top);

        return __builtin_popcount(nonzero & ~over & top);
    }

    HL_INLINE void add(Bits x, i64) { found += counts(x); }

    HL_INLINE void add(pack<Bits> x, i64)
    {
        u32 in_pack = 0;

        unrolled<x.words>([&](int i) {
            if constexpr (sizeof(Bits) < 4)
                in_pack += count_in(x.word(i));
            else
                in_pack += counts(x[i]);
        });
        found += in_pack;
    }

    HL_INLINE u64 total() const { return found; }
    HL_INLINE void restart() { found = 0; }
    HL_INLINE u64 merge(u64 a, u64 b) const { return a + b; }
    HL_INLINE void finish(u64 all, const output &out) const { out.store(all); }
};

} // namespace hl

HL_KERNELS(HL_BY_SIZE, count, hl::count)
