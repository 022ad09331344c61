/* SPDX-License-Identifier: MIT */
/* The first try at exact NRM2 with many results. */
#include "gpu/kernels/expansion.hpp"

namespace hl {

template <class Format>
using quick_norm = expansion<Format, 2>;

} // namespace hl

HL_SHAPED_KERNELS(HL_BY_FORMAT, quick_norm, hl::quick_norm)
