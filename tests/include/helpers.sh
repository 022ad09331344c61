# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Checks meta.hpp, meta.h and dual.h under $toolchain.

# shellcheck source=tests/include/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/compilers.sh"

# run FILE COMMAND...: builds a file of cases and runs it.
run() {
    local file=$1
    shift
    "$@" "${includes[@]}" "$here/$file" -o cases && ./cases
}

run meta.cpp "${cxx[@]}" -std=c++20
"${cxx_check[@]}" -std=c++17 "${includes[@]}" "$here/meta.cpp"
"${cxx_check[@]}" -std=c++20 "${includes[@]}" "$here/meta-long.cpp"
expect_errors "$here/meta-errors.cpp" "${cxx_check[@]}" -std=c++20

report='meta\.c:[0-9]+: add_64\(&total, -2\) gave 7, expected 0'
output=$(run meta.c "${cxx[@]}" -std=c++14 2>&1) || fail "$output"
expect_text "$output" "$report"

if [ -v cc ]; then
    output=$(run meta.c "${cc[@]}" -std=c11 2>&1) || fail "$output"
    expect_text "$output" "$report"
    expect_errors "$here/typed-errors.c" "${cc[@]}" -std=c11 -w -fsyntax-only
fi
