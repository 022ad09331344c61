/* SPDX-License-Identifier: MIT */
/* The inputs of a map at the positions of one round: loading them, evaluating expressions there, and storing. */
#ifndef HL_KERNELS_SOURCES_FETCHED_HPP
#define HL_KERNELS_SOURCES_FETCHED_HPP

#include "kernels/sources/array.hpp"

namespace hl {

/* NVRTC forgets that a pointer made from a word is global, and would load from any memory. */
template <class Bits>
HL_INLINE word_for<Bits> load_element(u64 from)
{
#ifdef __CUDACC_RTC__
    word_for<Bits> element;

    if constexpr (sizeof(Bits) == 8)
        asm volatile("ld.global.u64 %0, [%1];" : "=l"(element) : "l"(from));
    else
        asm volatile("ld.global.u%2 %0, [%1];" : "=r"(element) : "l"(from), "n"(width_of<Bits>));
    return element;
#else
    return load_global(global_pointer<const Bits>(from));
#endif
}

/* Unlike load_streaming(), this leaves the pack in the caches. */
HL_INLINE u32x4 load_pack(u64 from)
{
#ifdef __CUDACC_RTC__
    u32 a, b, c, d;

    asm volatile("ld.global.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(from));
    return u32x4{a, b, c, d};
#else
    return load_global(global_pointer<const u32x4>(from));
#endif
}

/* Up to a pack's bytes of elements, side by side. */
struct raw {
    u32 word[4];

    template <class Bits>
    HL_INLINE Bits get(int i) const
    {
        if constexpr (sizeof(Bits) == 8)
            return word[2 * i] | u64{word[2 * i + 1]} << 32;
        else
            return static_cast<Bits>(word[i / in_word<Bits>] >> i % in_word<Bits> * width_of<Bits>);
    }

    /* The element's place holds zero. */
    template <class Bits>
    HL_INLINE void put(int i, Bits element)
    {
        if constexpr (sizeof(Bits) == 8)
            word[2 * i] = static_cast<u32>(element), word[2 * i + 1] = static_cast<u32>(element >> 32);
        else
            word[i / in_word<Bits>] |= u32{element} << i % in_word<Bits> * width_of<Bits>;
    }

    template <int Size, class Element>
    static HL_INLINE raw of(Element element)
    {
        raw all = {};

        unrolled<Size>([&](int i) HL_LAMBDA { all.put(i, element(i)); });
        return all;
    }

    template <int Bytes>
    using unit = std::conditional_t<Bytes == 8, u64,
                                    std::conditional_t<Bytes == 4, u32, std::conditional_t<Bytes == 2, u16, u8>>>;

    template <int Bytes, bool IsReadOnce>
    static HL_INLINE raw load(u64 from)
    {
        raw loaded = {};

        if constexpr (Bytes == HL_PACK_BYTES) {
            const u32x4 all = IsReadOnce ? load_streaming(global_pointer<const u32x4>(from)) : load_pack(from);

            loaded = {{all[0], all[1], all[2], all[3]}};
        } else {
            loaded.put(0, load_element<unit<Bytes>>(from));
        }
        return loaded;
    }

    template <int Bytes>
    HL_INLINE void store(u64 to) const
    {
        if constexpr (Bytes == HL_PACK_BYTES)
            store_pack(global_pointer<u32x4>(to), u32x4{word[0], word[1], word[2], word[3]});
        else
            store_global(global_pointer<unit<Bytes>>(to), get<unit<Bytes>>(0));
    }
};

/* An expression's values at the positions of one pack. Those that are absent are its filler, with factors of 0. */
template <class Bits, int Size>
struct evaluated {
    Bits value[Size], factor[Size];
    u32 present; /* a bit for each */
    u32 refused; /* likewise for those that only their condition makes absent */
};

/*
 * For Count packs of Size positions. Unless IsPacked, each element has a word of its own: to put narrow ones side by
 * side, a thread would have to wait for one array before it loads the next.
 */
template <class Map, int Size, int Count, bool IsPacked, class Segments>
struct fetched {
    const u64 *word;
    Segments segment_at; /* given a pack and a place in it */
    /* Of each form: where it starts, and what it gains within a pack and from one pack to the next. */
    u64 first[Map::forms + 1], step[Map::forms + 1], jump[Map::forms + 1];
    raw loaded[Count][Map::reads + 1];
    int last = Count - 1; /* Any packs after this one repeat it. */

    template <class Bits>
    using held = std::conditional_t<IsPacked, Bits, word_for<Bits>>;

    /* Over axes an array's form counts bytes. */
    template <class Array>
    static constexpr u64 unit_of = Map::has_axes ? 1 : sizeof(typename Array::bits);
    template <class Array>
    static constexpr int pack_bytes = Size * sizeof(typename Array::bits);

    HL_INLINE u64 form_at(int form, int k, int i) const
    {
        return first[form] + static_cast<u32>(smaller(k, last)) * jump[form] + static_cast<u64>(i) * step[form];
    }

    template <class Array>
    HL_INLINE u64 address(int k = 0) const
    {
        return word[Array::word] + form_at(Array::form, k, 0) * unit_of<Array>;
    }

    /* Or the compiler would multiply anew for each element, in 64 bits. */
    template <class Array>
    static HL_INLINE u64 moved(u64 address, u64 by)
    {
        return Map::has_axes ? opaque(address + by) : address + by * unit_of<Array>;
    }

    template <class Array, class Pack>
    HL_INLINE void load_whole(const Pack (&x)[Count], int gap)
    {
        constexpr int bytes = sizeof(typename Array::bits);
        const u64 from = address<Array>();

        unrolled<Count>([&](int k) HL_LAMBDA {
            if (!x[k].is_empty())
                loaded[k][Array::form] =
                    raw::load<pack_bytes<Array>, Map::streams>(from + static_cast<u32>(k * gap) * u64{bytes});
        });
    }

    /* For an array that has one element for the whole round. */
    template <class Array>
    HL_INLINE void load_one()
    {
        using bits = typename Array::bits;
        const auto element = static_cast<bits>(load_element<bits>(address<Array>()));

        unrolled<Count>(
            [&](int k) HL_LAMBDA { loaded[k][Array::form] = raw::of<Size>([&](int) HL_LAMBDA { return element; }); });
    }

    template <class Array, class Pack>
    HL_INLINE void gather(const Pack (&x)[Count])
    {
        using bits = typename Array::bits;
        word_for<bits> element[Count][Size];
        u64 start = address<Array>();

        unrolled<Count>([&](int k) HL_LAMBDA {
            u64 from = start;

            unrolled<Size>([&](int i) HL_LAMBDA {
                element[k][i] = x[k].begin <= i && i < x[k].end ? load_element<bits>(from) : 0;
                from = moved<Array>(from, step[Array::form]);
            });
            start = moved<Array>(start, k < last ? jump[Array::form] : 0);
        });
        unrolled<Count>([&](int k) HL_LAMBDA {
            loaded[k][Array::form] =
                raw::of<Size>([&](int i) HL_LAMBDA { return static_cast<held<bits>>(element[k][i]); });
        });
    }

    /* What the generated code reads its arguments from. */
    struct position {
        const fetched &round;
        int k, i;

        template <class Bits>
        HL_INLINE Bits element(int form) const
        {
            return static_cast<Bits>(round.loaded[k][form].template get<held<Bits>>(i));
        }
        HL_INLINE u64 word(int number) const { return round.word[number]; }
        HL_INLINE i64 coordinate(int form) const { return static_cast<i64>(round.form_at(form, k, i)); }
        HL_INLINE i64 segment() const { return round.segment_at(k, i); }
    };

    template <class Expression, class Pack>
    HL_INLINE evaluated<typename Expression::bits, Size> evaluate(const Pack &x, int k) const
    {
        evaluated<typename Expression::bits, Size> all = {};

        unrolled<Size>([&](int i) HL_LAMBDA { all.value[i] = Expression::filler; });
        /* This splits a long segment's loads from tables into batches. */
        if (!Map::has_axes && x.is_empty())
            return all;
        unrolled<Size>([&](int i) HL_LAMBDA {
            const position at = {*this, k, i};

            if (i < x.begin || i >= x.end)
                return;
            if (!Expression::where(at)) {
                all.refused |= 1U << i;
                return;
            }
            all.present |= 1U << i;
            all.value[i] = Expression::value(at);
            all.factor[i] = Expression::factor(at);
        });
        return all;
    }

    template <class Array>
    HL_INLINE void store(const evaluated<typename Array::bits, Size> &values, int k) const
    {
        using bits = typename Array::bits;
        u64 to = address<Array>(k);

        if (values.present == (1U << Size) - 1 && step[Array::form] * unit_of<Array> == sizeof(bits) &&
            address<Array>(Map::has_axes ? k : 0) % pack_bytes<Array> == 0) {
            raw::of<Size>([&](int i) HL_LAMBDA { return values.value[i]; }).template store<pack_bytes<Array>>(to);
            return;
        }
        unrolled<Size>([&](int i) HL_LAMBDA {
            if (values.present >> i & 1)
                store_global(global_pointer<bits>(to), values.value[i]);
            to = moved<Array>(to, step[Array::form]);
        });
    }
};

} // namespace hl

#endif
