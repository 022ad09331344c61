/* SPDX-License-Identifier: MIT */
/* The GPU back end's table. */
#include "core/backend.h"
#include "core/error.h"

static hiplaunch_status count_devices(hiplaunch_backend id, uint32_t *count)
{
    (void)count;
    return hl_fail(HIPLAUNCH_ERROR_NO_DEVICE, "this build has no %s back end", hiplaunch_backend_name(id));
}

const struct hl_backend hl_gpu_backend = {.count = count_devices};
