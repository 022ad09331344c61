#!/bin/bash
# SPDX-License-Identifier: MIT
# The GPU back end and its kernels, through the stand-in for AMD with 64 lanes.

# shellcheck source=tests/stand-in/suites.sh
. "${abs_top_srcdir:?run this through make check}/tests/stand-in/suites.sh"

run_suites amd "$(last_of "$AMD_TARGETS" ^gfx9)" . "${device_tests[@]}"
