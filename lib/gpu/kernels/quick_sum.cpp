/* SPDX-License-Identifier: MIT */
/* The first try at exact SUM and ASUM with many results. */
#include "gpu/kernels/expansion.hpp"

namespace hl {

template <class Format>
using quick_sum = expansion<Format, 1>;

} // namespace hl

HL_SHAPED_KERNELS(HL_BY_FORMAT, quick_sum, hl::quick_sum)
