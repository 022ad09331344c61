/* SPDX-License-Identifier: MIT */
/* Saxpy through HIP's launch macros, as the calls of jobs. */
#ifndef BENCH_MACROS_H
#define BENCH_MACROS_H

#include <hiplaunch/hiplaunch.h>

HIPLAUNCH_BEGIN_DECLS_

#include "common/job.h"

/* A plain function of the old convention. */
hiplaunch_status macro_saxpy(const struct job *job);

/* A template whose arguments are deduced and converted, which on a GPU takes another path. */
hiplaunch_status macro_template_saxpy(const struct job *job);

HIPLAUNCH_END_DECLS_

#endif
