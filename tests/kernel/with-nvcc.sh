#!/bin/bash
# SPDX-License-Identifier: MIT
# <hiplaunch/kernel.h> under nvcc.

toolchain=nvcc
# shellcheck source=tests/kernel/compilers.sh
. "${abs_top_srcdir:?run this through make check}/tests/kernel/compilers.sh"

build_for_gpu -c
expect_text "$(nm object)" ' [DR] hiplaunch_descriptor_most$'
build_for_gpu -ptx
