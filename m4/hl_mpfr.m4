# SPDX-License-Identifier: MIT

# HL_MPFR: finds MPFR, against which the tests check exact results.
AC_DEFUN([HL_MPFR], [
AC_ARG_WITH([mpfr], [AS_HELP_STRING([--with-mpfr], [require MPFR, to test exact results @<:@default: if found@:>@])])
hl_have_mpfr=no
AS_IF([test "x$with_mpfr" != xno], [PKG_CHECK_MODULES([MPFR], [mpfr >= 4], [hl_have_mpfr=yes], [:])])
AS_IF([test "x$with_mpfr" = xyes && test $hl_have_mpfr = no],
    [AC_MSG_ERROR([--with-mpfr was given, but pkg-config finds no MPFR 4 or later])])
AM_CONDITIONAL([HAVE_MPFR], [test $hl_have_mpfr = yes])
HL_SUMMARY([MPFR, for the tests], [$hl_have_mpfr])
])
