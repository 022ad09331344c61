#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Runs the tests of reductions, shrunk, with each instruction set that the CPU has besides the one it would choose.

# shellcheck source=tests/support/lib.sh
. "${abs_top_srcdir:?}/tests/support/lib.sh"

export HIPLAUNCH_DEVICE=cpu HIPLAUNCH_TEST_SMALL=1 HIPLAUNCH_TEST_HUGE=
programs=$abs_top_builddir/tests/reduce

# The refusal of a name lists the usable ones, widest first.
refusal=$(HIPLAUNCH_CPU_TARGET=none "${emulator[@]}" "$programs/reductions") && fail "the target 'none' was accepted"
expect_text "$refusal" 'this processor runs '
IFS=', ' read -ra targets <<<"${refusal##*this processor runs }"
((${#targets[@]} > 1)) || skip "this processor runs only ${targets[0]}"

for target in "${targets[@]:1}"; do
    echo "With $target:"
    HIPLAUNCH_CPU_TARGET=$target "${emulator[@]}" "$programs/reductions"
    HIPLAUNCH_CPU_TARGET=$target "${emulator[@]}" "$programs/shapes"
    if [[ -x $programs/exact ]]; then
        HIPLAUNCH_CPU_TARGET=$target "${emulator[@]}" "$programs/exact"
    fi
done
