/* SPDX-License-Identifier: MIT */
/* Reads the command line: a few options of our own among a compiler's. */
#include "cc/request.h"

#include "cc/process.h"
#include "common/cli.h"

#include <hiplaunch/device.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] = "Usage: hiplaunch-cc [FLAG...] FILE [-o NAME]\n"
                           "       hiplaunch-cc --cpu|--amd|--nvidia [FLAG...] FILE...\n"
                           "Builds kernels as modules for hiplaunch_module_load(), or builds a HIP program.\n"
                           "\n"
                           "The first form makes NAME.so, NAME.hsaco and NAME.fatbin, as far as there are\n"
                           "compilers for the CPU, AMD and NVIDIA, and says which it made. The second stands\n"
                           "in for hipcc, as in: make HIPCC='hiplaunch-cc --cpu'. Both take the flags of gcc\n"
                           "and hipcc, and leave out those that are for another vendor.\n"
                           "\n"
                           "  --cpu, --amd, --nvidia  build a program for this kind of device\n"
                           "  --module                build modules, and only for the kinds that are named\n"
                           "  --offload-arch=TARGET   a GPU to build for: gfx90a, sm_90; may be repeated\n"
                           "  --verbose               print each command before it runs\n"
                           "  --help, --version\n"
                           "\n"
                           "Environment:\n"
                           "  HIPLAUNCH_CC_BACKEND    cpu, amd or nvidia: the default for the options above,\n"
                           "                          for a Makefile that needs $(HIPCC) to be one word\n"
                           "  HIPLAUNCH_CC, HIPLAUNCH_CXX, HIPLAUNCH_HIPCC, HIPLAUNCH_NVCC\n"
                           "                          the compilers, in place of cc, c++, hipcc and nvcc;\n"
                           "                          an empty one hides that compiler\n";

#define TAKES_VALUE                                                                                                 \
    "-[oxIDULlzuT] -include -imacros -isystem -iquote -idirafter -isysroot -M[FTQ] -X* -mllvm --param -arch -code " \
    "-gencode -ccbin -maxrregcount"
#define FOR_LINKER "-[Ll]* -Wl,* -Xlinker -[zuT] -shared -static -static-lib* -rdynamic -s -pie -no-pie -fuse-ld=*"
#define STOPS_EARLY "-[cSEM] -MM -fsyntax-only"

static bool choose_backend(struct request *request, const char *name)
{
    for (int backend = 0; backend < BACKEND_COUNT; backend++)
        if (!strcmp(name, hiplaunch_backend_name((hiplaunch_backend)backend)))
            return request->any_chosen = request->chosen[backend] = true;
    return false;
}

static bool take_own_option(struct request *request, const char *word)
{
    if (matches(word, "--*") && choose_backend(request, word + 2))
        return true;
    if (matches(word, "--module --genco"))
        return request->module = true;
    if (matches(word, "--verbose"))
        return show_commands = true;
    if (matches(word, "--help"))
        fputs(help, stdout);
    else if (matches(word, "--version"))
        print_version("hiplaunch-cc");
    else
        return false;
    finish(EXIT_SUCCESS);
}

/* `language` is that of the latest -x. */
static enum role role_of_file(const char *path, const char *language)
{
    if (matches(language, "hip cu cuda c++"))
        return HIP_SOURCE;
    if (matches(language, "c"))
        return C_SOURCE;
    if (!matches(language, "none"))
        die_usage("-x %s is not known; the languages are hip, cu, c++, c and none", language);
    if (matches(path, "*.c"))
        return C_SOURCE;
    return matches(path, "*.hip *.cu *.cpp *.cc *.cxx *.c++ *.C") ? HIP_SOURCE : LINKER_INPUT;
}

static void add_item(struct request *request, struct item item)
{
    request->items[request->item_count++] = item;
    request->source_count += is_source(&item);
    if (item.role != FLAG)
        return;
    add_word(&request->flags, item.word);
    request->stops_early |= matches(item.word, STOPS_EARLY);
}

struct request parse_request(int argc, char **argv)
{
    struct request request = {.items = keep((size_t)argc * sizeof(struct item))};
    const char *language = "none", *backend = getenv("HIPLAUNCH_CC_BACKEND");

    for (int i = 1; i < argc; i++) {
        struct item item = {.word = argv[i]};

        if (take_own_option(&request, item.word))
            continue;
        if (matches(item.word, TAKES_VALUE) && !strchr(item.word, '=')) {
            if (++i == argc)
                die_usage("%s needs a value", item.word);
            item.value = argv[i];
        }
        if (matches(item.word, "-o*")) {
            request.output = item.value ? item.value : item.word + 2;
        } else if (matches(item.word, "-x*")) {
            language = item.value ? item.value : item.word + 2;
        } else {
            item.role = !matches(item.word, "-?*")       ? role_of_file(item.word, language)
                        : matches(item.word, FOR_LINKER) ? LINKER_FLAG
                                                         : FLAG;
            add_item(&request, item);
        }
    }
    if (!request.any_chosen && backend && *backend && !choose_backend(&request, backend))
        die_usage("HIPLAUNCH_CC_BACKEND is \"%s\"; it must be cpu, amd or nvidia", backend);
    return request;
}
