# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Checks legacy.h, the compat headers and hiplaunch.hpp under $toolchain, in C++$standard.

# shellcheck source=tests/include/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/compilers.sh"

if [ "$toolchain" = hipcc ]; then
    printf '#include <hip/hip_runtime.h>\n#include <hiplaunch/legacy.h> // error: must come before\n' >late.cpp
    expect_errors late.cpp "${cxx_check[@]}" -std=c++14
    includes+=(-include hiplaunch/legacy.h)
else
    includes+=(-I"$abs_top_srcdir/include/hiplaunch/compat")
    # Early HIP named a symbol with a string, which must not be taken for the variable.
    printf '#include <hip_runtime.h>\nint e = hipMemcpyToSymbol("name", &e, 4); // error: delete\n' >string.cpp
    expect_errors string.cpp "${cxx_check[@]}" -std=c++14
fi

expect_errors "$here/launch-errors.cpp" "${cxx_check[@]}" -std=c++14
[ "$(wc -l <<<"$errors")" -eq "$(grep -c '// error: ' "$here/launch-errors.cpp")" ] || fail "too many errors: $errors"

"${cxx[@]}" -std="c++${standard:?}" "${includes[@]}" "$here/program.cpp" "${library[@]}" -o program

# A program runs where it was built for, whatever the variable says. Without a GPU it is enough that it builds.
HIPLAUNCH_DEVICE=amd:9 ./program || [ $? -eq 77 ]
