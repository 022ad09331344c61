/* SPDX-License-Identifier: MIT */
/* hipLaunchKernelGGL under HIP_TEMPLATE_KERNEL_LAUNCH, which is defined late, as it is with -include legacy.h. */
#include "program.hpp"

#define HIP_TEMPLATE_KERNEL_LAUNCH

namespace template_launches {

template <int A, int B>
__global__ void product(int *out, const int *unused, size_t add)
{
    *out = A * B + static_cast<int>(add) + (unused != nullptr);
}

template <int A, int B>
__global__ void old_product(hipLaunchParm, int *out)
{
    *out = A * B;
}

template <int A, int B, class F>
__global__ void apply(int *out, F f)
{
    *out = f(A, B);
}

template <class T>
__global__ void old_deduced(hipLaunchParm, T *out)
{
    *out = 5;
}

void run()
{
    int *out = mapped<int>();
    auto difference = [] __device__(int a, int b) { return a - b; };

    hipLaunchKernelGGL(product<512, 8>, 1, 1, 0, 0, out, NULL, 3);
    EXPECT(take(out) == 4099);
    hipLaunchKernelGGL(old_product<512, 8>, dim3(1), dim3(1), 0, hipStreamDefault, out);
    EXPECT(take(out) == 4096);
    hipLaunchKernelGGL(HIP_KERNEL_NAME(apply<9, 2>), 1, 1, 0, 0, out, difference);
    EXPECT(take(out) == 7);
    hipLaunchKernelGGL(old_deduced, 1, 1, 0, 0, out);
    EXPECT(take(out) == 5);
    hipLaunchKernelGGL([] __device__(int *to) { *to = 6; }, 1, 1, 0, 0, out);
    EXPECT(take(out) == 6);

    const std::string message = stderr_of([&] { hipLaunchKernelGGL(old_product<2, 3>, 1, 4096, 0, 0, out); });
    EXPECT(has(message, " old_product<2, 3> ") && hipGetLastError() != hipSuccess);
}

} // namespace template_launches
