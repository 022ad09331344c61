/* SPDX-License-Identifier: MIT */
/* The log callback and HIPLAUNCH_TRACE. */
#include "core/log.h"

#include "core/environment.h"
#include "core/error.h"
#include "core/lock.h"
#include "core/scope.h"

#include <stdarg.h>
#include <stdio.h>

enum { NO_CALLBACK = -1 };

static struct hl_lock lock;
static hiplaunch_log_callback receiver;
static void *receiver_context;
static atomic_int receiver_level = NO_CALLBACK;
static atomic_bool trace_to_stderr;
static _Thread_local bool in_callback;

hiplaunch_status hiplaunch_log_set(hiplaunch_log_callback callback, void *context, hiplaunch_log_level level)
{
    if ((unsigned)level > HIPLAUNCH_LOG_TRACE)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "log level %d is unknown; the levels are 0 to %d", (int)level,
                       HIPLAUNCH_LOG_TRACE);
    if (in_callback)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "the log callback cannot replace itself");
    hl_lock(&lock);
    receiver = callback;
    receiver_context = context;
    receiver_level = callback ? (int)level : NO_CALLBACK;
    hl_unlock(&lock);
    return HIPLAUNCH_OK;
}

static void deliver(hiplaunch_log_level level, const char *message)
{
    const char *before = hl_scope_mark("the log callback");

    hl_lock(&lock);
    in_callback = true;
    if (receiver && (int)level <= receiver_level)
        receiver(receiver_context, level, message);
    in_callback = false;
    hl_unlock(&lock);
    hl_scope_mark(before);
}

void hl_log(hiplaunch_log_level level, const char *format, ...)
{
    bool print = level == HIPLAUNCH_LOG_TRACE && trace_to_stderr;
    bool call = (int)level <= receiver_level && !in_callback;
    char message[HL_MESSAGE_BYTES];
    va_list args;

    if (!print && !call)
        return;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (print)
        fprintf(stderr, "hiplaunch: %s\n", message);
    if (call)
        deliver(level, message);
}

bool hl_tracing(void)
{
    return atomic_load_explicit(&trace_to_stderr, memory_order_relaxed) ||
           atomic_load_explicit(&receiver_level, memory_order_relaxed) >= HIPLAUNCH_LOG_TRACE;
}

hiplaunch_status hl_log_configure(void)
{
    uint32_t trace = 0;
    hiplaunch_status status = hl_environment_number("HIPLAUNCH_TRACE", 0, 1, &trace);

    if (status)
        return status;
    trace_to_stderr = trace;
    return HIPLAUNCH_OK;
}
