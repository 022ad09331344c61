/* SPDX-License-Identifier: MIT */
#include "maps.h"

#include "common/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define OUTPUT(its_op, ...) {.op = HIPLAUNCH_##its_op, .expression = __VA_ARGS__}
#define CASE(name, kind, type, arrays, loop, columns, over, ...) \
    {name, MAP_##kind, HIPLAUNCH_##type, arrays, loop, {__VA_ARGS__}, columns, over}
#define FLAT(name, kind, type, arrays, loop, ...) CASE(name, kind, type, arrays, loop, 0, 0, __VA_ARGS__)
#define EXACT .flags = HIPLAUNCH_EXACT

static const struct map_case cases[] = {
    FLAT("a * a + 1", LIGHT, F32, "a", loop_one, OUTPUT(SUM, "a * a + 1")),
    FLAT("max |a - b|", LIGHT, F32, "ab", loop_distance, OUTPUT(MAX, "fabs(a - b)")),
    FLAT("max |a - b|", LIGHT, F64, "ab", loop_distance_f64, OUTPUT(MAX, "fabs(a - b)")),
    FLAT("max |a - b|", LIGHT, BF16, "ab", loop_distance_bf16, OUTPUT(MAX, "fabs(a - b)")),
    FLAT("a * b + c", LIGHT, F32, "abc", loop_three, OUTPUT(SUM, "a * b + c")),
    FLAT("a * b + c * d", LIGHT, F32, "abcd", loop_four, OUTPUT(SUM, "a * b + c * d")),
    FLAT("update and norm", STORING, F32, "ab", loop_update, OUTPUT(SUMSQ, "a - 0.25f * b"),
         OUTPUT(STORE, "a - 0.25f * b")),
    FLAT("update, exact norm", STORING, F64, "ab", loop_update_f64, OUTPUT(SUMSQ, "a - 0.25 * b", EXACT),
         OUTPUT(STORE, "a - 0.25 * b")),
    FLAT("exact a * b", DEMANDING, F32, "ab", loop_dot, OUTPUT(SUM, "a * b", EXACT)),
    FLAT("exact a times b", DEMANDING, F64, "ab", loop_dot_f64, OUTPUT(SUM, "a", .times = "b", EXACT)),
    FLAT("weighted mean", DEMANDING, F32, "abm", loop_weighted_mean, OUTPUT(SUM, "a * b", .where = "m"),
         OUTPUT(SUM, "b", .where = "m")),
    FLAT("masked mean", DEMANDING, F32, "am", loop_masked_mean, OUTPUT(MEAN, "a", .where = "m")),
    FLAT("four outputs", DEMANDING, F32, "ab", loop_statistics, OUTPUT(ASUM, "a - b"), OUTPUT(SUMSQ, "a - b"),
         OUTPUT(MIN, "a - b"), OUTPUT(MAX, "a - b")),
    CASE("rows of 8192", DEMANDING, F32, "ab", loop_rows, 8192, 2, OUTPUT(SUM, "a * b")),
    CASE("rows of 1001", DEMANDING, F32, "ab", loop_rows, 1001, 2, OUTPUT(SUM, "a * b")),
    CASE("rows of 50", DEMANDING, F32, "ab", loop_rows, 50, 2, OUTPUT(SUM, "a * b")),
    CASE("rows of 4", DEMANDING, F32, "ab", loop_rows, 4, 2, OUTPUT(SUM, "a * b")),
    CASE("weighted rows of 768", DEMANDING, F32, "aw", loop_weighted_rows, 768, 2, OUTPUT(SUM, "a * b")),
    CASE("weighted rows of 50", DEMANDING, F32, "aw", loop_weighted_rows, 50, 2, OUTPUT(SUM, "a * b")),
    CASE("rows of 1001", DEMANDING, BF16, "ab", loop_rows_bf16, 1001, 2, OUTPUT(SUM, "a * b")),
    CASE("rows of 27", DEMANDING, BF16, "ab", loop_rows_bf16, 27, 2, OUTPUT(SUM, "a * b")),
    CASE("exact rows of 1001", DEMANDING, F32, "ab", loop_rows, 1001, 2, OUTPUT(SUM, "a * b", EXACT)),
    CASE("8192 columns", DEMANDING, F32, "ab", loop_columns, 8192, 1, OUTPUT(SUM, "a * b")),
    CASE("67 columns", DEMANDING, F32, "ab", loop_columns, 67, 1, OUTPUT(SUM, "a * b")),
    CASE("8192 columns", DEMANDING, BF16, "ab", loop_columns_bf16, 8192, 1, OUTPUT(SUM, "a * b")),
    CASE("1001 weighted columns", DEMANDING, F32, "aW", loop_weighted_columns, 1001, 1, OUTPUT(SUM, "a * b")),
    CASE("sparse, 5 a row", SPARSE, F64, "a", loop_sparse_f64, 5, 0, OUTPUT(SUM, "a * x[at]")),
    CASE("sparse, 27 a row", SPARSE, F32, "a", loop_sparse, 27, 0, OUTPUT(SUM, "a * x[at]")),
    CASE("sparse, 27 a row", SPARSE, F64, "a", loop_sparse_f64, 27, 0, OUTPUT(SUM, "a * x[at]")),
    CASE("sparse, power law", SPARSE, F64, "a", loop_sparse_f64, -1, 0, OUTPUT(SUM, "a * x[at]")),
};

struct map_job current_map;

/* The job's arrays, on the host and on the device. */
static struct {
    void *host, *device;
} held[12];
static size_t held_count;

static uint64_t scrambled(uint64_t x)
{
    x = (x + 1) * 0x9e3779b97f4a7c15;
    return (x ^ x >> 31) * 0xbf58476d1ce4e5b9 >> 24;
}

static void *hold(size_t bytes)
{
    void *memory = aligned_alloc(256, (bytes + 256) / 256 * 256);

    if (!memory)
        die("the host has no memory for %zu bytes", bytes);
    held[held_count].host = memory, held[held_count++].device = NULL;
    return memory;
}

/* Of the array that was held last. The CPU shares it with its peer. */
static void *on_device(size_t bytes)
{
    const struct context *context = current_map.job.arena->context;
    void *host = held[held_count - 1].host, **device = &held[held_count - 1].device;

    if (context_is_cpu(context))
        return host;
    if (hiplaunch_malloc(context->device, bytes, device) || hiplaunch_memcpy(context->stream, *device, host, bytes))
        die("%s", hiplaunch_last_error());
    return *device;
}

/* From 0.5 to 1.5, or for bytes a mask that keeps seven in ten. Only a first stretch is drawn, and the rest repeats it.
 */
static void add_array(const void **host, const void **device, hiplaunch_type type, int64_t n)
{
    enum { DRAWN = 1000003 };
    size_t size = hiplaunch_type_size(type), count = (size_t)n;
    char *bytes = hold(count * size);

    for (size_t i = 0; i < count && i < DRAWN; i++) {
        double wide = 0.5 + (double)scrambled(i + held_count * DRAWN) * 0x1p-40;
        float narrow = (float)wide;

        memcpy(bytes + i * size,
               size == 8   ? (char *)&wide
               : size == 1 ? (char *)&(uint8_t){wide < 1.2}
                           : (char *)&narrow + 4 - size,
               size);
    }
    for (size_t i = DRAWN; i < count; i += DRAWN)
        memcpy(bytes + i * size, bytes, (count - i < DRAWN ? count - i : DRAWN) * size);
    *host = bytes, *device = on_device(count * size);
}

static void add_input(const char *name, hiplaunch_type type, const void *data, uint32_t role, const int64_t *strides)
{
    current_map.inputs[current_map.map.input_count++] = (hiplaunch_input){name, type, data, role, strides, {0}};
}

/* Rows of one length lie in a band, as a stencil's do. Those of a power law reach anywhere within 2^16 columns. */
static void add_matrix(struct map_job *map, int64_t entries)
{
    int64_t length = map->of->columns, rows = 0;
    int32_t *offsets = hold((size_t)(entries + 1) * sizeof *offsets), *at;

    for (offsets[0] = 0; offsets[rows] < entries; rows++) {
        int64_t own = length > 0 ? length : 4 * 4096 / (1 + (int64_t)(scrambled((uint64_t)rows) % 4096));

        offsets[rows + 1] = (int32_t)(offsets[rows] + own < entries ? offsets[rows] + own : entries);
    }
    map->host.offsets = offsets, map->device.offsets = on_device((size_t)(rows + 1) * sizeof *offsets);
    at = hold((size_t)entries * sizeof *at);
    for (int64_t row = 0; row < rows; row++)
        for (int64_t i = offsets[row], j = 0; i < offsets[row + 1]; i++, j++)
            at[i] = (int32_t)((row + (length > 0 ? j % 3 + j / 3 * 1000 : (int64_t)(scrambled((uint64_t)i) % 65536))) %
                              rows);
    map->host.at = at, map->device.at = on_device((size_t)entries * sizeof *at);
    map->host.rows = map->results = rows, map->host.columns = entries;
    add_array(&map->host.b, &map->device.b, map->of->type, rows);
    add_input("at", HIPLAUNCH_I32, map->device.at, HIPLAUNCH_EACH, NULL);
    add_input("x", map->of->type, map->device.b, HIPLAUNCH_TABLE, NULL);
    map->job.bytes += (double)(entries + rows) * sizeof *at + (double)rows * hiplaunch_type_size(map->of->type);
}

static void add_inputs(struct map_job *map, int64_t n)
{
    static const int64_t of_column[] = {0, 1}, of_row[] = {1, 0};
    static const char *const names[] = {"a", "b", "c", "d"};
    const void **host[] = {&map->host.a, &map->host.b, &map->host.c, &map->host.d};
    const void **device[] = {&map->device.a, &map->device.b, &map->device.c, &map->device.d};
    hiplaunch_type type = map->of->type;

    for (const char *letter = map->of->arrays; *letter; letter++) {
        int i = *letter >= 'a' && *letter <= 'd' ? *letter - 'a' : 1;
        int64_t count = *letter == 'w' ? map->host.columns : *letter == 'W' ? map->host.rows : n;

        if (*letter == 'm') {
            add_array((const void **)&map->host.mask, (const void **)&map->device.mask, HIPLAUNCH_U8, n);
            add_input("m", HIPLAUNCH_U8, map->device.mask, HIPLAUNCH_EACH, NULL);
        } else {
            add_array(host[i], device[i], type, count);
            add_input(names[i], type, *device[i], HIPLAUNCH_EACH,
                      *letter == 'w'   ? of_column
                      : *letter == 'W' ? of_row
                                       : NULL);
        }
        map->job.bytes += (double)count * (*letter == 'm' ? 1 : hiplaunch_type_size(type));
    }
}

/* Results are in the wide type. */
static void add_outputs(struct map_job *map, int64_t n)
{
    for (const hiplaunch_output *given = map->of->outputs; given < map->of->outputs + 4 && given->expression; given++) {
        hiplaunch_output *output = &map->outputs[map->map.output_count++];
        bool stores = given->op == HIPLAUNCH_STORE;
        size_t bytes = (size_t)(stores ? n : map->results) * (map->of->type == HIPLAUNCH_F64 ? 8 : 4);
        void *host = memset(hold(bytes), 0, bytes);

        *output = *given;
        output->type = map->of->type == HIPLAUNCH_F64 ? HIPLAUNCH_F64 : HIPLAUNCH_F32;
        output->result = on_device(bytes);
        if (stores)
            map->host.stored = host, map->device.stored = output->result;
        map->job.bytes += (double)bytes;
    }
    map->host.results = hold((size_t)map->results * 4 * sizeof(double));
}

static hiplaunch_status call_map(const struct job *job)
{
    const struct map_job *map = &current_map;
    const int64_t extents[] = {map->host.rows, map->host.columns};

    if (map->of->kind == MAP_SPARSE)
        return hiplaunch_map_reduce_segments(job->stream, &map->map, map->host.columns, map->device.offsets,
                                             map->host.rows, 0);
    return map->of->over ? hiplaunch_map_reduce_axes(job->stream, &map->map, extents, 2, map->of->over, 0)
                         : hiplaunch_map_reduce(job->stream, &map->map, map->host.columns, 0);
}

static hiplaunch_status check_map(const struct job *job, bool *right)
{
    const struct map_job *map = &current_map;
    size_t size = hiplaunch_type_size(map->outputs->type), count = (size_t)map->results;
    void *got = calloc(count, size);
    hiplaunch_status status = got ? HIPLAUNCH_OK : HIPLAUNCH_ERROR_OUT_OF_MEMORY;

    if (!status)
        status = hiplaunch_memset(job->stream, map->outputs->result, 0, count * size);
    if (!status)
        status = job->call(job);
    map->of->loop(&map->host);
    *right = true;
    for (size_t k = 0; k < map->map.output_count && map->outputs[k].op != HIPLAUNCH_STORE && !status; k++) {
        status = hiplaunch_memcpy(job->stream, got, map->outputs[k].result, count * size);
        for (size_t i = 0; i < count; i++)
            *right &= fabs((size == 8 ? ((double *)got)[i] : ((float *)got)[i]) / map->host.results[k * count + i] -
                           1) < 1e-4;
    }
    free(got);
    return status;
}

static void open_job(struct report *report, const struct map_case *of, int64_t bytes, int threads)
{
    struct map_job *map = &current_map;
    int64_t arrays = (int64_t)strcspn(of->arrays, "mwW") + (of->kind == MAP_STORING || of->kind == MAP_SPARSE);
    int64_t n = bytes / arrays / hiplaunch_type_size(of->type) >> 14 << 14;

    *map = (struct map_job){
        {.call = call_map,
         .check = check_map,
         .arena = &report->arena,
         .stream = report->arena.context->stream,
         .copies = 1},
        of,
        {.rows = of->over ? n / of->columns : 1, .columns = of->over ? of->columns : n, .threads = threads},
        .map = {.inputs = map->inputs, .outputs = map->outputs}};
    n = map->host.rows * map->host.columns;
    map->results = of->over == 1 ? map->host.columns : map->host.rows;
    if (of->kind == MAP_SPARSE)
        add_matrix(map, n);
    add_inputs(map, n);
    add_outputs(map, n);
}

void for_each_map(struct report *report, int64_t bytes, int threads, void (*compare)(struct report *report))
{
    for (const struct map_case *of = cases; of < cases + COUNT_OF(cases); of++) {
        if (!row(report, "%s %s", of->name, hiplaunch_type_name(of->type)))
            continue;
        open_job(report, of, bytes, threads);
        compare(report);
        for (; held_count; held_count--) {
            free(held[held_count - 1].host);
            hiplaunch_free(report->arena.context->device, held[held_count - 1].device);
        }
    }
}

static hiplaunch_status sum_of(const char *expression, hiplaunch_stream *stream, const void *x, int64_t n, void *result)
{
    const hiplaunch_input input = {.name = "x", .type = HIPLAUNCH_F32, .data = x};
    const hiplaunch_output output = {
        .op = HIPLAUNCH_SUM, .type = HIPLAUNCH_F32, .expression = expression, .result = result};

    return hiplaunch_map_reduce(
        stream, &(hiplaunch_map){.inputs = &input, .input_count = 1, .outputs = &output, .output_count = 1}, n, 0);
}

hiplaunch_status sum_as_map(const struct job *job)
{
    return sum_of("(x + x) * 0.5f", job->stream, job->x, job->n, job->result);
}

static void note_compiler(void *has_compiled, hiplaunch_log_level level, const char *message)
{
    (void)level;
    *(bool *)has_compiled |= strstr(message, "compiling") != NULL;
}

void time_first_map(struct report *report)
{
    struct job job = reduction_job(&report->arena, (struct reduction){HIPLAUNCH_SUM, HIPLAUNCH_F32, 0},
                                   (struct input){.n = 1 << 20});
    struct measurement measurement = {.outcome = TIMED};
    struct timespec start, end;
    bool has_compiled = false;
    hiplaunch_status status;

    require(hiplaunch_stream_synchronize(job.stream));
    require(hiplaunch_log_set(note_compiler, &has_compiled, HIPLAUNCH_LOG_INFO));
    clock_gettime(CLOCK_MONOTONIC, &start);
    status = sum_of("fabs(x - 1) * x", job.stream, job.x, job.n, job.result);
    require(hiplaunch_stream_synchronize(job.stream));
    clock_gettime(CLOCK_MONOTONIC, &end);
    measurement.seconds[0] = (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
    require(hiplaunch_log_set(NULL, NULL, HIPLAUNCH_LOG_ERROR));
    measurement.seconds[1] = has_compiled ? 3 : 0.03;
    row_print(report, status ? refusal(status) : measurement, 0, has_compiled ? "3 s" : "30 ms", 1);
}
