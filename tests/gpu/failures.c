/* SPDX-License-Identifier: MIT */
/*
 * Fails each vendor call of a whole scenario in turn. The step that meets the failure must report it, leave the thread
 * as it was, and work when it is tried again. The results must then be right, and nothing may leak.
 */
#include "gpu/stand-in.h"

#include <string.h>

enum { COUNT = 8192, BYTES = COUNT * sizeof(double) };

static struct scenario {
    hiplaunch_device *device;
    hiplaunch_stream *stream, *wrapper;
    hiplaunch_event *start, *stop;
    hiplaunch_module *module;
    hiplaunch_kernel *kernel;
    void *x, *pinned, *graph;
    bool reported;
} scenario;

static bool logged;

static void note_error(void *unused, hiplaunch_log_level level, const char *message)
{
    (void)unused;
    logged |= level == HIPLAUNCH_LOG_ERROR && strstr(message, runtime->failure.error == UNKNOWN_ERROR ? "999" : "(2)");
}

static const char *struck(void)
{
    return runtime->failure.struck ? runtime->failure.struck : "no call";
}

static bool struck_one_of(const char *names)
{
    return strstr(names, struck()) != NULL;
}

static void check_thread(int current)
{
    /* Putting the device back is the one call that the library cannot do without. */
    if (struck_one_of("hipSetDevice"))
        runtime->select_device(current);
    if (runtime->current_device() != current || runtime->capture_mode() || runtime->pending_error())
        ck_abort_msg("after %s failed, the thread has device %d, capture mode %d and error %d", struck(),
                     runtime->current_device(), runtime->capture_mode(), runtime->pending_error());
}

static bool must_repeat(hiplaunch_status status, const char *step)
{
    const bool memory = runtime->failure.error == HL_VENDOR_OUT_OF_MEMORY;
    const hiplaunch_status wanted = !scenario.device ? HIPLAUNCH_ERROR_NO_DEVICE
                                    : memory         ? HIPLAUNCH_ERROR_OUT_OF_MEMORY
                                                     : HIPLAUNCH_ERROR_RUNTIME;

    check_thread(0);
    if (!status)
        return false;
    if (!runtime->failure.struck || scenario.reported || status != wanted || !logged)
        ck_abort_msg("after %s failed, %s gave %s: %s", struck(), step, hiplaunch_status_name(status),
                     hiplaunch_last_error());
    return scenario.reported = true;
}

#define STEP(call)                   \
    while (must_repeat(call, #call)) \
    continue

static void expect(double got, double wanted)
{
    if (got != wanted)
        ck_abort_msg("after %s failed, a result is %g and not %g", struck(), got, wanted);
}

static void set_up(void)
{
    static double ones[COUNT];

    for (int i = 0; i < COUNT; i++)
        ones[i] = 1;
    STEP(hiplaunch_device_open(spec_of(1), &scenario.device));
    STEP(hiplaunch_stream_create(scenario.device, &scenario.stream));
    STEP(hiplaunch_stream_wrap(scenario.device, hiplaunch_stream_native(scenario.stream), &scenario.wrapper));
    STEP(hiplaunch_event_create(scenario.device, &scenario.start));
    STEP(hiplaunch_event_create(scenario.device, &scenario.stop));
    STEP(hiplaunch_malloc(scenario.device, BYTES, &scenario.x));
    STEP(hiplaunch_malloc_host(scenario.device, sizeof(double), &scenario.pinned));
    STEP(hiplaunch_memset(scenario.stream, scenario.x, 0, BYTES));
    STEP(hiplaunch_memcpy(scenario.stream, scenario.x, ones, BYTES));
    STEP(hiplaunch_module_load(scenario.device, built(MODULE), &scenario.module));
    STEP(hiplaunch_module_kernel(scenario.module, "tree_sum", &scenario.kernel));
}

static void launch_and_time(void)
{
    hiplaunch_config config = {HIPLAUNCH_DIM(1), HIPLAUNCH_DIM(8), BYTES, 0};
    double seconds;
    int reached;

    STEP(hiplaunch_event_record(scenario.start, scenario.stream));
    STEP(HIPLAUNCH_LAUNCH(scenario.stream, scenario.kernel, &config, scenario.x, COUNT, scenario.pinned));
    STEP(hiplaunch_event_record(scenario.stop, scenario.stream));
    STEP(hiplaunch_stream_wait(scenario.wrapper, scenario.stop));
    STEP(hiplaunch_event_query(scenario.stop, &reached));
    STEP(hiplaunch_event_elapsed(scenario.start, scenario.stop, &seconds));
    expect(*(double *)scenario.pinned, COUNT);
    STEP(HIPLAUNCH_CONFIG_FOR(scenario.kernel, &config, 1000));
}

static void reduce(void)
{
    hiplaunch_accumulator sum = {0};
    double result = 0;

    STEP(hiplaunch_reduce(scenario.stream, HIPLAUNCH_SUM, HIPLAUNCH_F64, scenario.x, 600, &result,
                          HIPLAUNCH_RESULT_HOST));
    expect(result, 600);
    STEP(hiplaunch_reduce(scenario.stream, HIPLAUNCH_SUM, HIPLAUNCH_F64, scenario.x, 7, &sum,
                          HIPLAUNCH_RESULT_HOST | HIPLAUNCH_ACCUMULATE));
    STEP(hiplaunch_accumulator_round(scenario.stream, HIPLAUNCH_SUM, HIPLAUNCH_F64, &sum, &result,
                                     HIPLAUNCH_RESULT_HOST));
    expect(result, 7);
}

static void capture_and_replay(void)
{
    void *native = hiplaunch_stream_native(scenario.stream);

    runtime->begin_capture(native);
    STEP(hiplaunch_reduce(scenario.wrapper, HIPLAUNCH_ASUM, HIPLAUNCH_F64, scenario.x, 700, scenario.pinned, 0));
    scenario.graph = runtime->end_capture(native);
    if (!scenario.graph)
        ck_abort_msg("after %s failed, the capture is broken", struck());
    runtime->replay(scenario.graph, native);
    STEP(hiplaunch_stream_synchronize(scenario.stream));
    expect(*(double *)scenario.pinned, 700);
    runtime->destroy_graph(scenario.graph);
}

static void tear_down(void)
{
    hiplaunch_module_unload(scenario.module);
    hiplaunch_event_destroy(scenario.start);
    hiplaunch_event_destroy(scenario.stop);
    hiplaunch_free(scenario.device, scenario.x);
    hiplaunch_free_host(scenario.device, scenario.pinned);
    hiplaunch_stream_destroy(scenario.wrapper);
    hiplaunch_stream_destroy(scenario.stream);
    hiplaunch_device_close(scenario.device);
    check_thread(0);
}

/* Calls that only advise, that have a fall-back when a module is unloaded, or that come after the work is done. */
static const char optional[] = "cuPointerGetAttributes hipMemGetAddressRange hipPointerGetAttributes "
                               "hipMalloc hipFree cuCtxPopCurrent_v2 cuDevicePrimaryCtxRelease_v2 "
                               "cuStreamDestroy_v2 hipStreamDestroy";

/* Nothing can be released on a device that cannot be selected. */
static const char before_release[] = "cuCtxGetCurrent cuCtxPushCurrent_v2 hipGetDevice hipSetDevice";

/* Returns whether the scenario was long enough to meet the failure. */
static bool run_scenario(int error, long skip)
{
    const long live = runtime->live_objects();
    bool in_tear_down;

    scenario = (struct scenario){0};
    logged = false;
    runtime->failure = (struct stand_in_failure){.error = error, .skip = skip};
    set_up();
    launch_and_time();
    reduce();
    capture_and_replay();
    in_tear_down = !runtime->failure.struck;
    tear_down();
    if (runtime->failure.struck && !logged && !struck_one_of(optional))
        ck_abort_msg("%s failed in silence", struck());
    if (runtime->live_objects() > live && !(in_tear_down && struck_one_of(before_release)))
        ck_abort_msg("after %s failed, %ld objects leaked", struck(), runtime->live_objects() - live);
    return runtime->failure.struck;
}

VENDOR_TEST(each_call_fails_in_turn)
{
    long calls = 0;

    ASSERT_OK(hiplaunch_log_set(note_error, NULL, HIPLAUNCH_LOG_ERROR));
    runtime->select_device(0);
    while (run_scenario(calls % 2 ? UNKNOWN_ERROR : HL_VENDOR_OUT_OF_MEMORY, calls))
        calls++;
    ck_assert_int_gt(calls, 100);
}

VENDOR_TEST(a_fault_that_shows_at_an_event_names_the_kernel)
{
    const hiplaunch_config config = {.grid = HIPLAUNCH_DIM(1), .block = HIPLAUNCH_DIM(64)};
    hiplaunch_event *event = NULL;

    open_stand_in(0);

    hiplaunch_kernel *kernel = load_kernel(MODULE, "lane_sum");
    int *out = device_zeros(sizeof(int[64]));

    ASSERT_OK(hiplaunch_event_create(device, &event));
    runtime->fault = true;
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, &config, out));
    ASSERT_OK(hiplaunch_event_record(event, stream));
    ASSERT_FAILS(hiplaunch_event_synchronize(event), KERNEL, "lane_sum");
    hiplaunch_event_destroy(event);
}

VENDOR_TEST(a_fault_names_the_kernels_and_is_final)
{
    const hiplaunch_config config = {.grid = HIPLAUNCH_DIM(1), .block = HIPLAUNCH_DIM(64)};
    int64_t sum = -1;

    open_stand_in(0);

    hiplaunch_kernel *kernel = load_kernel(MODULE, "lane_sum");
    int *out = device_zeros(sizeof(int[64]));

    runtime->fault = true;
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, &config, out));
    ASSERT_FAILS(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_I32, out, 64, &sum, HIPLAUNCH_RESULT_HOST), KERNEL,
                 "lane_sum", "700");
    ck_assert_int_eq(sum, -1);
    ASSERT_FAILS(hiplaunch_stream_synchronize(stream), KERNEL, "lane_sum");
    ASSERT_FAILS(HIPLAUNCH_LAUNCH(stream, kernel, &config, out), KERNEL, "faulted");
    ASSERT_FAILS(hiplaunch_memcpy(stream, &sum, out, sizeof sum), KERNEL, "faulted");
    close_fixture();
}
