# SPDX-License-Identifier: MIT

# HL_SUMMARY(LABEL, VALUE): adds a line to what configure prints last.
AC_DEFUN([HL_SUMMARY], [
hl_summary="$hl_summary$(printf '\n  %-24s %s' "$1" "$2")"
])

AC_DEFUN([HL_PRINT_SUMMARY], [
printf '\n%s, to be installed under %s:\n%s\n\n' "$PACKAGE_STRING" "$prefix" "$hl_summary"
])
