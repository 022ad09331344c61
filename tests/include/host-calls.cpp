/* SPDX-License-Identifier: MIT */
/* The compat headers' host calls. */
#include "program.hpp"

#include <hip_runtime.h>

#include <cstring>

namespace host_calls {

__constant__ int table[4];
__device__ int total;
__device__ int *target;

__global__ void sum_table()
{
    *target = total = table[0] + table[1] + table[2] + table[3];
}
__global__ void read_warp_size(int *out)
{
    *out = warpSize;
}

void devices(int *out)
{
    hipDeviceProp_t properties;
    size_t free_bytes = 0, all_bytes = 0;
    int count = 0, value = -1, blocks = 0, threads = 0;

    EXPECT(!hipInit(0) && !hipGetDeviceCount(&count) && !hipSetDevice(0) && !hipGetDevice(&value) && value == 0);
    EXPECT_ERROR(hipErrorInvalidDevice, hipSetDevice(count));
    EXPECT_ERROR(hipErrorInvalidDevice, hipGetDeviceProperties(&properties, count));
    EXPECT_OK(hipGetDeviceProperties(&properties, 0));
    EXPECT(*properties.name && *properties.gcnArchName && properties.maxThreadsPerBlock == 1024);
    EXPECT(properties.multiProcessorCount > 0 && properties.maxThreadsDim[1] == 1024 &&
           properties.maxGridSize[2] >= 65535);
    hipLaunchKernelGGL(read_warp_size, 1, 1, 0, 0, out);
    EXPECT(take(out) == properties.warpSize);
    EXPECT(!hipDeviceGetAttribute(&value, hipDeviceAttributeMaxSharedMemoryPerBlock, 0) && value >= 48 * 1024);
    EXPECT_ERROR(hipErrorInvalidValue, hipDeviceGetAttribute(&value, static_cast<hipDeviceAttribute_t>(-1), 0));
    EXPECT(!hipMemGetInfo(&free_bytes, &all_bytes) && free_bytes > 0 && free_bytes <= all_bytes);
    EXPECT(!hipOccupancyMaxPotentialBlockSize(&blocks, &threads, read_warp_size, 0, 128) && blocks > 0 &&
           threads == 128);
    EXPECT(!hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, read_warp_size, 128, 0) && blocks > 0);
    EXPECT(!std::strcmp(hipGetErrorName(hipErrorMemoryAllocation), "hipErrorOutOfMemory"));
    EXPECT(!std::strcmp(hipGetErrorString(hipErrorOutOfMemory), "out of memory") &&
           hipGetErrorString(hipError_t(12345)));
}

void copies()
{
    const char text[] = "abcdef";
    char back[7] = "", *first = nullptr, *second = nullptr;

    EXPECT_ERROR(hipErrorOutOfMemory, hipMalloc(&first, size_t{1} << 60));
    EXPECT(!hipMalloc(&first, 6) && !hipMallocManaged(&second, 6));
    EXPECT(!hipMemcpy(first, text, 6, hipMemcpyHostToDevice) && !hipMemset(first + 1, 'x', 2));
    EXPECT(!hipMemcpyDtoD(second, first, 6) && !hipMemcpyWithStream(back, second, 6, hipMemcpyDefault, nullptr));
    EXPECT(!std::strcmp(back, "axxdef"));
    EXPECT_ERROR(hipErrorInvalidValue, hipMemcpy(nullptr, first, 6, hipMemcpyDeviceToHost));
    EXPECT_ERROR(hipErrorInvalidMemcpyDirection, hipMemcpy(back, first, 6, static_cast<hipMemcpyKind>(9)));
    EXPECT(!hipFree(first) && !hipFree(second) && !hipFree(nullptr));
}

void rows()
{
    char back[] = "........", *image = nullptr;
    size_t pitch = 0;

    EXPECT(!hipMallocPitch(&image, &pitch, 3, 2) && pitch >= 3 && pitch % 16 == 0);
    EXPECT_OK(hipMemcpy2D(image, pitch, "abcdef", 3, 3, 2, hipMemcpyHostToDevice));
    EXPECT_OK(hipMemset2D(image + 1, pitch, '-', 1, 2));
    EXPECT_OK(hipMemcpy2D(back, 4, image, pitch, 3, 2, hipMemcpyDeviceToHost));
    EXPECT(!std::strcmp(back, "a-c.d-f."));
    EXPECT_ERROR(hipErrorInvalidPitchValue, hipMemcpy2D(back, 2, image, pitch, 3, 2, hipMemcpyDeviceToHost));
    EXPECT_OK(hipFree(image));
    EXPECT_ERROR(hipErrorOutOfMemory, hipMallocPitch(&image, &pitch, SIZE_MAX / 2, 4));
}

void symbols(int *out)
{
    const int values[] = {1, 2, 3, 4}, patch = 30;
    int sum = 0;
    void *address = nullptr;
    size_t bytes = 0;

    EXPECT_OK(hipMemcpyToSymbol(HIP_SYMBOL(table), values, sizeof values));
    EXPECT_OK(hipMemcpyToSymbolAsync(table, &patch, sizeof patch, 2 * sizeof(int), hipMemcpyHostToDevice));
    EXPECT_OK(hipMemcpyToSymbol(target, &out, sizeof out));
    EXPECT_ERROR(hipErrorInvalidValue, hipMemcpyToSymbol(table, values, sizeof values, 1));
    hipLaunchKernelGGL(sum_table, 1, 1, 0, 0);
    EXPECT(take(out) == 37 && !hipMemcpyFromSymbol(&sum, total, sizeof sum) && sum == 37);
    EXPECT(!hipMemcpyFromSymbol(&sum, &table, sizeof sum) && sum == 1);
    EXPECT(!hipGetSymbolSize(&bytes, table) && bytes == sizeof values && !hipGetSymbolAddress(&address, total));
    EXPECT(!hipMemcpyDtoH(&sum, address, sizeof sum) && sum == 37);
}

__global__ void append(int *digits, int digit)
{
    *digits = *digits * 10 + digit;
}

void append_two(hipStream_t, hipError_t status, void *digits)
{
    *static_cast<int *>(digits) = *static_cast<int *>(digits) * 10 + 2 + status;
}

void append_three(void *digits)
{
    *static_cast<int *>(digits) = *static_cast<int *>(digits) * 10 + 3;
}

void streams(int *digits)
{
    hipStream_t first = nullptr, second = nullptr;
    hipEvent_t start = nullptr, stop = nullptr;
    float ms = -1;

    EXPECT(!hipStreamCreate(&first) && !hipStreamCreateWithFlags(&second, hipStreamNonBlocking));
    EXPECT(!hipEventCreate(&start) && !hipEventCreate(&stop));
    EXPECT_ERROR(hipErrorInvalidHandle, hipEventElapsedTime(&ms, start, stop));

    EXPECT_OK(hipEventRecord(start, first));
    hipLaunchKernelGGL(append, 1, 1, 0, first, digits, 1);
    EXPECT(!hipStreamAddCallback(first, append_two, digits, 0) && !hipLaunchHostFunc(first, append_three, digits));
    EXPECT(!hipEventRecord(stop, first) && !hipStreamWaitEvent(second, stop, 0));
    hipLaunchKernelGGL(append, 1, 1, 0, second, digits, 4);
    EXPECT(!hipStreamSynchronize(second) && !hipStreamQuery(second) && !hipEventQuery(stop));
    hipLaunchKernelGGL(append, 1, 1, 0, hipStreamPerThread, digits, 5);
    EXPECT(take(digits) == 12345 && !hipEventElapsedTime(&ms, start, stop) && ms > 0);

    EXPECT(!hipEventDestroy(start) && !hipEventDestroy(stop) && !hipStreamDestroy(first) && !hipStreamDestroy(second));
    EXPECT_ERROR(hipErrorInvalidHandle, hipStreamDestroy(nullptr));
}

void registered_memory()
{
    static int digits[1024] = {7};
    int *on_device = nullptr;

    EXPECT_OK(hipHostRegister(digits, sizeof digits, hipHostRegisterMapped));
    EXPECT_OK(hipHostGetDevicePointer(&on_device, digits, 0));
    hipLaunchKernelGGL(append, 1, 1, 0, 0, on_device, 1);
    EXPECT(take(digits) == 71 && !hipHostUnregister(digits));
}

void run()
{
    int *out = mapped<int>();

    devices(out);
    copies();
    rows();
    symbols(out);
    streams(out);
    registered_memory();
}

} // namespace host_calls
