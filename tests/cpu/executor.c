/* SPDX-License-Identifier: MIT */
/* What the CPU promises beyond a GPU: an order of lanes, reports of deadlock, and bounded memory. */
#include "cpu/shared.h"

#include <fenv.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* As written when warps moved in step: no barrier once `lanes` threads are left. */
HIPLAUNCH_KERNEL(old_tree, (unsigned, lanes), (int *, sums))
{
    __shared__ volatile int tile[256];
    const unsigned tid = threadIdx.x + blockDim.x * threadIdx.y;
    const unsigned count = blockDim.x * blockDim.y;

    tile[tid] = (int)(tid + blockIdx.x);
    for (unsigned k = count / 2; k; k /= 2) {
        if (2 * k > lanes)
            __syncthreads();
        if (tid < k)
            tile[tid] += tile[tid + k];
    }
    if (tid == 0)
        sums[blockIdx.x] = tile[0];
}

TEST(old_tree_reductions_get_the_answer_of_a_gpu)
{
    static const struct {
        const char *warp;
        unsigned x, y, lanes;
    } cases[] = {{"32", 256, 1, 32}, {"32", 256, 1, 128}, {"64", 16, 16, 64},
                 {"32", 32, 1, 32},  {"32", 8, 4, 32},    {"64", 64, 1, 64}};

    for (size_t i = 0; i < LENGTH(cases); i++) {
        const hiplaunch_config config = {.grid = HIPLAUNCH_DIM(3), .block = HIPLAUNCH_DIM(cases[i].x, cases[i].y)};
        const int count = (int)(cases[i].x * cases[i].y);
        int sums[3];

        reopen_with("HIPLAUNCH_CPU_WARP_SIZE", cases[i].warp);
        ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(old_tree), &config, cases[i].lanes, sums));
        for (int b = 0; b < 3; b++)
            ck_assert_int_eq(sums[b], count * (count - 1) / 2 + b * count);
    }
}

HIPLAUNCH_KERNEL(chain, (atomic_uint *, finished))
{
    while (atomic_load(finished) != blockIdx.x)
        sched_yield();
    atomic_store(finished, blockIdx.x + 1);
}

TEST(a_block_may_wait_for_an_earlier_one)
{
    atomic_uint finished = 0;

    reopen_with("HIPLAUNCH_CPU_THREADS", "3");
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(chain), shape(100000, 1), &finished));
    ck_assert_uint_eq(finished, 100000);
}

HIPLAUNCH_KERNEL(read_absent_lane, (int *, out))
{
    out[threadIdx.x] = __shfl_down(7, 2);
}

TEST(a_lane_that_is_absent_gives_zero)
{
    int got[4] = {0};

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(read_absent_lane), shape(1, 4), got));
    ck_assert(got[0] == 7 && got[1] == 7 && got[2] == 0 && got[3] == 0);
}

enum mistake { BARRIER_AND_SHUFFLE, VOTE_AND_SHUFFLE, TWO_MASKS, OUTSIDE_MASK, ODD_WIDTH, LATE_EXIT, MISTAKES };

/* Block 5 goes wrong in one warp, after some barriers. */
HIPLAUNCH_KERNEL(mistaken, (int, mistake), (unsigned, warp), (int, barriers))
{
    const unsigned lane = __lane_id();

    for (int i = 0; i < barriers; i++)
        __syncthreads();
    if (blockIdx.x != 5 || threadIdx.x / 32 != warp)
        return;
    if (mistake == LATE_EXIT && (lane == 31 || lane == 0))
        return;
    if (mistake == TWO_MASKS)
        (void)__shfl_sync(lane < 16 ? 0xffffffff : 0xffffff00, 1, 0);
    else if (mistake == OUTSIDE_MASK)
        __syncwarp(0xfffffff7);
    else if (mistake == ODD_WIDTH)
        (void)__shfl(1, 0, 12);
    else if (lane < 16)
        (void)__shfl_xor(1, 1);
    else if (mistake == VOTE_AND_SHUFFLE)
        (void)__ballot(1);
    else
        __syncthreads();
}

LOOP_TEST(a_mistake_is_reported_and_leaves_the_device_usable, MISTAKES)
{
    static const char *const causes[MISTAKES] = {
        "lanes 0xffff wait at __shfl_xor for lane 16, which waits at __syncthreads",
        "for lane 16, which waits at a vote",
        "which waits at __shfl with another mask",
        "is not in the mask 0xfffffff7",
        "width 12",
        "lanes 0xfffe wait at __shfl_xor",
    };
    char place[16];

    for (unsigned warp = 0; warp < 3; warp++) {
        for (int barriers = 0; barriers < 3; barriers++) {
            (void)snprintf(place, sizeof place, "warp %u", warp);
            ASSERT_FAILS(HIPLAUNCH_LAUNCH(stream, LINKED(mistaken), shape(8, 96), _i, warp, barriers), KERNEL,
                         "kernel mistaken", "block (5, 0, 0)", place, causes[_i]);
            assert_usable();
        }
    }
    ASSERT_OK(hiplaunch_stream_synchronize(stream));
}

HIPLAUNCH_KERNEL(meet)
{
    __syncthreads();
}

TEST(memory_does_not_grow_with_the_grid_or_with_launches)
{
    SKIP_UNLESS(is_measurable(), "a sanitizer or an emulator has memory of its own");

    long before;

    reopen_with("HIPLAUNCH_CPU_THREADS", "1");
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(meet), shape(1, 64)));
    before = process_status("VmSize");
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(meet), shape(20000, 64)));
    for (int i = 0; i < 2000; i++)
        ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(meet), shape(1, 1 + i % 64)));
    ck_assert_int_le(process_status("VmSize") - before, 256);
}

TEST(a_lack_of_stacks_is_reported)
{
    struct rlimit limit;
    struct rlimit tight;
    hiplaunch_status status;

    reopen_with("HIPLAUNCH_CPU_STACK_KIB", "65536");
    getrlimit(RLIMIT_AS, &limit);
    tight = (struct rlimit){((rlim_t)process_status("VmSize") << 10) + ((rlim_t)1 << 30), limit.rlim_max};
    setrlimit(RLIMIT_AS, &tight);
    getrlimit(RLIMIT_AS, &tight);
    SKIP_UNLESS(tight.rlim_cur != limit.rlim_cur, "the address space cannot be limited, as under an emulator");
    status = HIPLAUNCH_LAUNCH(stream, LINKED(meet), shape(1, 1024));
    setrlimit(RLIMIT_AS, &limit);
    ASSERT_FAILS(status, OUT_OF_MEMORY, "meet", "1024 stacks of 65536 KiB");
    reopen_with("HIPLAUNCH_CPU_STACK_KIB", "");
    assert_usable();
}

/* AddressSanitizer would move the frames off the stack. NOLINTNEXTLINE(misc-no-recursion) */
static __attribute__((noinline, no_sanitize_address)) int use_stack(unsigned kib)
{
    volatile char frame[4096];

    /* Without this, clang keeps only the two bytes that are used. */
    __asm__ volatile("" : : "r"(frame) : "memory");
    frame[0] = frame[sizeof frame - 1] = 1;
    return kib > 4 ? use_stack(kib - 4) + frame[0] : frame[0];
}

/* Thread 1 is on a fiber, and another's stack lies below its own. */
HIPLAUNCH_KERNEL(deep, (unsigned, kib), (int *, frames))
{
    __syncthreads();
    if (threadIdx.x == 1) {
        *frames = use_stack(kib);
        if (kib == 300)
            _exit(EXIT_SUCCESS);
    }
}

TEST(a_stack_ends_at_a_guard_and_can_be_made_larger)
{
    int frames = 0;
    int outcome;
    const pid_t child = fork();

    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)signal(SIGSEGV, SIG_DFL);
        HIPLAUNCH_LAUNCH(stream, LINKED(deep), shape(1, 4), 300U, &frames);
        _exit(EXIT_FAILURE);
    }
    waitpid(child, &outcome, 0);
    ck_assert_msg(WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGSEGV, "the child ended with %#x", outcome);
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(deep), shape(1, 4), 200U, &frames));
    reopen_with("HIPLAUNCH_CPU_STACK_KIB", "1024");
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(deep), shape(1, 4), 800U, &frames));
    ck_assert_int_eq(frames, 200);
}

HIPLAUNCH_KERNEL(add_tiny, (float *, x))
{
    __syncthreads();
    x[threadIdx.x] += 1e-10F;
}

TEST(kernels_ignore_the_callers_rounding_mode)
{
    float x[2] = {1, 1};

    fesetround(FE_UPWARD);
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(add_tiny), shape(1, 2), x));
    ck_assert_int_eq(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    ck_assert(x[0] == 1 && x[1] == 1);
}
