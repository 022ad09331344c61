# SPDX-License-Identifier: MIT

# HL_CHECK: finds the Check unit test framework, which only "make check" needs.
AC_DEFUN([HL_CHECK], [
AC_ARG_WITH([check], [AS_HELP_STRING([--with-check], [require Check, for the unit tests @<:@default: if found@:>@])])
hl_have_check=no
AS_IF([test "x$with_check" != xno], [PKG_CHECK_MODULES([CHECK], [check >= 0.13], [hl_have_check=yes], [:])])
AS_IF([test "x$with_check" = xyes && test $hl_have_check = no],
    [AC_MSG_ERROR([--with-check was given, but pkg-config finds no Check 0.13 or later])])
AM_CONDITIONAL([HAVE_CHECK], [test $hl_have_check = yes])
HL_SUMMARY([Check, for the tests], [$hl_have_check])
])
