# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Installs under DESTDIR for the test that sources this, and points pkg-config and the loader there.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

need pkg-config
root=$PWD/root

run_make() {
    MAKEFLAGS='' ${MAKE:-make} -s -C "$abs_top_builddir" "$1" DESTDIR="$root" >make.log 2>&1 || fail "$(cat make.log)"
}

installed() {
    find "$root" -name "$1" | grep . || fail "$1 was not installed"
}

outside() {
    bash "$abs_top_srcdir/tests/install/outside" "$@"
}

run_make install
PKG_CONFIG_LIBDIR=$(dirname "$(installed hiplaunch.pc)")
LD_LIBRARY_PATH=${PKG_CONFIG_LIBDIR%/*}
export PKG_CONFIG_LIBDIR LD_LIBRARY_PATH PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_PATH='' HIPLAUNCH_DEVICE=cpu
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
