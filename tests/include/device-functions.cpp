/* SPDX-License-Identifier: MIT */
/* Vector types, atomics, math and bit intrinsics. The same values hold on the CPU and on NVIDIA GPUs. */
#include "program.hpp"

#include <climits>

/* Programs from CUDA bring their own operators. */
__device__ inline float2 operator+(float2 a, float2)
{
    return a;
}

namespace device_functions {

static_assert(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(short2) == 4 && alignof(uchar4) == 4 &&
                  alignof(double2) == 16,
              "");

#define REQUIRE(...) ((__VA_ARGS__) ? void() : void(*failed_line = __LINE__))

__global__ void vectors(int *failed_line)
{
    float4 v = make_float4(1, 2, 3, 4);
    const uint3 index = threadIdx;
    const dim3 extents = blockDim;

    v *= 2;
    v += make_float4(1, 1, 1, 1);
    REQUIRE(v.x == 3 && v.w == 9 && 12 / make_int3(1, 2, 3) == make_int3(12, 6, 4));
    REQUIRE(-make_int2(1, -2) == make_int2(-1, 2) && (make_uchar2(1, 128) << 1) != make_uchar2(2, 1));
    REQUIRE((make_float2(1, 2) + make_float2(5, 5)).y == 2 && index.x == 0 && extents.z == 1);
}

__global__ void bits(int *failed_line, unsigned zero)
{
    REQUIRE(__popc(0xf0f0 + zero) == 8 && __popcll(~0ULL + zero) == 64);
    REQUIRE(__clz(zero) == 32 && __clz(1 + zero) == 31 && __clzll(zero) == 64 && __clzll(1 + zero) == 63);
    REQUIRE(__ffs(zero) == 0 && __ffs(8 + zero) == 4 && __ffsll((1ULL << 63) + zero) == 64);
    REQUIRE(__brev(6 + zero) == 0x60000000 && __brevll(0x1234 + zero) == 0x2c48000000000000);
    REQUIRE(__mul24(0x1ffffff, 3 + zero) == -3 && __umul24(0x1000002, 3 + zero) == 6);
    REQUIRE(__mulhi(-2, INT_MAX - zero) == -1 && __umulhi(~zero, 3) == 2);
    REQUIRE(__mul64hi(LLONG_MIN, 4 + zero) == -2 && __umul64hi(~0ULL, 5 + zero) == 4);
    REQUIRE(__sad(INT_MIN, INT_MAX, zero) == UINT_MAX && __usad(3, 10, 1 + zero) == 8);
    REQUIRE(__byte_perm(0x33221100, 0x77665544, 0x7053 + zero) == 0x77005533);
    REQUIRE(__funnelshift_l(0x80000000, 1, 33 + zero) == 3 && __funnelshift_r(2, 1, 1 + zero) == 0x80000001);
    REQUIRE(__float_as_uint(1.0F + zero) == 0x3f800000 && __int_as_float(0x40000000 + zero) == 2);
    REQUIRE(__double2hiint(-2.0 + zero) == INT_MIN + 0x40000000 && __hiloint2double(0x3ff80000, zero) == 1.5);
}

__device__ bool near(double a, double b)
{
    return fabs(a - b) < 1e-5;
}

__global__ void math(int *failed_line, float zero)
{
    const float not_a_number = nanf("") + zero, almost_one = 1 + 1.0F / 8192 + zero;
    float s, c;

    REQUIRE(min(3U, 5) == 3 && max(1.5F, 2.5) == 2.5 && min(not_a_number, 1.0F) == 1 && max(2.0F, not_a_number) == 2);
    REQUIRE(near(rsqrtf(4 + zero), 0.5) && near(rsqrt(16.0 + zero), 0.25) && near(rcbrtf(8 + zero), 0.5));
    REQUIRE(sinpi(1e15 + zero) == 0 && cospif(0.5F + zero) == 0 && near(sinpif(-2.75F + zero), -sqrt(0.5)) &&
            cospi(3.0) == -1);
    REQUIRE(near(normcdf(1.0 + zero), 0.841345) && near(norm3df(2, 3, 6 + zero), 7) &&
            near(rhypot(3.0, 4.0 + zero), 0.2));
    __sincosf(1 + zero, &s, &c);
    REQUIRE(near(s, __sinf(1)) && near(c, 0.540302) && near(__logf(__expf(2 + zero)), 2) &&
            near(__powf(2, 3 + zero), 8));
    REQUIRE(__saturatef(2 + zero) == 1 && __saturatef(not_a_number) == 0 && near(__fdividef(1, 4 + zero), 0.25));
    REQUIRE(__fmul_rn(almost_one, almost_one) - 1 == 1.0F / 4096 &&
            __fmaf_rn(almost_one, almost_one, -1) > 1.0F / 4096);
    REQUIRE(__float2int_rn(2.5F + zero) == 2 && __float2int_rd(-0.5F + zero) == -1 && __double2ll_ru(0.1 + zero) == 1);
    REQUIRE(__float2int_rz(1e20F + zero) == INT_MAX && __float2uint_rz(zero - 3) == 0 &&
            __float2int_rn(not_a_number) == 0);
}

struct totals {
    int sum, least, swapped;
    unsigned up, down, ones, parity, winners;
    unsigned long long most;
    float halves;
    double quarters;
};

__global__ void atomics(totals *t)
{
    const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);

    atomicAdd(&t->sum, 3);
    atomicSub(&t->sum, 1);
    atomicMin(&t->least, -i);
    atomicMax(&t->most, static_cast<unsigned long long>(i) << 32);
    atomicInc(&t->up, 6);
    atomicDec(&t->down, 6);
    atomicOr(&t->ones, 1U << i % 31);
    atomicXor(&t->parity, i + 1);
    atomicAdd(&t->halves, 0.5F);
    atomicAdd(&t->quarters, 0.25);
    if (atomicCAS(&t->swapped, 0, i + 1) == 0)
        atomicAdd(&t->winners, 1);
    __threadfence();
}

__global__ void old_values(int *failed_line, unsigned *word)
{
    REQUIRE(atomicExch(word, 12) == 0 && atomicAnd(word, 6) == 12 && atomicCAS(word, 9, 1) == 4 &&
            __ldg(word + 1) == 0);
}

void run()
{
    constexpr unsigned threads = 400 * 250;
    int *failed_line = mapped<int>();
    totals *on_device = nullptr, t;

    EXPECT(!hipMalloc(&on_device, sizeof t) && !hipMemset(on_device, 0, sizeof t));
    hipLaunchKernelGGL(old_values, 1, 1, 0, 0, failed_line, &on_device->up);
    hipLaunchKernelGGL(vectors, 1, 1, 0, 0, failed_line);
    hipLaunchKernelGGL(bits, 1, 1, 0, 0, failed_line, 0);
    hipLaunchKernelGGL(math, 1, 1, 0, 0, failed_line, 0);
    const int line = take(failed_line);
    expect(!line, "a check in a kernel", __FILE__, line);

    EXPECT_OK(hipMemset(on_device, 0, sizeof t));
    hipLaunchKernelGGL(atomics, 400, 250, 0, 0, on_device);
    EXPECT(!hipMemcpy(&t, on_device, sizeof t, hipMemcpyDeviceToHost) && !hipFree(on_device));
    EXPECT(t.sum == 2 * threads && t.least == 1 - int{threads} && t.most == (threads - 1ULL) << 32 && t.winners == 1);
    EXPECT(t.up == threads % 7 && t.down == 7 - threads % 7 && t.ones == INT_MAX && t.parity == threads);
    EXPECT(t.halves == threads / 2.0F && t.quarters == threads / 4.0);
}

} // namespace device_functions
