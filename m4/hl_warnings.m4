# SPDX-License-Identifier: MIT

# HL_WARNINGS: sets WARN_CFLAGS and WARN_CXXFLAGS.
AC_DEFUN([HL_WARNINGS], [
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
WARN_CXXFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wundef"
AS_IF([test "x$enable_werror" = xyes], [WARN_CXXFLAGS="$WARN_CXXFLAGS -Werror"])
WARN_CFLAGS="$WARN_CXXFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wvla"
AC_SUBST([WARN_CFLAGS])
AC_SUBST([WARN_CXXFLAGS])
])
