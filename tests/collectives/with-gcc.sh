#!/bin/bash
# SPDX-License-Identifier: MIT
# collectives.hpp and reduce.hpp under gcc.

toolchain=gcc standard=14
# shellcheck source=tests/collectives/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/collectives/compilers.sh"

HIPLAUNCH_CPU_WARP_SIZE=64 ./program

"${cxx[@]}" -std=c++14 "${includes[@]}" "$abs_top_srcdir/doc/examples/bounding-box.cpp" "${library[@]}" -o example
expect_text "$(./example)" '^from \(-2.00, -3.00, 0.00\) to \(2.00, 3.00, 1000.00\)$'
"${cxx[@]}" -std=c++14 "${includes[@]}" "$abs_top_srcdir/doc/examples/matrix-chain.cpp" "${library[@]}" -o example
expect_text "$(./example)" "^\($((1 + 512 * 512)) 512\) \(512 1\)\$"
