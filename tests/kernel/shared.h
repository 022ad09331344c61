/* SPDX-License-Identifier: MIT */
/* What the tests of the kernel language share. */
#ifndef TESTS_KERNEL_SHARED_H
#define TESTS_KERNEL_SHARED_H

#include "support/support.h"

#include <stdlib.h>

#define KERNEL(name) load_kernel("tests/kernel/module", #name)

#define CONFIG(blocks, threads) (&(hiplaunch_config){.grid = HIPLAUNCH_DIM(blocks), .block = HIPLAUNCH_DIM(threads)})

/* Check makes a system call for each assertion that passes. */
#define ASSERT_AT(index, got, wanted)                                                                 \
    do {                                                                                              \
        if ((got) != (wanted))                                                                        \
            ck_abort_msg("at %u, %s is %lld and not %lld", (unsigned)(index), #got, (long long)(got), \
                         (long long)(wanted));                                                        \
    } while (0)

#define FETCH(array, from) ASSERT_OK(hiplaunch_memcpy(stream, array, from, sizeof(array)))

/* A test whose body has `warp`, the warp size. On the CPU it runs at both sizes. */
#define WARP_TEST(name)                                                             \
    static void name##_at(unsigned warp);                                           \
    LOOP_TEST(name, 2)                                                              \
    {                                                                               \
        if (on_cpu()) {                                                             \
            setenv("HIPLAUNCH_CPU_WARP_SIZE", _i ? "64" : "32", 1);                 \
            open_fixture();                                                         \
            ck_assert_int_eq(property(HIPLAUNCH_PROPERTY_WARP_SIZE), _i ? 64 : 32); \
        }                                                                           \
        name##_at((unsigned)property(HIPLAUNCH_PROPERTY_WARP_SIZE));                \
    }                                                                               \
    static void name##_at(unsigned warp __attribute__((unused)))

#endif
