/* SPDX-License-Identifier: MIT */
/*
 * hiplaunch.hpp and meta.hpp: a lambda as a kernel, and a warp's sum that is unrolled for the device's warp size.
 *
 *     hiplaunch-cc --cpu -std=c++20 typed-launch.cpp -o typed-launch
 */
#include <hiplaunch/hiplaunch.hpp>
#include <hiplaunch/meta.hpp>

#include <array>
#include <cstdio>

namespace meta = hiplaunch::meta;

template <int Width>
__global__ void warp_sum(int *x)
{
    int sum = x[threadIdx.x];

    meta::static_for<Width / 2, meta::greater_than<0>, meta::divide<2>>(
        [&]<int Delta>() { sum += __shfl_down(sum, Delta); });
    if (threadIdx.x == 0)
        x[0] = sum;
}

static void run(const char *spec)
{
    const hiplaunch::device device(spec);
    const hiplaunch::stream stream(device);
    const int64_t lanes = device.number(HIPLAUNCH_PROPERTY_WARP_SIZE);
    const hiplaunch::buffer<int> numbers(device, lanes);
    int sum = 0;

    hiplaunch::launch(
        stream, [] __device__(int *x) { x[threadIdx.x] = static_cast<int>(threadIdx.x); }, {1, lanes}, numbers.data());
    meta::static_switch<std::array{32, 64}>(
        lanes, [&]<int Width>() { hiplaunch::launch(stream, warp_sum<Width>, {1, Width}, numbers.data()); });
    stream.copy(&sum, numbers.data(), 1);
    std::printf("sum of lanes %d\n", sum);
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
