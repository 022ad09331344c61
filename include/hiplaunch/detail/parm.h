/* SPDX-License-Identifier: MIT */
/* The type behind hipLaunchParm. This file does not define that name, so it may come before HIP's headers. */
#ifndef HIPLAUNCH_DETAIL_PARM_H
#define HIPLAUNCH_DETAIL_PARM_H

#include <hiplaunch/detail/kind.h>

#ifdef __cplusplus

#if defined(__HIP__) || defined(__CUDA__) || defined(__CUDACC__)
#define HIPLAUNCH_PARM_ANYWHERE_ __attribute__((host, device))
#else
#define HIPLAUNCH_PARM_ANYWHERE_
#endif

/* Old programs pass 0 for it. It never converts back, so it cannot stand in for a forgotten int. */
struct hiplaunch_parm_ : hiplaunch_parm {
    hiplaunch_parm_() = default;
    HIPLAUNCH_PARM_ANYWHERE_ constexpr hiplaunch_parm_(int) : hiplaunch_parm{0} {}
};

extern "C++" {
namespace hiplaunch {
namespace detail {

template <class Type>
struct kind_of<Type, hiplaunch_parm_> : kind_of<hiplaunch_parm> {};

} // namespace detail
} // namespace hiplaunch
}

#else

typedef hiplaunch_parm hiplaunch_parm_;

#endif

#endif
