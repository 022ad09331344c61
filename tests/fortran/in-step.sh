#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The Fortran module has the functions, structures and constants of the C interface, and no others.

# shellcheck source=tests/support/lib.sh
. "${abs_top_srcdir:?run this through make check}/tests/support/lib.sh"

need python3
python3 "$abs_top_srcdir/tests/fortran/in_step.py" "$abs_top_srcdir"
