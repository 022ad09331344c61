/* SPDX-License-Identifier: MIT */
/*
 * How a grid reads a whole array, or two side by side. Each thread sees its elements in rising order, and which ones
 * it sees depends only on the grid, the count and the alignment.
 *
 * A reader derives from reader_of, and has two calls that are given the index of their first element:
 *
 *     add(bits, index)        add(pack<bits>, index)                for one operand
 *     add(bits, bits, index)  add(pack<bits>, pack<bits>, index)    for two
 *
 * In place of the second it may have add_rows(x, y), which is given arrays of all the packs that were loaded together.
 */
#ifndef HL_GPU_KERNELS_WALK_HPP
#define HL_GPU_KERNELS_WALK_HPP

#include "gpu/kernels/element.hpp"

namespace hl {

/* An op whose arithmetic is long takes fewer packs, or single elements, at a time. */
template <class Bits, int Operands = 1, int Loads = HL_LOADS, int RunLoads = HL_RUN_LOADS>
struct reader_of {
    using bits = Bits;
    static constexpr int operands = Operands;
    static constexpr int rows = Loads / Operands;
    static constexpr int run_loads =
        (sizeof(Bits) == 8 && RunLoads == HL_RUN_LOADS ? RunLoads / 2 : RunLoads) / Operands;
    /* An op that sets this may be given zeros for elements that are not there. */
    static constexpr bool ignores_zero = false;

    const hl_job &job;
};

template <class Reader>
class walk {
    using bits = typename Reader::bits;
    using chunk = pack<bits>;

    static constexpr bool two = Reader::operands == 2;
    static constexpr int row = HL_BLOCK_THREADS * chunk::size; /* the elements in one load of a whole block */
    static constexpr int tile = row * Reader::rows;
    /* The body starts on a multiple of this, so that no warp's load straddles a cache line. */
    static constexpr int line_bytes = 256;

    Reader &reader;
    const bits *const x = static_cast<const bits *>(reader.job.x);
    const bits *const y = static_cast<const bits *>(reader.job.y);

    HL_INLINE void add_element(i64 i)
    {
        if constexpr (two)
            reader.add(x[i], y[i], i);
        else
            reader.add(x[i], i);
    }

    template <int Alignment, int Rows>
    static HL_INLINE void load_rows(chunk (&to)[Rows], const bits *from)
    {
        unrolled<Rows>([&](int r) { to[r] = chunk::template load<Alignment>(from + r * row); });
    }

    /* The body is aligned for x, which leaves y as it comes. */
    template <int Rows>
    HL_INLINE void load_y(chunk (&to)[Rows], i64 first) const
    {
        constexpr int word_bytes = sizeof(word_for<bits>);
        const auto skew = reinterpret_cast<uintptr_t>(y) - reinterpret_cast<uintptr_t>(x);

        if (skew % HL_PACK_BYTES == 0)
            load_rows<HL_PACK_BYTES>(to, y + first);
        else if (sizeof(bits) == word_bytes || skew % word_bytes == 0)
            load_rows<word_bytes>(to, y + first);
        else
            load_rows<sizeof(bits)>(to, y + first);
    }

    /* All the loads come before the first use. */
    template <int Rows>
    HL_INLINE void add_rows(i64 first)
    {
        chunk from_x[Rows];
        chunk from_y[Rows];

        load_rows<HL_PACK_BYTES>(from_x, x + first);
        if constexpr (two)
            load_y(from_y, first);
        if constexpr (requires { reader.add_rows(from_x, from_y); })
            reader.add_rows(from_x, two ? from_y : from_x);
        else if constexpr (two)
            unrolled<Rows>([&](int r)
                               __attribute__((always_inline)) { reader.add(from_x[r], from_y[r], first + r * row); });
        else
            unrolled<Rows>([&](int r) __attribute__((always_inline)) { reader.add(from_x[r], first + r * row); });
    }

    /* Blocks take tiles in turn, which keeps the device's reads close together, and then the rows that are left. */
    HL_INLINE void add_body(i64 begin, i64 end)
    {
        const i64 mine = begin + i64{threadIdx.x} * chunk::size;
        const i64 tiles = static_cast<i64>(static_cast<u64>(end - begin) / tile);
        i64 turn = blockIdx.x;

        HL_ROLLED
        for (; turn < tiles; turn += gridDim.x)
            add_rows<Reader::rows>(mine + turn * tile);
        HL_ROLLED
        for (i64 first = mine + tiles * tile + (turn - tiles) * row; first < end; first += i64{gridDim.x} * row)
            add_rows<1>(first);
    }

public:
    HL_INLINE explicit walk(Reader &to) : reader(to) {}

    HL_INLINE void run()
    {
        static_assert(line_bytes <= HL_BLOCK_THREADS, "the head is one element for each thread");
        const i64 n = reader.job.n;
        const auto to_line = static_cast<i64>(-reinterpret_cast<uintptr_t>(x) % line_bytes / sizeof(bits));
        const i64 begin = smaller(to_line, n);
        const i64 end = n - (n - begin) % chunk::size;

        if (blockIdx.x == 0 && threadIdx.x < begin)
            add_element(threadIdx.x);
        add_body(begin, end);
        if (blockIdx.x == gridDim.x - 1 && end + threadIdx.x < n)
            add_element(end + threadIdx.x);
    }
};

/* Whether all the others of `count` have arrived, so that this one may read what they wrote. It resets the counter. */
HL_INLINE bool arrives_last(u32 count, u32 *counter)
{
    const bool last = count_in_order(counter) == count - 1;

    if (last)
        *counter = 0;
    return last;
}

/* The same for a block. The writes of threads but the first need a publish_to_block() before the call. */
HL_INLINE bool is_last_of(u32 blocks, u32 *counter)
{
    __shared__ bool last;

    if (threadIdx.x == 0)
        last = arrives_last(blocks, counter);
    __syncthreads();
    return last;
}

} // namespace hl

#endif
