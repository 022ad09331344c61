/* SPDX-License-Identifier: MIT */
/* The limits on a launch's grid, block and shared memory. */
#ifndef HL_CORE_CONFIG_H
#define HL_CORE_CONFIG_H

#include "core/objects.h"

hiplaunch_status hl_check_config(const hiplaunch_kernel *kernel, const hiplaunch_config *config);

#endif
