/* SPDX-License-Identifier: MIT */
/* What the tests that are HIP programs share. They need no test library, so any of the four compilers can link them. */
#ifndef TESTS_INCLUDE_PROGRAM_HPP
#define TESTS_INCLUDE_PROGRAM_HPP

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_OK(...) EXPECT((__VA_ARGS__) == hipSuccess)
/* The call gives the error, and hipGetLastError() gives it once. */
#define EXPECT_ERROR(error, ...) EXPECT((__VA_ARGS__) == (error) && hipGetLastError() == (error) && !hipGetLastError())

inline void expect(bool holds, const char *text, const char *file, int line)
{
    if (holds)
        return;
    std::printf("%s:%d: failed: %s\n", file, line, text);
    std::exit(1);
}

/* Zeroed memory that the host and the kernels both reach. */
template <class T>
T *mapped(size_t count = 1)
{
    static void *kept[64];
    static int used;
    T *memory = nullptr;

    EXPECT_OK(hipHostMalloc(&memory, count * sizeof(T)));
    kept[used++] = memset(static_cast<void *>(memory), 0, count * sizeof(T));
    return static_cast<T *>(kept[used - 1]);
}

/* Waits for the kernels, which must all have been launched, and takes a value that they left. */
template <class T>
T take(T *result)
{
    EXPECT_OK(hipGetLastError());
    EXPECT_OK(hipDeviceSynchronize());
    const T value = *result;
    *result = T();
    return value;
}

template <class Action>
std::string stderr_of(Action action)
{
    FILE *file = std::tmpfile();
    const int saved = dup(STDERR_FILENO);
    char text[4096] = "";

    EXPECT(file && dup2(fileno(file), STDERR_FILENO) >= 0);
    action();
    EXPECT(dup2(saved, STDERR_FILENO) >= 0 && pread(fileno(file), text, sizeof text - 1, 0) >= 0);
    close(saved);
    std::fclose(file);
    return text;
}

inline bool has(const std::string &text, const char *part)
{
    return text.find(part) != std::string::npos;
}

#endif
