/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief HIP for g++, clang++ and nvcc: the host calls, the kernel language and the launch macros.
 *
 * It is on the include path only through the package `hiplaunch-compat`. The guide @ref porting lists what is here.
 */
#ifndef HIPLAUNCH_COMPAT_HIP_RUNTIME_H
#define HIPLAUNCH_COMPAT_HIP_RUNTIME_H

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

/* Programs count on getting these from HIP's header. */
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HIPLAUNCH_COMPAT_CPU
#include <hiplaunch/detail/cpu-math.hpp>
#endif

#if defined(HIPLAUNCH_COMPAT_CPU) || defined(__CUDACC__)
#include <hiplaunch/detail/launch-macros.h>
#include <hiplaunch/kernel.h>
#endif

#endif
