/* SPDX-License-Identifier: MIT */
/* Exact dot products. */
#include "gpu/kernels/exact_shaped.hpp"

namespace hl {

template <class Format>
using exact_dot = exact<Format, 2, 2>;

} // namespace hl

HL_FLAT_KERNELS(HL_BY_FORMAT, exact_dot, hl::reduce_exact, hl::exact_dot)
HL_STRIDED_KERNELS(HL_BY_FORMAT, exact_dot, hl::reduce_exact_shaped, hl::exact_dot)
