# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Builds the test kernels with $toolchain, with no warning, and runs what is built for the CPU.

# shellcheck source=tests/include/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/compilers.sh"

here=$abs_top_srcdir/tests/kernel

# run_on_cpu COMPILER...
run_on_cpu() {
    local libraries=$abs_top_builddir/.libs
    "$@" "${includes[@]}" -fsyntax-only "$here/module.c"
    "$@" "${includes[@]}" -O1 -DRUN -c "$here/parameters.c" -o parameters.o
    # shellcheck disable=SC2086 # these are lists of words
    $CXX $CFLAGS $LDFLAGS parameters.o -o parameters -L"$libraries" -Wl,-rpath,"$libraries" -lhiplaunch -pthread -lm
    ./parameters || fail "the kernels built by $* gave wrong results"
}

# build_for_gpu FLAG...: both files as one, into ./object.
build_for_gpu() {
    "${cxx[@]}" "${includes[@]}" "$@" -include "$here/module.c" "$here/parameters.c" -o object
    grep -qa hiplaunch_signature_most object || fail "${cxx[*]} $* left out the signatures"
}
