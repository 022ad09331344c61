/* SPDX-License-Identifier: MIT */
/* Loading the library's own kernels. */
#include "config.h"

#include "core/error.h"
#include "core/log.h"
#include "gpu/gpu.h"
#include "gpu/inflate.h"
#include "reduce/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HL_HAVE_GPU_CODE
#define DECLARE_SHAPE(shape, module) extern const struct hl_embedded hl_embedded_##module[];
#define DECLARE_FAMILY(name, variants, shapes) shapes(DECLARE_SHAPE, name)
HL_FAMILIES(DECLARE_FAMILY)
#define SHAPE(shape, module) [shape] = {#module, hl_embedded_##module},
#else
#define SHAPE(shape, module) [shape] = {#module, (const struct hl_embedded[]){{0}}},
#endif
#define FAMILY(name, variants, shapes) {variants, {shapes(SHAPE, name)}},

static const struct {
    enum hl_variants variants;
    struct {
        const char *name;
        const struct hl_embedded *images;
    } of[HL_SHAPE_COUNT];
} families[] = {HL_FAMILIES(FAMILY)};

bool hl_builtins_run_on(const struct hl_gpu *gpu)
{
    for (const struct hl_embedded *image = families[HL_FAMILY_sum].of[HL_FLAT].images; image->target; image++)
        if (gpu->vendor->runs(gpu, image->target))
            return true;
    return false;
}

static hiplaunch_status load(struct hl_gpu *gpu, const struct hl_embedded *images, struct hl_builtin *kernel)
{
    const struct hl_properties *device = &gpu->properties;
    char log[HL_MESSAGE_BYTES / 4] = "";
    int error = HL_VENDOR_NO_BINARY;

    if (!device->can_reduce)
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE,
                       "this libhiplaunch has no reductions for %s, which is %s; it was built for %s (configure takes "
                       "--with-gpu-targets)",
                       device->spec, device->target, *HL_GPU_TARGETS ? HL_GPU_TARGETS : "no GPU");
    /* A driver may be too old for the best image and still take the next. */
    for (const struct hl_embedded *image = images; image->target && hl_vendor_is_bad_code(error); image++) {
        void *module = NULL;
        void *code;

        if (!gpu->vendor->runs(gpu, image->target) ||
            (image->only_kernel && strcmp(image->only_kernel, kernel->name) != 0))
            continue;
        code = hl_inflate(image->code, image->size);
        if (!code)
            return hl_fail_memory("the library's kernels");
        error = gpu->vendor->load(code, &module, log, sizeof log - 1);
        if (!error) {
            kernel->code = code;
            kernel->module = module;
            kernel->starts_early = gpu->vendor->starts_early(image->target);
            hl_log(HIPLAUNCH_LOG_INFO, "loaded %s for %s on %s", kernel->name, image->target, device->spec);
            return HIPLAUNCH_OK;
        }
        free(code);
    }
    hiplaunch_status status = hl_vendor_fail(gpu->vendor, error, "load kernel %s on %s, which is %s%s%s", kernel->name,
                                             device->spec, device->target, *log ? "; " : "", log);
    return hl_vendor_is_bad_code(error) ? HIPLAUNCH_ERROR_NO_CODE : status;
}

static unsigned variant_of(enum hl_family family, hiplaunch_type type)
{
    if (families[family].variants == HL_BY_SIZE)
        return (unsigned)__builtin_ctz(hl_types[type].size);
    return families[family].variants == HL_BY_FORMAT ? type - HIPLAUNCH_F16 : 0;
}

static const char *suffix_of(enum hl_family family, hiplaunch_type type)
{
    static const char *const sizes[HL_VARIANTS] = {"b8", "b16", "b32", "b64"};

    if (families[family].variants == HL_BY_SIZE)
        return sizes[variant_of(family, type)];
    return families[family].variants == HL_BY_FORMAT ? hl_types[type].name : "any";
}

static hiplaunch_status find_kernel(struct hl_gpu *gpu, const struct hl_embedded *images, struct hl_builtin *kernel)
{
    hiplaunch_status status = kernel->module ? HIPLAUNCH_OK : load(gpu, images, kernel);
    void *function = NULL;
    int64_t resident;
    int blocks = 0;
    int error;

    if (status)
        return status;
    error = gpu->calls->module_function(&function, kernel->module, kernel->name);
    if (!error)
        error = gpu->calls->resident_blocks(&blocks, function, HL_BLOCK_THREADS, 0);
    if (error)
        return hl_vendor_fail(gpu->vendor, error, "find kernel %s on %s", kernel->name, gpu->properties.spec);
    /* More blocks than this keep no more loads in flight, and add to the last block's work. */
    blocks = blocks < 1 ? 1 : blocks > HL_BLOCKS_PER_PROCESSOR ? HL_BLOCKS_PER_PROCESSOR : blocks;
    resident = blocks * gpu->properties.processors;
    kernel->resident_blocks = resident < HL_MOST_BLOCKS ? (uint32_t)resident : HL_MOST_BLOCKS;
    kernel->function = function;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_builtin_get(struct hl_gpu *gpu, enum hl_family family, enum hl_shape shape, hiplaunch_type type,
                                const struct hl_builtin **kernel)
{
    struct hl_builtin *slot = &gpu->builtins.kernel[family][shape][variant_of(family, type)];
    hiplaunch_status status = HIPLAUNCH_OK;

    if (!slot->function) {
        int mode = hl_gpu_relax_capture(gpu);

        hl_lock(&gpu->lock);
        if (!slot->function) {
            snprintf(slot->name, sizeof slot->name, "hl_%s_%s", families[family].of[shape].name,
                     suffix_of(family, type));
            status = find_kernel(gpu, families[family].of[shape].images, slot);
        }
        hl_unlock(&gpu->lock);
        hl_gpu_restore_capture(gpu, mode);
    }
    *kernel = slot;
    return status;
}

static void unload(struct hl_gpu *gpu, const struct hl_builtin *kernel)
{
    int error = kernel->module ? gpu->vendor->unload(kernel->module) : 0;

    if (error)
        hl_vendor_fail(gpu->vendor, error, "unload kernel %s", kernel->name);
    free(kernel->code);
}

void hl_builtins_unload(struct hl_gpu *gpu)
{
    int mode = hl_gpu_relax_capture(gpu);

    for (int family = 0; family < HL_FAMILY_COUNT; family++)
        for (int shape = 0; shape < HL_SHAPE_COUNT; shape++)
            for (int variant = 0; variant < HL_VARIANTS; variant++)
                unload(gpu, &gpu->builtins.kernel[family][shape][variant]);
    hl_gpu_restore_capture(gpu, mode);
}
