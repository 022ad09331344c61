# SPDX-License-Identifier: MIT

# HL_REPRODUCIBLE: sets REPRODUCIBLE_FLAGS, which keep the folders' names out of the library's debugging information.
# Whoever sets CFLAGS decides that too: Debian maps the names itself, and RPM needs the real ones to collect the sources.
AC_DEFUN([HL_REPRODUCIBLE], [
REPRODUCIBLE_FLAGS=
AS_IF([test -z "$ac_cv_env_CFLAGS_set" && test "$GCC" = yes],
    [REPRODUCIBLE_FLAGS='-fdebug-prefix-map="$(top_srcdir)=." -fdebug-prefix-map="$(abs_top_builddir)=."'])
AC_SUBST([REPRODUCIBLE_FLAGS])
])
