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

expect_exit 1 "$examples/app" absent
expect_text "$(cat err)" 'NOT_FOUND: .*absent'
