#!/bin/bash
# SPDX-License-Identifier: MIT
# The helper headers under hipcc.

toolchain=hipcc
# shellcheck source=tests/include/helpers.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/helpers.sh"
