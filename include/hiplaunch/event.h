/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief Events: timing, and order between streams.
 */
#ifndef HIPLAUNCH_EVENT_H
#define HIPLAUNCH_EVENT_H

#include <hiplaunch/stream.h>

HIPLAUNCH_BEGIN_DECLS_

/** A point in a stream's work. One that was never recorded counts as reached. */
typedef struct hiplaunch_event hiplaunch_event;

/**
 * Makes an event.
 * @param device The device whose streams it will mark.
 * @param[out] event The handle.
 * @errors Only the @ref hiplaunch_status "common ones".
 * @waits No.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_event_create(hiplaunch_device *device, hiplaunch_event **event);

/**
 * Moves an event to the end of the work that a stream has now.
 * @param event The event.
 * @param stream A stream of the same device.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT The event belongs to another device.
 * @waits No.
 * @threads Safe: it takes the stream's lock.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_event_record(hiplaunch_event *event, hiplaunch_stream *stream);

/**
 * Tells whether an event has been reached.
 * @param event The event.
 * @param[out] reached 1 or 0.
 * @errors Only the @ref hiplaunch_status "common ones".
 * @waits No.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_event_query(hiplaunch_event *event, int *reached);

/**
 * Waits until an event is reached.
 * @param event The event.
 * @errors Only the @ref hiplaunch_status "common ones".
 * @waits Yes, for the event. That breaks a capture that the event is part of.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_event_synchronize(hiplaunch_event *event);

/**
 * Waits for two events of one device and gives the time between them.
 * @param start The earlier event.
 * @param stop The later event.
 * @param[out] seconds The time from @p start to @p stop. A GPU measures it to about half a microsecond.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT One of the two was never recorded, or their devices differ.
 * @waits Yes, for both events.
 * @threads Safe.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_event_elapsed(hiplaunch_event *start, hiplaunch_event *stop, double *seconds);

/**
 * Holds back a stream's later work until an event's current point is reached.
 * @param stream The stream.
 * @param event An event of any device of the same back end.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT The event belongs to another back end.
 * @waits No. Only the stream does.
 * @threads Safe: it takes the stream's lock.
 */
HIPLAUNCH_API_ hiplaunch_status hiplaunch_stream_wait(hiplaunch_stream *stream, hiplaunch_event *event);

/**
 * Releases an event. Streams that wait for the event still do.
 * @param event The handle, or NULL.
 * @errors None is returned. A failure goes to hiplaunch_last_error() and the log callback.
 * @waits Not for the event. It may as hiplaunch_device_close() does.
 * @threads Safe, once no other thread uses the event.
 */
HIPLAUNCH_API_ void hiplaunch_event_destroy(hiplaunch_event *event);

HIPLAUNCH_END_DECLS_

#endif
