#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Stands in for the tests of exact results where configure found no MPFR.

echo "skipped: configure found no MPFR, so exact results were checked only against values that are written down"
exit 77
