/* SPDX-License-Identifier: MIT */
/* Functions of the host's in a stream. Whoever waits for the stream waits for them too. */
#include "stand-in/model.h"

#include <pthread.h>

struct callback {
    struct task task;
    void (*function)(void *data);
    void *data;
};

_Thread_local bool in_callback;

static void *call_back(void *context)
{
    const struct callback *callback = context;

    in_callback = true;
    callback->function(callback->data);
    return NULL;
}

/* The lock is given up meanwhile, so that the function can call the runtime. */
static void run_callback(struct task *task)
{
    pthread_t thread;

    act_as_device(false);
    leave(NULL);
    if (pthread_create(&thread, NULL, call_back, task) || pthread_join(thread, NULL))
        misuse("there is no thread for a callback");
    enter(NULL, NOTHING);
}

void add_callback(void *stream, void (*function)(void *data), void *data)
{
    LOCK();
    struct callback *callback = zeroed(sizeof *callback);

    *callback = (struct callback){{.run = run_callback}, function, data};
    enqueue(stream_of(stream), &callback->task);
}
