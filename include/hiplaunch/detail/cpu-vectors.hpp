/* SPDX-License-Identifier: MIT */
/* The vector types and dim3 for the CPU, with the sizes and alignments that they have on NVIDIA GPUs. */
#ifndef HIPLAUNCH_DETAIL_CPU_VECTORS_HPP
#define HIPLAUNCH_DETAIL_CPU_VECTORS_HPP

#include <hiplaunch/descriptor.h>
#include <hiplaunch/detail/vector-list.h>

#include <type_traits>

// clang-format off
#define HIPLAUNCH_DEFINE_VECTORS_(name, T)                                                                    \
    struct name##1 { T x; };                                                                                  \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                                        \
    struct hiplaunch_##name##3_ { T x, y, z; };                                                               \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                             \
    /* uint3 is the type of threadIdx. */                                                                     \
    using name##3 = std::conditional_t<std::is_same<T, uint32_t>::value, hiplaunch_dim3, hiplaunch_##name##3_>; \
    constexpr name##1 make_##name##1(T x) { return {x}; }                                                     \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                                             \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                                     \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// clang-format on

HIPLAUNCH_VECTORS_(HIPLAUNCH_DEFINE_VECTORS_)

struct dim3 {
    constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1) : x(width), y(height), z(depth) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }

    uint32_t x, y, z;
};

#endif
