/* SPDX-License-Identifier: MIT */
/*
 * The pool of threads. A caller offers seats at its job, starts on the job itself, and withdraws the seats that nobody
 * has taken when the work runs out. So it never waits for a thread that is still waking up.
 */
#include "cpu/pool.h"

#include "core/sanitizers.h"
#include "core/scope.h"

#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* About what a sleep and a wake-up cost. Calls that follow closer than this find the threads awake. */
enum { SPIN_NANOSECONDS = 50000, CACHE_LINE = 64 };

/* A number that threads wait on. */
struct beacon {
    _Alignas(CACHE_LINE) atomic_uint value;
    atomic_uint sleepers;
};

static struct pool {
    struct beacon seats;
    struct beacon finished;
    _Alignas(CACHE_LINE) atomic_bool busy;
    /* These belong to the caller that set `busy`. */
    uint32_t workers;
    void (*job)(void *context);
    void *context;
} pool;

static int64_t nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static void wait_while(struct beacon *beacon, unsigned value)
{
    const int64_t deadline = nanoseconds() + SPIN_NANOSECONDS;

    while (atomic_load(&beacon->value) == value && nanoseconds() < deadline)
        relax();
    while (atomic_load(&beacon->value) == value) {
        atomic_fetch_add(&beacon->sleepers, 1);
        syscall(SYS_futex, &beacon->value, FUTEX_WAIT_PRIVATE, value, NULL, NULL, 0);
        atomic_fetch_sub(&beacon->sleepers, 1);
    }
}

static void add_and_wake(struct beacon *beacon, unsigned count)
{
    atomic_fetch_add(&beacon->value, count);
    if (atomic_load(&beacon->sleepers))
        syscall(SYS_futex, &beacon->value, FUTEX_WAKE_PRIVATE, count, NULL, NULL, 0);
}

static void take_seat(void)
{
    unsigned seats = atomic_load(&pool.seats.value);

    while (!seats || !atomic_compare_exchange_weak(&pool.seats.value, &seats, seats - 1)) {
        wait_while(&pool.seats, 0);
        seats = atomic_load(&pool.seats.value);
    }
}

static void *serve(void *unused)
{
    hl_scope_mark_worker();
    pthread_setname_np(pthread_self(), "hiplaunch");
    for (;;) {
        take_seat();
        hl_happens_after(&pool.job);
        pool.job(pool.context);
        hl_happens_before(&pool.context);
        add_and_wake(&pool.finished, 1);
    }
    return unused;
}

/* Workers take none of the program's signals, only the faults of their own kernels: a blocked fault kills unreported.
 */
static void grow(uint32_t workers)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigset_t saved;
    pthread_t thread;

    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &saved);
    for (; pool.workers < workers && pthread_create(&thread, NULL, serve, NULL) == 0; pool.workers++)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
}

static void forget_workers(void)
{
    pool = (struct pool){0};
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_workers);
}

void hl_pool_run(uint32_t threads, void (*job)(void *context), void *context)
{
    unsigned seats = threads - 1;

    if (threads < 2 || atomic_exchange(&pool.busy, true)) {
        job(context);
        return;
    }
    if (pool.workers < seats)
        grow(seats);
    pool.job = job;
    pool.context = context;
    atomic_store(&pool.finished.value, 0);
    hl_happens_before(&pool.job);
    add_and_wake(&pool.seats, seats);

    job(context);

    seats -= atomic_exchange(&pool.seats.value, 0);
    for (unsigned finished; (finished = atomic_load(&pool.finished.value)) != seats;)
        wait_while(&pool.finished, finished);
    hl_happens_after(&pool.context);
    atomic_store(&pool.busy, false);
}
