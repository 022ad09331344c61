#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# hiplaunch-cc must not lose what a compiler has by itself: a usable default standard, and care for the source files.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

cc=$abs_top_builddir/tools/hiplaunch-cc
export HIPLAUNCH_CXX=echo HIPLAUNCH_HIPCC=echo
touch a.cpp
ln -s a.cpp link

expect_text "$("$cc" --amd -hc -std=c++amp -c a.cpp)" ' -std=gnu\+\+17 '
expect_usage '-o ./a.cpp would overwrite the source file a.cpp' "$cc" --cpu a.cpp -o ./a.cpp
expect_usage '-o link would overwrite the source file a.cpp' "$cc" --cpu a.cpp -o link
