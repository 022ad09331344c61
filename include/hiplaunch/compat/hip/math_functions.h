/* SPDX-License-Identifier: MIT */
/* HIP's header for device math, which the main header has. */
#include <hip/hip_runtime.h>
