/* SPDX-License-Identifier: MIT */
/*
 * The ops of scans. An integer is named by its bits, and a float by its format. An op has:
 *
 *     input, output                  the bits of an element and of a result
 *     partial                        a running value, of 4, 8 or 16 bytes
 *     partial identity()
 *     partial of(input)
 *     partial merge(earlier, later)
 *     finish(partial)                a result, in the low bits of what it returns
 *     round                          the elements that a thread takes at once
 *
 * It may have these too:
 *
 *     input skipped(input)           what stands for an element if NaNs are skipped
 *     partial extend(partial, input) a quicker merge, after a round of which the value needs:
 *     partial settled(partial)
 */
#ifndef HL_KERNELS_SCAN_OPS_HPP
#define HL_KERNELS_SCAN_OPS_HPP

#include "kernels/sources/formats.hpp"

#include "kernels/sources/convert.h"

namespace hl::scan {

template <class Type>
struct element {
    using bits = Type;
};

template <class Format>
    requires requires { Format::precision; }
struct element<Format> {
    using bits = typename Format::bits;
};

template <class In, class Out>
struct op_of {
    using input = typename element<In>::bits;
    using output = typename element<Out>::bits;

    static constexpr int round = sizeof(input) + sizeof(output) <= sizeof(u32) ? 8 : 4;

    const hl_job &job;

    template <class Partial>
    static HL_INLINE Partial settled(Partial value)
    {
        return value;
    }

    /* Wrapping early gives the same results as wrapping at the end, so 32 bits serve all but the widest. */
    HL_INLINE word_for<output> extended(input x) const
    {
        using word = word_for<output>;

        if constexpr (sizeof(input) >= sizeof(output))
            return static_cast<word>(x);
        else
            return (word{x} ^ static_cast<input>(job.sign)) - static_cast<input>(job.sign);
    }

    static HL_INLINE output rounded(double value)
    {
        if constexpr (std::is_same_v<Out, f16>)
            return hl_f16_bits(static_cast<float>(value));
        else if constexpr (std::is_same_v<Out, bf16>)
            return hl_bf16_bits(static_cast<float>(value));
        else
            return bit_cast<output>(static_cast<typename Out::wide>(value));
    }
};

template <class In, class Out>
struct integer_sum : op_of<In, Out> {
    using partial = word_for<Out>;

    HL_INLINE partial identity() const { return 0; }
    HL_INLINE partial of(In x) const { return this->extended(x); }
    HL_INLINE partial merge(partial a, partial b) const { return a + b; }
    HL_INLINE partial finish(partial value) const { return value; }
};

template <class In, class Out>
struct integer_product : integer_sum<In, Out> {
    using partial = word_for<Out>;

    HL_INLINE partial identity() const { return 1; }
    HL_INLINE partial merge(partial a, partial b) const { return a * b; }
};

/* An AND is the complement of the OR of the complements. */
template <class In, class Out>
struct bitwise : integer_sum<In, Out> {
    using partial = word_for<Out>;

    const partial flip = this->extended(static_cast<In>(this->job.op == HIPLAUNCH_AND ? ~In{0} : 0));
    const partial of_both = opaque<partial>(this->job.op == HIPLAUNCH_XOR ? 0 : ~partial{0});

    HL_INLINE partial of(In x) const { return this->extended(x) ^ flip; }
    HL_INLINE partial merge(partial a, partial b) const { return a ^ (b & ~(a & of_both)); }
    HL_INLINE partial finish(partial value) const { return value ^ flip; }
};

/* These two take the narrow integers of a word at once, each in a column of its own. Out is In. */
template <class In, class Out>
struct word_sums : integer_sum<u32, u32> {
    static constexpr u32 tops = in_each<In>(top_bit<In>);

    HL_INLINE u32 merge(u32 a, u32 b) const { return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops); }
};

template <class In, class Out>
struct word_extremes : integer_sum<u32, u32> {
    static constexpr u32 tops = in_each<In>(top_bit<In>);

    HL_INLINE u32 of(u32 x) const { return x ^ in_each<In>(job.order.flip); }
    HL_INLINE u32 finish(u32 keys) const { return of(keys); }

    /* The low bits decide where the top ones are equal. */
    HL_INLINE u32 merge(u32 a, u32 b) const
    {
        const u32 by_low_bits = (a | tops) - (b & ~tops);
        const u32 keeps_first = spread_top_bits<In>((a & ~b) | (~(a ^ b) & by_low_bits));

        return (a & keeps_first) | (b & ~keeps_first);
    }
};

/* MIN and MAX, with the keys of arithmetic/order.h. A narrow element's key is at the top of a word, and so wraps. */
template <class In, class Out>
struct extreme : op_of<In, Out> {
    using bits = typename element<In>::bits;
    using partial = word_for<bits>;

    static constexpr bool is_integer = std::is_same_v<In, bits>;
    static constexpr int shift = is_integer ? 0 : width_of<partial> - width_of<bits>;

    static HL_INLINE partial raised(u64 low_bits) { return static_cast<partial>(low_bits) << shift; }

    /* Inverts a negative float's magnitude. */
    static HL_INLINE partial turned(partial x)
    {
        return x ^ ((0 - (x >> (width_of<partial> - 1))) & raised(top_bit<bits> - 1));
    }

    HL_INLINE partial identity() const { return raised(this->job.order.floor); }
    HL_INLINE partial merge(partial a, partial b) const { return larger(a, b); }

    HL_INLINE partial of(bits x) const
    {
        const hl_order &order = this->job.order;

        return is_integer ? x ^ raised(order.flip) : (turned(raised(x)) ^ raised(order.flip)) + raised(order.offset);
    }

    HL_INLINE word_for<typename element<Out>::bits> finish(partial key) const
    {
        const hl_order &order = this->job.order;

        if constexpr (is_integer && sizeof(In) >= sizeof(Out)) {
            return static_cast<word_for<Out>>(key ^ raised(order.flip));
        } else if constexpr (is_integer) {
            return this->extended(static_cast<bits>(key ^ order.flip));
        } else {
            const partial last_number = skips_nan(this->job) ? ~partial{0} : raised(order.ceiling) - 1;
            const partial value = turned((key - raised(order.offset)) ^ raised(order.flip)) >> shift;
            const partial number = key > last_number ? top_bit<bits> - 1 : value;

            if constexpr (std::is_same_v<In, Out>)
                return number;
            else
                return this->rounded(In::value(static_cast<bits>(number)));
        }
    }
};

template <class In, class Out>
struct sum : op_of<In, Out> {
    using bits = typename In::bits;
    using partial = double;

    HL_INLINE partial identity() const { return 0; }
    HL_INLINE bits skipped(bits x) const { return is_nan(In::value(x)) ? 0 : x; }
    HL_INLINE partial of(bits x) const { return In::value(x); }
    HL_INLINE partial merge(partial a, partial b) const { return a + b; }
    HL_INLINE auto finish(partial value) const { return this->rounded(value); }
};

template <class In, class Out>
struct product : op_of<In, Out> {
    using bits = typename In::bits;
    using partial = hl_product;

    /* So many floats cannot take a settled fraction out of a double's normal range. */
    static constexpr int round = is_f64<In> ? 2 : (1022 - HL_RUNNING_REACH) / -f32::least_exponent;

    HL_INLINE partial identity() const { return {1, 0}; }
    HL_INLINE bits skipped(bits x) const { return is_nan(In::value(x)) ? static_cast<bits>(bits_of_one<In>) : x; }
    HL_INLINE partial merge(partial a, partial b) const { return hl_running_merge(a, b); }

    static HL_INLINE partial settled(partial value)
    {
        return is_f64<In> ? value : hl_running_product(value.fraction, value.exponent);
    }

    HL_INLINE partial extend(partial value, bits x) const
    {
        if constexpr (is_f64<In>)
            return merge(value, hl_running_product(In::value(x), 0));
        else
            return {value.fraction * In::value(x), value.exponent};
    }

    HL_INLINE auto finish(partial value) const
    {
        /* Beyond this the value is zero or infinite anyway. Only the second scaling rounds. */
        constexpr i64 reach = 2044;
        const auto exponent = static_cast<int>(larger(smaller<i64>(value.exponent, reach), -reach));

        return this->rounded(value.fraction * hl_power_of_two(exponent >> 1) *
                             hl_power_of_two(exponent - (exponent >> 1)));
    }
};

template <class Op>
HL_INLINE typename Op::partial extended_by(const Op &op, typename Op::partial value, typename Op::input x)
{
    if constexpr (requires { op.extend(value, x); })
        return op.extend(value, x);
    else
        return op.merge(value, op.of(x));
}

/* The total of a stretch of elements. If a run starts in it, only what follows the last such head counts. */
template <class Op>
struct stretch {
    typename Op::partial value;
    u32 has_head; /* 0 or 1 */
    u32 unused;   /* Clang would copy padding through scratch memory. */

    stretch() = default;
    HL_INLINE stretch(typename Op::partial of, u32 is_cut) : value(of), has_head(is_cut), unused(0) {}
};

template <class Op>
HL_INLINE stretch<Op> joined(const Op &op, stretch<Op> earlier, stretch<Op> later)
{
    if (!later.has_head) {
        later.value = op.merge(earlier.value, later.value);
        later.has_head = earlier.has_head;
    }
    return later;
}

} // namespace hl::scan

#endif
