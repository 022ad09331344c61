#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Installs under DESTDIR, builds the first example against that as a user would, and uninstalls.

# shellcheck source=tests/install/staged.sh
. "${abs_top_srcdir:?run this through make check}/tests/install/staged.sh"

outside pkg-config

for program in hiplaunch-info hiplaunch-bench; do
    expect_text "$("$(installed "$program")" --version)" "libhiplaunch $(pkg-config --modversion hiplaunch)"
done

# A header that is left out may be needed only under a compiler that is not here.
includes=$(pkg-config --cflags-only-I hiplaunch | sed 's/^-I//; s/ *$//')
while read -r header; do
    installed "${header##*/}" >/dev/null
done < <(find "$abs_top_srcdir/include" -name '*.h' -o -name '*.hpp')
[[ -f $includes/hiplaunch/version.h ]] || fail "version.h is not under $includes"

run_make uninstall
left=$(find "$root" ! -type d)
[[ -z $left ]] || fail "uninstalling left: $left"
