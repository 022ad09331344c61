/* SPDX-License-Identifier: MIT */
/* HIP's header for intrinsics, which the main header has. */
#include <hip/hip_runtime.h>
