/* SPDX-License-Identifier: MIT */
/* Finds the kernel of a scan or a selection, and runs the launches that the planner makes of it. */
#include "config.h"

#include "gpu/algorithms/call.h"
#include "plan/scan/planner.h"

#include <stdio.h>
#include <string.h>

#ifdef HL_HAVE_GPU_CODE
extern const struct hl_embedded hl_embedded_scans[];
#else
#define hl_embedded_scans NULL
#endif

#define NAME_OF(name) #name,
static const char *const arithmetic_names[] = {HL_EACH_ARITHMETIC(NAME_OF)};

/* From 0 to 3: a float's format, or an integer's size. */
static int variant_of(hiplaunch_type type)
{
    return hl_types[type].class == HL_FLOATING ? (int)(type - HIPLAUNCH_F16) : __builtin_ctz(hl_types[type].size);
}

static const char *bits_name(hiplaunch_type type)
{
    static const char *const names[] = {"u8", "u16", "u32", "u64"};

    return names[__builtin_ctz(hl_types[type].size)];
}

static const char *variant_name(hiplaunch_type type)
{
    return hl_types[type].class == HL_FLOATING ? hl_types[type].name : bits_name(type);
}

/* As in kernels/scan/kernels.hpp. */
struct scan_kernel {
    struct hl_builtin *slot;
    const char *op, *in, *out;
};

static struct scan_kernel kernel_of(struct hl_gpu *gpu, const struct hl_scan *scan)
{
    const struct hl_scan tiled = hl_scan_in_words(scan);
    const hiplaunch_type in = tiled.type, out = tiled.result_type;
    bool is_extreme = scan->arithmetic == HL_ARITHMETIC_extreme;
    int op = scan->op == HIPLAUNCH_SUM ? 0 : scan->op == HIPLAUNCH_PROD ? 1 : is_extreme ? 2 : 3;

    /* A bitwise op is the same for a word as for its elements. */
    if (in != scan->type && scan->arithmetic != HL_ARITHMETIC_bitwise)
        return (struct scan_kernel){&gpu->scans.in_words[is_extreme][variant_of(scan->type)],
                                    is_extreme ? "word_extremes" : "word_sums", bits_name(scan->type),
                                    bits_name(scan->result_type)};
    return (struct scan_kernel){
        &gpu->scans.scan[scan->inner > 1][hl_types[in].class == HL_FLOATING][op][variant_of(in)][variant_of(out)],
        arithmetic_names[scan->arithmetic], variant_name(in), variant_name(out)};
}

static bool is_embedded(const char *op, const char *in, const char *out)
{
#define MATCHES(OP, IN, OUT) || (strcmp(op, #OP) == 0 && strcmp(in, #IN) == 0 && strcmp(out, #OUT) == 0)
    return false HL_EACH_EMBEDDED_SCAN(MATCHES);
}

static hiplaunch_status load_scan(struct hl_gpu *gpu, const char *shape, struct scan_kernel kernel)
{
    const char *op = kernel.op, *in = kernel.in, *out = kernel.out;
    struct hl_recipe recipe = {.images = is_embedded(op, in, out) ? hl_embedded_scans : NULL};

    snprintf(recipe.name, sizeof recipe.name, "hl_scan_%s_%s_%s_%s", shape, op, in, out);
    snprintf(recipe.text, sizeof recipe.text, "#include \"kernels/scan/kernels.hpp\"\nHL_SCAN_KERNEL(%s, %s, %s, %s)\n",
             shape, op, in, out);
    return hl_builtin_make(gpu, &recipe, kernel.slot);
}

static hiplaunch_status load_selection(struct hl_gpu *gpu, hiplaunch_type type, struct hl_builtin *slot)
{
    struct hl_recipe recipe = {.images = hl_embedded_scans};

    snprintf(recipe.name, sizeof recipe.name, "hl_select_%s", bits_name(type));
    snprintf(recipe.text, sizeof recipe.text, "#include \"kernels/scan/kernels.hpp\"\nHL_SELECT_KERNEL(%s)\n",
             bits_name(type));
    return hl_builtin_make(gpu, &recipe, slot);
}

void hl_gpu_scans_unload(struct hl_gpu *gpu)
{
    const char *all = (const char *)&gpu->scans;
    int mode = hl_gpu_relax_capture(gpu);

    for (size_t at = 0; at < sizeof gpu->scans; at += sizeof(struct hl_builtin))
        hl_builtin_unload(gpu, (const void *)(all + at));
    hl_gpu_restore_capture(gpu, mode);
}

static hiplaunch_status check_reach(const struct hl_gpu *gpu, const char *name, const void *start, int64_t count,
                                    uint32_t size)
{
    return start && count ? hl_gpu_check_reach(gpu, name, start, (size_t)count * size) : HIPLAUNCH_OK;
}

hiplaunch_status hl_gpu_scan(hiplaunch_stream *stream, const struct hl_scan *scan)
{
    struct hl_call call = {stream, hl_gpu_of(stream->device), {0}, NULL};
    const struct scan_kernel wanted = kernel_of(call.gpu, scan);
    struct hl_builtin *kernel = wanted.slot;
    struct hl_scan_launch launch;
    hiplaunch_status status = check_reach(call.gpu, "x", scan->x, scan->n, hl_types[scan->type].size);

    if (!status && scan->result != scan->x)
        status = check_reach(call.gpu, "result", scan->result, scan->n, hl_types[scan->result_type].size);
    if (!status)
        status = check_reach(call.gpu, "offsets", scan->offsets, scan->segments + 1, scan->offset_bytes);
    if (!status)
        status = hl_gpu_stream_capture(stream, &call.capture);
    if (!status && scan->offsets)
        status = hl_deferred_error_place(stream, &call.capture, &call.error);
    if (!status && !kernel->function)
        status = load_scan(call.gpu, scan->inner > 1 ? "columns" : "line", wanted);
    launch.is_last = false;
    for (uint32_t number = 0; !status && !launch.is_last; number++) {
        hl_plan_scan(scan, kernel->machine, number, &launch);
        status = hl_call_launch(&call, kernel, launch.workspace, &launch.job.job);
    }
    return status;
}

static hiplaunch_status check_selection(const struct hl_gpu *gpu, const struct hl_selection *selection)
{
    uint32_t size = hl_types[selection->type].size;
    hiplaunch_status status = check_reach(gpu, "x", selection->x, selection->n, size);

    if (!status)
        status = check_reach(gpu, "keep", selection->keep, selection->n, 1);
    if (!status)
        status = check_reach(gpu, "result", selection->result, selection->n > 0, size);
    return status ? status
                  : hl_gpu_check_side(gpu, "count", selection->count, sizeof *selection->count, selection->flags);
}

hiplaunch_status hl_gpu_select(hiplaunch_stream *stream, const struct hl_selection *selection)
{
    struct hl_call call = {stream, hl_gpu_of(stream->device), {0}, NULL};
    struct hl_builtin *kernel = &call.gpu->scans.select[__builtin_ctz(hl_types[selection->type].size)];
    struct hl_selection on_device = *selection;
    struct hl_pinned *pinned = NULL;
    struct hl_scan_launch launch;
    hiplaunch_status status = check_selection(call.gpu, selection);

    /* A stream that is being captured has refused to wait by now. */
    if (!status)
        status = selection->flags & HIPLAUNCH_RESULT_HOST ? hl_gpu_await_result(stream, NULL, &pinned)
                                                          : hl_gpu_stream_capture(stream, &call.capture);
    if (!status && !kernel->function)
        status = load_selection(call.gpu, selection->type, kernel);
    if (pinned)
        on_device.count = pinned->accumulator.word;
    launch.is_last = false;
    for (uint32_t number = 0; !status && !launch.is_last; number++) {
        hl_plan_selection(&on_device, kernel->machine, number, &launch);
        status = hl_call_launch(&call, kernel, launch.workspace, &launch.job.job);
    }
    return status || !pinned
               ? status
               : hl_gpu_collect_result(stream, selection->count, on_device.count, sizeof *on_device.count);
}
