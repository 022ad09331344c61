/* SPDX-License-Identifier: MIT */
/* Shared memory and __syncthreads. */
#include "kernel/shared.h"

WARP_TEST(static_shared_memory_reverses_a_block)
{
    enum { BLOCKS = 9 };
    static const unsigned sizes[] = {1, 2, 32, 65, 1024, 1000, 3};
    static int values[BLOCKS * 1024];
    hiplaunch_kernel *kernel = KERNEL(reverse);

    for (size_t s = 0; s < LENGTH(sizes); s++) {
        const unsigned size = sizes[s];

        for (unsigned i = 0; i < LENGTH(values); i++)
            values[i] = (int)i;

        int *x = device_copy(values, sizeof values);

        ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, CONFIG(BLOCKS, size), x));
        FETCH(values, x);
        for (unsigned i = 0; i < BLOCKS * size; i++)
            ASSERT_AT(i, values[i], (int)(i / size * size + size - 1 - i % size));
    }
}

WARP_TEST(dynamic_shared_memory_holds_64_kib)
{
    enum { BLOCKS = 5, COUNT = 8192 };
    static double values[BLOCKS * COUNT];
    double wanted[BLOCKS] = {0};
    double got[BLOCKS];
    double *sums = device_zeros(sizeof got);
    const hiplaunch_config config = {HIPLAUNCH_DIM(BLOCKS), HIPLAUNCH_DIM(200), sizeof(double[COUNT]), 0};

    SKIP_UNLESS(property(HIPLAUNCH_PROPERTY_SHARED_BYTES) >= config.shared_bytes, "the device has less");
    for (unsigned i = 0; i < LENGTH(values); i++)
        wanted[i / COUNT] += values[i] = (double)random_below(1000);
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(tree_sum), &config, device_copy(values, sizeof values), COUNT, sums));
    FETCH(got, sums);
    ck_assert_mem_eq(got, wanted, sizeof got);
}

WARP_TEST(only_some_blocks_reach_a_barrier)
{
    int got[40 * 70];
    int *out = device_zeros(sizeof got);

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(odd_blocks_wait), CONFIG(40, 70), out));
    FETCH(got, out);
    for (int i = 0; i < (int)LENGTH(got); i++)
        ASSERT_AT(i, got[i], i / 70 % 2 ? i / 70 : -1);
}

WARP_TEST(threads_return_before_barriers_that_the_rest_reach)
{
    enum { BLOCKS = 64, THREADS = 150 };
    static int rounds[BLOCKS][THREADS];
    static int got[BLOCKS][THREADS];
    int *out = device_zeros(sizeof got);

    /* Blocks differ in how many threads leave at once, from none to nearly all, and in whether whole warps do. */
    for (unsigned b = 0; b < BLOCKS; b++)
        for (unsigned t = 0; t < THREADS; t++)
            rounds[b][t] = random_below(16) < b % 16 || (b / 16 >> t / warp & 1) ? 0 : 1 + (int)random_below(4);
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(leave_early), CONFIG(BLOCKS, THREADS), device_copy(rounds, sizeof rounds),
                               out));
    FETCH(got, out);
    for (unsigned i = 0; i < BLOCKS * THREADS; i++) {
        const int *block = rounds[i / THREADS];
        int wanted = 0;

        for (unsigned t = 0; t < THREADS; t++) {
            const int together = block[t] < block[i % THREADS] ? block[t] : block[i % THREADS];

            wanted += together * (together + 1) / 2;
        }
        ASSERT_AT(i, got[i / THREADS][i % THREADS], wanted);
    }
}

WARP_TEST(barriers_count_and_combine_predicates)
{
    enum { BLOCKS = 5, THREADS = 100 };
    static const int counts[BLOCKS] = {0, 1, 37, THREADS - 1, THREADS};
    int flags[BLOCKS * THREADS];
    int got[BLOCKS * THREADS][3];
    int *out = device_zeros(sizeof got);

    /* A predicate is any number but 0. */
    for (int i = 0; i < BLOCKS * THREADS; i++)
        flags[i] = i * 7 % THREADS < counts[i / THREADS] ? 256 : 0;
    ASSERT_OK(
        HIPLAUNCH_LAUNCH(stream, KERNEL(block_votes), CONFIG(BLOCKS, THREADS), device_copy(flags, sizeof flags), out));
    FETCH(got, out);
    for (unsigned i = 0; i < LENGTH(got); i++) {
        ASSERT_AT(i, got[i][0], counts[i / THREADS]);
        ASSERT_AT(i, got[i][1], counts[i / THREADS] == THREADS);
        ASSERT_AT(i, got[i][2], counts[i / THREADS] > 0);
    }
}
