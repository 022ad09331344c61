/* SPDX-License-Identifier: MIT */
/* Shuffles and votes. */
#include "kernel/shared.h"

WARP_TEST(lane_numbers_add_up)
{
    const hiplaunch_config config = {.grid = HIPLAUNCH_DIM(3), .block = HIPLAUNCH_DIM(8, 6, 4)};
    int got[3 * 192];
    int *out = device_zeros(sizeof got);

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(lane_sum), &config, out));
    FETCH(got, out);
    for (unsigned i = 0; i < LENGTH(got); i++)
        ASSERT_AT(i, got[i], warp == 32 ? 496 : 2016);
}

WARP_TEST(shuffles_stay_within_their_width)
{
    hiplaunch_kernel *kernel = KERNEL(shuffles);
    int got[128][4];
    int *out = device_zeros(sizeof got);

    for (int width = 1; width <= (int)warp; width *= 2) {
        for (int operand = 0; operand < (int)warp; operand++) {
            ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, CONFIG(1, 128), operand, width, out));
            FETCH(got, out);
            for (int t = 0; t < 128; t++) {
                const int start = t / width * width;

                ASSERT_AT(t, got[t][0], start + operand % width);
                ASSERT_AT(t, got[t][1], t - operand >= start ? t - operand : t);
                ASSERT_AT(t, got[t][2], t + operand < start + width ? t + operand : t);
                ASSERT_AT(t, got[t][3], (t ^ operand) < start + width ? t ^ operand : t);
            }
        }
    }
}

WARP_TEST(shuffles_carry_every_bit)
{
    struct values {
        unsigned long long integers[64];
        double doubles[64];
        float floats[64];
    } before, after;

    for (unsigned i = 0; i < 64; i++) {
        before.integers[i] = random_bits();
        before.doubles[i] = random_unit();
        before.floats[i] = (float)random_unit();
    }

    struct values *x = device_copy(&before, sizeof before);

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(wide_shuffles), CONFIG(1, 64), x->integers, x->doubles, x->floats));
    ASSERT_OK(hiplaunch_memcpy(stream, &after, x, sizeof after));
    for (unsigned i = 0; i < 64; i++) {
        ASSERT_AT(i, after.integers[i], before.integers[i % warp + 16 < warp ? i + 16 : i]);
        ASSERT_AT(i, after.doubles[i], before.doubles[i ^ 1]);
        ASSERT_AT(i, after.floats[i], before.floats[i / warp * warp + 5]);
    }
}

/* The last warp is short, and its missing lanes neither vote nor hold it up. */
WARP_TEST(votes_cover_the_live_lanes)
{
    enum { THREADS = 3 * 64 + 5 };
    int flags[THREADS];
    unsigned long long got[THREADS][3];
    unsigned long long *out = device_zeros(sizeof got);
    unsigned long long ballots[THREADS / 32 + 1] = {0};
    unsigned long long live[THREADS / 32 + 1] = {0};

    for (unsigned t = 0; t < THREADS; t++) {
        flags[t] = t / 64 == 0 ? (int)random_below(2) * 2 : t / 64 != 2;
        ballots[t / warp] |= (unsigned long long)(flags[t] != 0) << t % warp;
        live[t / warp] |= 1ULL << t % warp;
    }
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(warp_votes), CONFIG(1, THREADS), device_copy(flags, sizeof flags), out));
    FETCH(got, out);
    for (unsigned t = 0; t < THREADS; t++) {
        ASSERT_AT(t, got[t][0], ballots[t / warp]);
        ASSERT_AT(t, got[t][1], ballots[t / warp] == live[t / warp]);
        ASSERT_AT(t, got[t][2], ballots[t / warp] != 0);
    }
}

WARP_TEST(a_warp_call_waits_for_its_own_warp_only)
{
    hiplaunch_kernel *kernel = KERNEL(one_warp_calls);
    int got[4 * 3 * 64];

    for (unsigned chosen = 0; chosen < 3; chosen++) {
        for (int with_barriers = 0; with_barriers < 2; with_barriers++) {
            int *out = device_zeros(sizeof got);

            ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, CONFIG(4, 3 * warp), chosen, with_barriers, out));
            FETCH(got, out);
            for (unsigned i = 0; i < 4 * 3 * warp; i++)
                ASSERT_AT(i, got[i], with_barriers || i / warp % 3 == chosen ? (int)(chosen * warp + 3) : 0);
        }
    }
}

WARP_TEST(masks_split_a_warp)
{
    unsigned long long got[64];
    unsigned long long *out = device_zeros(sizeof got);

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(masked_calls), CONFIG(1, warp), out));
    FETCH(got, out);
    for (unsigned lane = 0; lane < warp; lane++)
        ASSERT_AT(lane, got[lane], lane % 2 ? lane ^ 3 : 0xaa);
}

WARP_TEST(the_active_mask_is_the_lanes_in_a_branch)
{
    unsigned long long got[64];
    unsigned long long *out = device_zeros(sizeof got);

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, KERNEL(active_lanes), CONFIG(1, warp), out));
    FETCH(got, out);
    for (unsigned lane = 0; lane < warp; lane += 3)
        ASSERT_AT(lane, got[lane], warp == 32 ? 0x49249249 : 0x9249249249249249);
}
