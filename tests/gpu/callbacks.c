/* SPDX-License-Identifier: MIT */
/* A stream's callback that launches on that stream, while another thread waits for it. */
#include "gpu/stand-in.h"

enum { LANES = 64, ROWS = 500 };
enum wait { BY_SYNCHRONIZING, BY_COPYING, FOR_A_RESULT, FOR_MANY_RESULTS, WAITS };

struct relaunch {
    hiplaunch_kernel *kernel;
    int *out, *largest;
    hiplaunch_status launched, reduced;
};

static void launch_again(void *context)
{
    const hiplaunch_config config = {.grid = HIPLAUNCH_DIM(1), .block = HIPLAUNCH_DIM(LANES)};
    struct relaunch *call = context;

    call->launched = HIPLAUNCH_LAUNCH(stream, call->kernel, &config, call->out);
    call->reduced = hiplaunch_reduce(stream, HIPLAUNCH_MAX, HIPLAUNCH_I32, call->out, LANES, call->largest, 0);
}

static hiplaunch_status wait_for_stream(enum wait wait, const int *x, int *got)
{
    if (wait == BY_SYNCHRONIZING)
        return hiplaunch_stream_synchronize(stream);
    if (wait == BY_COPYING)
        return hiplaunch_memcpy(stream, got, x, sizeof *got);
    return hiplaunch_reduce_axis(stream, HIPLAUNCH_MAX, HIPLAUNCH_I32, x, wait == FOR_A_RESULT ? 1 : ROWS, 2, 1, got,
                                 HIPLAUNCH_RESULT_HOST);
}

VENDOR_TEST(a_launch_from_a_callback_works_or_is_refused)
{
    open_stand_in(0);

    const int *sevens = device_copy((int[2 *ROWS]){7}, sizeof(int[2 * ROWS]));
    const hiplaunch_status wanted = vendor == AMD ? HIPLAUNCH_OK : HIPLAUNCH_ERROR_RUNTIME;

    for (enum wait wait = 0; wait < WAITS; wait++) {
        struct relaunch call = {.kernel = load_kernel(MODULE, "lane_sum"),
                                .out = device_zeros(sizeof(int[LANES])),
                                .largest = device_zeros(sizeof(int)),
                                .launched = HIPLAUNCH_ERROR_NOT_FOUND};
        int got[ROWS] = {0};

        runtime->add_callback(hiplaunch_stream_native(stream), launch_again, &call);
        ASSERT_OK(wait_for_stream(wait, sevens, got));
        ck_assert_int_eq(got[0], wait == BY_SYNCHRONIZING ? 0 : 7);
        ck_assert(call.launched == wanted && call.reduced == wanted);
        ASSERT_OK(hiplaunch_memcpy(stream, got, call.largest, sizeof *got));
        ck_assert_int_eq(got[0] >= 496, vendor == AMD);
    }
    assert_all_released();
}
