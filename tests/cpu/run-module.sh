# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# For shell tests that build modules for the CPU and run them.

# shellcheck source=tests/support/lib.sh
. "${abs_top_srcdir:?run this through make check}/tests/support/lib.sh"

includes=(-I"$abs_top_srcdir/include" -I"$abs_top_builddir/include")
read -ra compiler <<<"$CC"

# build_runner FLAG...: makes ./run-module.
build_runner() {
    "${compiler[@]}" "${includes[@]}" "$@" "$abs_top_srcdir/tests/cpu/run-module.c" -o run-module \
        -L"$abs_top_builddir/.libs" -Wl,-rpath,"$abs_top_builddir/.libs" -lhiplaunch
}

# build_module OUTPUT ARGUMENT...
build_module() {
    "${compiler[@]}" "${includes[@]}" -shared -fPIC -o "$@"
}

[ -e "$abs_top_builddir/.libs/libhiplaunch.so" ] || skip "the shared library is not built"
