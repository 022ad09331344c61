/* SPDX-License-Identifier: MIT */
/* reduce.hpp against a plain loop. program.cpp includes this. */
namespace whole_arrays {

template <size_t Size>
struct bytes {
    unsigned char at[Size];
};

struct to_matrix {
    template <size_t Size>
    __host__ __device__ matrix operator()(const bytes<Size> &element) const
    {
        unsigned seed = 0;

        for (const unsigned char byte : element.at)
            seed = seed * 257 + byte;
        return matrix_of(seed);
    }
};

struct add {
    template <class T>
    __device__ T operator()(T a, T b) const
    {
        return a + b;
    }
};

#ifdef HIPLAUNCH_TARGET_CPU_
constexpr size_t most_bytes = 300000;
#else
constexpr size_t most_bytes = 100000000;
#endif

struct checker {
    template <class T>
    const T *at(size_t offset) const
    {
        return reinterpret_cast<const T *>(data.data() + offset);
    }

    /* A GPU's kernel runs on the CPU too, so that it is tested where there is no GPU. */
    template <size_t Size>
    void check(size_t offset, size_t n) const
    {
        const auto *on_host = reinterpret_cast<const bytes<Size> *>(host.data() + offset);
        const auto count = static_cast<int64_t>(n);
        const matrix one(1, 0, 0, 1);
        matrix expected = one, got(0, 0, 0, 0);

        for (size_t i = 0; i < n; i++)
            expected = multiply{}(expected, to_matrix{}(on_host[i]));
        EXPECT(hiplaunch::transform_reduce(queue, at<bytes<Size>>(offset), count, one, multiply{}, to_matrix{}) ==
               expected);
        hiplaunch::detail::run_reduction<hiplaunch::detail::by_warps>(queue, at<bytes<Size>>(offset), count, &got, one,
                                                                      multiply{}, to_matrix{}, HIPLAUNCH_RESULT_HOST);
        EXPECT(got == expected);
    }

    /* Some offsets leave a head before the first 16-byte load, and some allow no such load. */
    template <size_t Size>
    void check_counts() const
    {
        for (const size_t offset : {0, 1, 4})
            for (const size_t size : {size_t{0}, Size, 5 * Size, size_t{4096}, size_t{70001}})
                check<Size>(offset, size / Size);
        check<Size>(4, (most_bytes - 4) / Size);
    }

    hiplaunch::stream queue;
    hiplaunch::buffer<unsigned char> data;
    std::vector<unsigned char> host;
};

/* The library's own reduction shares the scratch, so each must leave it fit for the other. */
void sums(const checker &c, const hiplaunch::device &device)
{
    const hiplaunch::host_buffer<uint64_t> sum(device, 3);
    const int64_t n = most_bytes / sizeof(uint32_t) - 1;
    const uint32_t *x = c.at<uint32_t>(4);

    c.queue.clear_async(sum.data(), 3);
    hiplaunch::reduce(c.queue, x, n, sum.data(), 0, add{});
    hiplaunch::check(hiplaunch_reduce(c.queue.get(), HIPLAUNCH_SUM, HIPLAUNCH_U32, x, n, sum.data() + 1, 0));
    hiplaunch::transform_reduce(
        c.queue, x, n, sum.data() + 2, 0, [] __device__(uint64_t a, uint64_t b) { return a + b; },
        [] __device__(uint32_t value) { return uint64_t{value} * 2; });
    c.queue.synchronize();
    EXPECT(sum.data()[0] > UINT32_MAX && sum.data()[0] == sum.data()[1] && sum.data()[2] == 2 * sum.data()[1]);
    EXPECT(hiplaunch::reduce(c.queue, x, n, uint64_t{0}, add{}) == sum.data()[1]);
    EXPECT(hiplaunch::reduce(c.queue, static_cast<const uint32_t *>(nullptr), 0, uint64_t{0}, add{}) == 0);
}

static void refusals(const checker &c)
{
    uint64_t *const nowhere = nullptr;
    const auto refused = [&](const char *part, const uint32_t *x, int64_t n) {
        return throws(HIPLAUNCH_ERROR_INVALID_ARGUMENT, part,
                      [&] { hiplaunch::reduce(c.queue, x, n, nowhere, 0, add{}); });
    };

    EXPECT(refused("negative", c.at<uint32_t>(0), -1) && refused("overflow", c.at<uint32_t>(0), INT64_MAX));
    EXPECT(refused("x is NULL", nullptr, 1) && refused("not aligned to 4", c.at<uint32_t>(2), 1));
    EXPECT(refused("result is NULL", c.at<uint32_t>(0), 1));
#ifdef HIPLAUNCH_TARGET_CPU_
    EXPECT(throws(HIPLAUNCH_ERROR_KERNEL, "no sum", [&] {
        hiplaunch::reduce(c.queue, c.at<uint32_t>(0), 9, 0U,
                          [](unsigned, unsigned) -> unsigned { throw std::range_error("no sum"); });
    }));
#else
    const hiplaunch::device cpu("cpu");

    EXPECT(throws(HIPLAUNCH_ERROR_NO_CODE, "the stream is on cpu",
                  [&] { hiplaunch::reduce(hiplaunch::stream(cpu), c.at<uint32_t>(0), 1, uint64_t{0}, add{}); }));
#endif
}

#ifdef __NVCC__
/* The stream is first used in the capture, and is gone by the replays. */
static void capture(const checker &c, const hiplaunch::device &device)
{
    const hiplaunch::host_buffer<uint64_t> sum(device, 1);
    const uint32_t *x = c.at<uint32_t>(0);
    const int64_t n = most_bytes / sizeof *x;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;

    {
        const hiplaunch::stream fresh(device);
        const auto native = static_cast<cudaStream_t>(fresh.native());

        EXPECT(!cudaStreamBeginCapture(native, cudaStreamCaptureModeGlobal));
        hiplaunch::reduce(fresh, x, n, sum.data(), 0, add{});
        EXPECT(throws(HIPLAUNCH_ERROR_UNSUPPORTED, "captured",
                      [&] { hiplaunch::reduce(fresh, x, n, uint64_t{0}, add{}); }));
        EXPECT(!cudaStreamEndCapture(native, &graph) && !cudaGraphInstantiateWithFlags(&replay, graph, 0));
    }
    for (int i = 0; i < 3; i++) {
        *sum.data() = 0;
        EXPECT(!cudaGraphLaunch(replay, nullptr) && !cudaDeviceSynchronize());
        EXPECT(*sum.data() == hiplaunch::reduce(c.queue, x, n, uint64_t{0}, add{}));
    }
    EXPECT(!cudaGraphExecDestroy(replay) && !cudaGraphDestroy(graph));
}
#endif

static void run(const hiplaunch::device &device)
{
    checker c{hiplaunch::stream(device), {device, most_bytes}, std::vector<unsigned char>(most_bytes)};

    for (unsigned i = 0; i < most_bytes; i++)
        c.host[i] = static_cast<unsigned char>(matrix_of(i).c >> 24);
    c.queue.copy(c.data.data(), c.host.data(), most_bytes);
    c.check_counts<4>();
    c.check_counts<3>();
    c.check_counts<16>();
    c.check_counts<36>();
    refusals(c);
    if (device.number(HIPLAUNCH_PROPERTY_CAN_REDUCE))
        sums(c, device);
    else
        std::puts("not compared with hiplaunch_reduce: the library has no code for this GPU");
#ifdef __NVCC__
    capture(c, device);
#endif
}

} // namespace whole_arrays
