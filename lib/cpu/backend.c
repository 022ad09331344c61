/* SPDX-License-Identifier: MIT */
/* The CPU as a device. Every call on a stream does its work at once, so there is never anything to wait for. */
#include "core/backend.h"

#include "core/environment.h"
#include "core/error.h"
#include "cpu/executor/grid.h"
#include "cpu/host.h"
#include "cpu/module.h"
#include "cpu/reduce/reduce.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_THREADS = 4096, DEFAULT_STACK_KIB = 256, LEAST_STACK_KIB = 32, MOST_STACK_KIB = 65536, ALIGNMENT = 256 };

struct cpu_device {
    size_t stack_bytes;
    const struct hl_loops *loops;
};

/* The fault is known at once, but it is held for a call that waits, so that programs behave as they do on a GPU. */
struct cpu_stream {
    struct hl_bad_offset unreported;
};

struct cpu_event {
    _Atomic int64_t nanoseconds;
};

static const char *const *extensions(hiplaunch_backend id)
{
    static const char *const list[] = {".so", NULL};

    (void)id;
    return list;
}

static hiplaunch_status count_devices(hiplaunch_backend id, uint32_t *count)
{
    (void)id;
    *count = 1;
    return HIPLAUNCH_OK;
}

static hiplaunch_status read_warp_size(int64_t *size)
{
    const struct hl_text text = hl_environment("HIPLAUNCH_CPU_WARP_SIZE");
    uint32_t lanes = 32;

    if (text.length && (!hl_text_number(text, &lanes) || (lanes != 32 && lanes != 64)))
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "HIPLAUNCH_CPU_WARP_SIZE is \"%.*s\"; it must be 32 or 64",
                       (int)text.length, text.start);
    *size = lanes;
    return HIPLAUNCH_OK;
}

/* The limits of a launch are NVIDIA's, so that what runs here runs there. */
static void describe(struct hl_properties *properties, const char *target)
{
    hl_host_name(properties->name, sizeof properties->name);
    (void)snprintf(properties->runtime, sizeof properties->runtime, "built-in");
    (void)snprintf(properties->target, sizeof properties->target, "%s", target);
    properties->can_reduce = 1;
    properties->memory_bytes = hl_host_memory_bytes();
    properties->block_threads = properties->block[0] = properties->block[1] = HL_BLOCK_THREADS;
    properties->block[2] = 64;
    properties->grid[0] = INT32_MAX;
    properties->grid[1] = properties->grid[2] = UINT16_MAX;
    properties->axis_threads = properties->grid[0] * properties->block[0];
    properties->shared_bytes = HIPLAUNCH_CPU_SHARED_BYTES_;
}

static hiplaunch_status open_device(hiplaunch_device *device)
{
    struct hl_properties *properties = &device->properties;
    uint32_t threads = 0;
    uint32_t stack_kib = DEFAULT_STACK_KIB;
    const struct hl_loops *loops = NULL;
    const char *target = NULL;
    struct cpu_device *cpu;
    hiplaunch_status status = hl_environment_number("HIPLAUNCH_CPU_THREADS", 1, MOST_THREADS, &threads);

    if (!status)
        status = hl_environment_number("HIPLAUNCH_CPU_STACK_KIB", LEAST_STACK_KIB, MOST_STACK_KIB, &stack_kib);
    if (!status)
        status = read_warp_size(&properties->warp_size);
    if (!status)
        status = hl_cpu_choose_loops(&loops, &target);
    if (status)
        return status;
    cpu = malloc(sizeof *cpu);
    if (!cpu)
        return hl_fail_memory("a device");
    cpu->stack_bytes = (size_t)stack_kib * 1024;
    cpu->loops = loops;
    device->state = cpu;
    properties->processors = threads ? threads : hl_host_threads();
    describe(properties, target);
    return HIPLAUNCH_OK;
}

static void close_device(hiplaunch_device *device)
{
    free(device->state);
}

static hiplaunch_status enter(hiplaunch_device *device, intptr_t *saved)
{
    (void)device;
    *saved = 0;
    return HIPLAUNCH_OK;
}

static void leave(hiplaunch_device *device, intptr_t saved)
{
    (void)device;
    (void)saved;
}

static hiplaunch_status open_stream(hiplaunch_stream *stream)
{
    if (stream->native)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "native is %p, but the CPU has no native streams; pass NULL",
                       stream->native);
    stream->state = calloc(1, sizeof(struct cpu_stream));
    return stream->state ? HIPLAUNCH_OK : hl_fail_memory("a stream");
}

static hiplaunch_status synchronize_stream(hiplaunch_stream *stream)
{
    struct hl_bad_offset *bad = &((struct cpu_stream *)stream->state)->unreported;

    if (!bad->found)
        return HIPLAUNCH_OK;
    bad->found = false;
    return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                   "offsets[%" PRId64 "] is %" PRId64 ", but offsets must not fall or leave [0, n], and n is %" PRId64,
                   bad->index, bad->value, bad->n);
}

/* A fault that nobody collected can still go to the log. */
static void close_stream(hiplaunch_stream *stream)
{
    (void)synchronize_stream(stream);
}

static hiplaunch_status event_is_reached(hiplaunch_event *event)
{
    (void)event;
    return HIPLAUNCH_OK;
}

static hiplaunch_status wait_for_event(hiplaunch_stream *stream, hiplaunch_event *event)
{
    (void)stream;
    return event_is_reached(event);
}

static hiplaunch_status open_event(hiplaunch_event *event)
{
    event->state = calloc(1, sizeof(struct cpu_event));
    return event->state ? HIPLAUNCH_OK : hl_fail_memory("an event");
}

static hiplaunch_status record_event(hiplaunch_event *event, hiplaunch_stream *stream)
{
    struct cpu_event *mark = event->state;
    struct timespec now;

    (void)stream;
    clock_gettime(CLOCK_MONOTONIC, &now);
    mark->nanoseconds = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    return HIPLAUNCH_OK;
}

static hiplaunch_status query_event(hiplaunch_event *event, int *reached)
{
    *reached = 1;
    return event_is_reached(event);
}

static hiplaunch_status time_between(hiplaunch_event *start, hiplaunch_event *stop, double *seconds)
{
    const struct cpu_event *first = start->state;
    const struct cpu_event *second = stop->state;

    *seconds = (double)(second->nanoseconds - first->nanoseconds) * 1e-9;
    return HIPLAUNCH_OK;
}

static void close_event(hiplaunch_event *event)
{
    (void)event;
}

/* The size is not rounded up, so that AddressSanitizer sees the first byte past it. */
static hiplaunch_status allocate(hiplaunch_device *device, enum hl_memory_kind kind, size_t bytes, void **memory)
{
    (void)device;
    (void)kind;
    if (posix_memalign(memory, ALIGNMENT, bytes) != 0)
        return hl_fail(HIPLAUNCH_ERROR_OUT_OF_MEMORY, "cpu cannot allocate %zu bytes", bytes);
    return HIPLAUNCH_OK;
}

static hiplaunch_status release(hiplaunch_device *device, enum hl_memory_kind kind, void *memory)
{
    (void)device;
    (void)kind;
    free(memory);
    return HIPLAUNCH_OK;
}

static hiplaunch_status copy(hiplaunch_stream *stream, void *to, const void *from, size_t bytes, bool waits)
{
    (void)waits;
    (void)stream;
    memcpy(to, from, bytes);
    return HIPLAUNCH_OK;
}

static hiplaunch_status fill(hiplaunch_stream *stream, void *to, uint8_t byte, size_t bytes)
{
    (void)stream;
    memset(to, byte, bytes);
    return HIPLAUNCH_OK;
}

/* Enough threads to hide the cost of starting a block, and few enough that their fibers stay in the cache. */
static hiplaunch_status suggest_block(hiplaunch_kernel *kernel, uint32_t shared_bytes, uint32_t *threads)
{
    (void)shared_bytes;
    *threads = kernel->block_threads < 256 ? kernel->block_threads : 256;
    return HIPLAUNCH_OK;
}

static hiplaunch_status launch(hiplaunch_stream *stream, const struct hl_launch *request)
{
    const hiplaunch_device *device = stream->device;
    const struct cpu_device *cpu = device->state;

    return hl_execute(&(struct hl_execution){
        .name = request->kernel->name,
        .run = request->kernel->linked.run,
        .args = request->args,
        .config = *request->config,
        .warp_size = (uint32_t)device->properties.warp_size,
        .threads = (uint32_t)device->properties.processors,
        .stack_bytes = cpu->stack_bytes,
    });
}

/* A reduction that is to report an earlier call's fault does so first, and leaves its result or accumulator alone. */
static hiplaunch_status synchronize_if_asked(hiplaunch_stream *stream, uint32_t flags)
{
    return flags & HIPLAUNCH_RESULT_HOST ? synchronize_stream(stream) : HIPLAUNCH_OK;
}

static const struct hl_loops *loops_of(const hiplaunch_stream *stream)
{
    return ((const struct cpu_device *)stream->device->state)->loops;
}

static uint32_t threads_of(const hiplaunch_stream *stream)
{
    return (uint32_t)stream->device->properties.processors;
}

static hiplaunch_status reduce(hiplaunch_stream *stream, const struct hl_reduction *request)
{
    hiplaunch_status status = synchronize_if_asked(stream, request->flags);

    return status ? status : hl_cpu_reduce(loops_of(stream), threads_of(stream), request);
}

static hiplaunch_status reduce_strided(hiplaunch_stream *stream, const struct hl_strided *strided)
{
    hiplaunch_status status = synchronize_if_asked(stream, strided->request.flags);

    return status ? status : hl_cpu_reduce_strided(loops_of(stream), threads_of(stream), strided);
}

static hiplaunch_status reduce_segments(hiplaunch_stream *stream, const struct hl_segments *segments)
{
    struct cpu_stream *cpu = stream->state;
    struct hl_bad_offset bad = hl_cpu_reduce_segments(loops_of(stream), threads_of(stream), segments);

    if (!cpu->unreported.found)
        cpu->unreported = bad;
    return synchronize_if_asked(stream, segments->request.flags);
}

static hiplaunch_status round_accumulator(hiplaunch_stream *stream, const struct hl_rounding *request)
{
    hiplaunch_status status = synchronize_if_asked(stream, request->flags);

    return status ? status : hl_cpu_round(stream, request);
}

const struct hl_backend hl_cpu_backend = {
    .extensions = extensions,
    .count = count_devices,
    .open = open_device,
    .close = close_device,
    .enter = enter,
    .leave = leave,
    .stream_open = open_stream,
    .stream_synchronize = synchronize_stream,
    .stream_wait = wait_for_event,
    .stream_close = close_stream,
    .event_open = open_event,
    .event_record = record_event,
    .event_query = query_event,
    .event_synchronize = event_is_reached,
    .event_elapsed = time_between,
    .event_close = close_event,
    .allocate = allocate,
    .release = release,
    .copy = copy,
    .fill = fill,
    .module_open = hl_cpu_module_open,
    .module_close = hl_cpu_module_close,
    .kernel_find = hl_cpu_kernel_find,
    .kernel_link = hl_cpu_kernel_link,
    .kernel_block = suggest_block,
    .launch = launch,
    .reduce = reduce,
    .reduce_strided = reduce_strided,
    .reduce_segments = reduce_segments,
    .round = round_accumulator,
};
