/* SPDX-License-Identifier: MIT */
/* Events on a GPU. An event's state is the vendor's handle. */
#include "gpu/gpu.h"

static hiplaunch_status check(const hiplaunch_event *event, int error, const char *doing)
{
    const struct hl_gpu *gpu = hl_gpu_of(event->device);

    return error ? hl_vendor_fail(gpu->vendor, error, "%s an event on %s", doing, gpu->properties.spec) : HIPLAUNCH_OK;
}

static const struct hl_calls *calls_of(const hiplaunch_event *event)
{
    return hl_gpu_of(event->device)->calls;
}

hiplaunch_status hl_gpu_event_open(hiplaunch_event *event)
{
    return check(event, calls_of(event)->event_create(&event->state, 0), "create");
}

hiplaunch_status hl_gpu_event_record(hiplaunch_event *event, hiplaunch_stream *stream)
{
    return check(event, calls_of(event)->event_record(event->state, stream->native), "record");
}

hiplaunch_status hl_gpu_event_query(hiplaunch_event *event, int *reached)
{
    const struct hl_gpu *gpu = hl_gpu_of(event->device);
    int mode = hl_gpu_relax_capture(gpu);
    int error = gpu->calls->event_query(event->state);

    hl_gpu_restore_capture(gpu, mode);
    if (error && error != HL_VENDOR_NOT_READY)
        return check(event, error, "query");
    if (error)
        hl_vendor_forget_error(gpu->vendor);
    *reached = !error;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_gpu_event_synchronize(hiplaunch_event *event)
{
    const struct hl_gpu *gpu = hl_gpu_of(event->device);
    int mode = hl_gpu_relax_capture(gpu);
    int error = gpu->calls->event_synchronize(event->state);

    hl_gpu_restore_capture(gpu, mode);
    return check(event, error, "wait for");
}

hiplaunch_status hl_gpu_event_elapsed(hiplaunch_event *start, hiplaunch_event *stop, double *seconds)
{
    float milliseconds = 0;
    hiplaunch_status status =
        check(start, calls_of(start)->event_elapsed(&milliseconds, start->state, stop->state), "time");

    if (!status)
        *seconds = milliseconds * 1e-3;
    return status;
}

hiplaunch_status hl_gpu_stream_wait(hiplaunch_stream *stream, hiplaunch_event *event)
{
    return check(event, calls_of(event)->stream_wait(stream->native, event->state, 0), "make a stream wait for");
}

void hl_gpu_event_close(hiplaunch_event *event)
{
    check(event, calls_of(event)->event_destroy(event->state), "destroy");
}
