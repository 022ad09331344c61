/* SPDX-License-Identifier: MIT */
/* The keys of reduce/order.h, for a pack at a time. */
#ifndef HL_GPU_KERNELS_KEY_HPP
#define HL_GPU_KERNELS_KEY_HPP

#include "gpu/kernels/element.hpp"

namespace hl {

/* The ordered bits of each element of a word: its key before the offset. */
template <class Bits>
HL_INLINE word_for<Bits> ordered(const hl_order &order, word_for<Bits> word)
{
    const word_for<Bits> negative = word >> (width_of<Bits> - 1) & in_each<Bits>(1);
    const word_for<Bits> inverted =
        sizeof(Bits) < 4 ? negative * static_cast<Bits>(order.invert) : -negative & static_cast<Bits>(order.invert);

    return (word & in_each<Bits>(order.keep)) ^ opaque(inverted ^ in_each<Bits>(order.flip));
}

template <class Bits>
HL_INLINE word_for<Bits> key_of(const hl_order &order, Bits x)
{
    return smaller(static_cast<Bits>(ordered<Bits>(order, x) + order.offset), static_cast<Bits>(order.ceiling));
}

/* Narrowing the order first spares the 64-bit arithmetic. */
template <class Bits>
HL_INLINE Bits value_of(const hl_order &order, word_for<Bits> key)
{
    const hl_order narrow = {Bits(order.keep),   Bits(order.invert), Bits(order.flip),
                             Bits(order.offset), Bits(order.floor),  Bits(order.ceiling)};

    return static_cast<Bits>(hl_order_value(&narrow, sizeof(Bits), key));
}

template <class Bits>
HL_INLINE word_for<Bits> largest_key(const hl_order &order, pack<Bits> x)
{
    word_for<Bits> key = 0;
    u16x2 halves = {0, 0};

    if constexpr (sizeof(Bits) == 1) {
        /* The largest half has the largest upper byte, whatever the lower one is. Bytes are never floats. */
        unrolled<x.words>([&](int i) {
            const u32 word = x.word(i) ^ in_each<Bits>(order.flip);
            halves = larger(halves, larger(bit_cast<u16x2>(word), bit_cast<u16x2>(word << 8)));
        });
        return larger(halves[0], halves[1]) >> 8;
    } else if constexpr (sizeof(Bits) == 2) {
        const auto offset = bit_cast<u16x2>(in_each<Bits>(order.offset));

        unrolled<x.words>(
            [&](int i) { halves = larger(halves, bit_cast<u16x2>(ordered<Bits>(order, x.word(i))) + offset); });
        key = larger(halves[0], halves[1]);
    } else {
        unrolled<x.words>(
            [&](int i) { key = larger(key, ordered<Bits>(order, x[i]) + static_cast<Bits>(order.offset)); });
    }
    return smaller<word_for<Bits>>(key, static_cast<Bits>(order.ceiling));
}

} // namespace hl

#endif
