/* SPDX-License-Identifier: MIT */
/* An op's kernels for every shape. */
#ifndef HL_GPU_KERNELS_SHAPES_HPP
#define HL_GPU_KERNELS_SHAPES_HPP

#include "gpu/kernels/flat.hpp"
#include "gpu/kernels/segments.hpp"
#include "gpu/kernels/strided.hpp"

#define HL_SHAPED_KERNELS(by, family, Op)                  \
    HL_STRIDED_KERNELS(by, family, hl::reduce_strided, Op) \
    HL_SEGMENTS_KERNELS(by, family, hl::reduce_segments, Op)

#define HL_KERNELS(by, family, Op)                   \
    HL_FLAT_KERNELS(by, family, hl::reduce_flat, Op) \
    HL_SHAPED_KERNELS(by, family, Op)

#endif
