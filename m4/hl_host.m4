# SPDX-License-Identifier: MIT

# HL_HOST: refuses a host that the library cannot run on, and finds the system libraries.
AC_DEFUN([HL_HOST], [
AC_MSG_CHECKING([for C11 on 64-bit little-endian Linux])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[
#include <stdatomic.h>
#if !defined(__linux__) || !defined(__LP64__) || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error
#endif
]])], [AC_MSG_RESULT([yes])], [
    AC_MSG_RESULT([no])
    AC_MSG_ERROR([libhiplaunch needs a C11 compiler for 64-bit little-endian Linux])])
AC_SEARCH_LIBS([dlopen], [dl], [], [AC_MSG_ERROR([dlopen was not found])])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([POSIX threads were not found])])
AC_SEARCH_LIBS([sqrt], [m], [], [AC_MSG_ERROR([the maths library was not found])])
HL_SUMMARY([C compiler], [$CC $CFLAGS])
])
