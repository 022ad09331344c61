/* SPDX-License-Identifier: MIT */
/* Checks the loops and choices of meta.h, and dual.h, as C and as C++. */
#include "cases.h"

#include <hiplaunch/dual.h>
#include <hiplaunch/meta.h>

#include <assert.h>

#define ROWS 2

ANYWHERE static int loops(int zero)
{
    int digits = zero, sum = zero;

    HIPLAUNCH_STATIC_FOR(row, ROWS, HIPLAUNCH_STATIC_FOR(column, 3, {
                             static_assert(row < ROWS && column < 3,
                                           "the indices are constants, and never past the count");
                             int place = row * 3, next = place + column + 1;
                             digits = digits * 10 + next;
                         }));
    EXPECT(digits == 123456);

    if (zero)
        HIPLAUNCH_STATIC_FOR(i, 1, return __LINE__);
    else
        HIPLAUNCH_STATIC_FOR(i, 0, return __LINE__);
    HIPLAUNCH_STATIC_FOR(i, 64, sum += i);
    EXPECT(sum == 2016);

    digits = zero;
    HIPLAUNCH_STATIC_RANGE_FOR(i, (7, -1, 1 + 2, 0, 9), {
        if (i + zero < 0)
            continue;
        if (i == zero)
            break;
        digits = digits * 10 + i;
    });
    EXPECT(digits == 73);
    return 0;
}

ANYWHERE static int switches(int zero)
{
    int value = zero + 64, size = 0;

    EXPECT(HIPLAUNCH_STATIC_SWITCH(width, (32, 64), value++, size = sizeof(char[width])));
    EXPECT(size == 64 && value == 65);
    EXPECT(!HIPLAUNCH_STATIC_SWITCH(width, (32, 64), value, size = 0));
    EXPECT(size == 64);
    HIPLAUNCH_STATIC_SWITCH(outer, (1, 2), zero + 2,
                            HIPLAUNCH_STATIC_SWITCH(inner, (3, 4), zero + 3, size = outer * inner));
    EXPECT(size == 6);
    return 0;
}

#define PLUS(x) +(x)
#define PLUS_UP_TO(n) HIPLAUNCH_STATIC_FOR(i, n, total += i);

ANYWHERE static int choices(int zero)
{
    HIPLAUNCH_CONDITIONAL(sizeof(int) > 1, short, double) narrow = 0;
    HIPLAUNCH_CONDITIONAL(0, char, int[3]) triple = {0, 0, 0};
    int taken = zero, other = zero, total = zero;
    double half = HIPLAUNCH_STATIC_IF(0, "text", 0.5);

    EXPECT(sizeof narrow == sizeof(short) && sizeof triple == 3 * sizeof(int));
    EXPECT(narrow == triple[2] && half == 0.5);
    (void)HIPLAUNCH_STATIC_IF(2, taken++, other++);
    EXPECT(taken == 1 && other == 0);

    EXPECT(zero HIPLAUNCH_FOR_EACH(PLUS, 1, 20, 300) HIPLAUNCH_FOR_EACH(PLUS) == 321);
    HIPLAUNCH_FOR_EACH(PLUS_UP_TO, 3, 4)
    EXPECT(total == 3 + 6);
    return 0;
}

ANYWHERE static int add(int *total, int n)
{
    *total += n;
    return 0;
}

ANYWHERE static int add_64(int *total, long long n)
{
    *total += (int)n * 100;
    return n < 0 ? 7 : 0;
}

ANYWHERE static int twins(int zero)
{
    int total = 0, wide = zero;

    EXPECT(HIPLAUNCH_DAPI_DISPATCH(zero, add, (&total, 1)) == 0 && total == 1);
    EXPECT(HIPLAUNCH_DAPI_DISPATCH(!zero, add, (&total, -1)) == 7 && total == -99);
    EXPECT(add(HIPLAUNCH_UNWRAP_ARGS(&total, 99)) == 0 && total == 0);
    HIPLAUNCH_DAPI_CHECK(wide++, add, (&total, 2));
    EXPECT(HIPLAUNCH_DAPI_EXPECT(wide++, 7, add, (&total, -1)) && total == -98 && wide == 2);
    /* The script looks for this report. */
    EXPECT(!HIPLAUNCH_DAPI_CHECK(wide, add, (&total, -2)));
    return 0;
}

#undef HIPLAUNCH_DAPI_REPORT
#define HIPLAUNCH_DAPI_REPORT(call, file, line, expected, actual) \
    reported = (call)[3] == '(' && (line) == __LINE__ && (expected) == 5 && (actual) == 0

ANYWHERE static int own_report(int zero)
{
    int total = 0, reported = 0;

    EXPECT(!HIPLAUNCH_DAPI_EXPECT(zero, 5, add, (&total, 1)) && reported && total == 1);
    return 0;
}

RUN_CASES(loops(zero), switches(zero), choices(zero), twins(zero), own_report(zero))
