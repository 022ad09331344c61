/* SPDX-License-Identifier: MIT */
/* Every thread runs once, and knows where it is. */
#include "kernel/shared.h"

static unsigned volume(hiplaunch_dim3 extent)
{
    return extent.x * extent.y * extent.z;
}

static void check_indices(hiplaunch_kernel *kernel, hiplaunch_config config, int with_barrier, unsigned warp)
{
    const hiplaunch_dim3 grid = config.grid;
    const hiplaunch_dim3 block = config.block;
    const unsigned threads = volume(grid) * volume(block);
    const size_t bytes = sizeof(unsigned[10]) * threads;
    unsigned *out = device_zeros(bytes);
    unsigned *got = malloc(bytes);

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, &config, with_barrier, out));
    ASSERT_OK(hiplaunch_memcpy(stream, got, out, bytes));
    for (unsigned i = 0; i < threads; i++) {
        const unsigned t = i % volume(block);
        const unsigned b = i / volume(block);
        const unsigned wanted[10] = {
            1,
            t % block.x,
            t / block.x % block.y,
            t / block.x / block.y,
            b % grid.x,
            b / grid.x % grid.y,
            b / grid.x / grid.y,
            grid.z,
            t % warp,
            warp,
        };

        for (unsigned j = 0; j < 10; j++)
            ASSERT_AT(i * 10 + j, got[i * 10 + j], wanted[j]);
    }
    free(got);
}

WARP_TEST(blocks_of_every_shape)
{
    static const hiplaunch_dim3 blocks[] = {{1, 1, 1},  {31, 1, 1},  {33, 1, 1}, {1024, 1, 1}, {1, 1024, 1},
                                            {1, 1, 64}, {16, 16, 4}, {48, 3, 2}, {7, 5, 3},    {100, 10, 1}};
    hiplaunch_kernel *kernel = KERNEL(indices);

    for (size_t i = 0; i < LENGTH(blocks); i++)
        for (int with_barrier = 0; with_barrier < 2; with_barrier++)
            check_indices(kernel, (hiplaunch_config){.grid = {3, 2, 2}, .block = blocks[i]}, with_barrier, warp);
}

WARP_TEST(random_grids)
{
    hiplaunch_kernel *kernel = KERNEL(indices);

    for (int i = 0; i < 20; i++) {
        const hiplaunch_config config = {
            .grid = HIPLAUNCH_DIM(1 + random_below(30), 1 + random_below(7), 1 + random_below(4)),
            .block = HIPLAUNCH_DIM(1 + random_below(20), 1 + random_below(4), 1 + random_below(3)),
        };

        check_indices(kernel, config, i % 2, warp);
    }
}

TEST(launch_bounds_hold)
{
    hiplaunch_kernel *kernel = KERNEL(bounded);
    int *out = device_zeros(sizeof(int[65]));
    int got[65];
    hiplaunch_config config;

    ASSERT_FAILS(HIPLAUNCH_LAUNCH_LEGACY(stream, kernel, CONFIG(1, 65), out), INVALID_CONFIG, "bounded", "65", "64");
    ASSERT_OK(HIPLAUNCH_LAUNCH_LEGACY(stream, kernel, CONFIG(1, 64), out));
    FETCH(got, out);
    for (unsigned i = 0; i < LENGTH(got); i++)
        ASSERT_AT(i, got[i], i < 64);
    ASSERT_OK(HIPLAUNCH_CONFIG_FOR(kernel, &config, 1000));
    ck_assert_uint_le(config.block.x, 64);
}
