/* SPDX-License-Identifier: MIT */
/* An operator that shows any change of order, and any value that is lost or repeated: the product of 2x2 matrices. */
#ifndef TESTS_COLLECTIVES_MATRIX_HPP
#define TESTS_COLLECTIVES_MATRIX_HPP

#include <hiplaunch/kernel.h>

/* Modulo 2^32. It has no default constructor, which nothing may need. */
struct matrix {
    __host__ __device__ matrix(unsigned p, unsigned q, unsigned r, unsigned s) : a(p), b(q), c(r), d(s) {}

    bool operator==(const matrix &other) const { return a == other.a && b == other.b && c == other.c && d == other.d; }

    unsigned a, b, c, d;
};

struct multiply {
    __host__ __device__ matrix operator()(matrix x, matrix y) const
    {
        return {x.a * y.a + x.b * y.c, x.a * y.b + x.b * y.d, x.c * y.a + x.d * y.c, x.c * y.b + x.d * y.d};
    }
};

/* The determinant is odd, so no product decays to zero. */
__host__ __device__ inline matrix matrix_of(unsigned seed)
{
    const unsigned b = (seed + 1) * 0x9e3779b1U, c = (b ^ b >> 15) * 0x85ebca6bU;

    return {1, b, c, b * c + 2 * seed + 1};
}

#endif
