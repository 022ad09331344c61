/* SPDX-License-Identifier: MIT */
/*
 * Makes the compilers' commands. Each source is compiled by itself and then all are linked, because nvcc's -x applies
 * to every file, and the CPU's link step looks into the objects.
 */
#include "cc/build.h"

#include "cc/extern_shared.h"
#include "cc/places.h"
#include "cc/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const enum compiler main_compiler[BACKEND_COUNT] = {
    [HIPLAUNCH_BACKEND_CPU] = HOST_CXX, [HIPLAUNCH_BACKEND_AMD] = HIPCC, [HIPLAUNCH_BACKEND_NVIDIA] = NVCC};

enum compiler compiler_for(const struct request *request, hiplaunch_backend backend, const struct item *source)
{
    /* In a program, a C file is host code, as it is for hipcc. In a module it is the kernels. */
    bool as_c = source->role == C_SOURCE && (!request->module || backend == HIPLAUNCH_BACKEND_CPU);

    return as_c ? HOST_C : main_compiler[backend];
}

static bool accepts(enum compiler compiler, struct words flags)
{
    struct words command = {0};

    ADD(&command, need_compiler(compiler), "-Werror", "-c", "-x", compiler == HIPCC ? "hip" : "c", "/dev/null", "-o",
        temporary("probe"));
    add_list(&command, flags);
    return run_quietly(command, NULL);
}

static void add_if_accepted(struct words *command, enum compiler compiler, const char *flag)
{
    struct words flags = {0};

    add_word(&flags, flag);
    if (accepts(compiler, flags))
        add_word(command, flag);
}

/* hipcc builds for the machine's GPUs. With none it has no useful default, so it gets the common ones that it knows. */
static void add_amd_targets(struct words *command, const struct request *request)
{
    static struct words targets;

    if (any_matches(request->flags, "--offload-arch=gfx* --offload-arch=native --amdgpu-target=*") ||
        getenv("HCC_AMDGPU_TARGET") || !access("/dev/kfd", F_OK))
        return;
    if (!targets.count) {
        struct words newer = {0};

        ADD(&targets, "--offload-arch=gfx906", "--offload-arch=gfx908", "--offload-arch=gfx90a",
            "--offload-arch=gfx1030");
        ADD(&newer, "--offload-arch=gfx942", "--offload-arch=gfx1100");
        if (accepts(HIPCC, newer))
            add_list(&targets, newer);
    }
    add_list(command, targets);
}

static void add_headers(struct words *command, enum compiler compiler)
{
    const struct places *places = find_places();
    const char *compat = text("%s/hiplaunch/compat", places->headers);

    ADD(command, text("-I%s", places->headers));
    if (strcmp(places->generated_headers, places->headers) != 0)
        ADD(command, text("-I%s", places->generated_headers));
    /* Behind HIP's own headers, the folder still gives the names that they had in 2016. */
    if (compiler == HIPCC)
        ADD(command, "-idirafter", compat, "-include", "hiplaunch/legacy.h");
    else if (compiler != HOST_C)
        ADD(command, text("-I%s", compat));
}

/* The compiler and its flags. Ours come first, so that the user's override them. */
static struct words compile_command(const struct request *request, enum compiler compiler)
{
    struct words command = {0};

    ADD(&command, need_compiler(compiler));
    /* hipcc optimises unless told not to, and Makefiles count on it. */
    if (!any_matches(request->flags, "-O*"))
        ADD(&command, "-O2");
    /* The digit leaves out -std=c++amp, which no compiler is given. */
    if (compiler != HOST_C && !any_matches(request->flags, "-std=*++[0-9]* --std=*++[0-9]*"))
        ADD(&command, compiler == NVCC ? "-std=c++17" : "-std=gnu++17");
    if (compiler == NVCC)
        ADD(&command, "--extended-lambda", "--expt-relaxed-constexpr");
    if (compiler == HIPCC)
        add_amd_targets(&command, request);
    add_headers(&command, compiler);
    for (size_t i = 0; i < request->item_count; i++)
        if (request->items[i].role == FLAG)
            add_flag(&command, compiler, &request->items[i]);
    /* #pragma unroll is in most kernels. */
    if (compiler == HOST_C || compiler == HOST_CXX)
        ADD(&command, "-Wno-unknown-pragmas");
    return command;
}

static bool compile(struct words command, enum compiler compiler, const struct item *source, const char *output)
{
    static const char *const language[] = {[HOST_C] = "c", [HOST_CXX] = "c++", [HIPCC] = "hip", [NVCC] = "cu"};

    ADD(&command, "-x", language[compiler], source->word);
    if (output)
        ADD(&command, "-o", output);
    return run(command);
}

static const char *object_for(const struct item *source)
{
    const char *slash = strrchr(source->word, '/');

    return temporary(text("%s.o", slash ? slash + 1 : source->word));
}

static void add_library(struct words *command, const struct request *request)
{
    const char *folder = find_places()->library;

    /* Most modules call nothing in it, and then need not find it when they are loaded. */
    if (request->module)
        ADD(command, "-Wl,--as-needed");
    ADD(command, text("-L%s", folder), "-lhiplaunch", "-lm", "-lpthread", "-ldl");
    if (!matches(folder, "/lib* /usr/lib*"))
        ADD(command, "-Xlinker", text("-rpath=%s", folder));
}

/* `objects` has one for each source. */
static bool link_all(const struct request *request, enum compiler linker, struct words objects, const char *output)
{
    struct words command = {0}, files = {0};
    size_t next = 0;

    ADD(&command, need_compiler(linker));
    if (linker == HIPCC)
        add_amd_targets(&command, request);
    if (request->module)
        ADD(&command, "-shared");
    for (size_t i = 0; i < request->item_count; i++) {
        const struct item *item = &request->items[i];

        if (is_source(item) || item->role == LINKER_INPUT) {
            add_word(&files, is_source(item) ? objects.word[next++] : item->word);
            add_word(&command, files.word[files.count - 1]);
        } else if (!matches(item->word, "-[IDUM]* -i* -std=* --std=*")) {
            add_flag(&command, linker, item);
        }
    }
    add_library(&command, request);
    if (linker == HOST_CXX && !add_extern_shared(&command, files))
        return false;
    if (output)
        ADD(&command, "-o", output);
    return run(command);
}

bool build_program(const struct request *request, hiplaunch_backend backend)
{
    struct words objects = {0};

    for (size_t i = 0; i < request->item_count; i++) {
        const struct item *source = &request->items[i];
        enum compiler compiler = compiler_for(request, backend, source);
        const char *output = request->output;
        struct words command;

        if (!is_source(source))
            continue;
        command = compile_command(request, compiler);
        if (!request->stops_early) {
            ADD(&command, "-c");
            add_word(&objects, output = object_for(source));
        }
        if (!compile(command, compiler, source, output))
            return false;
    }
    return request->stops_early || link_all(request, main_compiler[backend], objects, request->output);
}

bool build_module(const struct request *request, hiplaunch_backend backend, const struct item *source, const char *path)
{
    enum compiler compiler = compiler_for(request, backend, source);
    struct words command = compile_command(request, compiler), objects = {0};

    if (backend != HIPLAUNCH_BACKEND_CPU) {
        ADD(&command, compiler == HIPCC ? "--genco" : "-fatbin");
        return compile(command, compiler, source, path);
    }
    ADD(&command, "-c", "-fPIC");
    /* Descriptors make the thread-local indices cheap to read in a shared object. */
    add_if_accepted(&command, compiler, "-mtls-dialect=gnu2");
    /* Else g++ lets modules share the __shared__ arrays of their templates, and never unloads them. */
    if (compiler == HOST_CXX)
        add_if_accepted(&command, compiler, "-fno-gnu-unique");
    add_word(&objects, object_for(source));
    return compile(command, compiler, source, objects.word[0]) && link_all(request, compiler, objects, path);
}
