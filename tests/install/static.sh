#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# pkg-config --static gives all that the static library needs.

# shellcheck source=tests/install/staged.sh
. "${abs_top_srcdir:?run this through make check}/tests/install/staged.sh"

[[ -f $LD_LIBRARY_PATH/libhiplaunch.a ]] || skip "the static library was not built"
need readelf
outside static
