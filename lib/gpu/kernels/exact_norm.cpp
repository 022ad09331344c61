/* SPDX-License-Identifier: MIT */
/* Exact NRM2. */
#include "gpu/kernels/exact_shaped.hpp"

namespace hl {

template <class Format>
using exact_norm = exact<Format, 2, 1>;

} // namespace hl

HL_FLAT_KERNELS(HL_BY_FORMAT, exact_norm, hl::reduce_exact, hl::exact_norm)
HL_STRIDED_KERNELS(HL_BY_FORMAT, exact_norm, hl::reduce_exact_shaped, hl::exact_norm)
