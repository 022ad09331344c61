/* SPDX-License-Identifier: MIT */
/* The headers whose types and constants a program and the library must agree on. abi/check records them all. */
#include <hiplaunch/hiplaunch.h>

#include <hiplaunch/detail/cpu-work.h>
#include <hiplaunch/detail/fail.h>
#include <hiplaunch/detail/scratch.h>
