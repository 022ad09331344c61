/* SPDX-License-Identifier: MIT */
/* Finds the headers and the library from where this program lies, so that an installation can be moved or staged. */
#include "cc/places.h"

#include "cc/process.h"
#include "common/cli.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Not CC, CXX and HIPCC: a Makefile sets those to this program. */
static const struct {
    const char *name, *variable, *usual_folder;
} compilers[] = {
    [HOST_C] = {"cc", "HIPLAUNCH_CC", NULL},
    [HOST_CXX] = {"c++", "HIPLAUNCH_CXX", NULL},
    [HIPCC] = {"hipcc", "HIPLAUNCH_HIPCC", "/opt/rocm/bin"},
    [NVCC] = {"nvcc", "HIPLAUNCH_NVCC", "/usr/local/cuda/bin"},
};

const char *compiler_name(enum compiler compiler)
{
    return compilers[compiler].name;
}

const char *find_compiler(enum compiler compiler)
{
    const char *chosen = getenv(compilers[compiler].variable), *path;

    if (!chosen)
        return find_program(compilers[compiler].name, compilers[compiler].usual_folder);
    if (!*chosen)
        return NULL;
    path = find_program(chosen, NULL);
    if (!path)
        die("%s is \"%s\", which is not a program", compilers[compiler].variable, chosen);
    return path;
}

const char *need_compiler(enum compiler compiler)
{
    const char *path = find_compiler(compiler);

    if (!path)
        die("%s was not found; install it, or name it in %s", compilers[compiler].name, compilers[compiler].variable);
    return path;
}

/* What follows the prefix in a folder that configure chose, or NULL if it lies elsewhere. */
static const char *below_prefix(const char *folder)
{
    size_t length = strlen(PREFIX);

    return !strncmp(folder, PREFIX, length) && folder[length] == '/' ? folder + length : NULL;
}

static const char *moved(const char *folder, const char *own_folder)
{
    const char *bin = below_prefix(BINDIR), *rest = below_prefix(folder);
    size_t length = strlen(own_folder);

    if (!bin || !rest || length < strlen(bin) || strcmp(own_folder + length - strlen(bin), bin) != 0)
        return folder;
    return text("%.*s%s", (int)(length - strlen(bin)), own_folder, rest);
}

const struct places *find_places(void)
{
    static struct places places;
    char self[PATH_MAX] = "";
    const char *folder;
    struct words lines = {0};

    if (places.headers)
        return &places;
    folder = readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? dirname(self) : BINDIR;

    /* In a build folder, make has listed them. Libtool may have put the program one level down. */
    if (!read_lines(text("%s/hiplaunch-cc.uninstalled", folder), &lines))
        read_lines(text("%s/../hiplaunch-cc.uninstalled", folder), &lines);
    if (lines.count == 3)
        places = (struct places){lines.word[0], lines.word[1], lines.word[2]};
    else
        places = (struct places){moved(INCLUDEDIR, folder), moved(INCLUDEDIR, folder), moved(LIBDIR, folder)};
    if (access(text("%s/hiplaunch/kernel.h", places.headers), R_OK))
        die("the library's headers are not in %s; install its development package", places.headers);
    return &places;
}
