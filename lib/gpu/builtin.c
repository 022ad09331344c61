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

#ifdef HL_HAVE_GPU_CODE
#define DECLARE(name, variants) extern const struct hl_embedded hl_embedded_##name[];
#define ROW(name, variants) {#name, variants, hl_embedded_##name},
HL_FAMILIES(DECLARE)
#else
#define ROW(name, variants) {#name, variants, (const struct hl_embedded[]){{0}}},
#endif

static const struct {
    const char *name;
    enum hl_variants variants;
    const struct hl_embedded *images;
} families[] = {HL_FAMILIES(ROW)};

bool hl_builtins_run_on(const struct hl_gpu *gpu)
{
    for (const struct hl_embedded *image = families[0].images; image->target; image++)
        if (gpu->vendor->runs(gpu, image->target))
            return true;
    return false;
}

static hiplaunch_status load_family(struct hl_gpu *gpu, enum hl_family family)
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
    for (const struct hl_embedded *image = families[family].images; image->target && hl_vendor_is_bad_code(error);
         image++) {
        void *module = NULL;
        void *code;

        if (!gpu->vendor->runs(gpu, image->target))
            continue;
        code = hl_inflate(image->code, image->size);
        if (!code)
            return hl_fail_memory("the library's kernels");
        error = gpu->vendor->load(code, &module, log, sizeof log - 1);
        if (error) {
            free(code);
        } else {
            gpu->builtins.family[family].code = code;
            gpu->builtins.family[family].module = module;
            gpu->builtins.family[family].target = image->target;
            hl_log(HIPLAUNCH_LOG_INFO, "loaded the %s kernels for %s on %s", families[family].name, image->target,
                   device->spec);
            return HIPLAUNCH_OK;
        }
    }
    hiplaunch_status status =
        hl_vendor_fail(gpu->vendor, error, "load the %s kernels on %s, which is %s%s%s", families[family].name,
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

static hiplaunch_status find_kernel(struct hl_gpu *gpu, enum hl_family family, const char *suffix,
                                    struct hl_builtin *kernel)
{
    hiplaunch_status status = gpu->builtins.family[family].module ? HIPLAUNCH_OK : load_family(gpu, family);
    void *function = NULL;
    int64_t resident;
    int blocks = 0;
    int error;

    if (status)
        return status;
    snprintf(kernel->name, sizeof kernel->name, "hl_%s_%s", families[family].name, suffix);
    error = gpu->calls->module_function(&function, gpu->builtins.family[family].module, kernel->name);
    if (!error)
        error = gpu->calls->resident_blocks(&blocks, function, HL_BLOCK_THREADS, 0);
    if (error)
        return hl_vendor_fail(gpu->vendor, error, "find kernel %s on %s", kernel->name, gpu->properties.spec);
    /* More blocks than this keep no more loads in flight, and add to the last block's work. */
    blocks = blocks < 1 ? 1 : blocks > HL_BLOCKS_PER_PROCESSOR ? HL_BLOCKS_PER_PROCESSOR : blocks;
    resident = blocks * gpu->properties.processors;
    kernel->resident_blocks = resident < HL_MOST_BLOCKS ? (uint32_t)resident : HL_MOST_BLOCKS;
    kernel->starts_early = gpu->vendor->starts_early(gpu->builtins.family[family].target);
    kernel->function = function;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_builtin_get(struct hl_gpu *gpu, enum hl_family family, hiplaunch_type type,
                                const struct hl_builtin **kernel)
{
    struct hl_builtin *slot = &gpu->builtins.family[family].kernel[variant_of(family, type)];
    hiplaunch_status status = HIPLAUNCH_OK;

    if (!slot->function) {
        int mode = hl_gpu_relax_capture(gpu);

        hl_lock(&gpu->lock);
        if (!slot->function)
            status = find_kernel(gpu, family, suffix_of(family, type), slot);
        hl_unlock(&gpu->lock);
        hl_gpu_restore_capture(gpu, mode);
    }
    *kernel = slot;
    return status;
}

void hl_builtins_unload(struct hl_gpu *gpu)
{
    int mode = hl_gpu_relax_capture(gpu);

    for (int family = 0; family < HL_FAMILY_COUNT; family++) {
        void *module = gpu->builtins.family[family].module;
        int error = module ? gpu->vendor->unload(module) : 0;

        if (error)
            hl_vendor_fail(gpu->vendor, error, "unload the %s kernels", families[family].name);
        free(gpu->builtins.family[family].code);
    }
    hl_gpu_restore_capture(gpu, mode);
}
