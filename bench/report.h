/* SPDX-License-Identifier: MIT */
/* What the side-by-side benchmarks share: their command line, and rows of ratios with targets. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "common/measure.h"
#include "common/table.h"

#include <math.h>

#define NO_TARGET NAN

struct report;

struct group {
    const char *name;
    const char *description;
    void (*run)(struct report *report);
};

struct report {
    const struct group *groups;
    size_t group_count;
    uint32_t chosen;   /* a bit for each group */
    const char *match; /* a regular expression for the rows' names, or NULL */
    bool misses_only;

    struct arena arena;
    struct method method;
    struct table table;

    /* The row that is being made. */
    const char *group;
    char name[80];

    int met, missed, untargeted, skipped, failed;
};

/* Exits on --help and on a bad argument. */
struct report report_parse(int argc, char **argv, const struct group *groups, size_t count);

/* Runs the chosen groups and exits: with 1 if a call failed or a result was wrong, but not for a missed target. */
__attribute__((noreturn)) void report_run(struct report *report, const char *spec, const char *peers);

/* Names the next row. False if the command line leaves it out; otherwise one of the calls below must follow. */
__attribute__((format(printf, 2, 3))) bool row(struct report *report, const char *format, ...);

/* The target is the least ratio of our speed to the peer's. */
void row_compare(struct report *report, struct job ours, const char *peer_name, struct job peer, double target);
void row_print(struct report *report, struct measurement measurement, double bytes, const char *peer_name,
               double target);

#endif
