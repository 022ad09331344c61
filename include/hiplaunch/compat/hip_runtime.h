/* SPDX-License-Identifier: MIT */
/* The name that HIP's main header had in 2016. */
#include <hip/hip_runtime.h>
