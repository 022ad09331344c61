/* SPDX-License-Identifier: MIT */
/* Exact SUM and ASUM. */
#include "gpu/kernels/exact_shaped.hpp"

namespace hl {

template <class Format>
using exact_sum = exact<Format, 1, 1>;

} // namespace hl

HL_FLAT_KERNELS(HL_BY_FORMAT, exact_sum, hl::reduce_exact, hl::exact_sum)
HL_STRIDED_KERNELS(HL_BY_FORMAT, exact_sum, hl::reduce_exact_shaped, hl::exact_sum)
