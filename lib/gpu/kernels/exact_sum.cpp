/* SPDX-License-Identifier: MIT */
/* Exact SUM and ASUM. */
#include "gpu/kernels/exact.hpp"

namespace hl {

template <class Format>
using exact_sum = exact<Format, 1, 1>;

} // namespace hl

HL_KERNELS_BY_FORMAT(exact_sum, hl::reduce_exact, hl::exact_sum)
