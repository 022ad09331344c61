/* SPDX-License-Identifier: MIT */
/* Captures, the calls that break them, and graphs with the objects that they own. */
#include "stand-in/model.h"

enum { CAPTURE_BROKEN = 2 };

struct graph {
    struct object object;
    unsigned long long id;
    bool broken;
    unsigned references; /* the program's, and each queued replay's */
    struct task *first, *last;
};

struct user_object {
    struct object object;
    void *data;
    void (*destroy)(void *data);
    struct graph *owner;
};

struct replay {
    struct task task;
    struct graph *graph;
};

_Thread_local int capture_mode;

int check_wait(struct stream *stream)
{
    if (!stream->capture)
        return 0;
    stream->capture->broken = true;
    return fail(CAPTURE_UNSUPPORTED);
}

int check_unsafe_call(void)
{
    int error = 0;

    EACH (struct stream, stream, STREAM)
        if (capture_mode != HL_VENDOR_CAPTURE_RELAXED && check_wait(stream))
            error = CAPTURE_UNSUPPORTED;
    return error;
}

static bool is_captured_beside(const struct stream *stream, const struct stream *default_stream)
{
    return stream->capture && stream->blocking && stream->object.device == default_stream->object.device;
}

int check_default_stream(const struct stream *default_stream)
{
    int error = 0;

    EACH (struct stream, stream, STREAM)
        if (is_captured_beside(stream, default_stream) && check_wait(stream))
            error = fail(CAPTURE_IMPLICIT);
    return error;
}

int capture_task(struct graph *graph, struct task *task)
{
    *(graph->first ? &graph->last->next : &graph->first) = task;
    graph->last = task;
    return fail(graph->broken ? CAPTURE_INVALIDATED : 0);
}

static void destroy_object(struct user_object *object)
{
    object->destroy(object->data);
    destroy(USER_OBJECT, object);
}

static void drop(struct graph *graph)
{
    if (--graph->references)
        return;
    for (struct task *task = graph->first, *next; task; task = next) {
        next = task->next;
        discard(task);
    }
    for (struct object *object = objects[USER_OBJECT], *next; object; object = next) {
        next = object->next;
        if (((struct user_object *)object)->owner == graph)
            destroy_object((struct user_object *)object);
    }
    destroy(GRAPH, graph);
}

void begin_capture(void *stream)
{
    static unsigned long long captures;

    LOCK();
    struct graph *graph = create(GRAPH, sizeof *graph);

    graph->id = ++captures;
    graph->references = 1;
    stream_of(stream)->capture = graph;
}

void *end_capture(void *stream)
{
    LOCK();
    struct graph *graph = stream_of(stream)->capture;

    stream_of(stream)->capture = NULL;
    if (!graph->broken)
        return graph;
    drop(graph);
    return NULL;
}

static void run_replay(struct task *replay)
{
    for (struct task *task = ((struct replay *)replay)->graph->first; task; task = task->next) {
        act_as_device(true);
        task->run(task);
    }
}

static void discard_replay(struct task *replay)
{
    drop(((struct replay *)replay)->graph);
}

void replay(void *graph, void *stream)
{
    LOCK();
    struct replay *replay = zeroed(sizeof *replay);

    *replay = (struct replay){{.run = run_replay, .discard = discard_replay}, checked(GRAPH, graph)};
    replay->graph->references++;
    enqueue(stream_of(stream), &replay->task);
}

void destroy_graph(void *graph)
{
    LOCK();
    drop(checked(GRAPH, graph));
}

CALL(cuStreamGetCaptureInfo_v2, hipStreamGetCaptureInfo_v2,
     (void *handle, int *status, unsigned long long *id, void **graph, const void **nodes, const size_t *node_count))
{
    ENTER(DEVICE);
    const struct stream *asked = stream_of(handle);

    if (nodes || node_count)
        misuse("a capture's nodes are not modelled");
    /* Asking about the default stream is refused too, but breaks nothing. */
    EACH (struct stream, stream, STREAM)
        if (!handle && is_captured_beside(stream, asked))
            return fail(CAPTURE_IMPLICIT);
    *status = !asked->capture          ? HL_VENDOR_CAPTURE_NONE
              : asked->capture->broken ? CAPTURE_BROKEN
                                       : HL_VENDOR_CAPTURE_ACTIVE;
    if (*status == HL_VENDOR_CAPTURE_ACTIVE) {
        *id = asked->capture->id;
        *graph = asked->capture;
    }
    return 0;
}

/* It only swaps a variable of the thread, so it is never made to fail. */
CALL(cuThreadExchangeStreamCaptureMode, hipThreadExchangeStreamCaptureMode, (int *mode))
{
    const int before = capture_mode;

    capture_mode = *mode;
    *mode = before;
    return 0;
}

CALL(cuUserObjectCreate, hipUserObjectCreate,
     (void **handle, void *data, void (*destroy_data)(void *), unsigned count, unsigned flags))
{
    ENTER(STARTED);
    if (count != 1 || flags != HL_VENDOR_NO_DESTRUCTOR_SYNC)
        return fail(HL_VENDOR_INVALID_VALUE);

    struct user_object *object = create(USER_OBJECT, sizeof *object);

    object->data = data;
    object->destroy = destroy_data;
    *handle = object;
    return 0;
}

CALL(cuUserObjectRelease, hipUserObjectRelease, (void *handle, unsigned count))
{
    ENTER(STARTED | RELEASES);
    struct user_object *object = checked(USER_OBJECT, handle);

    if (object->owner || count != 1)
        misuse("a user object was released more often than it was held");
    destroy_object(object);
    return refusal;
}

CALL(cuGraphRetainUserObject, hipGraphRetainUserObject, (void *graph, void *handle, unsigned count, unsigned flags))
{
    ENTER(STARTED);
    struct user_object *object = checked(USER_OBJECT, handle);

    if (object->owner || count != 1 || flags != HL_VENDOR_USER_OBJECT_MOVE)
        misuse("only the move of a user object's one reference is modelled");
    object->owner = checked(GRAPH, graph);
    return 0;
}
