/* SPDX-License-Identifier: MIT */
/* Exact dot products. */
#include "gpu/kernels/exact.hpp"

namespace hl {

template <class Format>
using exact_dot = exact<Format, 2, 2>;

} // namespace hl

HL_KERNELS_BY_FORMAT(exact_dot, hl::reduce_exact, hl::exact_dot)
