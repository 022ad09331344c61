/* SPDX-License-Identifier: MIT */
/* The fixture and helpers of the unit tests. */
#include "support/support.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

hiplaunch_device *device;
hiplaunch_stream *stream;

/* What a test acquired through the helpers. */
static struct owned {
    struct owned *next;
    void *memory;
    hiplaunch_module *module;
} *owned;

static uint64_t random_state;

void assert_status(const char *file, int line, const char *call, hiplaunch_status got, hiplaunch_status wanted, ...)
{
    const char *missing = NULL;
    va_list words;

    /* Check records each assertion that passes with a system call, which a million calls cannot afford. */
    if (got == HIPLAUNCH_OK && wanted == HIPLAUNCH_OK)
        return;
    ck_assert_msg(got == wanted, "%s:%d: %s gave %s, not %s: %s", file, line, call, hiplaunch_status_name(got),
                  hiplaunch_status_name(wanted), got ? hiplaunch_last_error() : "");
    va_start(words, wanted);
    for (const char *word = va_arg(words, const char *); word; word = va_arg(words, const char *))
        if (!strstr(hiplaunch_last_error(), word))
            missing = word;
    va_end(words);
    ck_assert_msg(!missing, "%s:%d: the message lacks \"%s\": %s", file, line, missing, hiplaunch_last_error());
}

void open_fixture(void)
{
    const char *seed = getenv("HIPLAUNCH_TEST_SEED");

    /* Without fork, a test that fails skips its tear-down. */
    if (stream)
        close_fixture();
    random_state = seed ? strtoull(seed, NULL, 0) : 1;
    ASSERT_OK(hiplaunch_device_open(NULL, &device));
    ASSERT_OK(hiplaunch_stream_create(device, &stream));
}

void close_fixture(void)
{
    while (owned) {
        struct owned *next = owned->next;

        hiplaunch_free(device, owned->memory);
        hiplaunch_module_unload(owned->module);
        free(owned);
        owned = next;
    }
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    stream = NULL;
    device = NULL;
}

hiplaunch_status open_with(const char *name, const char *value, const char *spec, hiplaunch_device **opened)
{
    const char *before = getenv(name);
    char *saved = before ? strdup(before) : NULL;
    hiplaunch_status status;

    setenv(name, value, 1);
    status = hiplaunch_device_open(spec, opened);
    if (saved)
        setenv(name, saved, 1);
    else
        unsetenv(name);
    free(saved);
    return status;
}

static struct owned *own(void)
{
    struct owned *entry = calloc(1, sizeof *entry);

    ck_assert_ptr_nonnull(entry);
    entry->next = owned;
    owned = entry;
    return entry;
}

int64_t property(hiplaunch_property key)
{
    int64_t value = 0;

    ASSERT_OK(hiplaunch_device_number(device, key, &value));
    return value;
}

bool on_cpu(void)
{
    return property(HIPLAUNCH_PROPERTY_BACKEND) == HIPLAUNCH_BACKEND_CPU;
}

void *device_zeros(size_t bytes)
{
    struct owned *entry = own();

    ASSERT_OK(hiplaunch_malloc(device, bytes, &entry->memory));
    ASSERT_OK(hiplaunch_memset(stream, entry->memory, 0, bytes));
    return entry->memory;
}

void *device_copy(const void *from, size_t bytes)
{
    struct owned *entry = own();

    ASSERT_OK(hiplaunch_malloc(device, bytes, &entry->memory));
    ASSERT_OK(hiplaunch_memcpy(stream, entry->memory, from, bytes));
    return entry->memory;
}

const char *built(const char *relative)
{
    static char path[PATH_MAX];
    const char *top = getenv("abs_top_builddir");

    snprintf(path, sizeof path, "%s/%s", top ? top : ".", relative);
    return path;
}

hiplaunch_kernel *load_kernel(const char *module, const char *name)
{
    struct owned *entry = own();
    hiplaunch_kernel *kernel = NULL;

    ASSERT_OK(hiplaunch_module_load(device, built(module), &entry->module));
    ASSERT_OK(hiplaunch_module_kernel(entry->module, name, &kernel));
    return kernel;
}

long process_status(const char *key)
{
    FILE *file = fopen("/proc/self/status", "re");
    char line[256];
    long value = -1;

    ck_assert_ptr_nonnull(file);
    while (fgets(line, sizeof line, file))
        if (strncmp(line, key, strlen(key)) == 0)
            value = strtol(line + strlen(key) + 1, NULL, 10);
    (void)fclose(file);
    ck_assert_int_ge(value, 0);
    return value;
}

bool under_thread_sanitizer(void)
{
    return dlsym(RTLD_DEFAULT, "__tsan_init") != NULL;
}

bool under_emulator(void)
{
    const char *emulator = getenv("EMULATOR");

    return emulator && *emulator;
}

bool is_measurable(void)
{
    return !dlsym(RTLD_DEFAULT, "__asan_init") && !under_thread_sanitizer() && !under_emulator();
}

/* SplitMix64. */
uint64_t random_bits(void)
{
    uint64_t bits = random_state += UINT64_C(0x9e3779b97f4a7c15);

    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

uint64_t random_below(uint64_t limit)
{
    return random_bits() % limit;
}

double random_unit(void)
{
    return (double)(random_bits() >> 11) * 0x1p-53;
}
