/* SPDX-License-Identifier: MIT */
/* The device memory that a benchmark reads: random data, made and summarized on the device. */
#include "common/arena.h"

#include "common/cli.h"
#include "common/reduction.h"
#include "common/summary.h"

#include <stdlib.h>

/* The kernels loop, so they need only enough threads to fill the device. */
static hiplaunch_config looping_config(const struct arena *arena)
{
    int64_t blocks = 4 * device_number(arena->context->device, HIPLAUNCH_PROPERTY_PROCESSORS);
    int threads = context_is_cpu(arena->context) ? 1 : 256;

    return (hiplaunch_config){.grid = HIPLAUNCH_DIM(blocks), .block = HIPLAUNCH_DIM(threads)};
}

struct arena arena_create(struct context *context)
{
    struct arena arena = {.context = context};

    require(hiplaunch_malloc(context->device, sizeof(struct result), &arena.result));
    return arena;
}

void arena_destroy(struct arena *arena)
{
    hiplaunch_free(arena->context->device, arena->data);
    hiplaunch_free(arena->context->device, arena->result);
}

void arena_forget(struct arena *arena)
{
    arena->filled_bytes = 0;
    arena->x = NULL;
}

static void grow(struct arena *arena, size_t bytes)
{
    void *data = NULL;

    hiplaunch_free(arena->context->device, arena->data);
    require(hiplaunch_malloc(arena->context->device, bytes, &data));
    arena->data = data;
    arena->bytes = bytes;
}

void arena_fill(struct arena *arena, size_t bytes, hiplaunch_type type, enum distribution distribution)
{
    hiplaunch_config config = looping_config(arena);
    struct format format = format_of(type);
    hiplaunch_kernel *fill = NULL;

    if (bytes <= arena->filled_bytes && type == arena->type && distribution == arena->distribution)
        return;
    arena_forget(arena);
    if (bytes > arena->bytes)
        grow(arena, bytes);
    require(context_kernel(arena->context, HIPLAUNCH_DESCRIPTOR(fill), &fill));
    require(HIPLAUNCH_LAUNCH(arena->context->stream, fill, &config, arena->data, (int64_t)(bytes / format.bytes),
                             format, distribution));
    require(hiplaunch_stream_synchronize(arena->context->stream));
    arena->filled_bytes = bytes;
    arena->type = type;
    arena->distribution = distribution;
}

static struct summary summarize(const struct arena *arena, const void *x, const void *y, int64_t n)
{
    struct context *context = arena->context;
    hiplaunch_config config = looping_config(arena);
    size_t count = (size_t)config.grid.x * config.block.x;
    struct summary *parts = allocate(count, sizeof *parts);
    struct summary all = empty_summary();
    hiplaunch_kernel *kernel = NULL;
    void *device_parts = NULL;

    require(context_kernel(context, HIPLAUNCH_DESCRIPTOR(summarize), &kernel));
    require(hiplaunch_malloc(context->device, count * sizeof *parts, &device_parts));
    require(HIPLAUNCH_LAUNCH(context->stream, kernel, &config, x, y, n, format_of(arena->type), device_parts));
    require(hiplaunch_memcpy(context->stream, parts, device_parts, count * sizeof *parts));
    hiplaunch_free(context->device, device_parts);
    for (size_t i = 0; i < count; i++)
        merge_summary(&all, parts[i]);
    free(parts);
    return all;
}

struct summary arena_summary(struct arena *arena, const void *x, const void *y, int64_t n)
{
    if (x != arena->x || y != arena->y || n != arena->n) {
        arena->summary = summarize(arena, x, y, n);
        arena->x = x;
        arena->y = y;
        arena->n = n;
    }
    return arena->summary;
}
