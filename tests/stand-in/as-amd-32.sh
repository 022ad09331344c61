#!/bin/bash
# SPDX-License-Identifier: MIT
# The GPU back end and its kernels, through the stand-in for AMD with 32 lanes, on its second device.

# shellcheck source=tests/stand-in/suites.sh
. "${abs_top_srcdir:?run this through make check}/tests/stand-in/suites.sh"

run_suites amd:1 "$(last_of "$AMD_TARGETS" ^gfx1)" . "${device_tests[@]}"
