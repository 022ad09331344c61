/* SPDX-License-Identifier: MIT */
/* The self-test's segments and axes: every op and type, each result against the CPU's flat call. */
#include "common/cli.h"
#include "common/element.h"
#include "common/reduction.h"
#include "info/self_test.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 300, COLUMNS = 67, LEADING = 70, ELEMENTS = ROWS * LEADING, SEGMENTS = 200 };

enum kind { OF_SEGMENTS, OF_ROWS, OF_COLUMNS, KINDS };

struct memory {
    _Alignas(64) char x[ELEMENTS * 8];
    int32_t offsets[SEGMENTS + 1];
    _Alignas(64) char results[ROWS * sizeof(struct result)];
};

struct trial {
    struct check check;
    enum kind kind;
    hiplaunch_stream *device, *cpu;
    struct memory *host, *on_device;
};

/* Of -2, -1, 1 and 2. Every sum is exact, products stay in range, and ties are everywhere. */
static uint64_t small_element(struct format format, uint64_t index)
{
    uint64_t bits = random_bits(index);
    uint64_t twice = bits % 512 == 0;

    if (!format.fraction_bits)
        return bits >> 63 ? 1 + twice : ~twice;
    return (bits >> 63 ? sign_bit(format) : 0) | (exponent_bias(format) + twice) << format.fraction_bits;
}

static hiplaunch_status call(const struct trial *trial, struct reduction reduction)
{
    static const hiplaunch_axis axes[] = {{ROWS, LEADING}, {COLUMNS, 1}};
    struct memory *memory = trial->on_device;
    hiplaunch_op op = (hiplaunch_op)reduction.op;
    hiplaunch_status status = hiplaunch_memset(trial->device, memory->results, 0xf5, sizeof memory->results);

    if (!status && trial->kind == OF_SEGMENTS)
        status = hiplaunch_reduce_segments(trial->device, op, reduction.type, memory->x, ELEMENTS, memory->offsets,
                                           SEGMENTS, memory->results, reduction.flags);
    else if (!status)
        status = hiplaunch_reduce_strided(trial->device, op, reduction.type, memory->x, axes, 2,
                                          trial->kind == OF_ROWS ? 2 : 1, memory->results, reduction.flags);
    return status ? status
                  : hiplaunch_memcpy(trial->device, trial->host->results, memory->results, sizeof memory->results);
}

static hiplaunch_status reduce_flat(const struct trial *trial, struct reduction reduction, size_t i,
                                    struct result *result)
{
    const struct memory *host = trial->host;
    size_t size = hiplaunch_type_size(reduction.type);
    uint64_t column[ROWS];

    if (trial->kind == OF_SEGMENTS)
        return reduce(trial->cpu, reduction, host->x + (size_t)host->offsets[i] * size, NULL,
                      host->offsets[i + 1] - host->offsets[i], result);
    if (trial->kind == OF_ROWS)
        return reduce(trial->cpu, reduction, host->x + i * LEADING * size, NULL, COLUMNS, result);
    for (size_t row = 0; row < ROWS; row++)
        memcpy((char *)column + row * size, host->x + (row * LEADING + i) * size, size);
    return reduce(trial->cpu, reduction, column, NULL, ROWS, result);
}

static bool agree(struct reduction reduction, const struct result *got, const struct result *expected, uint32_t i)
{
    double a, b;

    if (result_bits(reduction, got, i) == result_bits(reduction, expected, i))
        return true;
    if (!is_rounded(reduction) || reduction.flags & HIPLAUNCH_EXACT)
        return false;
    a = result_value(reduction, got, i);
    b = result_value(reduction, expected, i);
    return (isnan(a) && isnan(b)) || fabs(a - b) <= tolerance(reduction) * (2 + fabs(b));
}

static hiplaunch_status check_case(struct trial *trial, struct reduction reduction)
{
    static const size_t counts[KINDS] = {SEGMENTS, ROWS, COLUMNS};
    struct result_shape shape = result_shape(reduction);
    size_t bytes = (size_t)hiplaunch_type_size(shape.type) * shape.count;
    hiplaunch_status status = call(trial, reduction);

    trial->check.cases++;
    for (size_t i = 0; i < counts[trial->kind] && !status; i++) {
        struct result got, expected;

        memcpy(&got, trial->host->results + i * bytes, bytes);
        status = reduce_flat(trial, reduction, i, &expected);
        for (uint32_t value = 0; value < shape.count && !status; value++)
            if (!agree(reduction, &got, &expected, value))
                conclude(&trial->check, FAILED,
                         "%s of %s, flags %" PRIu32 ": result %zu is 0x%" PRIx64
                         ", and the CPU's flat call gives 0x%" PRIx64,
                         op_name(reduction.op), hiplaunch_type_name(reduction.type), reduction.flags, i,
                         result_bits(reduction, &got, value), result_bits(reduction, &expected, value));
    }
    return status;
}

static hiplaunch_status check_type(struct trial *trial, hiplaunch_type type)
{
    struct format format = format_of(type);
    hiplaunch_status status;

    for (int64_t i = 0; i < ELEMENTS; i++)
        store_element(format, trial->host->x, i, small_element(format, (uint64_t)i));
    status = hiplaunch_memcpy(trial->device, trial->on_device, trial->host, sizeof *trial->host);
    for (int op = 0; op_name(op) && !status; op++) {
        struct reduction reduction = {op, type, 0};

        if (is_promised(reduction))
            status = check_case(trial, reduction);
        if (!status && is_promised(reduction) && is_floating_sum(reduction))
            status = check_case(trial, (struct reduction){op, type, HIPLAUNCH_EXACT});
    }
    return status;
}

void test_shapes(struct self_test *test)
{
    static const char *const names[KINDS] = {"segments", "rows", "columns"};
    static struct memory host;
    struct context cpu = context_open("cpu");
    void *memory = NULL;
    hiplaunch_status status = hiplaunch_malloc(test->context.device, sizeof host, &memory);
    struct check start = reduction_check(test->context.device);

    if (status)
        conclude(&start, FAILED, "%s", hiplaunch_last_error());
    /* Short and empty segments that start above 0, and one long one among them. */
    for (int i = 0; i <= SEGMENTS; i++)
        host.offsets[i] = i ? host.offsets[i - 1] + (i == SEGMENTS / 2 ? ELEMENTS / 2 : i * i % 50) : 3;
    for (enum kind kind = 0; kind < KINDS; kind++) {
        struct trial trial = {start, kind, test->context.stream, cpu.stream, &host, memory};

        snprintf(trial.check.name, sizeof trial.check.name, "%s", names[kind]);
        for (hiplaunch_type type = 0; hiplaunch_type_name(type) && trial.check.verdict == PASSED; type++)
            if (check_type(&trial, type))
                conclude(&trial.check, FAILED, "%s", hiplaunch_last_error());
        report_check(test, &trial.check);
    }
    hiplaunch_free(test->context.device, memory);
    context_close(&cpu);
}
