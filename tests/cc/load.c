/* SPDX-License-Identifier: MIT */
/*
 * load DEVICE MODULE: prints what four threads of the module's kernel `answer` leave. With no such device it exits
 * with 77.
 */
#include <hiplaunch/hiplaunch.h>

#include <stdio.h>

enum { EXIT_SKIPPED = 77 };

int main(int argc, char **argv)
{
    hiplaunch_config config = {.grid = HIPLAUNCH_DIM(1), .block = HIPLAUNCH_DIM(4), .shared_bytes = 16};
    hiplaunch_device *device = NULL;
    hiplaunch_stream *stream = NULL;
    hiplaunch_module *module = NULL;
    hiplaunch_kernel *kernel = NULL;
    void *out = NULL;
    int result = 0;
    hiplaunch_status opening = argc == 3 ? hiplaunch_device_open(argv[1], &device) : HIPLAUNCH_ERROR_INVALID_ARGUMENT;
    int failed = opening || hiplaunch_stream_create(device, &stream) ||
                 hiplaunch_module_load(device, argv[2], &module) ||
                 hiplaunch_module_kernel(module, "answer", &kernel) || hiplaunch_malloc(device, sizeof result, &out) ||
                 hiplaunch_memset(stream, out, 0, sizeof result) || HIPLAUNCH_LAUNCH(stream, kernel, &config, out) ||
                 hiplaunch_memcpy(stream, &result, out, sizeof result);

    if (failed)
        fprintf(stderr, "%s\n", hiplaunch_last_error());
    else
        printf("%d\n", result);
    hiplaunch_free(device, out);
    hiplaunch_module_unload(module);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    return opening == HIPLAUNCH_ERROR_NO_DEVICE ? EXIT_SKIPPED : failed;
}
