/* SPDX-License-Identifier: MIT */
/* An open device with a stream and the programs' kernels. */
#include "common/context.h"

#include "common/cli.h"

struct image {
    const char *start, *end;
};

#define EMBED(name, path)                                                                                \
    __asm__(".pushsection .rodata\n" #name "_start: .incbin \"" path "\"\n" #name "_end:\n.popsection"); \
    extern const char name##_start[] __attribute__((visibility("hidden")));                              \
    extern const char name##_end[] __attribute__((visibility("hidden")))

#ifdef AMD_MODULE
EMBED(amd_module, AMD_MODULE);
#endif
#ifdef NVIDIA_MODULE
EMBED(nvidia_module, NVIDIA_MODULE);
#endif

static struct image image_for(const struct context *context)
{
    switch (device_number(context->device, HIPLAUNCH_PROPERTY_BACKEND)) {
#ifdef AMD_MODULE
    case HIPLAUNCH_BACKEND_AMD:
        return (struct image){amd_module_start, amd_module_end};
#endif
#ifdef NVIDIA_MODULE
    case HIPLAUNCH_BACKEND_NVIDIA:
        return (struct image){nvidia_module_start, nvidia_module_end};
#endif
    default:
        return (struct image){NULL, NULL};
    }
}

struct context context_open(const char *spec)
{
    struct context context = {0};

    require(hiplaunch_device_open(spec, &context.device));
    require(hiplaunch_stream_create(context.device, &context.stream));
    return context;
}

void context_close(struct context *context)
{
    hiplaunch_module_unload(context->module);
    hiplaunch_stream_destroy(context->stream);
    hiplaunch_device_close(context->device);
}

bool context_is_cpu(const struct context *context)
{
    return device_number(context->device, HIPLAUNCH_PROPERTY_BACKEND) == HIPLAUNCH_BACKEND_CPU;
}

bool context_has_kernels(const struct context *context)
{
    return context_is_cpu(context) || image_for(context).start;
}

hiplaunch_status context_kernel(struct context *context, const hiplaunch_descriptor *descriptor,
                                hiplaunch_kernel **kernel)
{
    struct image image = image_for(context);
    hiplaunch_status status = HIPLAUNCH_OK;

    /* On a GPU with no image, the library explains that the kernel is the CPU's. */
    if (!image.start)
        return hiplaunch_device_kernel(context->device, descriptor, kernel);
    if (!context->module)
        status = hiplaunch_module_load_memory(context->device, image.start,
                                              (uintptr_t)image.end - (uintptr_t)image.start, &context->module);
    return status ? status : hiplaunch_module_kernel(context->module, descriptor->name, kernel);
}

int64_t device_number(const hiplaunch_device *device, hiplaunch_property key)
{
    int64_t value = 0;

    require(hiplaunch_device_number(device, key, &value));
    return value;
}

const char *device_text(const hiplaunch_device *device, hiplaunch_property key)
{
    const char *value = "";

    require(hiplaunch_device_text(device, key, &value));
    return value;
}
