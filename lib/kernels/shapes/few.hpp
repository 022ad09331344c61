/* SPDX-License-Identifier: MIT */
/*
 * Results of a few elements each, however those lie: short rows, a short middle axis, pooling windows. Packs would be
 * mostly empty, so a thread reads single elements, at offsets from a table. It has several results at once, to keep
 * enough loads in flight. The planner sees to it that numbers, strides and offsets fit in 32 bits.
 */
#ifndef HL_KERNELS_SHAPES_FEW_HPP
#define HL_KERNELS_SHAPES_FEW_HPP

#include "kernels/ops/op.hpp"
#include "kernels/shapes/counter.hpp"

namespace hl {

template <class Op>
class few {
    using bits = typename Op::bits;
    using partial = typename Op::partial;
    using address = std::remove_const_t<decltype(Op::source::x)>;

    /* With fewer than the planner counts on, a block makes several passes. */
    static constexpr int results = sizeof(bits) < 8 && sizeof(partial) <= 16 ? HL_FEW_RESULTS
                                   : sizeof(partial) <= 32                   ? 2
                                                                             : 1;
    static constexpr int batch = HL_MOST_FEW_BATCH;

    const hl_shaped_job &shaped;
    const hl_few &plan = shaped.few;
    const Op op{{shaped.job}};
    const int length = static_cast<int>(shaped.length);

    struct some {
        address origin[results];
        u32 place[results];
    };

    /* As point_of(), in half the width. Past the end, a thread reads the last result again. */
    HL_INLINE some locate(u32 first, u32 apart) const
    {
        const hl_counter &kept = shaped.kept;
        u32 number[results];
        some found;
        const auto move = [&](u32 axis) HL_LAMBDA {
            unrolled<results>([&](int r) HL_LAMBDA {
                found.origin[r] =
                    advanced(found.origin[r], static_cast<i32>(number[r]), static_cast<i32>(kept.axis[axis].element));
                found.place[r] += number[r] * static_cast<u32>(kept.axis[axis].place);
            });
        };

        unrolled<results>([&](int r) HL_LAMBDA {
            number[r] = smaller(first + r * apart, static_cast<u32>(shaped.results) - 1);
            found.origin[r] = typename Op::source(shaped.job).x, found.place[r] = 0;
        });
        move(0);
        HL_ROLLED
        for (u32 i = 1; i < kept.rank; i++) {
            const u32 magic = static_cast<u32>(kept.axis[i - 1].magic >> 32) + 1;

            unrolled<results>([&](int r) HL_LAMBDA {
                number[r] = static_cast<u32>(u64{number[r]} * magic >> 32) >> kept.axis[i - 1].shift;
            });
            move(i);
        }
        return found;
    }

    HL_INLINE void load(word_for<bits> (&x)[batch][results], const some &now, int first, int count) const
    {
        const auto each = [&](auto find) HL_LAMBDA {
            unrolled<batch>([&](int i) HL_LAMBDA {
                if (i == 0 || i < count)
                    unrolled<results>([&](int r) HL_LAMBDA { x[i][r] = load_global(find(now.origin[r], i)); });
            });
        };

        /* Adjacent elements need no arithmetic of their own, which is a third of the work for narrow ones. */
        if (in_word<bits> > 1 && plan.is_adjacent)
            each([&](address origin, int i) HL_LAMBDA { return opaque(advanced(origin, plan.offset[first], 1)) + i; });
        else
            each([&](address origin, int i) HL_LAMBDA { return advanced(origin, plan.offset[first + i], 1); });
    }

    HL_INLINE void reduce(const some &now, u32 left, u32 apart) const
    {
        partial value[results];

        unrolled<results>([&](int r) HL_LAMBDA { value[r] = identity_of(op); });
        HL_ROLLED
        for (int first = 0; first < length; first += plan.batch) {
            const int count = smaller<int>(plan.batch, length - first);
            word_for<bits> x[batch][results] = {};

            const auto add_each = [&](auto add) HL_LAMBDA {
                unrolled<batch>([&](int i) HL_LAMBDA {
                    if (i == 0 || i < count)
                        unrolled<results>([&](int r)
                                              HL_LAMBDA { add(value[r], static_cast<bits>(x[i][r]), first + i); });
                });
            };

            load(x, now, first, count);
            if constexpr (requires { op.add_to_first(value[0], bits{}); }) {
                if (!op.both) {
                    add_each([&](partial &to, bits one, int) HL_LAMBDA { op.add_to_first(to, one); });
                    continue;
                }
            }
            add_each([&](partial &to, bits one, int index) HL_LAMBDA { op.add(to, one, index); });
        }
        unrolled<results>([&](int r) HL_LAMBDA {
            if (r == 0 || r * apart < left)
                op.finish(value[r], sink_of(shaped, now.place[r], length));
        });
    }

public:
    static constexpr int blocks_per_processor = HL_BLOCKS_PER_PROCESSOR;

    HL_INLINE explicit few(const hl_shaped_job &of) : shaped(of) {}

    HL_INLINE void run() const
    {
        const u32 threads = shaped.job.blocks * HL_BLOCK_THREADS;
        const auto count = static_cast<u32>(shaped.results);

        HL_ROLLED
        for (u32 first = blockIdx.x * HL_BLOCK_THREADS + threadIdx.x; first < count; first += results * threads) {
            const some now = locate(first, threads);

            /* With one result for each thread, nothing else hides the wait for its later batches. */
            HL_ROLLED
            for (int i = plan.batch; i < length && count <= threads; i++)
                prefetch(advanced(now.origin[0], plan.offset[i], 1));
            if (plan.ahead && count - first > 2 * results * threads)
                unrolled<results>([&](int r) HL_LAMBDA { prefetch(advanced(now.origin[r], results, plan.ahead)); });
            reduce(now, count - first, threads);
        }
    }
};

/*
 * A map has several arrays, so no one table would do. A kept axis is cut into bands instead, and a thread has a result
 * at the same place in each. It locates only the first, and gathers a pack of each at a time.
 */
template <class Op>
    requires(Op::source::is_map)
class few<Op> {
    static constexpr int results = Op::round_packs;

    const hl_shaped_job &shaped;
    const hl_bands &plan = shaped.bands;
    const Op op{{shaped.job}};
    const typename Op::source source{shaped.job};

    /* Past the last band, a thread does its last result again, which spares each load a test. */
    HL_INLINE void reduce(point origin) const
    {
        typename Op::partial value[results];
        int last = 0;

        unrolled<results>([&](int r) HL_LAMBDA {
            value[r] = identity_of(op);
            last += r > 0 && static_cast<u32>(origin.along) + r * plan.width < plan.extent;
        });
        HL_ROLLED
        for (u32 nth = 0; nth < static_cast<u32>(shaped.reduced.count); nth++) {
            const point piece = point_of(shaped.reduced, nth);
            const int end = larger(static_cast<int>(shaped.extent - piece.along), 1);
            pack<typename Op::bits> x[results];

            unrolled<results>([&](int r) HL_LAMBDA {
                x[r].index = piece.place, x[r].step = shaped.step;
                /* NVRTC 13.0 never finishes if it sees a number held between 1 and 2. */
                x[r].end = Op::masks_pairs ? opaque(end) : end;
            });
            op.add_across(value, x, source.gather_across(x, origin.element + piece.element, last));
        }
        unrolled<results>([&](int r) HL_LAMBDA {
            if (r <= last)
                op.finish(value[r], sink_of(shaped, static_cast<u32>(origin.place) + r * plan.step, shaped.length));
        });
    }

public:
    HL_INLINE explicit few(const hl_shaped_job &of) : shaped(of) {}

    HL_INLINE void run() const
    {
        HL_ROLLED
        for (u32 nth = blockIdx.x * HL_BLOCK_THREADS + threadIdx.x; nth < static_cast<u32>(shaped.kept.count);
             nth += shaped.job.blocks * HL_BLOCK_THREADS)
            reduce(point_of(shaped.kept, nth));
    }
};

} // namespace hl

#endif
