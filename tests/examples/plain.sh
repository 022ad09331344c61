#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The examples that need only a C compiler give the answers that arithmetic does.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

examples=$abs_top_builddir/doc/examples

expect_text "$("$examples/linked-kernel")" '^785419 of 1000000 pixels'

need_reductions
check_app "$examples/app" "$examples/kernels"
expect_text "$("$examples/streams")" " = $((524288 * 524289 / 2)), in 8 pieces"
expect_text "$("$examples/row-norms")" '^norms: 5 13 2e\+30$'
expect_text "$("$examples/grid-sum")" "^interior: $((62 * 62 * 62 - 2))\$"
groups=$("$examples/group-statistics")
expect_text "$groups" 'group 0: mean 10, variance 22.5, from 4 to 16, largest at 2'
expect_text "$groups" 'group 1: empty'
expect_text "$groups" 'group 2: mean 2, variance 1, from 1 to 3, largest at 0'

expect_exit 1 "$examples/app" absent
expect_text "$(cat err)" 'NOT_FOUND: .*absent'
