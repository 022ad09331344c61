#!/bin/bash
# SPDX-License-Identifier: MIT
# The kernel language on the ucontext fibers that processors other than x86-64 and AArch64 get.

# shellcheck source=tests/stand-in/suites.sh
. "${abs_top_srcdir:?run this through make check}/tests/stand-in/suites.sh"

run_suites nvidia "$(last_of "$NVIDIA_TARGETS" ^sm_)" portable tests/kernel/language
