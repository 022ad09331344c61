/* SPDX-License-Identifier: MIT */
/* The library's own kernels. Each is loaded on its first use. */
#ifndef HL_GPU_BUILTIN_H
#define HL_GPU_BUILTIN_H

#include "gpu/kernels/interface.h"

#include <hiplaunch/hiplaunch.h>

#include <stdatomic.h>

struct hl_gpu;

/* Whether a family has a kernel for each size of element (b8 to b64), for each floating type, or one for any. */
enum hl_variants { HL_BY_SIZE, HL_BY_FORMAT, HL_FOR_ANY };
enum { HL_VARIANTS = 4 };

enum hl_shape { HL_FLAT, HL_STRIDED, HL_SEGMENTS, HL_SHAPE_COUNT };

/* Each calls X(shape, module) for the shapes that a family has. */
#define HL_FLAT_SHAPE(X, name) X(HL_FLAT, name)
#define HL_TWO_SHAPES(X, name) X(HL_FLAT, name) X(HL_STRIDED, name##_strided)
#define HL_MANY_RESULTS(X, name) X(HL_STRIDED, name##_strided) X(HL_SEGMENTS, name##_segments)
#define HL_ALL_SHAPES(X, name) HL_FLAT_SHAPE(X, name) HL_MANY_RESULTS(X, name)

/* X(name, variants, shapes). A name is that of a file in kernels/. */
#define HL_FAMILIES(X)                            \
    X(integer_sum, HL_BY_SIZE, HL_ALL_SHAPES)     \
    X(integer_product, HL_BY_SIZE, HL_ALL_SHAPES) \
    X(bitwise, HL_BY_SIZE, HL_ALL_SHAPES)         \
    X(count, HL_BY_SIZE, HL_ALL_SHAPES)           \
    X(extreme, HL_BY_SIZE, HL_ALL_SHAPES)         \
    X(position, HL_BY_SIZE, HL_ALL_SHAPES)        \
    X(sum, HL_BY_FORMAT, HL_ALL_SHAPES)           \
    X(product, HL_BY_FORMAT, HL_ALL_SHAPES)       \
    X(norm, HL_BY_FORMAT, HL_ALL_SHAPES)          \
    X(moments, HL_BY_FORMAT, HL_ALL_SHAPES)       \
    X(dot, HL_BY_FORMAT, HL_TWO_SHAPES)           \
    X(exact_sum, HL_BY_FORMAT, HL_TWO_SHAPES)     \
    X(exact_norm, HL_BY_FORMAT, HL_TWO_SHAPES)    \
    X(exact_dot, HL_BY_FORMAT, HL_TWO_SHAPES)     \
    X(quick_sum, HL_BY_FORMAT, HL_MANY_RESULTS)   \
    X(quick_norm, HL_BY_FORMAT, HL_MANY_RESULTS)  \
    X(round, HL_FOR_ANY, HL_FLAT_SHAPE)

#define HL_FAMILY_ENUMERATOR(name, variants, shapes) HL_FAMILY_##name,
enum hl_family { HL_FAMILIES(HL_FAMILY_ENUMERATOR) HL_FAMILY_COUNT };

/* Code of one family and shape for one target. build-aux/gpu-embed writes lists of these, best first, ended by NULLs.
 */
struct hl_embedded {
    const char *target;
    const char *only_kernel;   /* or NULL if it has them all */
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
    void *module;
    void *code; /* kept, since a runtime that loads lazily may read it later */
};

struct hl_builtins {
    struct hl_builtin kernel[HL_FAMILY_COUNT][HL_SHAPE_COUNT][HL_VARIANTS];
};

bool hl_builtins_run_on(const struct hl_gpu *gpu);

hiplaunch_status hl_builtin_get(struct hl_gpu *gpu, enum hl_family family, enum hl_shape shape, hiplaunch_type type,
                                const struct hl_builtin **kernel);

void hl_builtins_unload(struct hl_gpu *gpu);

#endif
