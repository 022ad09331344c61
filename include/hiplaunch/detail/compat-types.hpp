/* SPDX-License-Identifier: MIT */
/* The compat headers' types and constants that are the same on the CPU and on NVIDIA GPUs. */
#ifndef HIPLAUNCH_DETAIL_COMPAT_TYPES_HPP
#define HIPLAUNCH_DETAIL_COMPAT_TYPES_HPP

#include <stddef.h>

// clang-format off
/* X(name, number, meaning). HIP and CUDA give each of these the same number. */
#define HIPLAUNCH_HIP_ERRORS_(X) \
    X(hipSuccess, 0, "no error") \
    X(hipErrorInvalidValue, 1, "invalid argument") \
    X(hipErrorOutOfMemory, 2, "out of memory") \
    X(hipErrorNotInitialized, 3, "the runtime could not start") \
    X(hipErrorDeinitialized, 4, "the runtime is shutting down") \
    X(hipErrorInvalidConfiguration, 9, "invalid grid, block or shared memory") \
    X(hipErrorInvalidPitchValue, 12, "invalid pitch") \
    X(hipErrorInvalidSymbol, 13, "invalid device symbol") \
    X(hipErrorInvalidDevicePointer, 17, "invalid device pointer") \
    X(hipErrorInvalidMemcpyDirection, 21, "invalid direction for a copy") \
    X(hipErrorInsufficientDriver, 35, "the driver is absent or too old") \
    X(hipErrorInvalidDeviceFunction, 98, "invalid device function") \
    X(hipErrorNoDevice, 100, "no device") \
    X(hipErrorInvalidDevice, 101, "invalid device number") \
    X(hipErrorInvalidImage, 200, "invalid device code") \
    X(hipErrorInvalidContext, 201, "invalid context") \
    X(hipErrorNoBinaryForGpu, 209, "the program has no code for this device") \
    X(hipErrorInvalidHandle, 400, "invalid handle") \
    X(hipErrorNotFound, 500, "not found") \
    X(hipErrorNotReady, 600, "not ready") \
    X(hipErrorIllegalAddress, 700, "a kernel accessed an illegal address") \
    X(hipErrorLaunchOutOfResources, 701, "too few resources for the launch") \
    X(hipErrorLaunchTimeOut, 702, "a kernel ran out of time") \
    X(hipErrorAssert, 710, "an assertion failed in a kernel") \
    X(hipErrorHostMemoryAlreadyRegistered, 712, "the host memory is already registered") \
    X(hipErrorHostMemoryNotRegistered, 713, "the host memory is not registered") \
    X(hipErrorLaunchFailure, 719, "a kernel failed") \
    X(hipErrorNotSupported, 801, "not supported") \
    X(hipErrorUnknown, 999, "unknown error")

/* X(attribute, member of hipDeviceProp_t, CUDA's attribute), without their prefixes. */
#define HIPLAUNCH_HIP_ATTRIBUTES_(X) \
    X(MaxThreadsPerBlock, maxThreadsPerBlock, MaxThreadsPerBlock) \
    X(MaxBlockDimX, maxThreadsDim[0], MaxBlockDimX) \
    X(MaxBlockDimY, maxThreadsDim[1], MaxBlockDimY) \
    X(MaxBlockDimZ, maxThreadsDim[2], MaxBlockDimZ) \
    X(MaxGridDimX, maxGridSize[0], MaxGridDimX) \
    X(MaxGridDimY, maxGridSize[1], MaxGridDimY) \
    X(MaxGridDimZ, maxGridSize[2], MaxGridDimZ) \
    X(MaxSharedMemoryPerBlock, sharedMemPerBlock, MaxSharedMemoryPerBlock) \
    X(SharedMemPerBlockOptin, sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin) \
    X(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor, MaxSharedMemoryPerMultiprocessor) \
    X(SharedMemPerMultiprocessor, sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor) \
    X(TotalConstantMemory, totalConstMem, TotalConstantMemory) \
    X(MaxPitch, memPitch, MaxPitch) \
    X(TextureAlignment, textureAlignment, TextureAlignment) \
    X(WarpSize, warpSize, WarpSize) \
    X(MaxRegistersPerBlock, regsPerBlock, MaxRegistersPerBlock) \
    X(ClockRate, clockRate, ClockRate) \
    X(MemoryClockRate, memoryClockRate, MemoryClockRate) \
    X(MemoryBusWidth, memoryBusWidth, GlobalMemoryBusWidth) \
    X(MultiprocessorCount, multiProcessorCount, MultiProcessorCount) \
    X(ComputeMode, computeMode, ComputeMode) \
    X(L2CacheSize, l2CacheSize, L2CacheSize) \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor) \
    X(ComputeCapabilityMajor, major, ComputeCapabilityMajor) \
    X(ComputeCapabilityMinor, minor, ComputeCapabilityMinor) \
    X(ConcurrentKernels, concurrentKernels, ConcurrentKernels) \
    X(AsyncEngineCount, asyncEngineCount, AsyncEngineCount) \
    X(PciDomainID, pciDomainID, PciDomainId) \
    X(PciBusId, pciBusID, PciBusId) \
    X(PciDeviceId, pciDeviceID, PciDeviceId) \
    X(IsMultiGpuBoard, isMultiGpuBoard, IsMultiGpuBoard) \
    X(Integrated, integrated, Integrated) \
    X(CanMapHostMemory, canMapHostMemory, CanMapHostMemory) \
    X(UnifiedAddressing, unifiedAddressing, UnifiedAddressing) \
    X(ManagedMemory, managedMemory, ManagedMemory) \
    X(ConcurrentManagedAccess, concurrentManagedAccess, ConcurrentManagedAccess) \
    X(KernelExecTimeout, kernelExecTimeoutEnabled, KernelExecTimeout) \
    X(EccEnabled, ECCEnabled, EccEnabled)
// clang-format on

#define HIPLAUNCH_HIP_ERROR_(name, number, meaning) name = (number),
/* With a fixed type it can hold CUDA's other errors too. */
enum hipError_t : int {
    HIPLAUNCH_HIP_ERRORS_(HIPLAUNCH_HIP_ERROR_)
    /* Older names. */
    hipErrorMemoryAllocation = hipErrorOutOfMemory,
    hipErrorInitializationError = hipErrorNotInitialized,
    hipErrorInvalidResourceHandle = hipErrorInvalidHandle
};

#define HIPLAUNCH_HIP_ATTRIBUTE_(name, member, cuda) hipDeviceAttribute##name,
enum hipDeviceAttribute_t : int { HIPLAUNCH_HIP_ATTRIBUTES_(HIPLAUNCH_HIP_ATTRIBUTE_) };

struct hipDeviceProp_t {
    char name[256];
    char gcnArchName[256];
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, maxSharedMemoryPerMultiProcessor, sharedMemPerMultiprocessor;
    int warpSize, regsPerBlock, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int multiProcessorCount, maxThreadsPerMultiProcessor, l2CacheSize;
    int clockRate, memoryClockRate, memoryBusWidth;
    int major, minor, gcnArch;
    int pciDomainID, pciBusID, pciDeviceID, isMultiGpuBoard, integrated;
    int computeMode, concurrentKernels, asyncEngineCount, kernelExecTimeoutEnabled, ECCEnabled;
    int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
};

/* From here on, the numbers are CUDA's, so that they pass through. */

enum hipMemcpyKind : int {
    hipMemcpyHostToHost,
    hipMemcpyHostToDevice,
    hipMemcpyDeviceToHost,
    hipMemcpyDeviceToDevice,
    hipMemcpyDefault
};
enum hipFuncCache_t : int {
    hipFuncCachePreferNone,
    hipFuncCachePreferShared,
    hipFuncCachePreferL1,
    hipFuncCachePreferEqual
};
enum hipFuncAttribute : int {
    hipFuncAttributeMaxDynamicSharedMemorySize = 8,
    hipFuncAttributePreferredSharedMemoryCarveout = 9
};
enum hipComputeMode : int {
    hipComputeModeDefault,
    hipComputeModeExclusive,
    hipComputeModeProhibited,
    hipComputeModeExclusiveProcess
};

/* Macros, as in HIP: programs pass hipStreamDefault for a stream, which only a literal 0 can be. */
#define hipStreamDefault 0x00
#define hipStreamNonBlocking 0x01
#define hipStreamPerThread (reinterpret_cast<hipStream_t>(2))

#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2

#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocWriteCombined 0x4
/* Pinned memory is always coherent here. */
#define hipHostMallocCoherent 0x0
#define hipHostMallocNonCoherent 0x0
#define hipHostRegisterDefault 0x0
#define hipHostRegisterPortable 0x1
#define hipHostRegisterMapped 0x2
#define hipMemAttachGlobal 0x1
#define hipMemAttachHost 0x2

#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceMapHost 0x8

#define HIP_SYMBOL(name) name

/* Defines a call that is one expression. */
// clang-format off
#define HIPLAUNCH_HIP_CALL_(declaration, ...) \
    static inline hipError_t declaration { using namespace hiplaunch::detail; return __VA_ARGS__; }
// clang-format on

using hipDeviceptr_t = void *;
using hipHostFn_t = void (*)(void *data);

#endif
