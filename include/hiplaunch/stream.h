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
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_stream_create(hiplaunch_device *device, hiplaunch_stream **stream);

/**
 * Makes a handle for a stream of the caller's. It does not wait, and may be called during a capture.
 * @param device The stream's device.
 * @param native A `hipStream_t` or `cudaStream_t`. NULL is the default stream, and the only value for the CPU.
 * @param[out] stream The handle.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT @p native is the per-thread default stream, or belongs to another device.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_stream_wrap(hiplaunch_device *device, void *native,
                                                      hiplaunch_stream **stream);

/**
 * @param stream The stream, or NULL.
 * @return Its `hipStream_t` or `cudaStream_t`. NULL for the default stream and on the CPU.
 */
HIPLAUNCH_API_ void *hiplaunch_stream_native(const hiplaunch_stream *stream);

/**
 * @param stream The stream, or NULL.
 * @return Its device, borrowed from the stream. NULL for NULL.
 */
HIPLAUNCH_API_ hiplaunch_device *hiplaunch_stream_device(const hiplaunch_stream *stream);

/**
 * Waits for all of a stream's work.
 * @param stream The stream.
 * @retval HIPLAUNCH_ERROR_KERNEL A kernel faulted. The message names the stream's latest kernels.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_stream_synchronize(hiplaunch_stream *stream);

/**
 * Releases a stream. Queued work still runs, and the call may wait for the device. A wrapped stream's native stream is
 * not touched, and may already be gone.
 * @param stream The handle, or NULL.
 */
HIPLAUNCH_API_ void hiplaunch_stream_destroy(hiplaunch_stream *stream);

HIPLAUNCH_END_DECLS_

#endif
