# SPDX-License-Identifier: MIT
# Builds norm.c with the flags that configure.ac finds.
bin_PROGRAMS = norm
norm_CFLAGS = $(HIPLAUNCH_CFLAGS)
norm_LDADD = $(HIPLAUNCH_LIBS)
