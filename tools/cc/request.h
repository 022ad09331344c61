/* SPDX-License-Identifier: MIT */
/* The command line, sorted out. */
#ifndef TOOLS_CC_REQUEST_H
#define TOOLS_CC_REQUEST_H

#include "cc/words.h"

#include <hiplaunch/descriptor.h>

enum { BACKEND_COUNT = HIPLAUNCH_BACKEND_NVIDIA + 1 };

enum role {
    FLAG,        /* for compiling and for linking */
    LINKER_FLAG, /* -l, -L, -Wl */
    C_SOURCE,
    HIP_SOURCE,
    LINKER_INPUT /* any other file */
};

struct item {
    enum role role;
    const char *word;
    const char *value; /* the next word, of a flag that takes one */
};

struct request {
    bool chosen[BACKEND_COUNT];
    bool any_chosen;
    bool module;
    bool stops_early; /* -c, -S, -E and the like */
    const char *output;

    /* In the user's order, which matters to the linker. */
    struct item *items;
    size_t item_count;
    size_t source_count;
    struct words flags; /* the words of the items that are FLAG */
};

/* Exits on --help, --version and a bad command line. */
struct request parse_request(int argc, char **argv);

static inline bool is_source(const struct item *item)
{
    return item->role == C_SOURCE || item->role == HIP_SOURCE;
}

#endif
