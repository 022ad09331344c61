/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief `dim3`, and `char1` to `double4` with their `make_` functions and element-wise operators.
 */
#ifndef HIPLAUNCH_COMPAT_HIP_VECTOR_TYPES_H
#define HIPLAUNCH_COMPAT_HIP_VECTOR_TYPES_H

#include <hip/hip_runtime_api.h>
#include <hiplaunch/detail/vector-operators.hpp>

#endif
