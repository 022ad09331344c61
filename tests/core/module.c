/* SPDX-License-Identifier: MIT */
/* Loading modules and finding kernels, and modules that are damaged or for another device. */
#include "core/common.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *const extensions[] = {
    [HIPLAUNCH_BACKEND_CPU] = ".so", [HIPLAUNCH_BACKEND_AMD] = ".hsaco", [HIPLAUNCH_BACKEND_NVIDIA] = ".ptx"};

static const char *basic_for(int64_t backend)
{
    char relative[64];

    snprintf(relative, sizeof relative, BASIC "%s", extensions[backend]);
    return built(relative);
}

/* Exactly the file's bytes, with nothing after them. */
static unsigned char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    unsigned char *bytes;
    struct stat about;

    ck_assert_ptr_nonnull(file);
    ck_assert_int_eq(fstat(fileno(file), &about), 0);
    *size = (size_t)about.st_size;
    bytes = malloc(*size);
    ck_assert_uint_eq(fread(bytes, 1, *size, file), *size);
    fclose(file);
    return bytes;
}

static void run_and_unload(hiplaunch_module *module)
{
    int *out = device_zeros(sizeof *out);
    hiplaunch_kernel *kernel = NULL;

    ASSERT_OK(hiplaunch_module_kernel(module, "short_tail", &kernel));
    ASSERT_OK(HIPLAUNCH_LAUNCH(stream, kernel, &one_thread, out, (short)12));
    hiplaunch_module_unload(module);
    ck_assert_int_eq(read_int(out), 12);
}

TEST(a_path_may_give_the_extension)
{
    hiplaunch_module *module = NULL;

    ASSERT_OK(hiplaunch_module_load(device, basic_for(property(HIPLAUNCH_PROPERTY_BACKEND)), &module));
    run_and_unload(module);
}

TEST(an_image_in_memory_is_copied)
{
    hiplaunch_module *module = NULL;
    size_t size = 0;
    unsigned char *image = read_file(basic_for(property(HIPLAUNCH_PROPERTY_BACKEND)), &size);

    ASSERT_OK(hiplaunch_module_load_memory(device, image, size, &module));
    memset(image, 0, size);
    free(image);
    run_and_unload(module);
}

TEST(kernels_are_found_once_by_name)
{
    hiplaunch_module *module = NULL;
    hiplaunch_kernel *first = NULL;
    hiplaunch_kernel *again = NULL;

    ASSERT_OK(hiplaunch_module_load(device, built(BASIC), &module));
    ASSERT_FAILS(hiplaunch_module_kernel(module, "daxpy", &first), NOT_FOUND, "daxpy", "basic");
    ASSERT_FAILS(hiplaunch_module_kernel(module, "", &first), NOT_FOUND, "basic");
    ASSERT_OK(hiplaunch_module_kernel(module, "saxpy", &first));
    ASSERT_OK(hiplaunch_module_kernel(module, "saxpy", &again));
    ck_assert_ptr_eq(first, again);
    ck_assert_str_eq(hiplaunch_kernel_name(first), "saxpy");
    run_and_unload(module);
}

TEST(what_is_no_file_is_not_found)
{
    char folder[] = "/tmp/hiplaunch-XXXXXX";
    char pipe[64];
    hiplaunch_module *module = NULL;

    ASSERT_FAILS(hiplaunch_module_load(device, "no/such", &module), NOT_FOUND, "no/such",
                 extensions[property(HIPLAUNCH_PROPERTY_BACKEND)]);
    ASSERT_FAILS(hiplaunch_module_load(device, "", &module), NOT_FOUND, "no module");
    /* No search path applies. */
    ASSERT_FAILS(hiplaunch_module_load(device, "libc.so.6", &module), NOT_FOUND, "libc.so.6");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ASSERT_FAILS(hiplaunch_module_load(device, folder, &module), NOT_FOUND, "a folder");
    snprintf(pipe, sizeof pipe, "%s/pipe", folder);
    ck_assert_int_eq(mkfifo(pipe, 0600), 0);
    ASSERT_FAILS(hiplaunch_module_load(device, pipe, &module), NOT_FOUND, "a pipe");
    unlink(pipe);
    rmdir(folder);
    ck_assert_ptr_null(module);
}

TEST(what_is_no_module_has_no_code)
{
    static const char source[] = "int main(void) { return 0; }\n";
    static const char bad_ptx[] = ".version 7.0\n.target sm_60\n.address_size 64\nnonsense";
    hiplaunch_module *module = NULL;

    ASSERT_FAILS(hiplaunch_module_load_memory(device, source, 0, &module), NO_CODE, "empty");
    ASSERT_FAILS(hiplaunch_module_load_memory(device, source, sizeof source, &module), NO_CODE, "not a module");
    ASSERT_FAILS(hiplaunch_module_load_memory(device, bad_ptx, sizeof bad_ptx, &module), NO_CODE, "PTX for sm_60");
    ASSERT_FAILS(hiplaunch_module_load_memory(device, source, SIZE_MAX, &module), UNSUPPORTED, "the limit");
    ck_assert_ptr_null(module);
}

LOOP_TEST(a_module_for_another_device_names_both, LENGTH(extensions))
{
    static const char *const targets[] = {"the CPU", "gfx", "sm_"};
    hiplaunch_module *module = NULL;

    if (_i == property(HIPLAUNCH_PROPERTY_BACKEND))
        return;
    SKIP_UNLESS(access(basic_for(_i), R_OK) == 0, "the build has no code for that back end");
    ASSERT_FAILS(hiplaunch_module_load(device, basic_for(_i), &module), NO_CODE, targets[_i],
                 text_property(HIPLAUNCH_PROPERTY_TARGET));
}

LOOP_TEST(a_binary_module_that_is_cut_short_has_no_code, HIPLAUNCH_BACKEND_AMD + 1)
{
    hiplaunch_module *module = NULL;
    unsigned char *image;
    size_t size = 0;

    SKIP_UNLESS(access(basic_for(_i), R_OK) == 0, "the build has no code for that back end");
    image = read_file(basic_for(_i), &size);
    for (size_t kept = 24; kept < size; kept += kept < 200 ? 1 : 1 + random_below(size / 50))
        ASSERT_FAILS(hiplaunch_module_load_memory(device, image, kept, &module), NO_CODE, "cut short");
    free(image);
}

TEST(fatbins_and_compressed_bundles_are_measured_by_their_headers)
{
    /* A fatbin of one empty cubin for sm_11, and a compressed bundle that claims 1,000 bytes. */
    static const unsigned char fatbin[80] = {0x50, 0xed, 0x55, 0xba, 1, 0, 16, 0, 64, [16] = 2, [20] = 64, [44] = 11};
    static const unsigned char bundle[40] = {'C', 'C', 'O', 'B', 2, 0, 1, 0, 0xe8, 3};
    hiplaunch_module *module = NULL;

    ASSERT_FAILS(hiplaunch_module_load_memory(device, fatbin, sizeof fatbin - 1, &module), NO_CODE, "cut short");
    ASSERT_FAILS(hiplaunch_module_load_memory(device, fatbin, sizeof fatbin, &module), NO_CODE, "a fatbin for sm_11");
    ASSERT_FAILS(hiplaunch_module_load_memory(device, bundle, sizeof bundle, &module), NO_CODE, "cut short");
}
