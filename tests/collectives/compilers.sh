# shellcheck shell=bash
# SPDX-License-Identifier: MIT
# Builds the tests of collectives.hpp and reduce.hpp with $toolchain, with no warning, and runs them where it can.

# shellcheck source=tests/include/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/compilers.sh"

here=$abs_top_srcdir/tests/collectives
[ "$toolchain" = hipcc ] || includes+=(-I"$abs_top_srcdir/include/hiplaunch/compat")

# Without a GPU it is enough that the program builds.
"${cxx[@]}" -std="c++${standard:?}" "${includes[@]}" "$here/program.cpp" "${library[@]}" -o program
./program || [ $? -eq 77 ]
