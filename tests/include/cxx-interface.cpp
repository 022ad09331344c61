/* SPDX-License-Identifier: MIT */
/* hiplaunch.hpp: the owners, hiplaunch::launch and its errors. */
#include "program.hpp"

#include <hiplaunch/hiplaunch.hpp>

HIPLAUNCH_KERNEL(described, (int *, out), (int, value))
{
    *out = value;
}
HIPLAUNCH_KERNEL(old_described, (hipLaunchParm, lp), (int *, out))
{
    *out = 2;
}

namespace cxx_interface {

static_assert(!std::is_copy_constructible<hiplaunch::stream>::value &&
                  std::is_nothrow_move_assignable<hiplaunch::buffer<int>>::value,
              "");

const char *built_for()
{
    return hiplaunch_backend_name(HIPLAUNCH_TARGET_BACKEND_);
}

template <class Action>
bool throws(hiplaunch_status status, const char *part, Action action)
{
    try {
        action();
    } catch (const hiplaunch::error &e) {
        return e.status() == status && has(e.what(), part);
    }
    return false;
}

__global__ void fill(int *out, double value, const int *unused)
{
    out[threadIdx.x] = static_cast<int>(value) + (unused != nullptr);
}
__global__ void old_add(hipLaunchParm, int *out)
{
    atomicAdd(out, 1);
}

/* Each thread must see the count that the host gave. */
struct counting_functor {
    __device__ void operator()(hipLaunchParm, int *out) { atomicAdd(out, ++count); }

    int count;
};

void launches(const hiplaunch::device &device, const hiplaunch::stream &stream)
{
    const hiplaunch::buffer<int> numbers(device, 4);
    int *const data = numbers.data(), scale = 10, result[4] = {};

    hiplaunch::launch(stream, fill, {1, 4}, data, 3, NULL);
    hiplaunch::launch(stream, old_add, {{2, 3}, dim3(2)}, data);
    hiplaunch::launch(stream, counting_functor{1}, {1, 5}, data + 1);
    hiplaunch::launch(stream, [=] __device__(int i) { data[i] *= scale; }, {1, 1}, 2);
    hiplaunch::launch(stream, [=] __host__ __device__(hipLaunchParm, int i) { data[i] -= scale; }, {1, 1}, 3);
    hiplaunch::launch(stream, old_add, {0, 1}, data);
    stream.copy(result, data, numbers.size());
    EXPECT(result[0] == 15 && result[1] == 13 && result[2] == 30 && result[3] == -7);

    EXPECT(
        throws(HIPLAUNCH_ERROR_INVALID_CONFIG, "2048", [&] { hiplaunch::launch(stream, old_add, {1, 2048}, data); }));
    EXPECT(throws(HIPLAUNCH_ERROR_INVALID_CONFIG, "counting_functor",
                  [&] { hiplaunch::launch(stream, counting_functor{}, {-1, 1}, data); }));
    EXPECT_OK(hipGetLastError());
#ifndef HIPLAUNCH_COMPAT_CPU
    const hiplaunch::stream elsewhere{hiplaunch::device("cpu")};
    EXPECT(throws(HIPLAUNCH_ERROR_NO_CODE, "cpu", [&] { hiplaunch::launch(elsewhere, old_add, {1, 1}, data); }));
#endif
}

void kernel_handles(const hiplaunch::device &device, const hiplaunch::stream &stream)
{
    const hiplaunch::host_buffer<int> out(device, 3);
    hiplaunch_kernel *kernel = nullptr, *old_kernel = nullptr;

    hiplaunch::check(hiplaunch_device_kernel(device.get(), HIPLAUNCH_DESCRIPTOR(described), &kernel));
    hiplaunch::check(hiplaunch_device_kernel(device.get(), HIPLAUNCH_DESCRIPTOR(old_described), &old_kernel));
    hiplaunch::launch(stream, kernel, {1, 1}, out.data(), 1);
    hiplaunch::launch_legacy(stream, old_kernel, {1, 1}, out.data() + 1);
    hiplaunch::launch(stream, described, {1, 1}, out.data() + 2, 3.0);
    stream.synchronize();
    EXPECT(out.data()[0] == 1 && out.data()[1] == 2 && out.data()[2] == 3);
    EXPECT(throws(HIPLAUNCH_ERROR_SIGNATURE, "described",
                  [&] { hiplaunch::launch(stream, kernel, {1, 1}, out.data(), 1.0); }));
}

void owners()
{
    auto device = std::make_unique<hiplaunch::device>(built_for());
    hiplaunch::buffer<int> first(*device, 2);
    const hiplaunch::stream stream(*device), wrapped(*device, nullptr);
    const hiplaunch::event start(*device), stop(*device);
    int values[2] = {7, 8};

    EXPECT(device->number(HIPLAUNCH_PROPERTY_WARP_SIZE) >= 32 &&
           has(device->text(HIPLAUNCH_PROPERTY_SPEC), built_for()));
    EXPECT(throws(HIPLAUNCH_ERROR_NOT_FOUND, "absent", [&] { hiplaunch::module(*device, "absent"); }));
    EXPECT(
        throws(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "overflows", [&] { hiplaunch::buffer<int>(*device, SIZE_MAX / 2); }));
    EXPECT(throws(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "abacus", [] { hiplaunch::device("abacus"); }));
    device.reset();

    const hiplaunch::buffer<int> moved = std::move(first);
    start.record(stream);
    stream.copy_async(moved.data(), values, 2);
    stream.clear_async(moved.data(), 1);
    stop.record(stream);
    stop.hold(wrapped);
    wrapped.copy(values, moved.data(), moved.size());
    EXPECT(values[0] == 0 && values[1] == 8 && stop.reached() && stop.seconds_since(start) >= 0 && !wrapped.native());
}

void run()
{
    const hiplaunch::device device(built_for());
    const hiplaunch::stream stream(device);

    launches(device, stream);
#if !defined(__HIP__) || HIP_VERSION >= 60200000
    kernel_handles(device, stream);
#endif
    owners();
}

} // namespace cxx_interface
