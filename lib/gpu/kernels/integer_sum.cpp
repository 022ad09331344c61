/* SPDX-License-Identifier: MIT */
/* SUM of integers. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* With its sign bit flipped, a signed element is an unsigned one that is too large by that bit. */
template <class Bits>
struct integer_sum : reader_of<Bits> {
    using partial = u64;

    u64 sum = 0;

    HL_INLINE void add(Bits x, i64) { sum += x ^ static_cast<Bits>(this->job.sign); }

    HL_INLINE void add(pack<Bits> x, i64 first)
    {
        if constexpr (sizeof(Bits) >= 4) {
            add_each(*this, x, first);
        } else {
            /* Every other element, so that each has room to grow. */
            constexpr u32 even = sizeof(Bits) == 1 ? 0x00ff00ff : 0x0000ffff;
            u32 sums = 0;

            unrolled<4>([&](int i) {
                const u32 word = x.word(i) ^ in_each<Bits>(this->job.sign);
                sums += (word & even) + (word >> width_of<Bits> & even);
            });
            sum += sizeof(Bits) == 1 ? (sums & 0xffff) + (sums >> 16) : sums;
        }
    }

    HL_INLINE u64 total() const { return sum; }
    HL_INLINE void restart() { sum = 0; }
    HL_INLINE u64 merge(u64 a, u64 b) const { return a + b; }
    HL_INLINE void finish(u64 all, const output &out) const { out.store(all - out.n * this->job.sign); }
};

} // namespace hl

HL_KERNELS(HL_BY_SIZE, integer_sum, hl::integer_sum)
