/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief Streams: queues of work on one device.
 *
 * Calls on one stream take its lock and run in order. On the CPU each call does its work before it returns.
 *
 * Calls that do not wait can be captured in the vendor's graphs. While a stream is being captured, a call that would
 * wait for it gives @ref HIPLAUNCH_ERROR_UNSUPPORTED and leaves the capture intact. So does any call on a stream from
 * inside a CPU kernel or the log callback.
 */
#ifndef HIPLAUNCH_STREAM_H
#define HIPLAUNCH_STREAM_H

#include <hiplaunch/device.h>

HIPLAUNCH_BEGIN_DECLS_

/** A queue of launches, copies and reductions. */
typedef struct hiplaunch_stream hiplaunch_stream;

/**
 * Makes a stream. Like one from `hipStreamCreate` or `cudaStreamCreate`, it is ordered with the default stream.
 * @param device The device.
 * @param[out] stream The handle.
 * @errors Only the @ref hiplaunch_status "common ones".
 * @waits No.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_stream_create(hiplaunch_device *device, hiplaunch_stream **stream);

/**
 * Makes a handle for a stream of the caller's. It may be called during a capture.
 * @param device The stream's device.
 * @param native A `hipStream_t` or `cudaStream_t`. NULL is the default stream, and the only value for the CPU.
 * @param[out] stream The handle.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT @p native is the per-thread default stream, belongs to another device, or
 * is not NULL for the CPU.
 * @waits No.
 * @threads Safe. Two handles of one native stream have a lock each.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_stream_wrap(hiplaunch_device *device, void *native,
                                                      hiplaunch_stream **stream);

/**
 * Gives the vendor's handle of a stream.
 * @param stream The stream, or NULL.
 * @return Its `hipStream_t` or `cudaStream_t`. NULL for the default stream and on the CPU.
 * @trivial
 */
HIPLAUNCH_API_ void *hiplaunch_stream_native(const hiplaunch_stream *stream);

/**
 * Gives a stream's device.
 * @param stream The stream, or NULL.
 * @return Its device, borrowed from the stream. NULL for NULL.
 * @trivial
 */
HIPLAUNCH_API_ hiplaunch_device *hiplaunch_stream_device(const hiplaunch_stream *stream);

/**
 * Waits for all of a stream's work.
 * @param stream The stream.
 * @retval HIPLAUNCH_ERROR_KERNEL A kernel faulted. The message names the stream's latest kernels.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT An earlier call that did not wait found bad offsets or a bad accumulator.
 * Every call that waits for the stream can report this.
 * @retval HIPLAUNCH_ERROR_UNSUPPORTED The stream is being captured.
 * @waits Yes, for the stream.
 * @threads Safe: it takes the stream's lock.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_stream_synchronize(hiplaunch_stream *stream);

/**
 * Releases a stream. Queued work still runs. A wrapped stream's native stream is not touched, and may already be gone.
 * @param stream The handle, or NULL.
 * @errors None is returned. A failure goes to hiplaunch_last_error() and the log callback.
 * @waits For the whole device, if the stream has run a reduction on a GPU. It may also as hiplaunch_device_close()
 * does.
 * @threads Safe, once no other thread uses the stream.
 */
HIPLAUNCH_API_ void hiplaunch_stream_destroy(hiplaunch_stream *stream);

HIPLAUNCH_END_DECLS_

#endif
