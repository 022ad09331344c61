/* SPDX-License-Identifier: MIT */
/* PROD of integers. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

template <class Bits>
struct integer_product : reader_of<Bits> {
    using partial = u64;

    u64 product = 1;

    /* Flipping the sign bit and taking it away extends the sign. */
    HL_INLINE void add(Bits x, i64) { product *= (x ^ this->job.sign) - this->job.sign; }

    HL_INLINE void add(pack<Bits> x, i64 first)
    {
        if constexpr (sizeof(Bits) >= 4) {
            add_each(*this, x, first);
        } else {
            /* The product of a word's elements fits a word, with their signedness. */
            constexpr int in_word = x.size / x.words;
            const auto sign = static_cast<u32>(this->job.sign), word_sign = sign << (32 - width_of<Bits>);

            unrolled<x.words>([&](int w) {
                const u32 word = x.word(w) ^ in_each<Bits>(sign);
                u32 of_word = 1;

                unrolled<in_word>([&](int i) { of_word *= static_cast<Bits>(word >> i * width_of<Bits>) - sign; });
                product *= u64{of_word ^ word_sign} - word_sign;
            });
        }
    }

    HL_INLINE u64 total() const { return product; }
    HL_INLINE void restart() { product = 1; }
    HL_INLINE u64 merge(u64 a, u64 b) const { return a * b; }
    HL_INLINE void finish(u64 all, const output &out) const { out.store(all); }
};

} // namespace hl

HL_KERNELS(HL_BY_SIZE, integer_product, hl::integer_product)
