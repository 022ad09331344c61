/* SPDX-License-Identifier: MIT */
/* Streams on a GPU. */
#include "core/error.h"
#include "gpu/gpu.h"

#include <stdlib.h>

static struct hl_recent *recent_of(const hiplaunch_stream *stream)
{
    return &((struct hl_gpu_stream *)stream->state)->recent;
}

static hiplaunch_status check_native(const struct hl_gpu *gpu, void *native)
{
    bool owns = true;
    int error;

    if (native == HL_VENDOR_STREAM_PER_THREAD)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                       "the per-thread default stream cannot be wrapped: it is another stream on each thread");
    error = native ? gpu->vendor->owns_stream(gpu, native, &owns) : 0;
    if (error)
        return hl_vendor_fail(gpu->vendor, error, "find the device of stream %p", native);
    if (!owns)
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "stream %p belongs to another device or context than %s",
                       native, gpu->properties.spec);
    return HIPLAUNCH_OK;
}

static hiplaunch_status create_native(const struct hl_gpu *gpu, void **native)
{
    int error = gpu->calls->stream_create(native, 0);

    return error ? hl_vendor_fail(gpu->vendor, error, "create a stream on %s", gpu->properties.spec) : HIPLAUNCH_OK;
}

hiplaunch_status hl_gpu_stream_open(hiplaunch_stream *stream)
{
    const struct hl_gpu *gpu = hl_gpu_of(stream->device);

    stream->state = calloc(1, sizeof(struct hl_gpu_stream));
    if (!stream->state)
        return hl_fail_memory("a stream");
    return stream->wrapped ? check_native(gpu, stream->native) : create_native(gpu, &stream->native);
}

void hl_gpu_stream_close(hiplaunch_stream *stream)
{
    const struct hl_gpu *gpu = hl_gpu_of(stream->device);
    int error = stream->wrapped ? 0 : gpu->calls->stream_destroy(stream->native);

    if (error)
        hl_gpu_stream_fail(stream, error, "destroy", "a stream");
    hl_scratch_release(stream);
}

hiplaunch_status hl_gpu_stream_capture(const hiplaunch_stream *stream, struct hl_capture *capture)
{
    const struct hl_gpu *gpu = hl_gpu_of(stream->device);
    int state = HL_VENDOR_CAPTURE_NONE;
    /* The default stream cannot be captured, and HIP before 5.6 fails when it is asked. */
    int error = stream->native
                    ? gpu->calls->capture_info(stream->native, &state, &capture->id, &capture->graph, NULL, NULL)
                    : 0;

    if (error)
        return hl_gpu_stream_fail(stream, error, "use", "the stream");
    if (state != HL_VENDOR_CAPTURE_NONE && state != HL_VENDOR_CAPTURE_ACTIVE)
        return hl_fail(HIPLAUNCH_ERROR_RUNTIME, "the stream's graph capture has failed, and must be ended");
    capture->active = state == HL_VENDOR_CAPTURE_ACTIVE;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_gpu_stream_may_wait(hiplaunch_stream *stream)
{
    struct hl_capture capture = {0};
    hiplaunch_status status = hl_gpu_stream_capture(stream, &capture);

    if (!status && capture.active)
        return hl_fail(HIPLAUNCH_ERROR_UNSUPPORTED,
                       "this call waits for the stream, which is being captured in a graph; use a call that does not "
                       "wait, and a result in device memory");
    return status;
}

/* The work that is waited for may be a callback of the program's, which would hang on the lock if it launched. */
hiplaunch_status hl_gpu_stream_drain(hiplaunch_stream *stream)
{
    const struct hl_gpu *gpu = hl_gpu_of(stream->device);
    size_t launches = recent_of(stream)->launches;
    int mode = hl_gpu_relax_capture(gpu);
    int error;

    hl_unlock(&stream->lock);
    error = gpu->calls->stream_synchronize(stream->native);
    hl_lock(&stream->lock);
    hl_gpu_restore_capture(gpu, mode);
    if (error)
        return hl_gpu_stream_fail(stream, error, "wait for", "the stream");
    hl_recent_forget(recent_of(stream), launches);
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_gpu_stream_synchronize(hiplaunch_stream *stream)
{
    hiplaunch_status status = hl_gpu_stream_drain(stream);

    return status ? status : hl_scratch_report(stream);
}

hiplaunch_status hl_gpu_stream_fail(const hiplaunch_stream *stream, int error, const char *doing, const char *what)
{
    return hl_recent_fail(recent_of(stream), hl_gpu_of(stream->device), error, doing, what);
}

hiplaunch_status hl_gpu_dispatch(hiplaunch_stream *stream, const struct hl_dispatch *dispatch, const char *name)
{
    int error = hl_gpu_of(stream->device)->vendor->launch(dispatch);

    if (error)
        return hl_gpu_stream_fail(stream, error, "launch kernel", name);
    hl_recent_add(recent_of(stream), name);
    return HIPLAUNCH_OK;
}
