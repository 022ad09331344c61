/* SPDX-License-Identifier: MIT */
/*
 * reduce.hpp: the bounding box of a million points, with a type and an operator of the program's own.
 *
 *     hiplaunch-cc --cpu bounding-box.cpp -o bounding-box
 */
#include <hiplaunch/reduce.hpp>

#include <cmath>
#include <cstdio>

struct point {
    float x, y, z;
};

struct box {
    point low, high;
};

struct box_of_point {
    __device__ box operator()(point p) const { return {p, p}; }
};

struct enclose {
    __device__ box operator()(box a, box b) const
    {
        return {{fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y), fminf(a.low.z, b.low.z)},
                {fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y), fmaxf(a.high.z, b.high.z)}};
    }
};

__global__ void make_helix(point *points, int n)
{
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    const float turn = static_cast<float>(i) / 1000;

    if (i < n)
        points[i] = {2 * cosf(turn), 3 * sinf(turn), turn};
}

static void run(const char *spec)
{
    const int n = 1000001;
    const hiplaunch::device device(spec);
    const hiplaunch::stream stream(device);
    const hiplaunch::buffer<point> points(device, n);
    const box empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

    hiplaunch::launch(stream, make_helix, {(n + 255) / 256, 256}, points.data(), n);
    const box all = hiplaunch::transform_reduce(stream, points.data(), n, empty, enclose{}, box_of_point{});
    std::printf("from (%.2f, %.2f, %.2f) to (%.2f, %.2f, %.2f)\n", all.low.x, all.low.y, all.low.z, all.high.x,
                all.high.y, all.high.z);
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
