/* SPDX-License-Identifier: MIT */
/* Entering devices and locking streams. */
#include "core/scope.h"

#include "core/backend.h"
#include "core/error.h"
#include "core/log.h"

/* A thread that holds a stream's lock, or works for one that does, would deadlock on taking it again. */
static _Thread_local bool inside_stream;

hiplaunch_status hl_enter_device(struct hl_scope *scope, hiplaunch_device *device)
{
    *scope = (struct hl_scope){.device = device};
    return device->backend->enter(device, &scope->saved);
}

hiplaunch_status hl_enter_stream(struct hl_scope *scope, hiplaunch_stream *stream)
{
    hiplaunch_status status;

    if (hl_in_log_callback())
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "a stream cannot be used from inside the log callback");
    if (inside_stream)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED, "a stream cannot be used from inside a kernel");
    status = hl_enter_device(scope, stream->device);
    if (status)
        return status;
    scope->stream = stream;
    hl_lock(&stream->lock);
    inside_stream = true;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_enter_stream_to_wait(struct hl_scope *scope, hiplaunch_stream *stream)
{
    hiplaunch_status status = hl_enter_stream(scope, stream);

    if (status)
        return status;
    status = stream->device->backend->stream_may_wait(stream);
    return status ? hl_leave(scope, status) : HIPLAUNCH_OK;
}

hiplaunch_status hl_leave(const struct hl_scope *scope, hiplaunch_status status)
{
    if (scope->stream) {
        inside_stream = false;
        hl_unlock(&scope->stream->lock);
    }
    scope->device->backend->leave(scope->device, scope->saved);
    return status;
}

void hl_scope_mark_worker(void)
{
    inside_stream = true;
}
