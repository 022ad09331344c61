/* SPDX-License-Identifier: MIT */
/*
 * A block's table of running totals in shared memory. If it has no room for every result, it is a cache: each slot
 * goes to the first result that asks for it. Those that come often come early, so they are the ones that stay out of
 * the device's memory, where additions to one word would queue.
 */
#ifndef HL_KERNELS_SHAPES_TABLE_HPP
#define HL_KERNELS_SHAPES_TABLE_HPP

#include "kernels/sources/keys.hpp"

namespace hl {

HL_INLINE u32 *table_of_block()
{
    alignas(u64) __shared__ u32 cells[HL_TABLE_CELLS];

    return cells;
}

HL_INLINE u32 *cell_at(u32 bytes)
{
    return reinterpret_cast<u32 *>(reinterpret_cast<char *>(table_of_block()) + bytes);
}

/* The whole block calls it. */
HL_INLINE void clear_table(u32 cells)
{
    HL_ROLLED
    for (u32 i = threadIdx.x; i < cells; i += HL_BLOCK_THREADS)
        table_of_block()[i] = 0;
    __syncthreads();
}

/* Of a cell that other threads may be changing. */
template <class T>
HL_INLINE T peek(const T *cell)
{
#ifdef __CUDACC_RTC__
    return *static_cast<const volatile T *>(cell);
#else
    return __atomic_load_n(cell, __ATOMIC_RELAXED);
#endif
}

/* Returns the slot that the result has, or -1. A slot's tag is its result's number plus one. */
HL_INLINE int claim_slot(u32 *tags, u32 slots, u32 result)
{
    /* Two results that meet in one block's slots lie apart in most others'. */
    const u32 mixed = result * (0x9e3779b1 + blockIdx.x * 0x3c6ef372);
    const auto slot = static_cast<u32>(u64{mixed} * slots >> 32);
    u32 tag = peek(&tags[slot]);

    if (!tag)
        tag = atomicCAS(&tags[slot], 0U, result + 1);
    return !tag || tag == result + 1 ? static_cast<int>(slot) : -1;
}

/* Returns what the word held. */
HL_INLINE i64 fetch_add(i64 *word, i64 value)
{
    return static_cast<i64>(
        atomicAdd(global_pointer<unsigned long long>(bit_cast<u64>(word)), static_cast<unsigned long long>(value)));
}

} // namespace hl

#endif
