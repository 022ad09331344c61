/* SPDX-License-Identifier: MIT */
/*
 * Shared objects as modules. Each is loaded from a private copy in memory. Given a path that it has seen, the dynamic
 * loader would hand back the old code, and a file that is rewritten would change under the module that maps it.
 */
#include "cpu/module.h"

#include "core/error.h"
#include "core/loader.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

struct library {
    void *handle;
    int copy; /* stays open, or is -1: debuggers and sanitizers read the symbols through it */
};

static bool is_loaded(const char *path)
{
    void *handle = hl_dlopen(path, RTLD_LAZY | RTLD_NOLOAD);

    if (handle)
        hl_dlclose(handle);
    return handle != NULL;
}

static int write_copy(const struct hl_image *image)
{
    struct rlimit largest;
    int file;

    /* The limit on files counts here too, and a write past it ends the process. */
    if (getrlimit(RLIMIT_FSIZE, &largest) == 0 && image->size > largest.rlim_cur) {
        errno = EFBIG;
        return -1;
    }
    file = memfd_create("hiplaunch-module", MFD_CLOEXEC);
    for (size_t done = 0; file >= 0 && done < image->size;) {
        ssize_t written = write(file, image->bytes + done, image->size - done);

        if (written < 0 && errno != EINTR) {
            close(file);
            return -1;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return file;
}

/*
 * The path has the process's number, because "self" would lead a debugger to its own files. An object that could not be
 * unloaded keeps its path for good, so a serial number, spelled in steps that lead nowhere, makes each one new.
 */
static void name_copy(int file, char *path, size_t size)
{
    static atomic_ullong serial;
    char process[24] = "self";
    ssize_t length = readlink("/proc/self", process, sizeof process - 1);
    int end;

    if (length > 0)
        process[length] = '\0';
    end = snprintf(path, size, "/proc/%s/fd/", process);
    for (unsigned long long bits = atomic_fetch_add(&serial, 1); bits; bits >>= 1)
        end += snprintf(path + end, size - (size_t)end, "%s", bits & 1 ? "./" : "/");
    (void)snprintf(path + end, size - (size_t)end, "%d", file);
}

/* On failure, leaves the reason in `why`. */
static hiplaunch_status open_copy(struct library *library, const struct hl_image *image, char *why, size_t size)
{
    char path[192];
    const char *reason;

    library->copy = write_copy(image);
    if (library->copy < 0) {
        (void)snprintf(why, size, "no copy of it can be made in memory: %s", strerror(errno));
        return HIPLAUNCH_ERROR_OUT_OF_MEMORY;
    }
    name_copy(library->copy, path, sizeof path);
    library->handle = hl_dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library->handle)
        return HIPLAUNCH_OK;
    reason = dlerror();
    (void)snprintf(why, size, "%s", strncmp(reason, path, strlen(path)) == 0 ? reason + strlen(path) + 2 : reason);
    close(library->copy);
    library->copy = -1;
    return HIPLAUNCH_ERROR_NO_CODE;
}

/* The copy will not do for a module that finds its libraries through $ORIGIN, or where /proc is not mounted. */
static void *open_in_place(const struct hl_image *image)
{
    char *path = image->path ? realpath(image->path, NULL) : NULL;
    void *handle = path && !is_loaded(path) ? hl_dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;

    free(path);
    return handle;
}

hiplaunch_status hl_cpu_module_open(hiplaunch_module *module, const struct hl_image *image)
{
    struct library *library = calloc(1, sizeof *library);
    char why[512];
    hiplaunch_status status;

    if (!library)
        return hl_fail_memory("a module");
    module->state = library;
    status = open_copy(library, image, why, sizeof why);
    if (status)
        library->handle = open_in_place(image);
    return library->handle ? HIPLAUNCH_OK : hl_fail(status, "%s cannot be loaded: %s", hl_image_name(image), why);
}

void hl_cpu_module_close(hiplaunch_module *module)
{
    const struct library *library = module->state;

    hl_dlclose(library->handle);
    if (library->copy >= 0)
        close(library->copy);
}

static hiplaunch_status adopt(hiplaunch_kernel *kernel, const hiplaunch_descriptor *descriptor)
{
    hiplaunch_status status = hl_signature_check_version(&descriptor->signature, sizeof *descriptor, kernel->name);

    if (status)
        return status;
    if (descriptor->signature.backend != HIPLAUNCH_BACKEND_CPU || !descriptor->run)
        return hl_fail(HIPLAUNCH_ERROR_NO_CODE, "kernel %s was compiled for a GPU, but the device is cpu",
                       kernel->name);
    if (descriptor->block_threads && descriptor->block_threads < kernel->block_threads)
        kernel->block_threads = descriptor->block_threads;
    kernel->linked.run = descriptor->run;
    return hl_signature_import(&kernel->signature, &descriptor->signature, kernel->name);
}

hiplaunch_status hl_cpu_kernel_find(hiplaunch_kernel *kernel, hiplaunch_module *module)
{
    const struct library *library = module->state;
    const hiplaunch_descriptor *descriptor;
    char *symbol;

    if (asprintf(&symbol, "hiplaunch_descriptor_%s", kernel->name) < 0)
        return hl_fail_memory("a kernel");
    descriptor = dlsym(library->handle, symbol);
    free(symbol);
    if (!descriptor)
        return hl_fail(HIPLAUNCH_ERROR_NOT_FOUND, "%s has no kernel %s; on the CPU, only a HIPLAUNCH_KERNEL is one",
                       hl_image_name(&module->image), kernel->name);
    return adopt(kernel, descriptor);
}

hiplaunch_status hl_cpu_kernel_link(hiplaunch_kernel *kernel)
{
    return adopt(kernel, kernel->linked.descriptor);
}
