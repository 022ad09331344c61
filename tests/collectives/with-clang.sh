#!/bin/bash
# SPDX-License-Identifier: MIT
# collectives.hpp and reduce.hpp under clang.

toolchain=clang standard=20
# shellcheck source=tests/collectives/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/collectives/compilers.sh"

# With no vendor's toolkit, at both of AMD's warp sizes and for NVIDIA.
need_gpu_clang "$clang"
freestanding=("${cxx[@]}" "${includes[@]}" -std=c++20 -O1 --cuda-device-only -S -o kernels.s)
for target in gfx900 gfx1201; do
    "${freestanding[@]}" -x hip -nogpuinc -nogpulib "--offload-arch=$target" "$here/kernels.cpp"
done
"${freestanding[@]}" -x cuda -nocudainc -nocudalib --cuda-gpu-arch=sm_70 --cuda-feature=+ptx70 \
    -Wno-unknown-cuda-version "$here/kernels.cpp"
