/* SPDX-License-Identifier: MIT */
/*
 * collectives.hpp and reduce.hpp with an operator that does not commute: a chain of matrices is multiplied in order, a
 * block at a time and then as a whole.
 *
 *     hiplaunch-cc --cpu matrix-chain.cpp -o matrix-chain
 */
#include <hiplaunch/collectives.hpp>
#include <hiplaunch/reduce.hpp>

#include <cstdio>
#include <vector>

struct matrix {
    int a, b, c, d;
};

struct multiply {
    __device__ matrix operator()(matrix x, matrix y) const
    {
        return {x.a * y.a + x.b * y.c, x.a * y.b + x.b * y.d, x.c * y.a + x.d * y.c, x.c * y.b + x.d * y.d};
    }
};

__global__ void block_products(const matrix *x, matrix *products)
{
    const matrix product = hiplaunch::block_reduce<256>(x[blockIdx.x * 256 + threadIdx.x], multiply{});

    if (threadIdx.x == 0)
        products[blockIdx.x] = product;
}

static void run(const char *spec)
{
    const int blocks = 4, n = blocks * 256;
    const matrix unit = {1, 0, 0, 1};
    const hiplaunch::device device(spec);
    const hiplaunch::stream stream(device);
    const hiplaunch::buffer<matrix> chain(device, n), products(device, blocks), product(device, 1);
    std::vector<matrix> host(n / 2, {1, 1, 0, 1});
    matrix result = {};

    /* 512 shears along x and then 512 along y. In the other order, the result's diagonal would be swapped. */
    host.resize(n, {1, 0, 1, 1});
    stream.copy(chain.data(), host.data(), n);

    hiplaunch::launch(stream, block_products, {blocks, 256}, chain.data(), products.data());
    hiplaunch::reduce(stream, products.data(), blocks, product.data(), unit, multiply{});

    stream.copy(&result, product.data(), 1);
    std::printf("(%d %d) (%d %d)\n", result.a, result.b, result.c, result.d);
}

/* The argument names a device of the kind that the program was built for. */
int main(int argc, char **argv)
{
    try {
        run(argc > 1 ? argv[1] : "cpu");
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
