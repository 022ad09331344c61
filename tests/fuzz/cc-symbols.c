/* SPDX-License-Identifier: MIT */
/* What hiplaunch-cc reads from readelf and from the linker. This file stands in for process.c, so nothing is run. */
#include "cc/extern_shared.h"
#include "cc/process.h"
#include "fuzz/fuzz.h"

static struct bytes *output;

const char *find_program(const char *name, const char *folder)
{
    (void)folder;
    return name;
}

const char *temporary(const char *name)
{
    (void)name;
    return "/dev/null";
}

bool run(struct words command)
{
    return command.count > 0;
}

/* A command prints the input's texts as far as an empty one. */
bool run_quietly(struct words command, struct words *lines)
{
    for (const char *line; *(line = take_text(output));)
        add_word(lines, line);
    return run(command);
}

void fuzz(struct bytes *input)
{
    struct words link = {0}, objects = {0};

    output = input;
    ADD(&link, "cc", "a.o");
    ADD(&objects, "a.o");
    REQUIRE(add_extern_shared(&link, objects) && link.count <= 3);
}
