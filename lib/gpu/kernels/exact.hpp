/* SPDX-License-Identifier: MIT */
/*
 * Exact sums of elements, squares and products.
 *
 * A thread looks at the exponents of its part of a tile. If they lie close together, as they do in most data, the
 * terms go to its window (window.hpp) at the speed of memory. If not, each goes to the block's digits (digits.hpp).
 * Either takes 2^12 pieces from a thread, and an element gives at most two, which is why the host gives a thread no
 * more than HL_EXACT_SHARE elements.
 */
#ifndef HL_GPU_KERNELS_EXACT_HPP
#define HL_GPU_KERNELS_EXACT_HPP

#include "gpu/kernels/digits.hpp"
#include "gpu/kernels/settle.hpp"
#include "gpu/kernels/walk.hpp"
#include "gpu/kernels/window.hpp"

namespace hl {

/* Factors is 1 for the elements themselves, and 2 for the squares of one operand or the products of two. */
template <class Format, int Factors, int Operands>
struct exact : reader_of<typename Format::bits, Operands> {
    using bits = typename Format::bits;
    using chunk = pack<bits>;

    static constexpr bool to_double = std::is_same_v<Format, f64>;
    /* A product of doubles is two terms; any other fits in one double. */
    static constexpr bool split = to_double && Factors == 2;
    /* Enough for elements that span 22 binary exponents, at the least. */
    static constexpr int levels = (Factors * (Format::precision + 22) + headroom + 1) / level_bits + 1;
    /* Stands for an exponent that no window reaches. */
    static constexpr int beyond = 1 << 16;

    using block_sum = digits<Factors * Format::least_exponent, Factors * Format::end_exponent + 13>;

    block_sum &far;
    const bits keep = static_cast<bits>(this->job.op == HIPLAUNCH_ASUM ? ~top_bit<bits> : ~bits{0});
    window<levels> near = {};

    HL_INLINE double first_factor(bits x) const { return Format::value(Factors == 1 ? x & keep : x); }
    HL_INLINE double second_factor(bits y) const { return Factors == 1 ? 1 : Format::value(y); }

    /* Any element, straight to the digits. */
    HL_INLINE void add(bits x, bits y, i64)
    {
        const double a = first_factor(x);
        const double b = second_factor(y);

        if (!hl_is_finite(a) || !hl_is_finite(b)) {
            if (!skips_nan(this->job) || !__builtin_isunordered(a, b))
                far.add_not_finite(a * b);
        } else if constexpr (split) {
            const hl_product p = hl_product_of(a);
            const hl_product q = hl_product_of(b);
            const double high = p.fraction * q.fraction;
            const int scale = static_cast<int>(p.exponent + q.exponent);

            far.template add<53>(high, scale);
            far.template add<53>(__builtin_fma(p.fraction, q.fraction, -high), scale);
        } else {
            far.template add<Factors * Format::precision>(a * b);
        }
    }

    HL_INLINE void add(bits x, i64 index) { add(x, x, index); }

    HL_INLINE void add_near(bits x, bits y)
    {
        const double a = first_factor(x);
        const double b = second_factor(y);
        const double term = a * b;

        near.template add<0, levels - 1 - split>(term);
        /* The low part starts 53 bits down, and the high part ends more than a level above the last bit. */
        if constexpr (split)
            near.template add<1>(__builtin_fma(a, b, -term));
    }

    HL_INLINE void empty_window()
    {
        unrolled<levels>([&](int k) { far.template add<53>(near.sum_in(k)); });
    }

    template <int Rows>
    static HL_INLINE span span_of(const chunk (&x)[Rows])
    {
        const exponents found = exponents_of<Format>(x);
        const bool finite = found.greatest < 2 * Format::end_exponent - 1;

        /* A subnormal factor has too few bits for what add_near() assumes of a split product. */
        return {split && found.least == 0 ? -beyond : larger(found.least, 1) - 1 + Format::least_exponent,
                finite ? found.greatest - Format::end_exponent + 2 : beyond};
    }

    HL_INLINE bool move_window_to(span terms)
    {
        if (near.holds(near.top, terms))
            return true;

        const int top = near.top_for(terms);

        if (!near.holds(top, terms))
            return false;
        empty_window();
        near.clear_at(top);
        return true;
    }

    /* A loop that shifts the packs down, since unrolling this path would multiply the kernel's size. */
    template <int Rows>
    HL_INLINE void add_far(chunk (&x)[Rows], chunk (&y)[Rows])
    {
        HL_ROLLED
        for (int left = Rows; left > 0; left--) {
            unrolled<chunk::size>([&](int i) __attribute__((always_inline)) { add(x[0][i], y[0][i], 0); });
            unrolled<Rows - 1>([&](int r) {
                x[r] = x[r + 1];
                if constexpr (Operands == 2)
                    y[r] = y[r + 1];
            });
        }
    }

    /* With one operand, y is x. */
    template <int Rows>
    HL_INLINE void add_rows(chunk (&x)[Rows], chunk (&y)[Rows])
    {
        if constexpr (Rows > 1) {
            const span of_x = span_of(x);
            const span of_y = Factors == 1 ? span{0, 0} : Operands == 1 ? of_x : span_of(y);

            if (move_window_to({of_x.least + of_y.least, of_x.end + of_y.end})) {
                unrolled<Rows * chunk::size>([&](int i) __attribute__((always_inline)) {
                    add_near(x[i / chunk::size][i % chunk::size], y[i / chunk::size][i % chunk::size]);
                });
                return;
            }
        }
        add_far(x, y);
    }
};

template <class Op>
HL_INLINE void reduce_exact(const hl_job &job)
{
    __shared__ typename Op::block_sum far;
    __shared__ settlement sum;
    Op op{{job}, far};

    far.clear();
    op.near.clear_at(0);
    __syncthreads();
    walk<Op>(op).run();
    op.empty_window();
    __syncthreads();
    /* Integers add up the same in any order, so the blocks need no partial results of their own. */
    far.add_to(job.scratch->exact);
    publish_to_block();
    if (is_last_of(gridDim.x, &job.scratch->finished_blocks))
        sum.deliver(job, job.scratch->exact, job.result, Op::to_double);
}

} // namespace hl

#endif
