#!/bin/bash
# SPDX-License-Identifier: MIT
# The GPU back end and its kernels, through the stand-in for NVIDIA.

# shellcheck source=tests/stand-in/suites.sh
. "${abs_top_srcdir:?run this through make check}/tests/stand-in/suites.sh"

run_suites nvidia "$(last_of "$NVIDIA_TARGETS" ^sm_)" . "${device_tests[@]}"
