#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The packages have configure.ac's version, and "make dist" would say if they had not.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

check=$abs_top_srcdir/build-aux/check-version
expect_exit 0 bash "$check" "$(sed -n 's/^Version: //p' "$abs_top_builddir/hiplaunch.pc")" "$abs_top_srcdir"
expect_exit 1 bash "$check" 99.0.0 "$abs_top_srcdir"
for file in debian/changelog debian/control rpm/hiplaunch.spec; do
    expect_text "$(cat err)" "^$file has '.+' where .* 99"
done
