#!/bin/bash
# SPDX-License-Identifier: MIT
# hiplaunch-cc builds an early HIP program with hipcc, which runs if there is a GPU.

# shellcheck source=tests/cc/lib.sh
. "${abs_top_srcdir:?run this through make check}/tests/cc/lib.sh"

need hipcc
[ ${#sanitizers[@]} -eq 0 ] || skip "the library needs a sanitizer's runtime"
hiplaunch-cc --amd -std=c++11 --offload-arch=gfx90a "$examples/early-hip.cpp" -o sum
if output=$(./sum 2>&1); then
    expect_text "$output" '^sum 3000$'
else
    expect_text "$output" '^hipMalloc.*([Dd]evice|driver)'
    echo "no GPU: the program was built, not run"
fi
