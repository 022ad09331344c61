/* SPDX-License-Identifier: MIT */
/* hiplaunch-cc: builds kernels as modules for every back end, or a HIP program for one. */
#include "cc/build.h"
#include "cc/places.h"
#include "common/cli.h"

#include <hiplaunch/device.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct item *module_source(const struct request *request)
{
    const struct item *source = NULL;

    for (size_t i = 0; i < request->item_count; i++) {
        if (request->items[i].role == LINKER_INPUT)
            die_usage("%s is not a source file; to link a program, give --cpu, --amd or --nvidia",
                      request->items[i].word);
        if (is_source(&request->items[i]))
            source = &request->items[i];
    }
    if (request->stops_early)
        die_usage("-c, -S and -E are for the files of a program, which needs --cpu, --amd or --nvidia");
    if (!source || request->source_count > 1)
        die_usage("a module is built from one source file, not %zu", request->source_count);
    if (access(source->word, R_OK))
        die("cannot read %s: %s", source->word, strerror(errno));
    return source;
}

static const char *module_name(const struct request *request, const struct item *source)
{
    const char *slash = strrchr(source->word, '/'), *file = slash ? slash + 1 : source->word;
    const char *name = request->output ? request->output : text("%.*s", (int)strcspn(file, "."), file);

    if (!*name || matches(name, "*.so *.hsaco *.fatbin *.cubin *.ptx */"))
        die_usage("the name \"%s\" must be a file's without its extension, since each back end adds its own", name);
    return name;
}

static void build_modules(const struct request *request)
{
    static const char *const extension[BACKEND_COUNT] = {
        [HIPLAUNCH_BACKEND_CPU] = "so", [HIPLAUNCH_BACKEND_AMD] = "hsaco", [HIPLAUNCH_BACKEND_NVIDIA] = "fatbin"};
    const struct item *source = module_source(request);
    const char *name = module_name(request, source);
    bool built_any = false;

    for (hiplaunch_backend backend = 0; (int)backend < BACKEND_COUNT; backend++) {
        enum compiler compiler = compiler_for(request, backend, source);
        const char *kind = hiplaunch_backend_name(backend), *path = text("%s.%s", name, extension[backend]);

        if (request->any_chosen && !request->chosen[backend])
            continue;
        if (!request->any_chosen && !find_compiler(compiler)) {
            printf("%s: skipped, as there is no %s%s\n", kind, compiler_name(compiler),
                   access(path, F_OK) ? "" : text("; %s is from an earlier build", path));
            continue;
        }
        if (!build_module(request, backend, source, path))
            die("%s: %s was not built", kind, path);
        printf("%s: built %s\n", kind, path);
        built_any = true;
    }
    if (!built_any)
        die("no compiler was found for any back end");
}

/* A compiler refuses this itself, but the command that links sees only objects. */
static void refuse_to_overwrite_sources(const struct request *request)
{
    struct stat output, input;

    if (!request->output || stat(request->output, &output) || !S_ISREG(output.st_mode))
        return;
    for (size_t i = 0; i < request->item_count; i++) {
        const struct item *item = &request->items[i];

        if (is_source(item) && !stat(item->word, &input) && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            die_usage("-o %s would overwrite the source file %s", request->output, item->word);
    }
}

static hiplaunch_backend program_backend(const struct request *request)
{
    hiplaunch_backend backend = HIPLAUNCH_BACKEND_CPU;
    int count = 0;

    for (hiplaunch_backend i = 0; (int)i < BACKEND_COUNT; i++) {
        count += request->chosen[i];
        backend = request->chosen[i] ? i : backend;
    }
    if (count > 1)
        die_usage("a program is built for one of --cpu, --amd and --nvidia; --module builds modules for several");
    if (!request->item_count || (request->stops_early && !request->source_count))
        die_usage("there is no file to build");
    if (request->stops_early && request->output && request->source_count > 1)
        die_usage("-o cannot name the output of %zu source files", request->source_count);
    return backend;
}

int main(int argc, char **argv)
{
    struct request request = parse_request(argc, argv);

    request.module |= !request.any_chosen;
    if (request.module) {
        build_modules(&request);
        finish(EXIT_SUCCESS);
    }
    if (!request.stops_early)
        refuse_to_overwrite_sources(&request);
    finish(build_program(&request, program_backend(&request)) ? EXIT_SUCCESS : EXIT_FAILURE);
}
