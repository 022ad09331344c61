#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# Stands in for the unit tests where configure found no Check, so that their absence shows.
echo "skipped: the unit tests need Check (Debian: check; Fedora: check-devel); install it and run configure again"
exit 77
