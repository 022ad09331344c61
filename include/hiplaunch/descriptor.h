/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief What a compiled kernel tells the library about itself.
 *
 * @ref HIPLAUNCH_KERNEL writes these structures into the user's binary, so their layout is part of the ABI. Only code
 * generators and bindings that make kernels without that macro need to fill them.
 */
#ifndef HIPLAUNCH_DESCRIPTOR_H
#define HIPLAUNCH_DESCRIPTOR_H

#include <stdint.h>

/** Extents or indices in three dimensions. */
typedef struct hiplaunch_dim3 {
    uint32_t x; /**< The axis that varies fastest. */
    uint32_t y; /**< The second axis. */
    uint32_t z; /**< The third axis. */
} hiplaunch_dim3;

/** The type that kernels know as `hipLaunchParm`: the leading parameter of the old convention. */
typedef struct hiplaunch_parm {
    int32_t unused; /**< Always 0. */
} hiplaunch_parm;

/** The class of an argument or a parameter. A launch compares the two where both are stated. */
typedef enum hiplaunch_kind {
    HIPLAUNCH_KIND_UNSTATED = 0, /**< A structure, or not known. */
    HIPLAUNCH_KIND_INTEGER = 1,  /**< An integer, character, enumeration or Boolean. */
    HIPLAUNCH_KIND_FLOAT = 2,    /**< A floating-point number. */
    HIPLAUNCH_KIND_POINTER = 3,  /**< A pointer. */
    HIPLAUNCH_KIND_PARM = 4      /**< A `hipLaunchParm`. Only a parameter has this kind. */
} hiplaunch_kind;

/** The kinds of device. */
typedef enum hiplaunch_backend {
    HIPLAUNCH_BACKEND_CPU = 0,   /**< The host's processors. */
    HIPLAUNCH_BACKEND_AMD = 1,   /**< AMD GPUs, through the HIP runtime. */
    HIPLAUNCH_BACKEND_NVIDIA = 2 /**< NVIDIA GPUs, through the CUDA driver. */
} hiplaunch_backend;

/** The version of @ref hiplaunch_signature and @ref hiplaunch_descriptor that this header describes. */
#define HIPLAUNCH_DESCRIPTOR_VERSION 1

/** The most arguments that the C macros take. A `hipLaunchParm` is not counted. */
#define HIPLAUNCH_MAX_ARGS 64

/** One parameter of a kernel. */
typedef struct hiplaunch_parameter {
    uint32_t size;      /**< In bytes. */
    uint16_t alignment; /**< In bytes; a power of two. */
    uint16_t kind;      /**< A @ref hiplaunch_kind. */
} hiplaunch_parameter;

/** A kernel's parameters. A GPU module holds one as the device variable `hiplaunch_signature_NAME`. */
typedef struct hiplaunch_signature {
    uint32_t version; /**< @ref HIPLAUNCH_DESCRIPTOR_VERSION. The library refuses a newer one. */
    uint32_t size;    /**< The size of this structure, or of the descriptor that it begins. */
    uint32_t backend; /**< The @ref hiplaunch_backend that the kernel was compiled for. */
    uint32_t count;   /**< How many parameters there are. */
    hiplaunch_parameter parameter[HIPLAUNCH_MAX_ARGS + 1]; /**< The parameters, in order. */
} hiplaunch_signature;

struct hiplaunch_cpu_work;

/** A kernel as the host sees it. A CPU module or a program holds one as the variable `hiplaunch_descriptor_NAME`. */
typedef struct hiplaunch_descriptor {
    hiplaunch_signature signature; /**< The version, the back end and the parameters. */
    const char *name;              /**< For traces and messages. */
    /** For the CPU: runs the threads that the executor hands over. NULL for a GPU. */
    void (*run)(struct hiplaunch_cpu_work *work);
    /**
     * For a GPU: asks the program's own runtime for the kernel's handle on the current device.
     * Returns 0, or the runtime's error number. NULL for the CPU.
     */
    int (*resolve)(const void *address, void **handle);
    const void *address;    /**< For a GPU: the host address of the `__global__` function. */
    uint32_t block_threads; /**< The kernel's launch bound, or 0 if it has none. */
    uint32_t reserved;      /**< Always 0. */
} hiplaunch_descriptor;

#endif
