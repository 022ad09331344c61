/* SPDX-License-Identifier: MIT */
/* How a strided kernel's threads share a layout. kernels/strided.hpp says what the numbers mean. */
#ifndef HL_GPU_SHARING_H
#define HL_GPU_SHARING_H

#include "gpu/kernels/interface.h"

struct hl_machine {
    uint32_t threads; /* that the device holds at once */
    uint32_t warp_size;
    bool merges_slowly; /* of the op, which then gets narrower groups */
};

struct hl_sharing hl_share_reading(const struct hl_layout *layout, struct hl_machine machine);

/* For the launch after one that has left several parts of each result. */
struct hl_sharing hl_share_merging(struct hl_sharing before, struct hl_machine machine);

#endif
