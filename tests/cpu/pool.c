/* SPDX-License-Identifier: MIT */
/* The pool is a good guest in the program's process. */
#include "cpu/shared.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct gathering {
    atomic_uint arrived;
    atomic_uint deaf;    /* threads that block the program's signals but not a fault */
    atomic_uint refused; /* calls on a stream */
};

/* Returns only if each block has a host thread of its own. */
HIPLAUNCH_KERNEL(gather, (struct gathering *, all))
{
    sigset_t blocked;

    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    all->deaf += sigismember(&blocked, SIGINT) && sigismember(&blocked, SIGCHLD) && !sigismember(&blocked, SIGSEGV);
    all->refused += hiplaunch_stream_synchronize(stream) == HIPLAUNCH_ERROR_UNSUPPORTED;
    all->arrived++;
    while (all->arrived < gridDim.x)
        sched_yield();
}

static void gather_four(void)
{
    struct gathering all = {0};

    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(gather), shape(4, 1), &all));
    ck_assert_uint_eq(all.deaf, 3);
    ck_assert_uint_eq(all.refused, 4);
}

TEST(threads_start_when_needed_and_only_once)
{
    const long before = process_status("Threads");
    long grown;

    reopen_with("HIPLAUNCH_CPU_THREADS", "4");
    ck_assert_int_eq(property(HIPLAUNCH_PROPERTY_PROCESSORS), 4);
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, LINKED(gather), shape(1, 1), &(struct gathering){0}));
    ck_assert_int_eq(process_status("Threads"), before);
    gather_four();
    grown = process_status("Threads");
    for (int i = 0; i < 20; i++)
        gather_four();
    ck_assert_int_eq(process_status("Threads"), grown);
}

static double cpu_seconds(void)
{
    struct timespec used;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

TEST(idle_threads_sleep_and_wake_again)
{
    double before;

    reopen_with("HIPLAUNCH_CPU_THREADS", "4");
    gather_four();
    before = cpu_seconds();
    usleep(300000);
    ck_assert_double_lt(cpu_seconds() - before, 0.05);
    gather_four();
}

TEST(the_affinity_mask_limits_the_threads)
{
    cpu_set_t one;

    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    open_fixture();
    ck_assert_int_eq(property(HIPLAUNCH_PROPERTY_PROCESSORS), 1);
}

static void *launch_until(void *stop)
{
    do
        assert_usable();
    while (!atomic_load((atomic_bool *)stop));
    return NULL;
}

TEST(a_child_gets_a_pool_while_its_parents_threads_share_one)
{
    atomic_bool stop = false;
    pthread_t threads[3];

#ifdef __SANITIZE_THREAD__
    SKIP_UNLESS(false, "ThreadSanitizer allows no threads in the child of such a fork");
#endif
    reopen_with("HIPLAUNCH_CPU_THREADS", "4");

    hiplaunch_kernel *kernel = LINKED(gather);

    for (size_t i = 0; i < LENGTH(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, launch_until, &stop), 0);
    for (int i = 0; i < 10; i++) {
        const pid_t child = fork();
        int outcome = -1;

        if (child == 0)
            _exit((int)HIPLAUNCH_LAUNCH(stream, kernel, shape(4, 1), &(struct gathering){0}));
        waitpid(child, &outcome, 0);
        ck_assert_int_eq(outcome, 0);
    }
    stop = true;
    for (size_t i = 0; i < LENGTH(threads); i++)
        pthread_join(threads[i], NULL);
}
