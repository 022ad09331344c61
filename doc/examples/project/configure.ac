dnl SPDX-License-Identifier: MIT
dnl Builds norm.c with Autoconf, and with Automake through Makefile.am.
AC_INIT([norm], [1])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
PKG_CHECK_MODULES([HIPLAUNCH], [hiplaunch >= 1.0])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
