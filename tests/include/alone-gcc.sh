#!/bin/bash
# SPDX-License-Identifier: MIT
# Each public header by itself, and the pinned numbers, under gcc.

toolchain=gcc
# shellcheck source=tests/include/alone.sh
. "${abs_top_srcdir:?run this through make check}/tests/include/alone.sh"
