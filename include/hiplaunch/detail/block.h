/* SPDX-License-Identifier: MIT */
/* The block sum, minimum and maximum of <hiplaunch/kernel.h>, which includes this after the kernel language. */
#ifndef HIPLAUNCH_DETAIL_BLOCK_H
#define HIPLAUNCH_DETAIL_BLOCK_H

#include <hiplaunch/detail/target.h>

enum { HIPLAUNCH_BLOCK_SUM_, HIPLAUNCH_BLOCK_MIN_, HIPLAUNCH_BLOCK_MAX_ };

/* Of two values of which neither is below the other, whether to pick the second. NaN wins, and -0 is below +0. */
HIPLAUNCH_INTRINSIC_ int hiplaunch_second_wins_(int op, double first, double second)
{
    long long bits;

    __builtin_memcpy(&bits, &second, sizeof bits);
    return first == first && (second != second || (bits < 0) == (op == HIPLAUNCH_BLOCK_MIN_));
}

#define HIPLAUNCH_SECOND_WINS_(op, a, b)                                    \
    ((a) < (b) || (b) < (a) ? ((b) < (a)) == ((op) == HIPLAUNCH_BLOCK_MIN_) \
                            : hiplaunch_second_wins_(op, (double)(a), (double)(b)))
#define HIPLAUNCH_MERGE_(op, a, b) \
    ((op) == HIPLAUNCH_BLOCK_SUM_ ? (a) + (b) : HIPLAUNCH_SECOND_WINS_(op, a, b) ? (b) : (a))

#ifdef __cplusplus

#include <hiplaunch/detail/collectives.hpp>

extern "C++" {
template <int Op, class T>
HIPLAUNCH_INTRINSIC_ T hiplaunch_block_(T value)
{
    static_assert(std::is_arithmetic<T>::value, "hiplaunch: this takes a number; block_all_reduce takes any type");
    const auto merge = [](T a, T b) { return HIPLAUNCH_MERGE_(Op, a, b); };

    return ::hiplaunch::detail::all_reduce_block<0>(value, merge);
}
}

#define HIPLAUNCH_BLOCK_(op, value) hiplaunch_block_<op>(+(value))

#else

/*
 * C is compiled only for the CPU, where one thread merging for all is quicker than shuffles. The tree is that of
 * detail/collectives.hpp, so the bits are too.
 */
#define HIPLAUNCH_DEFINE_BLOCK_(suffix, type)                                                      \
    static inline __attribute__((unused)) type hiplaunch_block_##suffix(int op, type value)        \
    {                                                                                              \
        __shared__ type values[1024], result;                                                      \
        const unsigned threads = blockDim.x * blockDim.y * blockDim.z;                             \
        const unsigned rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); \
                                                                                                   \
        values[rank] = value;                                                                      \
        __syncthreads();                                                                           \
        if (rank == 0) {                                                                           \
            for (unsigned distance = 1; distance < threads; distance *= 2)                         \
                for (unsigned i = 0; i + distance < threads; i += 2 * distance)                    \
                    values[i] = HIPLAUNCH_MERGE_(op, values[i], values[i + distance]);             \
            result = values[0];                                                                    \
        }                                                                                          \
        __syncthreads();                                                                           \
        return result;                                                                             \
    }

HIPLAUNCH_DEFINE_BLOCK_(int_, int)
HIPLAUNCH_DEFINE_BLOCK_(uint_, unsigned)
HIPLAUNCH_DEFINE_BLOCK_(long_, long)
HIPLAUNCH_DEFINE_BLOCK_(ulong_, unsigned long)
HIPLAUNCH_DEFINE_BLOCK_(llong_, long long)
HIPLAUNCH_DEFINE_BLOCK_(ullong_, unsigned long long)
HIPLAUNCH_DEFINE_BLOCK_(float_, float)
HIPLAUNCH_DEFINE_BLOCK_(double_, double)

#define HIPLAUNCH_BLOCK_(op, value) HIPLAUNCH_FOR_NUMBER_(hiplaunch_block_, value)(op, value)

#endif

#endif
