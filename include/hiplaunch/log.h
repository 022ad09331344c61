/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief A callback for the library's messages.
 */
#ifndef HIPLAUNCH_LOG_H
#define HIPLAUNCH_LOG_H

#include <hiplaunch/launch.h>

HIPLAUNCH_BEGIN_DECLS_

/** What a message is about. Each level includes those before it. */
typedef enum hiplaunch_log_level {
    HIPLAUNCH_LOG_ERROR = 0, /**< A call failed. This includes the calls that return nothing. */
    HIPLAUNCH_LOG_INFO = 1,  /**< A device was chosen or passed over, or a module was loaded. */
    HIPLAUNCH_LOG_TRACE = 2  /**< A kernel was launched or a reduction started. */
} hiplaunch_log_level;

/**
 * Receives one message, on the thread that caused it. Calls never overlap.
 * It must not make calls that take a handle, count devices or open one.
 * @param context What was given to hiplaunch_log_set().
 * @param level What the message is about.
 * @param message One line with no newline. It lasts until the callback returns.
 */
typedef void (*hiplaunch_log_callback)(void *context, hiplaunch_log_level level, const char *message);

/**
 * Sets the process's one log callback. `HIPLAUNCH_TRACE=1` prints the trace messages on stderr whether or not there is
 * one.
 * @param callback The function to call, or NULL for none.
 * @param context Passed to @p callback.
 * @param level The most detailed level to pass on.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT @p level is unknown.
 * @retval HIPLAUNCH_ERROR_UNSUPPORTED The call was made from the callback.
 * @waits For calls of the old callback, whose context may then be freed. Not for any device.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_log_set(hiplaunch_log_callback callback, void *context,
                                                  hiplaunch_log_level level);

/**
 * Traces a launch that goes to a vendor's runtime without passing through the library, as the C++ headers' launches on
 * a GPU do. It needs no open device, and costs a few nanoseconds when nothing is traced.
 * @param name The kernel's name.
 * @param backend Where it runs.
 * @param config Its grid, block and shared memory.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT @p backend is unknown; or, from the first call, `HIPLAUNCH_TRACE` cannot be
 * read.
 * @waits No.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_log_launch(const char *name, hiplaunch_backend backend,
                                                     const hiplaunch_config *config);

HIPLAUNCH_END_DECLS_

#endif
