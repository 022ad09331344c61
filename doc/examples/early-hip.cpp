/* SPDX-License-Identifier: MIT */
/* A sum as HIP programs were written in 2016. Build it with hiplaunch-cc and --cpu, --amd or --nvidia. */
#include <hip_runtime.h>

#include <vector>

#define CHECK(call) check(call, #call)

static void check(hipError_t error, const char *call)
{
    if (error == hipSuccess)
        return;
    fprintf(stderr, "%s: %s\n", call, hipGetErrorString(error));
    exit(EXIT_FAILURE);
}

template <class T, unsigned Threads>
__global__ void sum(hipLaunchParm, const T *x, size_t n, T *total)
{
    extern __shared__ T partial[];
    const size_t i = hipBlockIdx_x * Threads + hipThreadIdx_x;

    partial[hipThreadIdx_x] = i < n ? x[i] : 0;
    for (unsigned half = Threads / 2; half > 0; half /= 2) {
        __syncthreads();
        if (hipThreadIdx_x < half)
            partial[hipThreadIdx_x] += partial[hipThreadIdx_x + half];
    }
    if (hipThreadIdx_x == 0)
        atomicAdd(total, partial[0]);
}

int main()
{
    const std::vector<int> threes(1000, 3);
    int *x = nullptr, *total = nullptr, result = 0;

    CHECK(hipMalloc(&x, threes.size() * sizeof *x));
    CHECK(hipMalloc(&total, sizeof *total));
    CHECK(hipMemcpy(x, threes.data(), threes.size() * sizeof *x, hipMemcpyHostToDevice));
    CHECK(hipMemset(total, 0, sizeof *total));

    /* NOLINTNEXTLINE(modernize-use-nullptr): such programs write 0 for the default stream. */
    hipLaunchKernel(HIP_KERNEL_NAME(sum<int, 256>), dim3(4), dim3(256), 256 * sizeof *x, 0, x, threes.size(), total);
    CHECK(hipGetLastError());

    CHECK(hipMemcpy(&result, total, sizeof result, hipMemcpyDeviceToHost));
    printf("sum %d\n", result);
    CHECK(hipFree(x));
    CHECK(hipFree(total));
    return 0;
}
