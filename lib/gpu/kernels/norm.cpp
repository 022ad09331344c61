/* SPDX-License-Identifier: MIT */
/* NRM2. */
#include "gpu/kernels/shapes.hpp"

namespace hl {

/* The square of a narrower float is exact in a double, and no sum of them overflows or underflows there. */
template <class Format>
struct norm : reader_of<typename Format::bits> {
    using bits = typename Format::bits;
    using partial = double;

    static constexpr bool ignores_zero = true;

    double squares = 0;

    HL_INLINE void add(bits x, i64)
    {
        const double value = widened(value_or<Format>(this->job, x, 0));

        squares = __builtin_fma(value, value, squares);
    }

    HL_INLINE void add(pack<bits> x, i64 first)
    {
        add_each(*this, x, first);
        compute_now(squares);
    }

    HL_INLINE double total() const { return squares; }
    HL_INLINE void restart() { squares = 0; }
    HL_INLINE double merge(double a, double b) const { return a + b; }
    HL_INLINE void finish(double all, const output &out) const { out.store(static_cast<float>(__builtin_sqrt(all))); }
};

/* Blue's method: tiny and huge elements are scaled into range, and summed apart from the others. */
template <>
struct norm<f64> : reader_of<u64> {
    struct partial {
        double tiny, middle, huge;
    };

    /* Each class's squares are normal numbers once scaled, and leave room to add 2^60 of them. */
    static constexpr double tiny_below = 0x1p-511, huge_above = 0x1p480, scale_up = 0x1p600, scale_down = 0x1p-600;

    partial squares = {0, 0, 0};

    HL_INLINE void add(u64 x, i64)
    {
        const double magnitude = __builtin_fabs(f64::value(x));

        if (magnitude < tiny_below)
            add_square(squares.tiny, magnitude * scale_up);
        else if (magnitude > huge_above)
            add_square(squares.huge, magnitude * scale_down);
        else if (!skips_nan(job) || !is_nan(magnitude))
            add_square(squares.middle, magnitude);
    }

    static HL_INLINE void add_square(double &sum, double value) { sum = __builtin_fma(value, value, sum); }

    HL_INLINE void add(pack<u64> x, i64 first) { add_each(*this, x, first); }

    HL_INLINE partial total() const { return squares; }
    HL_INLINE void restart() { squares = {}; }

    static HL_INLINE partial merge(partial a, partial b)
    {
        return {a.tiny + b.tiny, a.middle + b.middle, a.huge + b.huge};
    }

    static HL_INLINE void finish(partial all, const output &out)
    {
        if (all.huge > 0)
            out.store(__builtin_sqrt(all.huge + all.middle * scale_down * scale_down) * scale_up);
        else if (all.middle < 0x1p-800)
            out.store(__builtin_sqrt(all.tiny + all.middle * scale_up * scale_up) * scale_down);
        else
            out.store(__builtin_sqrt(all.middle));
    }
};

} // namespace hl

HL_KERNELS(HL_BY_FORMAT, norm, hl::norm)
