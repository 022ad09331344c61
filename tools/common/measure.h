/* SPDX-License-Identifier: MIT */
/* Checking and timing jobs. */
#ifndef TOOLS_MEASURE_H
#define TOOLS_MEASURE_H

#include "common/job.h"

enum { MOST_JOBS = 2, MOST_SAMPLES = 99 };

struct method {
    int samples;
    double sample_seconds; /* the least that one batch of calls lasts */
    double pause_seconds;  /* before each batch, for the last job's idle threads to stop spinning */
};

enum outcome { TIMED, UNSUPPORTED, WRONG, FAILED };

struct measurement {
    enum outcome outcome;
    double seconds[MOST_JOBS]; /* for one call of each job, or NaN */
    char problem[600];         /* in words, unless the outcome is TIMED */
};

/*
 * Checks the jobs' results and then times them. A sample is a batch of back-to-back calls between two events. The jobs,
 * which share a stream, take turns sample by sample, so that a drift in the machine's speed affects them alike. Each
 * time is a median.
 */
struct measurement measure(const struct job *jobs, int count, struct method method);

/* The measurement of a call that the library has just refused. */
struct measurement refusal(hiplaunch_status status);

#endif
