/* SPDX-License-Identifier: MIT */
/* Kernels in C++: exceptions, and shuffles of any type. */
#include "cpu/shared.h"

#include <stdexcept>
#include <string>

HIPLAUNCH_KERNEL(thrower, (unsigned, thread), (int, barriers), (bool, standard))
{
    for (int i = 0; i < barriers; i++)
        __syncthreads();
    if (blockIdx.x == 2 && threadIdx.x == thread) {
        if (standard)
            throw std::out_of_range("index 9 of 4");
        throw 9;
    }
    if (barriers)
        __syncthreads();
}

/* Thread 31 is the first to run, and so the one that stays on the host thread's stack. */
TEST(an_exception_fails_the_launch)
{
    for (unsigned thread : {0U, 31U, 69U}) {
        const std::string place = "thread (" + std::to_string(thread) + ", 0, 0) threw";

        for (int barriers = 0; barriers < 3; barriers++) {
            ASSERT_FAILS(HIPLAUNCH_LAUNCH(stream, LINKED(thrower), shape(4, 70), thread, barriers, true), KERNEL,
                         "kernel thrower", "block (2, 0, 0)", place.c_str(), "index 9 of 4");
            ASSERT_FAILS(HIPLAUNCH_LAUNCH(stream, LINKED(thrower), shape(4, 70), thread, barriers, false), KERNEL,
                         place.c_str(), "no std::exception");
            assert_usable();
        }
    }
    ck_assert(!std::current_exception());
}

struct odd_size {
    char text[11];
};

HIPLAUNCH_KERNEL(swap_neighbours, (odd_size *, x))
{
    x[threadIdx.x] = __shfl_xor(x[threadIdx.x], 1);
}

TEST(a_shuffle_takes_any_trivially_copyable_type)
{
    odd_size x[2] = {{"first text"}, {"second one"}};

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(swap_neighbours), shape(1, 2), x));
    ck_assert_str_eq(x[0].text, "second one");
    ck_assert_str_eq(x[1].text, "first text");
}
