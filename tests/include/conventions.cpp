/* SPDX-License-Identifier: MIT */
/* The launch macros: both conventions, today's function, and every kind of kernel and argument. */
#include "program.hpp"

#include <hiplaunch/meta.h>

namespace conventions {

static_assert(sizeof(hipLaunchParm) == 4 && std::is_convertible<int, hipLaunchParm>::value &&
                  !std::is_convertible<hipLaunchParm, int>::value,
              "");

__device__ int visits;

__global__ void new_store(int *out, int value)
{
    *out = value;
}
__global__ void old_store(hipLaunchParm, int *out, int value)
{
    *out = value;
}
__global__ void new_nothing()
{
    visits++;
}
__global__ void old_nothing(hipLaunchParm)
{
    visits++;
}
__global__ void read_visits(int *out)
{
    *out = visits;
}
__global__ void only_by_address(int *out, char c, double d)
{
    *out = c + static_cast<int>(d);
}

#define TEN(m, t) HIPLAUNCH_FOR_EACH(m, t##0, t##1, t##2, t##3, t##4, t##5, t##6, t##7, t##8, t##9)
#define SEVENTY(m) TEN(m, 1) TEN(m, 2) TEN(m, 3) TEN(m, 4) TEN(m, 5) TEN(m, 6) TEN(m, 7)
#define PARAMETER(i) , int a##i
#define ARGUMENT(i) , i
#define IS_ITSELF(i) +(a##i == i)

__global__ void new_many(int *out SEVENTY(PARAMETER))
{
    *out = SEVENTY(IS_ITSELF);
}
__global__ void old_many(hipLaunchParm, int *out SEVENTY(PARAMETER))
{
    *out = SEVENTY(IS_ITSELF);
}

void plain_functions(int *out)
{
    hipLaunchKernelGGL(new_store, 1, 1, 0, 0, out, 1);
    EXPECT(take(out) == 1);
    hipLaunchKernelGGL(old_store, dim3(1), dim3(1), 0, hipStreamDefault, out, 2);
    EXPECT(take(out) == 2);
    hipLaunchKernelGGL(old_store, 1, 1, 0, nullptr, 0, out, 3);
    EXPECT(take(out) == 3);
    EXPECT_OK(::hipLaunchKernel(::conventions::old_store, 1, 1, 0, 0, out, 4));
    EXPECT(take(out) == 4);
    hipLaunchKernel(HIP_KERNEL_NAME(new_store), 1, 1, 0, 0, out, 5);
    EXPECT(take(out) == 5);

    if (!*out)
        hipLaunchKernel(old_nothing, 1, 1, 0, 0);
    else
        EXPECT(false);
    if (*out)
        hipLaunchKernelGGL(old_nothing, 1, 1, 0, 0);
    else
        hipLaunchKernelGGL(new_nothing, 1, 1, 0, 0);
    hipLaunchKernel(&read_visits, 1, 1, 0, 0, out);
    EXPECT(take(out) == 2);

    hipLaunchKernelGGL(new_many, 1, 1, 0, 0, out SEVENTY(ARGUMENT));
    EXPECT(take(out) == 70);
    hipLaunchKernel(old_many, 1, 1, 0, 0, out SEVENTY(ARGUMENT));
    EXPECT(take(out) == 70);
}

void todays_function(int *out)
{
    char c = 40;
    double d = 2;
    int value = 6;
    void *argv[] = {&out, &c, &d}, *store_argv[] = {&out, &value};
    const void *address = reinterpret_cast<const void *>(new_store);

    EXPECT_OK(hipLaunchKernel((const void *)only_by_address, dim3(1), dim3(1), argv, 0, 0));
    EXPECT(take(out) == 42);
    EXPECT_OK(hipLaunchKernel((void *)&only_by_address, 1, 1, &argv[0]));
    EXPECT(take(out) == 42);
    EXPECT_OK(hipLaunchKernel(only_by_address, 1, 1, argv, 0, nullptr));
    EXPECT(take(out) == 42);
    EXPECT_OK(hipLaunchKernel(address, 1, 1, store_argv, 0, 0));
    EXPECT(take(out) == 6);
    EXPECT_OK((hipLaunchKernel)(address, 1, 1, store_argv, 0, 0));
    EXPECT(take(out) == 6);
    EXPECT_OK(hipLaunchKernel((const void *)new_nothing, 1, 1, nullptr, 0, 0));
    hipLaunchKernelGGL(read_visits, 1, 1, 0, 0, out);
    EXPECT(take(out) == 3);
}

template <int A, int B>
__global__ __launch_bounds__(A) void product(hipLaunchParm, int *out)
{
    *out = A * B;
}

template <class T>
__global__ void deduced(const T *in, int *out, size_t add)
{
    *out = static_cast<int>(sizeof *in + add);
}

template <class T>
__global__ void increment(hipLaunchParm, T *out)
{
    ++*out;
}

__global__ void overload(int *out, int)
{
    *out = 1;
}
__global__ void overload(int *out, double)
{
    *out = 2;
}
__global__ void overload(hipLaunchParm, int *out, const int *)
{
    *out = 3;
}
__global__ void defaulted(int *out, int value = 9)
{
    *out = value;
}

/* nvcc takes no member function for a kernel, and clang warns of that. */
#ifndef __NVCC__
#ifdef __HIP__
#pragma clang diagnostic ignored "-Wcuda-compat"
#endif
template <class T>
class holder {
public:
    void run(int *out) { hipLaunchKernelGGL((member<3, 4>), 1, 1, 0, 0, out, value_); }

private:
    template <int A, int B>
    __global__ static void member(int *out, T value)
    {
        *out = A * B + value;
    }

    T value_ = 100;
};

__global__ void never_throws(hipLaunchParm, int *out) noexcept
{
    *out = 10;
}
#endif

void templates_and_overloads(int *out)
{
    hipLaunchKernel(HIP_KERNEL_NAME(product<512, 8>), 1, 1, 0, 0, out);
    EXPECT(take(out) == 4096);
    hipLaunchKernelGGL(HIP_KERNEL_NAME(product<512, 2>), 1, 1, 0, 0, out);
    EXPECT(take(out) == 1024);
    hipLaunchKernelGGL((product<512, 3>), 1, 1, 0, 0, out);
    EXPECT(take(out) == 1536);
    hipLaunchKernelGGL(deduced, 1, 1, 0, 0, static_cast<double *>(nullptr), out, 3);
    EXPECT(take(out) == 11);
    hipLaunchKernel(increment, 1, 1, 0, 0, out);
    EXPECT(take(out) == 1);
    hipLaunchKernelGGL(overload, 1, 1, 0, 0, out, 'c');
    EXPECT(take(out) == 1);
    hipLaunchKernel(overload, 1, 1, 0, 0, out, 0.5);
    EXPECT(take(out) == 2);
    hipLaunchKernel(overload, 1, 1, 0, 0, out, out);
    EXPECT(take(out) == 3);
    hipLaunchKernelGGL(defaulted, 1, 1, 0, 0, out);
    EXPECT(take(out) == 9);
#ifndef __NVCC__
    holder<short>().run(out);
    EXPECT(take(out) == 112);
    hipLaunchKernel(never_throws, 1, 1, 0, 0, out);
    EXPECT(take(out) == 10);
#endif
}

struct old_functor {
    __device__ void operator()(hipLaunchParm, int *out) const { *out = value; }

    int value;
};

void function_objects(int *out)
{
    const old_functor functor{7};
    auto lambda = [=] __device__(int value) { *out = value; };

    hipLaunchKernelGGL(functor, 1, 1, 0, 0, out);
    EXPECT(take(out) == 7);
    hipLaunchKernel(lambda, 1, 1, 0, 0, 8);
    EXPECT(take(out) == 8);
}

__global__ void converted(hipLaunchParm, int *out, const int *a, float *b, void *c, size_t n, double x)
{
    *out = !a && !b && !c && n == 3 && x == 3;
}

__global__ void count_threads(int *out, int step)
{
    atomicAdd(out, step);
}

/* Cannot be copied, so only its conversion can reach a kernel. */
struct counted_pointer {
    counted_pointer(const counted_pointer &) = delete;
    explicit counted_pointer(int *to) : pointer(to) {}
    operator int *() { return conversions++, pointer; }

    int *pointer, conversions = 0;
};

void arguments(int *out)
{
    void (*const table[])(int *, int) = {count_threads, new_store};
    counted_pointer wrapper(out);
    struct {
        int field : 5;
    } bits{4};
    int kernel = 0, grid = 2, block = 3, step = 1;

    hipLaunchKernel(converted, 1, 1, 0, 0, out, nullptr, NULL, 0, 3, 3);
    EXPECT(take(out) == 1);
    hipLaunchKernelGGL(table[kernel++], grid++, block++, 0, 0, wrapper, step++);
    EXPECT(take(out) == 6 && kernel == 1 && grid == 3 && block == 4 && step == 2 && wrapper.conversions == 1);
    hipLaunchKernelGGL(new_store, 1, 1, 0, 0, out, bits.field);
    EXPECT(take(out) == 4);
    /* The argument is copied, so the kernel's own stores do not change it. */
    *out = 1;
    hipLaunchKernelGGL(count_threads, 1, 8, 0, 0, out, *out);
    EXPECT(take(out) == 9);
}

template <class T>
auto pick_kernel(T &picks)
{
    return picks++, count_threads;
}

/* On the CPU each thread evaluates a kernel that is only a name. These start as one would. */
void kernel_expressions(int *out)
{
    int picks = 0;

    hipLaunchKernelGGL(pick_kernel<int>(picks), 1, 8, 0, 0, out, 1);
    EXPECT(take(out) == 8 && picks == 1);
    hipLaunchKernelGGL(0 < picks++ ? count_threads : new_store, 1, 8, 0, 0, out, 1);
    EXPECT(take(out) == 8 && picks == 2);
}

#ifdef HIPLAUNCH_COMPAT_CPU
using hiplaunch::detail::is_name;
static_assert(is_name("((a::b<const T *, c<2>>::d<1 << 8, (n > 1 ? 2 : 3)>))"), "a name must stay inlined");
static_assert(!is_name("(a<b>(p->c))") && !is_name("(a<b>[i])") && !is_name("(a < b() ? p->c : d)"), "");
#endif

void shapes(int *out)
{
    hipLaunchKernelGGL(count_threads, dim3(2, 3, 4), dim3(5, 6), 0, 0, out, 1);
    EXPECT(take(out) == 720);
    hipLaunchKernelGGL(count_threads, ceil(2.5), size_t{1024}, 0, 0, out, 1);
    EXPECT(take(out) == 3072);
    EXPECT_OK(hipLaunchKernel(count_threads, 0, 64, 0, 0, out, 1));
    EXPECT_OK(hipLaunchKernel(count_threads, {1, 2}, {1, 1, 3}, 0, 0, out, 1));
    EXPECT(take(out) == 6);
}

__global__ void both_shared(int *out, unsigned words)
{
    __shared__ int fixed[64];
    HIP_DYNAMIC_SHARED(int, dynamic)

    fixed[hipThreadIdx_x] = 1;
    dynamic[words - 1 - hipThreadIdx_x] = 2;
    __syncthreads();
    atomicAdd(out, fixed[63 - threadIdx.x] + dynamic[words - 64 + threadIdx.x]);
}

void large_shared_memory(int *out)
{
    hipLaunchKernelGGL(both_shared, 1, 64, 48 * 1024, 0, out, 12 * 1024);
    EXPECT(take(out) == 192);
}

void run()
{
    int *out = mapped<int>();

    plain_functions(out);
    todays_function(out);
    templates_and_overloads(out);
    function_objects(out);
    arguments(out);
    kernel_expressions(out);
    shapes(out);
    large_shared_memory(out);
}

} // namespace conventions
