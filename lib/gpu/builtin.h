/* SPDX-License-Identifier: MIT */
/*
 * The library's own kernels. They are embedded as small modules, one for each family, and each is loaded on first use:
 * a driver that must compile PTX does a whole module at once.
 */
#ifndef HL_GPU_BUILTIN_H
#define HL_GPU_BUILTIN_H

#include "gpu/kernels/interface.h"

#include <hiplaunch/hiplaunch.h>

#include <stdatomic.h>

struct hl_gpu;

/* Whether a family has a kernel for each size of element (b8 to b64), for each floating type, or one for any. */
enum hl_variants { HL_BY_SIZE, HL_BY_FORMAT, HL_FOR_ANY };
enum { HL_VARIANTS = 4 };

/* The shapes of one op are consecutive families, in this order. */
enum hl_shape { HL_FLAT, HL_STRIDED, HL_SEGMENTS };

#define HL_TWO_SHAPES(X, name, variants) X(name, variants) X(name##_strided, variants)
#define HL_ALL_SHAPES(X, name, variants) HL_TWO_SHAPES(X, name, variants) X(name##_segments, variants)

/* X(name, variants). A name, less its shape, is a file in kernels/. */
#define HL_FAMILIES(X)                            \
    HL_ALL_SHAPES(X, integer_sum, HL_BY_SIZE)     \
    HL_ALL_SHAPES(X, integer_product, HL_BY_SIZE) \
    HL_ALL_SHAPES(X, bitwise, HL_BY_SIZE)         \
    HL_ALL_SHAPES(X, count, HL_BY_SIZE)           \
    HL_ALL_SHAPES(X, extreme, HL_BY_SIZE)         \
    HL_ALL_SHAPES(X, position, HL_BY_SIZE)        \
    HL_ALL_SHAPES(X, sum, HL_BY_FORMAT)           \
    HL_ALL_SHAPES(X, product, HL_BY_FORMAT)       \
    HL_ALL_SHAPES(X, norm, HL_BY_FORMAT)          \
    HL_ALL_SHAPES(X, moments, HL_BY_FORMAT)       \
    HL_TWO_SHAPES(X, dot, HL_BY_FORMAT)           \
    HL_TWO_SHAPES(X, exact_sum, HL_BY_FORMAT)     \
    HL_TWO_SHAPES(X, exact_norm, HL_BY_FORMAT)    \
    HL_TWO_SHAPES(X, exact_dot, HL_BY_FORMAT)     \
    X(quick_sum_strided, HL_BY_FORMAT)            \
    X(quick_sum_segments, HL_BY_FORMAT)           \
    X(quick_norm_strided, HL_BY_FORMAT)           \
    X(quick_norm_segments, HL_BY_FORMAT)          \
    X(round, HL_FOR_ANY)

#define HL_FAMILY_ENUMERATOR(name, variants) HL_FAMILY_##name,
enum hl_family { HL_FAMILIES(HL_FAMILY_ENUMERATOR) HL_FAMILY_COUNT };

/* One family's code for one target. build-aux/gpu-embed writes lists of these, best first, that end with NULLs. */
struct hl_embedded {
    const char *target;
    const unsigned char *code; /* in gzip's format if the library was built with zlib */
    size_t size;
};

/* Makes a file's bytes the array `name`. */
#define HL_EMBED(name, path)                                                                                     \
    __asm__(".pushsection .rodata\n.balign 64\n.globl " #name "\n.hidden " #name "\n" #name ":\n.incbin \"" path \
            "\"\n.popsection");                                                                                  \
    extern const unsigned char name[] __attribute__((visibility("hidden")))

struct hl_builtin {
    _Atomic(void *) function; /* set last */
    bool starts_early;
    uint32_t resident_blocks; /* on the whole device */
    char name[40];
};

struct hl_builtins {
    struct {
        void *module;
        void *code; /* kept, since a runtime that loads lazily may read it later */
        const char *target;
        struct hl_builtin kernel[HL_VARIANTS];
    } family[HL_FAMILY_COUNT];
};

bool hl_builtins_run_on(const struct hl_gpu *gpu);

hiplaunch_status hl_builtin_get(struct hl_gpu *gpu, enum hl_family family, hiplaunch_type type,
                                const struct hl_builtin **kernel);

void hl_builtins_unload(struct hl_gpu *gpu);

#endif
