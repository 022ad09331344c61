/* SPDX-License-Identifier: MIT */
/*
 * Loads a module, launches a kernel in each convention and reduces the output. One binary runs on any device.
 *
 *     cc app.c $(pkg-config --cflags --libs hiplaunch) -o app
 *     ./app [MODULE]
 *
 * The module is built from kernels.c. HIPLAUNCH_DEVICE chooses the device; without it, a GPU is preferred.
 */
#include <hiplaunch/hiplaunch.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(hiplaunch_status status)
{
    if (status == HIPLAUNCH_OK)
        return;
    fprintf(stderr, "%s: %s\n", hiplaunch_status_name(status), hiplaunch_last_error());
    exit(EXIT_FAILURE);
}

static void compute(hiplaunch_stream *stream, hiplaunch_module *module, int n, void *x, void *y)
{
    hiplaunch_config config = {.grid = HIPLAUNCH_DIM((n + 255) / 256), .block = HIPLAUNCH_DIM(256)};
    hiplaunch_kernel *ramp, *saxpy;
    int64_t largest;
    float sum;

    check(hiplaunch_module_kernel(module, "ramp", &ramp));
    check(hiplaunch_module_kernel(module, "saxpy", &saxpy));

    check(hiplaunch_memset_async(stream, y, 0, n * sizeof(float)));
    check(HIPLAUNCH_LAUNCH_LEGACY(stream, ramp, &config, n, x));
    check(HIPLAUNCH_LAUNCH(stream, saxpy, &config, n, 2.0f, x, y));

    /* An exact sum has the same bits on every device. */
    check(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, y, n, &sum, HIPLAUNCH_RESULT_HOST | HIPLAUNCH_EXACT));
    check(hiplaunch_reduce(stream, HIPLAUNCH_ARGMAX, HIPLAUNCH_F32, y, n, &largest, HIPLAUNCH_RESULT_HOST));
    printf("y[i] = 2 i for %d elements: the sum is %.0f, and the largest is y[%" PRId64 "]\n", n, sum, largest);

    /* 2.0 is a double. The launch is refused before anything runs. */
    if (HIPLAUNCH_LAUNCH(stream, saxpy, &config, n, 2.0, x, y) == HIPLAUNCH_ERROR_SIGNATURE)
        printf("A deliberate mistake is caught: %s\n", hiplaunch_last_error());
}

int main(int argc, char **argv)
{
    const int n = 1 << 20;
    hiplaunch_device *device;
    hiplaunch_stream *stream;
    hiplaunch_module *module;
    const char *spec, *name;
    void *x, *y;

    check(hiplaunch_device_open(NULL, &device));
    check(hiplaunch_device_text(device, HIPLAUNCH_PROPERTY_SPEC, &spec));
    check(hiplaunch_device_text(device, HIPLAUNCH_PROPERTY_NAME, &name));
    printf("Running on %s (%s)\n", spec, name);

    /* A path with no extension gets the one that suits the device. */
    check(hiplaunch_module_load(device, argc > 1 ? argv[1] : "kernels", &module));
    check(hiplaunch_stream_create(device, &stream));
    check(hiplaunch_malloc(device, n * sizeof(float), &x));
    check(hiplaunch_malloc(device, n * sizeof(float), &y));

    compute(stream, module, n, x, y);

    hiplaunch_free(device, x);
    hiplaunch_free(device, y);
    hiplaunch_stream_destroy(stream);
    hiplaunch_module_unload(module);
    hiplaunch_device_close(device);
    return EXIT_SUCCESS;
}
