/* SPDX-License-Identifier: MIT */
/* Building for one back end. Each call tells whether it succeeded; the compiler has said why not. */
#ifndef TOOLS_CC_BUILD_H
#define TOOLS_CC_BUILD_H

#include "cc/flags.h"

/* The compiler that a back end needs for a source file. */
enum compiler compiler_for(const struct request *request, hiplaunch_backend backend, const struct item *source);

bool build_program(const struct request *request, hiplaunch_backend backend);
bool build_module(const struct request *request, hiplaunch_backend backend, const struct item *source,
                  const char *path);

#endif
