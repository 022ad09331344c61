# SPDX-License-Identifier: MIT

# HL_CUDA: finds nvcc, which the library never needs. Some tests, an example and the GPU's peer benchmark use it.
AC_DEFUN([HL_CUDA], [
AC_ARG_WITH([nvcc], [AS_HELP_STRING([--with-nvcc], [require nvcc, for tests and benchmarks @<:@default: if found@:>@])])
AC_ARG_VAR([NVCC], [NVIDIA's CUDA compiler])
AC_ARG_VAR([NVCCFLAGS], [flags for nvcc, such as -arch=sm_90 @<:@default: -O2@:>@])
: "${NVCCFLAGS=-O2}"
AS_IF([test "x$with_nvcc" = xno], [NVCC=], [AC_PATH_PROG([NVCC], [nvcc], [], [$PATH$PATH_SEPARATOR/usr/local/cuda/bin])])
AS_IF([test -n "$NVCC"], [
    AC_MSG_CHECKING([whether $NVCC works])
    echo '__global__ void kernel() {}' >conftest.cu
    AS_IF([$NVCC $NVCCFLAGS -std=c++17 -c conftest.cu -o conftest.o >&AS_MESSAGE_LOG_FD 2>&1],
        [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no]); NVCC=])
    rm -f conftest.cu conftest.o])
AS_IF([test "x$with_nvcc" = xyes && test -z "$NVCC"], [AC_MSG_ERROR([--with-nvcc was given, but no nvcc works])])
AS_IF([test -n "$NVCC"], [_HL_CUDA_LIBRARIES])
AC_SUBST([CUDA_LDFLAGS])
AM_CONDITIONAL([HAVE_NVCC], [test -n "$NVCC"])
HL_SUMMARY([nvcc, for the tests], [${NVCC:-no}])
])

# Asks nvcc where its libraries are. Its own path does not tell, as the one on the PATH may be a link or a script.
AC_DEFUN([_HL_CUDA_LIBRARIES], [
for hl_word in $($NVCC --dryrun -c conftest.cu 2>&1 | sed -n 's/^#\$ LIBRARIES=//p' | tr -d '"'); do
    AS_CASE([$hl_word], [*/stubs], [], [-L*], [CUDA_LDFLAGS="$CUDA_LDFLAGS $hl_word"])
done
])
