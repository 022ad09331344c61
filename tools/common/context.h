/* SPDX-License-Identifier: MIT */
/* An open device with a stream and the programs' kernels. */
#ifndef TOOLS_CONTEXT_H
#define TOOLS_CONTEXT_H

#include "common/data.h"

#include <hiplaunch/hiplaunch.h>

#include <stdbool.h>

HIPLAUNCH_DECLARE_KERNEL(add_thread_numbers);
HIPLAUNCH_DECLARE_KERNEL(echo);
HIPLAUNCH_DECLARE_KERNEL(fill);
HIPLAUNCH_DECLARE_KERNEL(nothing);
HIPLAUNCH_DECLARE_KERNEL(number_threads);
HIPLAUNCH_DECLARE_KERNEL(saxpy);
HIPLAUNCH_DECLARE_KERNEL(summarize);

struct context {
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    hiplaunch_module *module; /* a GPU's, loaded on first use */
};

/* Dies if the device cannot be opened. */
struct context context_open(const char *spec);
void context_close(struct context *context);

bool context_is_cpu(const struct context *context);

/* False for a GPU if this build had no compiler for its vendor. */
bool context_has_kernels(const struct context *context);

/* Gives the device's own build of a kernel of kernels.c. */
hiplaunch_status context_kernel(struct context *context, const hiplaunch_descriptor *descriptor,
                                hiplaunch_kernel **kernel);

int64_t device_number(const hiplaunch_device *device, hiplaunch_property key);
const char *device_text(const hiplaunch_device *device, hiplaunch_property key);

#endif
