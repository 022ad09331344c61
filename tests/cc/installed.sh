#!/bin/bash
# SPDX-License-Identifier: MIT
# Once installed, hiplaunch-cc and hiplaunch-compat.pc find all that a HIP program needs, and HIP's headers stay hidden.

# shellcheck source=tests/cc/lib.sh
. "${abs_top_srcdir:?run this through make check}/tests/cc/lib.sh"

need c++ pkg-config readelf
unset MAKEFLAGS
"${MAKE:-make}" -C "$abs_top_builddir" install DESTDIR="$PWD/root" >install.log 2>&1 || fail "$(cat install.log)"
packages=$(dirname "$(find "$PWD/root" -name hiplaunch-compat.pc)")
export PKG_CONFIG_SYSROOT_DIR=$PWD/root PKG_CONFIG_LIBDIR=$packages PKG_CONFIG_PATH='' LD_LIBRARY_PATH=${packages%/*}
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1

cat >hello.cpp <<'END'
#include <hiplaunch/legacy.h>
__global__ void hello(hipLaunchParm) { printf("hello from %u\n", hipThreadIdx_x); }
int main() { return hipLaunchKernel(hello, 1, 1, 0, 0); }
END
read -ra flags <<<"$(pkg-config --cflags --libs hiplaunch-compat)"
c++ "${sanitizers[@]}" hello.cpp "${flags[@]}" -o by-hand
expect_output '^hello from 0$' ./by-hand
[[ $(pkg-config --cflags hiplaunch) != *compat* ]] || fail "the package hiplaunch has the compat headers on its path"

expect_output "-I$PWD/root/" "$(find root -name hiplaunch-cc -type f)" --verbose --cpu -O0 "${sanitizers[@]}" hello.cpp
expect_output '^hello from 0$' ./a.out
