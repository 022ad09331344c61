#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# The Python example, which checks its own results and skips without PyTorch or a GPU.

# shellcheck source=tests/tools/programs.sh
. "${abs_top_srcdir:?run this through make check}/tests/tools/programs.sh"

need python3
need_reductions
LD_LIBRARY_PATH=$abs_top_builddir/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
    python3 "$abs_top_srcdir/doc/examples/pytorch.py"
