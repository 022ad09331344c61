/* SPDX-License-Identifier: MIT */
/* Random reductions of every kind, each with results that were checked once, to be made again and again. */
#ifndef TESTS_FAULTS_CALL_H
#define TESTS_FAULTS_CALL_H

#include "reduce/reference.h"

/* Results that start at a multiple of RESULT_ALIGNMENT have the same bits every time. */
enum { MOST_RESULTS = 1024, MOST_RESULT_BYTES = 16 * MOST_RESULTS, RESULT_ALIGNMENT = 256 };

struct call {
    enum { CALL_FLAT, CALL_SEGMENTS, CALL_AXIS, CALL_KINDS } kind;
    hiplaunch_op op; /* DOT is always flat */
    uint32_t flags;
    const struct array *x, *y;
    int64_t start, n;
    int64_t results, length, inner; /* the last two are of an axis */
    int32_t *offsets, *device_offsets;

    size_t bytes;
    unsigned char *right;
};

struct catalogue {
    struct array terms[TYPES], factors[TYPES];
    struct call *calls;
    int64_t count;
};

/* Draws calls on up to `most` elements, and fails the test unless each agrees with the reference. */
void catalogue_open(struct catalogue *catalogue, int64_t count, int64_t most);
void catalogue_close(struct catalogue *catalogue);

/* Any thread may use this. The flags are added to the call's own. */
hiplaunch_status call_make(const struct call *call, hiplaunch_stream *on, void *result, uint32_t flags);

/* It lasts until the next use. */
const char *call_words(const struct call *call);

#endif
