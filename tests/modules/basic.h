/* SPDX-License-Identifier: MIT */
/* What the kernels of basic.c share with their callers. */
#ifndef TESTS_MODULES_BASIC_H
#define TESTS_MODULES_BASIC_H

#define BASIC "tests/modules/basic"

struct triple {
    char tag;
    double weight;
    short count;
};

#endif
