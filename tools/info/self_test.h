/* SPDX-License-Identifier: MIT */
/* The self-test: checks that an owner can run on a device with nothing but the installed program. */
#ifndef TOOLS_SELF_TEST_H
#define TOOLS_SELF_TEST_H

#include "common/context.h"
#include "info/json.h"

enum verdict { PASSED, FAILED, SKIPPED, VERDICT_COUNT };

/* One line of the report. It starts as PASSED, and keeps its first failure. */
struct check {
    char name[48];
    enum verdict verdict;
    int64_t cases;
    char detail[768];
};

struct self_test {
    struct context context;
    struct json *json; /* NULL for text */
    int totals[VERDICT_COUNT];
};

/* True unless a check failed. */
bool run_self_test(const char *spec, struct json *json);

__attribute__((format(printf, 3, 4))) void conclude(struct check *check, enum verdict verdict, const char *format, ...);
void report_check(struct self_test *test, const struct check *check);

void test_launches(struct self_test *test);
void test_reductions(struct self_test *test);
void test_shapes(struct self_test *test);

/* A check that has been skipped already if the device cannot reduce. */
struct check reduction_check(const hiplaunch_device *device);

#endif
