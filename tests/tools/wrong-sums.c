/* SPDX-License-Identifier: MIT */
/* Preloaded into a program on the CPU, this spoils the library's F32 sums, to show that the program's checks notice. */
#include <hiplaunch/reduce.h>

#include <dlfcn.h>

hiplaunch_status hiplaunch_reduce(hiplaunch_stream *stream, hiplaunch_op op, hiplaunch_type type, const void *x,
                                  int64_t n, void *result, uint32_t flags)
{
    __typeof__(hiplaunch_reduce) *real;
    hiplaunch_status status;

    *(void **)&real = dlsym(RTLD_NEXT, "hiplaunch_reduce");
    status = real(stream, op, type, x, n, result, flags);
    if (!status && op == HIPLAUNCH_SUM && type == HIPLAUNCH_F32 && !(flags & HIPLAUNCH_ACCUMULATE))
        *(uint32_t *)result ^= flags & HIPLAUNCH_EXACT ? 1 : 1 << 16;
    return status;
}
