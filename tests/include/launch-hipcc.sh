#!/bin/bash
# SPDX-License-Identifier: MIT
# Launching from C++ under hipcc.

toolchain=hipcc standard=17
# shellcheck source=tests/include/launch.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/launch.sh"
