#!/bin/bash
# SPDX-License-Identifier: MIT
# <hiplaunch/kernel.h> under nvcc.

toolchain=nvcc
# shellcheck source=tests/kernel/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/kernel/compilers.sh"

build_for_gpu -c
expect_text "$(nm object)" ' [DR] hiplaunch_descriptor_most$'
build_for_gpu -ptx

# NVIDIA's headers use the names of shuffles and votes, and may come after ours.
cat >half.cu <<'END'
#include <hiplaunch/kernel.h>
#include <cuda/std/functional>
#include <cuda_fp16.h>
__global__ void swap(__half *x) { x[threadIdx.x] = __shfl_xor(x[threadIdx.x], 1); }
END
nvcc "${includes[@]}" -c half.cu
