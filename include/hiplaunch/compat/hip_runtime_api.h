/* SPDX-License-Identifier: MIT */
/* The name that the header of HIP's host calls had in 2016. */
#include <hip/hip_runtime_api.h>
