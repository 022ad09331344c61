/* SPDX-License-Identifier: MIT */
/* What the side-by-side benchmarks share: their command line, and rows of ratios with targets. */
#include "report.h"

#include "common/cli.h"

#include <errno.h>
#include <getopt.h>
#include <regex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct column columns[] = {
    {"group", -8},   {"case", -28}, {"us", 9},     {"GB/s", 6},    {"peer", -10},
    {"peer us", 10}, {"ratio", 6},  {"target", 6}, {"verdict", 0},
};

static void print_help(const struct report *report)
{
    printf("Usage: %s [OPTION...] [GROUP...]\n"
           "Times libhiplaunch beside its peers. A ratio is our speed over the peer's.\n\n"
           "  --match=REGEX  run only the rows whose case matches, as in '^sum f(32|64)'\n"
           "  --misses       leave out the rows that meet their target or have none\n"
           "  --csv          print CSV\n\n"
           "The groups, which all run if none is named:\n",
           program_invocation_short_name);
    for (size_t i = 0; i < report->group_count; i++)
        printf("  %-8s %s\n", report->groups[i].name, report->groups[i].description);
}

static uint32_t group_bit(const struct report *report, const char *name)
{
    for (size_t i = 0; i < report->group_count; i++)
        if (strcmp(report->groups[i].name, name) == 0)
            return 1u << i;
    die_usage("there is no group '%s'", name);
}

static bool matches(const char *pattern, const char *text)
{
    regex_t compiled;
    bool found;

    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB))
        die_usage("'%s' is not a regular expression", pattern);
    found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

struct report report_parse(int argc, char **argv, const struct group *groups, size_t count)
{
    static const struct option options[] = {
        {"match", required_argument, NULL, 'm'},
        {"misses", no_argument, NULL, 'x'},
        {"csv", no_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct report report = {.groups = groups, .group_count = count, .table = {columns, COUNT_OF(columns)}};

    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'm') {
            report.match = optarg;
        } else if (option == 'x') {
            report.misses_only = true;
        } else if (option == 'c') {
            report.table.csv = true;
        } else if (option == 'h') {
            print_help(&report);
            finish(EXIT_SUCCESS);
        } else {
            die_usage(NULL);
        }
    }
    for (int i = optind; i < argc; i++)
        report.chosen |= group_bit(&report, argv[i]);
    if (!report.chosen)
        report.chosen = UINT32_MAX;
    return report;
}

void report_run(struct report *report, const char *spec, const char *peers)
{
    struct context context = context_open(spec);
    FILE *notes = report->table.csv ? stderr : stdout;

    fprintf(notes, "libhiplaunch %s on %s (%s, %d processors), beside %s\n", hiplaunch_version_string(),
            device_text(context.device, HIPLAUNCH_PROPERTY_NAME),
            device_text(context.device, HIPLAUNCH_PROPERTY_TARGET),
            (int)device_number(context.device, HIPLAUNCH_PROPERTY_PROCESSORS), peers);
    report->arena = arena_create(&context);
    table_titles(&report->table);
    for (size_t i = 0; i < report->group_count; i++) {
        report->group = report->groups[i].name;
        if (report->chosen >> i & 1)
            report->groups[i].run(report);
    }
    arena_destroy(&report->arena);
    context_close(&context);

    if (report->met + report->missed + report->untargeted + report->skipped + report->failed == 0)
        die("no case matches '%s'", report->match);
    fprintf(notes, "%d met, %d missed, %d with no target, %d not run, %d failed\n", report->met, report->missed,
            report->untargeted, report->skipped, report->failed);
    finish(report->failed ? EXIT_FAILURE : EXIT_SUCCESS);
}

bool row(struct report *report, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    vsnprintf(report->name, sizeof report->name, format, values);
    va_end(values);
    return !report->match || matches(report->match, report->name);
}

/* Counts the row, and gives its verdict or NULL if it is not to be printed. */
static const char *judge(struct report *report, const struct measurement *measurement, double ratio, double target)
{
    if (measurement->outcome != TIMED) {
        ++*(measurement->outcome == UNSUPPORTED ? &report->skipped : &report->failed);
        return measurement->problem;
    }
    if (ratio < target) {
        report->missed++;
        return "MISSED";
    }
    ++*(isnan(target) ? &report->untargeted : &report->met);
    if (report->misses_only)
        return NULL;
    return isnan(target) ? "measured" : "met";
}

void row_print(struct report *report, struct measurement measurement, double bytes, const char *peer_name,
               double target)
{
    struct table *table = &report->table;
    double ours = measurement.seconds[0], peer = measurement.seconds[1];
    const char *verdict = judge(report, &measurement, peer / ours, target);

    if (!verdict)
        return;
    table_cell(table, "%s", report->group);
    table_cell(table, "%s", report->name);
    table_number(table, ours * 1e6, ours < 1e-6 ? 3 : 2);
    table_number(table, bytes > 0 ? bytes / ours / 1e9 : NAN, 1);
    table_cell(table, "%s", peer_name);
    table_number(table, peer * 1e6, peer < 1e-6 ? 3 : 2);
    table_number(table, peer / ours, 3);
    table_number(table, target, 2);
    table_cell(table, "%s", verdict);
}

void row_compare(struct report *report, struct job ours, const char *peer_name, struct job peer, double target)
{
    const struct job jobs[] = {ours, peer};

    row_print(report, measure(jobs, 2, report->method), ours.bytes, peer_name, target);
}
