/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief HIP's host calls for g++, clang++ and nvcc.
 *
 * The guide @ref porting lists them. They fail, wait and are thread-safe as in HIP.
 *
 * Under `nvcc -x cu` they work on NVIDIA GPUs, and `HIPLAUNCH_COMPAT_NVIDIA` is defined. Under g++ and clang++ they
 * work on the CPU, and `HIPLAUNCH_COMPAT_CPU` is defined. A host-only file of a program for NVIDIA defines
 * `__HIP_PLATFORM_NVIDIA__`.
 */
#ifndef HIPLAUNCH_COMPAT_HIP_RUNTIME_API_H
#define HIPLAUNCH_COMPAT_HIP_RUNTIME_API_H

#if !defined(__cplusplus) || __cplusplus < 201402L
#error "hiplaunch's HIP headers need C++14 or later; C programs have <hiplaunch/hiplaunch.h>"
#elif defined(__HIP__)
#error "hipcc has HIP's own headers: use the package hiplaunch and -include hiplaunch/legacy.h, not hiplaunch-compat"
#endif

/** The major number of the release of HIP whose names these headers follow. */
#define HIP_VERSION_MAJOR 6
/** That release's minor number. */
#define HIP_VERSION_MINOR 2
/** That release's patch number. */
#define HIP_VERSION_PATCH 0
/** That release as one number, in HIP's form. */
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#if defined(__NVCC__) || defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
/** Defined if the calls go to an NVIDIA GPU. */
#define HIPLAUNCH_COMPAT_NVIDIA 1
#include <hiplaunch/detail/compat-nvidia.hpp>
#else
/** Defined if the calls go to the CPU. */
#define HIPLAUNCH_COMPAT_CPU 1
#include <hiplaunch/detail/compat-cpu.hpp>
#endif

#include <hiplaunch/detail/compat-common.hpp>

#endif
