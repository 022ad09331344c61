#!/bin/bash
# SPDX-License-Identifier: MIT
# collectives.hpp and reduce.hpp under nvcc.

toolchain=nvcc standard=17
# shellcheck source=tests/collectives/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/collectives/compilers.sh"
