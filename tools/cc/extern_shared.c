/* SPDX-License-Identifier: MIT */
/*
 * On the CPU a bare `extern __shared__` array is a thread-local variable that nothing defines. This finds such names,
 * and defines each as an alias of one array, which the executor then uses as the block's dynamic shared memory.
 */
#include "cc/extern_shared.h"

#include "cc/places.h"
#include "cc/process.h"
#include "common/cli.h"

#include <hiplaunch/detail/cpu-work.h>

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool has_word(struct words list, const char *word)
{
    for (size_t i = 0; i < list.count; i++)
        if (!strcmp(list.word[i], word))
            return true;
    return false;
}

/* The thread-local names that one of the objects uses and does not define. */
static struct words undefined_thread_locals(struct words objects)
{
    struct words command = {0}, lines = {0}, names = {0};
    const char *readelf = find_program("readelf", NULL);

    if (!readelf)
        die("readelf was not found; install binutils");
    ADD(&command, readelf, "--syms", "--wide");
    add_list(&command, objects);
    /* A file that it cannot read is the linker's to report. */
    run_quietly(command, &lines);
    for (size_t i = 0; i < lines.count; i++) {
        const char *name = strrchr(lines.word[i], ' ');

        if (name && name[1] && strstr(lines.word[i], " TLS     GLOBAL ") && strstr(lines.word[i], " UND ") &&
            !has_word(names, name + 1))
            add_word(&names, name + 1);
    }
    return names;
}

static bool in_symbol(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$';
}

/* GNU ld and gold say "undefined reference to `name'", and lld and mold "undefined symbol: name". */
static bool is_reported_undefined(struct words messages, const char *name)
{
    for (size_t i = 0; i < messages.count; i++) {
        const char *at = strstr(messages.word[i], "undefined ");

        while (at && (at = strstr(at + 1, name)))
            if (!in_symbol(at[-1]) && !in_symbol(at[strlen(name)]) && at[strlen(name)] != ' ')
                return true;
    }
    return false;
}

/* Only the linker knows which of the names another object or a library defines, so it is asked. */
static struct words left_undefined(struct words link, struct words names)
{
    struct words trial = {0}, messages = {0}, left = {0};

    add_list(&trial, link);
    ADD(&trial, "-Wl,--no-demangle", "-Wl,--no-undefined", "-o", temporary("trial"));
    run_quietly(trial, &messages);
    for (size_t i = 0; i < names.count; i++)
        if (is_reported_undefined(messages, names.word[i]))
            add_word(&left, names.word[i]);
    return left;
}

/*
 * The C++ ABI's name for the function that initialises a thread-local variable. It should be optional, but g++ calls
 * it without looking if the array is declared in a template. In an unnamed namespace it calls __tls_init instead.
 */
static const char *initialiser_of(const char *name)
{
    return matches(name, "_Z*") ? text("_ZTH%s", name + 2) : text("_ZTH%zu%s", strlen(name), name);
}

static void write_aliases(const char *path, struct words names)
{
    FILE *file = fopen(path, "we");

    if (!file)
        die("cannot write %s: %s", path, strerror(errno));
    fprintf(file,
            "#pragma GCC visibility push(hidden)\n"
            "__thread char hiplaunch_linked_block_[%d] __attribute__((aligned(256)));\n"
            "void *hiplaunch_linked_shared_(void) { return hiplaunch_linked_block_; }\n"
            "void __tls_init(void) {}\n",
            HIPLAUNCH_CPU_SHARED_BYTES_);
    for (size_t i = 0; i < names.count; i++) {
        fprintf(file,
                "extern __thread char hiplaunch_alias_%zu[%d] __asm__(\"%s\") "
                "__attribute__((alias(\"hiplaunch_linked_block_\")));\n",
                i, HIPLAUNCH_CPU_SHARED_BYTES_, names.word[i]);
        fprintf(file, "void hiplaunch_init_%zu(void) __asm__(\"%s\");\nvoid hiplaunch_init_%zu(void) {}\n", i,
                initialiser_of(names.word[i]), i);
    }
    if (ferror(file) | fclose(file))
        die("cannot write %s: %s", path, strerror(errno));
}

bool add_extern_shared(struct words *link, struct words objects)
{
    struct words names = objects.count ? undefined_thread_locals(objects) : objects, compile = {0};
    const char *source, *object;

    if (names.count)
        names = left_undefined(*link, names);
    if (!names.count)
        return true;
    source = temporary("shared.c");
    object = temporary("shared.o");
    write_aliases(source, names);
    ADD(&compile, link->word[0], "-O2", "-fPIC", "-c", "-x", "c", source, "-o", object);
    add_word(link, object);
    return run(compile);
}
