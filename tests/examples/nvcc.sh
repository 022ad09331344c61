#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The examples build with nvcc as their comments say, and run if there is an NVIDIA GPU.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

need nvcc
examples=$abs_top_srcdir/doc/examples
flags=(-Werror all-warnings -I"$abs_top_srcdir/include" -I"$abs_top_builddir/include")
# A library with a sanitizer in it has symbols that only a program with one defines.
library=(-L"$abs_top_builddir/.libs" -lhiplaunch -Xlinker --allow-shlib-undefined)

nvcc "${flags[@]}" -x cu -fatbin "$examples/kernels.c" -o kernels.fatbin
nvcc "${flags[@]}" -x cu "$examples/linked-kernel.c" "${library[@]}" -o linked-kernel
nvcc "${flags[@]}" "$examples/global-function.cu" "${library[@]}" -o global-function

export HIPLAUNCH_DEVICE=nvidia LD_LIBRARY_PATH=$abs_top_builddir/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
"$info" >/dev/null 2>&1 || skip "the examples built with nvcc, but there is no NVIDIA GPU to run them on"
need_reductions
check_app "$abs_top_builddir/doc/examples/app"
expect_text "$(./linked-kernel)" '^785419 of 1000000 pixels'
expect_text "$(./global-function)" 'add up to 1\.644933,'
