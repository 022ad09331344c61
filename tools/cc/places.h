/* SPDX-License-Identifier: MIT */
/* Where the headers, the library and the compilers are. */
#ifndef TOOLS_CC_PLACES_H
#define TOOLS_CC_PLACES_H

#include "cc/flags.h"

struct places {
    const char *headers;
    const char *generated_headers; /* differs only in a build folder */
    const char *library;
};

const struct places *find_places(void);

/* NULL if it is not installed. Dies if the environment names one that is not there. */
const char *find_compiler(enum compiler compiler);

/* As find_compiler(), but dies if there is none. */
const char *need_compiler(enum compiler compiler);

const char *compiler_name(enum compiler compiler);

#endif
