#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The module is standard Fortran with no warning, and its example and its own procedures work.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

need gfortran
need_reductions
[[ ${CFLAGS-} != *-fsanitize=* ]] || skip "the library needs a sanitizer's runtime, which gfortran may not share"
fortran=(gfortran -std=f2008 -O2 -fcheck=all -Wall -Wextra -pedantic -Werror)
export LD_LIBRARY_PATH=$abs_top_builddir/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# build SOURCE PROGRAM
build() {
    "${fortran[@]}" "$1" hiplaunch.o -L"$abs_top_builddir/.libs" -lhiplaunch -o "$2"
}

"${fortran[@]}" -c "$abs_top_srcdir/include/hiplaunch/hiplaunch.f90"
build "$abs_top_srcdir/doc/examples/fortran.f90" example
build "$abs_top_srcdir/tests/fortran/calls.f90" calls

expect_exit 1 ./example
expect_text "$(cat err)" '^HIPLAUNCH_ERROR_NOT_FOUND: .*kernels'

ln -s "$abs_top_builddir"/doc/examples/kernels.* .
expect_exit 0 ./example
diff out - <<'OUTPUT'
sum: 46.0
norms of the columns: 6.0 10.0 14.0
sum of a section: 32.0
OUTPUT
./calls

# Arguments whose addresses would not last, and a handle of the wrong type.
for mistake in 'arg = hiplaunch_arg(2.0)' 'arg = hiplaunch_arg(n)' 'call hiplaunch_stream_destroy(device)'; do
    printf '%s\n' 'use hiplaunch' 'type(hiplaunch_arg) arg' 'type(hiplaunch_device) device' "$mistake" end >mistake.f90
    expect_exit 1 gfortran -fsyntax-only mistake.f90
    expect_text "$(cat err)" '^mistake.f90:4:'
done
