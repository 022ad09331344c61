/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief Device memory, pinned host memory, and copies.
 *
 * Memory from `hipMalloc`, `cudaMalloc` or PyTorch works as it is, and on the CPU any host memory does.
 */
#ifndef HIPLAUNCH_MEMORY_H
#define HIPLAUNCH_MEMORY_H

#include <hiplaunch/stream.h>

#include <stddef.h>

HIPLAUNCH_BEGIN_DECLS_

/**
 * Allocates device memory, aligned to 256 bytes and not cleared.
 * @param device The device.
 * @param bytes How much. 0 succeeds and gives NULL.
 * @param[out] memory Its address.
 * @errors Only the @ref hiplaunch_status "common ones".
 * @waits Not for any stream's work, though the vendor's allocator may.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_malloc(hiplaunch_device *device, size_t bytes, void **memory);

/**
 * Frees memory from hiplaunch_malloc().
 * @param device The device.
 * @param memory Its address, or NULL.
 * @errors None is returned. A failure goes to hiplaunch_last_error() and the log callback.
 * @waits On a GPU, for all of the device's queued work.
 * @threads Safe, once no other thread uses the memory.
 */
HIPLAUNCH_API_ void hiplaunch_free(hiplaunch_device *device, void *memory);

/**
 * Allocates pinned host memory, which the device can read and write and which copies faster than other host memory.
 * @param device The device.
 * @param bytes How much. 0 succeeds and gives NULL.
 * @param[out] memory Its address, the same on the host and the device.
 * @errors Only the @ref hiplaunch_status "common ones".
 * @waits Not for any stream's work, though the vendor's allocator may.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_malloc_host(hiplaunch_device *device, size_t bytes, void **memory);

/**
 * Frees memory from hiplaunch_malloc_host().
 * @param device The device.
 * @param memory Its address, or NULL.
 * @errors None is returned. A failure goes to hiplaunch_last_error() and the log callback.
 * @waits On a GPU, for all of the device's queued work.
 * @threads Safe, once no other thread uses the memory.
 */
HIPLAUNCH_API_ void hiplaunch_free_host(hiplaunch_device *device, void *memory);

/**
 * Copies in stream order, in any direction, and waits until the copy is done.
 * @param stream The stream.
 * @param to Host or device memory.
 * @param from Host or device memory.
 * @param bytes How much. With 0, the pointers may be NULL.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT The ranges overlap, or one runs past the end of its GPU allocation.
 * @retval HIPLAUNCH_ERROR_UNSUPPORTED The stream is being captured.
 * @waits Yes, as hiplaunch_stream_synchronize() does, and with its errors.
 * @threads Safe: it takes the stream's lock.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_memcpy(hiplaunch_stream *stream, void *to, const void *from, size_t bytes);

/**
 * Queues a copy. Both ranges must stay valid until the stream has done it.
 * @param stream The stream.
 * @param to Host or device memory.
 * @param from Host or device memory.
 * @param bytes How much. With 0, the pointers may be NULL.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT The ranges overlap, or one runs past the end of its GPU allocation.
 * @waits No, though the vendor's runtime may if the host memory is not pinned.
 * @threads Safe: it takes the stream's lock.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_memcpy_async(hiplaunch_stream *stream, void *to, const void *from,
                                                       size_t bytes);

/**
 * Sets each byte of a range in stream order, and waits until that is done.
 * @param stream The stream.
 * @param to Device memory or pinned host memory.
 * @param byte The value.
 * @param bytes How many. With 0, @p to may be NULL.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT The GPU cannot reach the range.
 * @retval HIPLAUNCH_ERROR_UNSUPPORTED The stream is being captured.
 * @waits Yes, as hiplaunch_stream_synchronize() does, and with its errors.
 * @threads Safe: it takes the stream's lock.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_memset(hiplaunch_stream *stream, void *to, uint8_t byte, size_t bytes);

/**
 * Queues the setting of each byte of a range.
 * @param stream The stream.
 * @param to Device memory or pinned host memory.
 * @param byte The value.
 * @param bytes How many. With 0, @p to may be NULL.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT The GPU cannot reach the range.
 * @waits No.
 * @threads Safe: it takes the stream's lock.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_memset_async(hiplaunch_stream *stream, void *to, uint8_t byte, size_t bytes);

HIPLAUNCH_END_DECLS_

#endif
