#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Installs under DESTDIR, builds the first example against that as a user would, and uninstalls.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

need pkg-config
root=$PWD/root
examples=$abs_top_srcdir/doc/examples
read -ra flags <<<"${CFLAGS-} ${LDFLAGS-}"

run_make() {
    MAKEFLAGS='' ${MAKE:-make} -s -C "$abs_top_builddir" "$1" DESTDIR="$root" >make.log 2>&1 || fail "$(cat make.log)"
}

installed() {
    find "$root" -name "$1" | grep . || fail "$1 was not installed"
}

run_make install
PKG_CONFIG_LIBDIR=$(dirname "$(installed hiplaunch.pc)")
LD_LIBRARY_PATH=$(dirname "$(installed libhiplaunch.so.1)")
export PKG_CONFIG_LIBDIR LD_LIBRARY_PATH PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_PATH='' HIPLAUNCH_DEVICE=cpu
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1

# shellcheck disable=SC2046 # The flags are several words.
{
    $CC "${flags[@]}" -shared -fPIC "$examples/kernels.c" $(pkg-config --cflags hiplaunch) -o kernels.so
    $CC "${flags[@]}" "$examples/app.c" $(pkg-config --cflags --libs hiplaunch) -o app
}
check_app ./app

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
