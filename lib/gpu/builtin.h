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

/* X(name, variants), for each file kernels/NAME.cpp. */
#define HL_FAMILIES(X)             \
    X(integer_sum, HL_BY_SIZE)     \
    X(integer_product, HL_BY_SIZE) \
    X(bitwise, HL_BY_SIZE)         \
    X(count, HL_BY_SIZE)           \
    X(extreme, HL_BY_SIZE)         \
    X(position, HL_BY_SIZE)        \
    X(sum, HL_BY_FORMAT)           \
    X(product, HL_BY_FORMAT)       \
    X(norm, HL_BY_FORMAT)          \
    X(moments, HL_BY_FORMAT)       \
    X(dot, HL_BY_FORMAT)           \
    X(exact_sum, HL_BY_FORMAT)     \
    X(exact_norm, HL_BY_FORMAT)    \
    X(exact_dot, HL_BY_FORMAT)     \
    X(round, HL_FOR_ANY)

#define HL_FAMILY_ENUMERATOR(name, variants) HL_FAMILY_##name,
enum hl_family { HL_FAMILIES(HL_FAMILY_ENUMERATOR) HL_FAMILY_COUNT };

/* One family's code for one target. build-aux/gpu-embed writes lists of these, best first, that end with NULLs. */
struct hl_embedded {
    const char *target;
    const void *code;
};

/* Makes a file's bytes the array `name`, with a NUL after them for PTX. */
#define HL_EMBED(name, path)                                                                                     \
    __asm__(".pushsection .rodata\n.balign 64\n.globl " #name "\n.hidden " #name "\n" #name ":\n.incbin \"" path \
            "\"\n.byte 0\n.popsection");                                                                         \
    extern const unsigned char name[] __attribute__((visibility("hidden")))

struct hl_builtin {
    _Atomic(void *) function; /* set last */
    bool starts_early;
    uint32_t resident_blocks; /* on the whole device */
    char name[32];
};

struct hl_builtins {
    struct {
        void *module;
        const char *target;
        struct hl_builtin kernel[HL_VARIANTS];
    } family[HL_FAMILY_COUNT];
};

bool hl_builtins_run_on(const struct hl_gpu *gpu);

hiplaunch_status hl_builtin_get(struct hl_gpu *gpu, enum hl_family family, hiplaunch_type type,
                                const struct hl_builtin **kernel);

void hl_builtins_unload(struct hl_gpu *gpu);

#endif
