/* SPDX-License-Identifier: MIT */
/* Messages for the log callback and for HIPLAUNCH_TRACE. */
#ifndef HL_CORE_LOG_H
#define HL_CORE_LOG_H

#include <hiplaunch/log.h>

#include <stdbool.h>

__attribute__((cold, format(printf, 2, 3))) void hl_log(hiplaunch_log_level level, const char *format, ...);

/* Whether anything receives HIPLAUNCH_LOG_TRACE, so that a launch can skip making the message. */
bool hl_tracing(void);

/* Reads HIPLAUNCH_TRACE. */
hiplaunch_status hl_log_configure(void);

#endif
