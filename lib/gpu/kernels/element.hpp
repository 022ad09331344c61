/* SPDX-License-Identifier: MIT */
/* Elements, and the packs in which they are loaded. Kernels handle an element as its bits. */
#ifndef HL_GPU_KERNELS_ELEMENT_HPP
#define HL_GPU_KERNELS_ELEMENT_HPP

#include "gpu/kernels/hints.hpp"

#include <type_traits>

namespace hl {

struct f16 {
    using bits = u16;
    using wide = float;
    static constexpr int precision = 11, least_exponent = -24, end_exponent = 16;
    static HL_INLINE float value(bits x) { return static_cast<float>(bit_cast<_Float16>(x)); }
};

struct bf16 {
    using bits = u16;
    using wide = float;
    static constexpr int precision = 8, least_exponent = -133, end_exponent = 128;
    static HL_INLINE float value(bits x) { return bit_cast<float>(u32{x} << 16); }
};

struct f32 {
    using bits = u32;
    using wide = float;
    static constexpr int precision = 24, least_exponent = -149, end_exponent = 128;
    static HL_INLINE float value(bits x) { return bit_cast<float>(x); }
};

/* Every finite value of a format is a multiple of 2^least_exponent, and below 2^end_exponent. */
struct f64 {
    using bits = u64;
    using wide = double;
    static constexpr int precision = 53, least_exponent = -1074, end_exponent = 1024;
    static HL_INLINE double value(bits x) { return bit_cast<double>(x); }
};

/* Both vendors have instructions that add and compare the two halves of a word. */
typedef u16 u16x2 __attribute__((vector_size(4)));

template <class T>
HL_INLINE T larger(T a, T b)
{
    return a > b ? a : b;
}

template <class T>
HL_INLINE T smaller(T a, T b)
{
    return a < b ? a : b;
}

template <class Bits>
inline constexpr int width_of = 8 * sizeof(Bits);

template <class Bits>
inline constexpr Bits top_bit = static_cast<Bits>(Bits{1} << (width_of<Bits> - 1));

/* What the processor handles at once: one element, or 32 bits of narrower ones. */
template <class Bits>
using word_for = std::conditional_t<sizeof(Bits) == 8, u64, u32>;

/* A word with the low bits of `value` in each of its elements. */
template <class Bits>
HL_INLINE constexpr word_for<Bits> in_each(u64 value)
{
    using word = word_for<Bits>;
    return static_cast<Bits>(value) * (~word{0} / static_cast<Bits>(~Bits{0}));
}

template <class Bits>
struct pack {
    static constexpr int size = HL_PACK_BYTES / sizeof(Bits);
    static constexpr int words = HL_PACK_BYTES / sizeof(word_for<Bits>);

    u32x4 raw;

    HL_INLINE word_for<Bits> word(int i) const
    {
        if constexpr (sizeof(Bits) == 8)
            return raw[2 * i] | u64{raw[2 * i + 1]} << 32;
        else
            return raw[i];
    }

    HL_INLINE Bits operator[](int i) const
    {
        constexpr int per_word = size / words;
        return static_cast<Bits>(word(i / per_word) >> (i % per_word * width_of<Bits>));
    }

    /* `from` is a multiple of Alignment, and for an alignment of 2, of no more. */
    template <int Alignment = HL_PACK_BYTES>
    static HL_INLINE pack load(const Bits *from)
    {
        typedef u32 any_u32 __attribute__((may_alias));

        if constexpr (Alignment == HL_PACK_BYTES) {
            return {load_streaming(from)};
        } else if constexpr (Alignment == 8) {
            return {u32x4{u32(from[0]), u32(from[0] >> 32), u32(from[1]), u32(from[1] >> 32)}};
        } else if constexpr (Alignment == 4) {
            const auto *at = reinterpret_cast<const any_u32 *>(from);
            return {u32x4{at[0], at[1], at[2], at[3]}};
        } else {
            const auto *at = reinterpret_cast<const any_u32 *>(from + 1);
            return {u32x4{from[0] | at[0] << 16, at[0] >> 16 | at[1] << 16, at[1] >> 16 | at[2] << 16,
                          at[2] >> 16 | u32{from[7]} << 16}};
        }
    }
};

template <class Float>
HL_INLINE bool is_nan(Float value)
{
    return __builtin_isnan(value);
}

template <class Float>
HL_INLINE bool is_finite(Float value)
{
    /* This is one instruction, and the built-in test two. */
    if constexpr (sizeof value == sizeof(float))
        return __builtin_fabsf(value) <= __FLT_MAX__;
    else
        return hl_is_finite(value);
}

HL_INLINE bool skips_nan(const hl_job &job)
{
    return job.flags & HIPLAUNCH_SKIP_NAN;
}

/* An element, or `absent` if it is a NaN to skip. */
template <class Format>
HL_INLINE typename Format::wide value_or(const hl_job &job, typename Format::bits x, typename Format::wide absent)
{
    const auto value = Format::value(x);

    return skips_nan(job) && is_nan(value) ? absent : value;
}

/* The compiler would widen first and choose afterwards, which takes four instructions for one. */
template <class Float>
HL_INLINE double widened(Float chosen)
{
    if constexpr (sizeof chosen < sizeof(double))
        return opaque(chosen);
    else
        return chosen;
}

/* One result. */
struct output {
    void *at;
    i64 n;         /* how many elements it has */
    const void *x; /* where they lie side by side, or nullptr if they were not read in packs */
    i64 first = 0; /* the index that the op was given with the first of them */

    template <class T>
    HL_INLINE void store(T value, int which = 0) const
    {
        static_cast<T *>(at)[which] = value;
    }

    /* A sum that is zero is +0, also where a tiny negative one rounds to it. */
    template <class Format>
    HL_INLINE void store_sum(double sum) const
    {
        using wide = typename Format::wide;
        store(static_cast<wide>(sum) + wide{0});
    }
};

HL_INLINE void *result_at(const hl_shaped_job &shaped, i64 index)
{
    return static_cast<char *>(shaped.job.result) + index * shaped.result_bytes;
}

HL_INLINE void complain(const hl_job &job, const hl_complaint &complaint)
{
    job.complaint->index = complaint.index;
    job.complaint->value = complaint.value;
    job.complaint->least = complaint.least;
    job.complaint->most = complaint.most;
    job.complaint->n = job.n;
    __threadfence_system();
    job.complaint->cause = complaint.cause;
}

} // namespace hl

/* A family's four kernels. Each calls run<Op<T>>(job). */
#define HL_BY_SIZE(family, Job, run, Op)          \
    HL_KERNEL(family, b8, Job, run<Op<hl::u8>>)   \
    HL_KERNEL(family, b16, Job, run<Op<hl::u16>>) \
    HL_KERNEL(family, b32, Job, run<Op<hl::u32>>) \
    HL_KERNEL(family, b64, Job, run<Op<hl::u64>>)

#define HL_BY_FORMAT(family, Job, run, Op)          \
    HL_KERNEL(family, f16, Job, run<Op<hl::f16>>)   \
    HL_KERNEL(family, bf16, Job, run<Op<hl::bf16>>) \
    HL_KERNEL(family, f32, Job, run<Op<hl::f32>>)   \
    HL_KERNEL(family, f64, Job, run<Op<hl::f64>>)

/* A file's kernels become a module for each shape, which the build picks with -DHL_ONLY=HL_FLAT and so on. */
#define HL_FLAT 1
#define HL_STRIDED 2
#define HL_SEGMENTS 3

#if !defined(HL_ONLY) || HL_ONLY == HL_FLAT
#define HL_FLAT_KERNELS(by, family, run, Op) by(family, hl_job, run, Op)
#else
#define HL_FLAT_KERNELS(by, family, run, Op)
#endif

#if !defined(HL_ONLY) || HL_ONLY == HL_STRIDED
#define HL_STRIDED_KERNELS(by, family, run, Op) by(family##_strided, hl_shaped_job, run, Op)
#else
#define HL_STRIDED_KERNELS(by, family, run, Op)
#endif

#if !defined(HL_ONLY) || HL_ONLY == HL_SEGMENTS
#define HL_SEGMENTS_KERNELS(by, family, run, Op) by(family##_segments, hl_shaped_job, run, Op)
#else
#define HL_SEGMENTS_KERNELS(by, family, run, Op)
#endif

#endif
