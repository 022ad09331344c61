#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# CMake, Meson and Autoconf find the installed library, as the manual shows.

# shellcheck source=tests/install/staged.sh
. "${abs_top_srcdir:?run this through make check}/tests/install/staged.sh"

need cmake meson ninja autoreconf automake
outside cmake meson autoconf
