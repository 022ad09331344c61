#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The guides' code, links and names are real.

# shellcheck source=tests/support/lib.sh
. "${abs_top_srcdir:?run this through make check}/tests/support/lib.sh"

need python3
python3 "$abs_top_srcdir/tests/doc/guides.py" "$abs_top_srcdir"
