#!/bin/bash
# SPDX-License-Identifier: MIT
# The helper headers under clang.

toolchain=clang
# shellcheck source=tests/include/helpers.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/helpers.sh"

# As the library's own kernels are built: with no vendor's headers.
"$clang" --print-targets | grep -q amdgcn || exit 0
freestanding=("$clang" -std=c++20 "${strict[@]}" "${includes[@]}" --cuda-device-only -S -o device.s)
"${freestanding[@]}" -x hip -nogpuinc -nogpulib --offload-arch=gfx90a "$here/meta.cpp"
"${freestanding[@]}" -x cuda -nocudainc -nocudalib --cuda-gpu-arch=sm_70 -Wno-unknown-cuda-version "$here/meta.cpp"
