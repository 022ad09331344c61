/* SPDX-License-Identifier: MIT */
/*
 * A tile of a scan in shared memory. The block moves it in and out in the order of its addresses, and in between each
 * thread works along a strip of it. Results replace their elements if they have the same size, and else lie after them.
 */
#ifndef HL_KERNELS_SCAN_TILE_HPP
#define HL_KERNELS_SCAN_TILE_HPP

#include "kernels/scan/copies.hpp"
#include "kernels/scan/ops.hpp"
#include "plan/scan/job.h"

namespace hl::scan {

/* Given 2^31 over the divisor, and 1 more. It is exact for numbers up to 2^15, as those within a tile are. */
HL_INLINE u32 small_quotient(u32 dividend, u32 reciprocal)
{
    return static_cast<u32>(u64{2 * dividend} * reciprocal >> 32);
}

/* Some of a tile's elements, in the order of the scan. */
struct strip {
    int first, step, count;
    bool may_have_heads;
};

/* A head is an element at which a run starts. heads(from) has a bit for each of 32 of a strip's elements that is one.
 */
class run_heads {
    static constexpr u32 far = 1 << 20;

    const hl_scan_job &job;
    u32 next = far; /* the strip's first head */

public:
    HL_INLINE explicit run_heads(const hl_scan_job &of) : job(of) {}

    /* The strip starts this far into a run. Until this is called, it has no heads. */
    HL_INLINE void start_at(i64 into_run)
    {
        next = static_cast<u32>(into_run ? smaller<i64>(job.length - into_run, far) : 0);
    }

    /* The same, for a strip that starts this far into a tile of whole runs. */
    HL_INLINE void start_in_tile(u32 first) { next = gap_after(first + job.period - 1); }

    /* From the element after one that lies this far past a head, to the next head. */
    HL_INLINE u32 gap_after(u32 past) const
    {
        return (small_quotient(past, job.per_period) + 1) * job.period - past - 1;
    }

    HL_INLINE u32 operator()(u32 from) const
    {
        const u32 gap = from <= next ? next - from : gap_after(from - next - 1);

        return gap < 32 ? job.periods << gap : 0;
    }
};

template <class Op, int Bytes, int MostStrip>
class tile {
    using input = typename Op::input;
    using output = typename Op::output;
    using partial = typename Op::partial;

    static constexpr bool is_in_place = sizeof(input) == sizeof(output);

    /* Goes along a strip. */
    struct cursor {
        shared_address element, result;
        int step;

        HL_INLINE cursor next()
        {
            const cursor now = *this;

            element = opaque(element + step * static_cast<int>(sizeof(input)));
            result = is_in_place ? element : opaque(result + step * static_cast<int>(sizeof(output)));
            return now;
        }
    };

    const Op &op;

    HL_INLINE cursor cursor_at(strip of, int first) const
    {
        const int at = of.first + first * of.step;

        return {elements.shared + at * static_cast<int>(sizeof(input)),
                results.shared + at * static_cast<int>(sizeof(output)), of.step};
    }

    /* A round's loads come before its stores, which the compiler could not tell from them. */
    template <int Round, class Visit>
    HL_INLINE void in_rounds(cursor &at, int &left, partial &value, Visit visit) const
    {
        HL_ROLLED
        for (; left >= Round; left -= Round) {
            cursor places[Round];
            input loaded[Round];

            unrolled<Round>(
                [&](int k) HL_LAMBDA { places[k] = at.next(), loaded[k] = load_shared<input>(places[k].element); });
            unrolled<Round>([&](int k) HL_LAMBDA { visit(loaded[k], places[k]); });
            value = op.settled(value);
        }
    }

    /* `visit` extends the value by each element. */
    template <class Visit>
    HL_INLINE void for_each(cursor &at, int count, partial &value, Visit visit) const
    {
        if constexpr (Op::round > 1)
            in_rounds<Op::round>(at, count, value, visit);
        in_rounds<1>(at, count, value, visit);
    }

    /* Calls visit(first, count) for each part of a strip that has a word of heads. */
    template <class Visit>
    static HL_INLINE void for_each_leg(strip of, Visit visit)
    {
        HL_ROLLED
        for (int first = 0; first < of.count && first < MostStrip; first += 32)
            visit(first, smaller(of.count - first, 32));
    }

public:
    route elements, results; /* Those of adjacent elements have the same skew at both ends. */

    HL_INLINE tile(const hl_scan_job &job, const Op &with, i64 at) : op(with)
    {
        __shared__ u32x4 packs[Bytes / HL_PACK_BYTES + 2];
        char *const x = const_cast<char *>(static_cast<const char *>(job.job.x)) + at * static_cast<i64>(sizeof(input));
        char *const result = static_cast<char *>(job.job.result) + at * static_cast<i64>(sizeof(output));
        shared_address room = address_of(packs);

        elements = {x, room + skew_of(x)};
        results = {result, is_in_place ? elements.shared
                                       : room + (static_cast<u32>(job.staged * sizeof(input)) + HL_PACK_BYTES +
                                                 skew_of(result))};
    }

    /* Comes before the other two. It keeps a test for NaNs out of their loops. */
    HL_INLINE void skip_nans(strip of) const
    {
        if constexpr (requires { op.skipped(input{}); }) {
            if (!skips_nan(op.job))
                return;

            cursor at = cursor_at(of, 0);
            partial unused = op.identity();

            in_rounds<1>(at, of.count, unused,
                         [&](input x, cursor place) HL_LAMBDA { store_shared<input>(place.element, op.skipped(x)); });
        }
    }

    template <class Heads>
    HL_INLINE stretch<Op> total(strip of, Heads heads) const
    {
        partial value = op.identity();
        int last_head = -1;

        if (of.may_have_heads) {
            for_each_leg(of, [&](int first, int count) HL_LAMBDA {
                if (const u32 found = heads(static_cast<u32>(first)) << (32 - count))
                    last_head = first + count - 1 - __builtin_clz(found);
            });
        }

        /* Every op commutes. Threads that started at their heads would meet in one bank if the runs had one length. */
        cursor at = cursor_at(of, of.count - 1);

        at.step = -at.step;
        for_each(at, of.count - larger(last_head, 0), value,
                 [&](input x, cursor) HL_LAMBDA { value = extended_by(op, value, x); });
        return {value, last_head >= 0};
    }

    /* Takes the running value before the strip, and returns that after it. */
    template <class Heads>
    HL_INLINE partial scan(strip of, Heads heads, partial value) const
    {
        using word = word_for<output>;
        const bool is_exclusive = op.job.flags & HIPLAUNCH_EXCLUSIVE;
        cursor at = cursor_at(of, 0);
        word before = op.finish(value);
        const auto step = [&](input x, cursor place) HL_LAMBDA {
            value = extended_by(op, value, x);

            const word after = op.finish(value);

            store_shared<output>(place.result, is_exclusive ? before : after);
            before = after;
        };

        if (!of.may_have_heads) {
            for_each(at, of.count, value, step);
            return value;
        }

        const word of_none = op.finish(op.identity());

        for_each_leg(of, [&](int first, int count) HL_LAMBDA {
            u32 marks = heads(static_cast<u32>(first));

            for_each(at, count, value, [&](input x, cursor place) HL_LAMBDA {
                if (marks & 1)
                    value = op.identity(), before = of_none;
                marks >>= 1;
                step(x, place);
            });
        });
        return value;
    }
};

} // namespace hl::scan

#endif
