/* SPDX-License-Identifier: MIT */
/* The library beside a program's own CUDA runtime: its kernels, memory, streams, graphs and faults. */
#include "core/common.h"

#include <hiplaunch/kernel.h>

#include <chrono>
#include <dlfcn.h>
#include <thread>
#include <vector>

#define CUDA(call) ck_assert_int_eq(call, cudaSuccess)
#define NEEDS_NVIDIA() \
    SKIP_UNLESS(property(HIPLAUNCH_PROPERTY_BACKEND) == HIPLAUNCH_BACKEND_NVIDIA, "it needs an NVIDIA GPU")

template <class T>
__global__ void iota(T *out, int n, T scale)
{
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);

    if (i < n)
        out[i] = scale * static_cast<T>(i % 16);
}

HIPLAUNCH_KERNEL(store_old, (hipLaunchParm, lp), (int *, out), (int, value))
{
    *out = value;
}

enum { COUNT = 1 << 22 };
constexpr float total = float{COUNT} / 16 * 120;

static float *iota_array(cudaStream_t on)
{
    auto *x = static_cast<float *>(device_zeros(COUNT * sizeof(float)));

    iota<<<COUNT / 256, 256, 0, on>>>(x, COUNT, 1.0f);
    return x;
}

static float read_float(const float *from)
{
    float value = -1;

    CUDA(cudaMemcpy(&value, from, sizeof value, cudaMemcpyDefault));
    return value;
}

TEST(the_programs_own_kernels_launch_and_are_checked)
{
    hiplaunch_kernel *kernel = nullptr;
    hiplaunch_config config;
    int *out = nullptr;

    NEEDS_NVIDIA();
    CUDA(cudaMalloc(&out, 100 * sizeof *out));
    ASSERT_OK(hiplaunch_device_function(device, reinterpret_cast<const void *>(iota<int>), &kernel));
    ASSERT_OK(HIPLAUNCH_CONFIG_FOR(kernel, &config, 100));
    ASSERT_FAILS(HIPLAUNCH_LAUNCH(stream, kernel, &config, out, 100, 2.0), SIGNATURE, "iota", "argument 3");
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, &config, out, 100, 2));
    ck_assert_int_eq(read_int(out + 99), 6);

    ASSERT_OK(hiplaunch_device_kernel(device, HIPLAUNCH_DESCRIPTOR(store_old), &kernel));
    ASSERT_FAILS(HIPLAUNCH_LAUNCH_LEGACY(stream, kernel, &one_thread, out, 1.0f), SIGNATURE, "store_old");
    ASSERT_OK(HIPLAUNCH_LAUNCH_LEGACY(stream, kernel, &one_thread, out, 31));
    ck_assert_int_eq(read_int(out), 31);

    ASSERT_FAILS(hiplaunch_device_function(device, reinterpret_cast<const void *>(read_float), &kernel), NOT_FOUND,
                 "does not know");
    CUDA(cudaGetLastError());
    CUDA(cudaFree(out));
}

TEST(a_thread_with_no_context_is_left_with_none)
{
    void *context = &context;
    float sum = 0;

    NEEDS_NVIDIA();
    const auto current =
        reinterpret_cast<int (*)(void **)>(dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuCtxGetCurrent"));
    const float *x = iota_array(nullptr);

    std::thread([&] {
        ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, COUNT, &sum, HIPLAUNCH_RESULT_HOST));
        current(&context);
    }).join();
    ck_assert_ptr_null(context);
    ck_assert_float_eq(sum, total);
}

TEST(every_kind_of_the_runtimes_memory_works)
{
    std::vector<float> registered(1024);
    float *kinds[4] = {};

    NEEDS_NVIDIA();
    auto *const native = static_cast<cudaStream_t>(hiplaunch_stream_native(stream));

    CUDA(cudaMallocAsync(&kinds[0], 4096, native));
    CUDA(cudaMallocManaged(&kinds[1], 4096));
    CUDA(cudaMallocHost(&kinds[2], 4096));
    CUDA(cudaHostRegister(kinds[3] = registered.data(), 4096, 0));
    for (float *x : kinds) {
        iota<<<4, 256, 0, native>>>(x, 1024, 1.0f);
        ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x + 16, 1008, x, 0));
        ASSERT_OK(hiplaunch_stream_synchronize(stream));
        ck_assert_float_eq(read_float(x), 63 * 120);
    }
    CUDA(cudaFreeAsync(kinds[0], native));
    CUDA(cudaFree(kinds[1]));
    CUDA(cudaFreeHost(kinds[2]));
    CUDA(cudaHostUnregister(kinds[3]));
}

/* The library's kernels may start early, and must still see all that came before them. */
TEST(reductions_follow_the_kernels_before_them)
{
    enum { ROUNDS = 300 };
    std::vector<float> back(ROUNDS);

    NEEDS_NVIDIA();
    auto *const native = static_cast<cudaStream_t>(hiplaunch_stream_native(stream));
    float *x = iota_array(native);
    auto *results = static_cast<float *>(device_zeros(2 * ROUNDS * sizeof(float)));

    for (int i = 0; i < ROUNDS; i++) {
        iota<<<COUNT / 256, 256, 0, native>>>(x, COUNT, static_cast<float>(i));
        ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, COUNT, results + ROUNDS + i,
                                   i % 2 * HIPLAUNCH_EXACT));
        ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_MAX, HIPLAUNCH_F32, results + ROUNDS, ROUNDS, results + i, 0));
    }
    ASSERT_OK(hiplaunch_memcpy(stream, back.data(), results, ROUNDS * sizeof(float)));
    for (int i = 0; i < ROUNDS; i++)
        ck_assert_float_eq(back[i], static_cast<float>(i) * total);
}

/* Every handle is made during the capture, and is gone before it ends. */
static cudaGraphExec_t capture_reduction(cudaStream_t native, hiplaunch_op op, uint32_t flags, float *x, float *result)
{
    hiplaunch_device *opened = nullptr;
    hiplaunch_stream *wrapper = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    float on_host = 0;

    CUDA(cudaStreamBeginCapture(native, cudaStreamCaptureModeGlobal));
    ASSERT_OK(hiplaunch_device_open(nullptr, &opened));
    ASSERT_OK(hiplaunch_stream_wrap(opened, native, &wrapper));
    ASSERT_OK(HIPLAUNCH_LAUNCH(wrapper, load_kernel(BASIC, "nothing"), &one_thread));
    ASSERT_OK(hiplaunch_reduce(wrapper, op, HIPLAUNCH_F32, x, COUNT, result, flags));
    ASSERT_FAILS(hiplaunch_reduce(wrapper, op, HIPLAUNCH_F32, x, COUNT, &on_host, HIPLAUNCH_RESULT_HOST), UNSUPPORTED,
                 "captured");
    ASSERT_FAILS(hiplaunch_stream_synchronize(wrapper), UNSUPPORTED, "captured");
    ASSERT_FAILS(hiplaunch_memcpy(wrapper, &on_host, x, sizeof on_host), UNSUPPORTED, "captured");
    hiplaunch_stream_destroy(wrapper);
    hiplaunch_device_close(opened);
    CUDA(cudaStreamEndCapture(native, &graph));
    CUDA(cudaGraphInstantiate(&replay, graph));
    CUDA(cudaGraphDestroy(graph));
    return replay;
}

TEST(graphs_outlive_their_stream_and_replay_side_by_side)
{
    enum { GRAPHS = 4 };
    cudaStream_t natives[GRAPHS];
    cudaGraphExec_t replays[GRAPHS];
    cudaStream_t source = nullptr;

    NEEDS_NVIDIA();
    float *x = iota_array(nullptr);
    auto *results = static_cast<float *>(device_zeros(GRAPHS * sizeof(float)));

    CUDA(cudaStreamCreate(&source));
    for (int i = 0; i < GRAPHS; i++) {
        replays[i] =
            capture_reduction(source, i < 2 ? HIPLAUNCH_SUM : HIPLAUNCH_ASUM, i % 2 * HIPLAUNCH_EXACT, x, results + i);
        CUDA(cudaStreamCreate(&natives[i]));
    }
    CUDA(cudaStreamDestroy(source));
    ck_assert_float_eq(read_float(results), 0);
    for (int round = 1; round <= 100; round++) {
        iota<<<COUNT / 256, 256>>>(x, COUNT, static_cast<float>(round));
        for (int i = 0; i < GRAPHS; i++)
            CUDA(cudaGraphLaunch(replays[i], natives[i]));
        for (int i = 0; i < GRAPHS; i++)
            ck_assert_float_eq(read_float(results + i), static_cast<float>(round) * total);
    }
    for (int i = 0; i < GRAPHS; i++) {
        CUDA(cudaGraphExecDestroy(replays[i]));
        CUDA(cudaStreamDestroy(natives[i]));
    }
}

/* What one replay gives. */
struct findings {
    float sum, exact_sum, dot, segments[2], columns[16];
    int64_t peak;
};

static void queue_findings(const float *x, const float *ones, const int32_t *offsets, findings *to)
{
    ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, COUNT, &to->sum, 0));
    ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, COUNT, &to->exact_sum, HIPLAUNCH_EXACT));
    ASSERT_OK(hiplaunch_dot(stream, HIPLAUNCH_F32, x, ones, COUNT, &to->dot, 0));
    ASSERT_OK(hiplaunch_reduce_segments(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, COUNT, offsets, 2, to->segments, 0));
    ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, 1, COUNT / 16, 16, to->columns, 0));
    ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_ARGMAX, HIPLAUNCH_F32, x, COUNT, &to->peak, 0));
}

__global__ void ones_with_peak(float *out, int peak, float height)
{
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);

    out[i] = i == peak ? 1 + height : 1;
}

/* Every sum is a whole number below 2^24, so it is exact in any order. */
TEST(a_graph_of_reductions_replays_a_thousand_times_on_new_input)
{
    const int32_t halves[] = {0, COUNT / 2, COUNT};
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;

    NEEDS_NVIDIA();
    auto *const native = static_cast<cudaStream_t>(hiplaunch_stream_native(stream));
    float *x = iota_array(native);
    float *ones = iota_array(native);
    const auto *offsets = static_cast<int32_t *>(device_copy(halves, sizeof halves));
    auto *results = static_cast<findings *>(device_zeros(sizeof(findings)));

    ones_with_peak<<<COUNT / 256, 256, 0, native>>>(ones, 0, 0);
    CUDA(cudaStreamBeginCapture(native, cudaStreamCaptureModeGlobal));
    queue_findings(x, ones, offsets, results);
    CUDA(cudaStreamEndCapture(native, &graph));
    CUDA(cudaGraphInstantiate(&replay, graph));
    for (int round = 1; round <= 1000; round++) {
        const int peak = static_cast<int>(random_below(COUNT));
        const auto height = static_cast<float>(round);
        findings got;

        ones_with_peak<<<COUNT / 256, 256, 0, native>>>(x, peak, height);
        CUDA(cudaGraphLaunch(replay, native));
        ASSERT_OK(hiplaunch_memcpy(stream, &got, results, sizeof got));
        for (const float sum : {got.sum, got.exact_sum, got.dot})
            ck_assert_float_eq(sum, float{COUNT} + height);
        for (int i = 0; i < 2; i++)
            ck_assert_float_eq(got.segments[i], float{COUNT} / 2 + (i == peak / halves[1] ? height : 0));
        for (int i = 0; i < 16; i++)
            ck_assert_float_eq(got.columns[i], float{COUNT} / 16 + (i == peak % 16 ? height : 0));
        ck_assert_int_eq(got.peak, peak);
    }
    CUDA(cudaGraphExecDestroy(replay));
    CUDA(cudaGraphDestroy(graph));
}

TEST(segments_and_axes_replay_with_the_offsets_of_the_day)
{
    const int32_t uneven[] = {0, 16, COUNT};
    const int32_t even[] = {0, COUNT / 2, COUNT};
    const int32_t falling[] = {0, COUNT, 16};
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;

    NEEDS_NVIDIA();
    auto *const native = static_cast<cudaStream_t>(hiplaunch_stream_native(stream));
    const float *x = iota_array(native);
    auto *offsets = static_cast<int32_t *>(device_zeros(sizeof even));
    auto *results = static_cast<float *>(device_zeros(18 * sizeof(float)));
    const auto replay_with = [&](const int32_t *these) {
        ASSERT_OK(hiplaunch_memcpy(stream, offsets, these, sizeof even));
        CUDA(cudaGraphLaunch(replay, native));
        return hiplaunch_stream_synchronize(stream);
    };

    CUDA(cudaStreamBeginCapture(native, cudaStreamCaptureModeGlobal));
    ASSERT_OK(hiplaunch_reduce_segments(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, COUNT, offsets, 2, results,
                                        HIPLAUNCH_EXACT));
    ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, 1, COUNT / 16, 16, results + 2, 0));
    CUDA(cudaStreamEndCapture(native, &graph));
    CUDA(cudaGraphInstantiate(&replay, graph));
    ASSERT_OK(replay_with(uneven));
    ck_assert_float_eq(read_float(results + 1), total - 120);
    ASSERT_FAILS(replay_with(falling), INVALID_ARGUMENT, "replay", "offsets[1]");
    ASSERT_OK(replay_with(even));
    ck_assert_float_eq(read_float(results + 1), total / 2);
    ck_assert_float_eq(read_float(results + 17), total / 8);
    CUDA(cudaGraphExecDestroy(replay));
    CUDA(cudaGraphDestroy(graph));
}

TEST(a_bad_accumulator_in_a_replay_is_reported_once)
{
    hiplaunch_accumulator bad = {};
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;

    NEEDS_NVIDIA();
    bad.word[141] = 9;
    auto *const native = static_cast<cudaStream_t>(hiplaunch_stream_native(stream));
    const auto *sum = static_cast<hiplaunch_accumulator *>(device_copy(&bad, sizeof bad));
    void *result = device_zeros(sizeof(double));

    CUDA(cudaStreamBeginCapture(native, cudaStreamCaptureModeGlobal));
    ASSERT_OK(hiplaunch_accumulator_round(stream, HIPLAUNCH_SUM, HIPLAUNCH_F64, sum, result, 0));
    CUDA(cudaStreamEndCapture(native, &graph));
    CUDA(cudaGraphInstantiate(&replay, graph));
    CUDA(cudaGraphLaunch(replay, native));
    ASSERT_FAILS(hiplaunch_stream_synchronize(stream), INVALID_ARGUMENT, "replay", "word 141 is 9");
    ASSERT_OK(hiplaunch_stream_synchronize(stream));
    CUDA(cudaGraphExecDestroy(replay));
    CUDA(cudaGraphDestroy(graph));
}

struct relaunch {
    hiplaunch_kernel *kernel;
    int *counter;
    hiplaunch_status status;
};

static void launch_again(void *context)
{
    auto *call = static_cast<relaunch *>(context);

    /* The other thread is then in its wait. */
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    call->status = HIPLAUNCH_LAUNCH(stream, call->kernel, &one_thread, call->counter, 1);
    printf("a launch from a callback gave: %s\n", call->status ? hiplaunch_last_error() : "success");
}

TEST(a_launch_from_a_callback_works_or_is_refused)
{
    NEEDS_NVIDIA();
    relaunch call = {load_kernel(BASIC, "count_slowly"), static_cast<int *>(device_zeros(sizeof(int))),
                     HIPLAUNCH_ERROR_NOT_FOUND};

    CUDA(cudaLaunchHostFunc(static_cast<cudaStream_t>(hiplaunch_stream_native(stream)), launch_again, &call));
    read_int(call.counter);
    ck_assert(call.status == HIPLAUNCH_OK || call.status == HIPLAUNCH_ERROR_RUNTIME);
    ck_assert_int_eq(read_int(call.counter), call.status == HIPLAUNCH_OK);
}

/* A fault ends the process's use of the GPU, so this test comes last. */
TEST(a_fault_names_the_kernel)
{
    NEEDS_NVIDIA();
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, load_kernel(BASIC, "short_tail"), &one_thread, nullptr, short{1}));
    ASSERT_FAILS(hiplaunch_stream_synchronize(stream), KERNEL, "short_tail", "ILLEGAL_ADDRESS");
}
