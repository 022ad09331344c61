/* SPDX-License-Identifier: MIT */
/* Exact NRM2. */
#include "gpu/kernels/exact.hpp"

namespace hl {

template <class Format>
using exact_norm = exact<Format, 2, 1>;

} // namespace hl

HL_KERNELS_BY_FORMAT(exact_norm, hl::reduce_exact, hl::exact_norm)
