/* SPDX-License-Identifier: MIT */
/* Checking and timing jobs. */
#include "common/measure.h"

#include "common/cli.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct timer {
    hiplaunch_event *start, *stop;
    uint64_t turn; /* shared, so that no job reads what another has just brought into the cache */
};

static void call_in_turn(struct timer *timer, const struct job *job, int64_t calls)
{
    struct job copy = *job;

    for (int64_t i = 0; i < calls; i++) {
        if (job->copies > 1) {
            size_t offset = (timer->turn++ & (job->copies - 1)) * job->step;

            copy.x = (char *)job->x + offset;
            copy.y = (char *)job->y + offset;
        }
        require(copy.call(&copy));
    }
}

static double time_batch(struct timer *timer, const struct job *job, int64_t calls)
{
    double seconds = 0;

    /* One call ahead of the event wakes the threads or fills the queue, so that the batch starts at full speed. */
    call_in_turn(timer, job, 1);
    require(hiplaunch_event_record(timer->start, job->stream));
    call_in_turn(timer, job, calls);
    require(hiplaunch_event_record(timer->stop, job->stream));
    require(hiplaunch_event_elapsed(timer->start, timer->stop, &seconds));
    return seconds;
}

/* Also the warm-up. */
static int64_t batch_length(struct timer *timer, const struct job *job, double least_seconds)
{
    for (int64_t calls = 1;; calls *= 4) {
        double seconds = time_batch(timer, job, calls);

        if (seconds >= least_seconds / 4)
            return (int64_t)ceil((double)calls * least_seconds / seconds);
    }
}

static void pause_for(double seconds)
{
    struct timespec length = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};

    if (seconds > 0)
        nanosleep(&length, NULL);
}

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;

    return (x > y) - (x < y);
}

static double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void time_jobs(const struct job *jobs, int count, struct method method, double *seconds)
{
    hiplaunch_device *device = hiplaunch_stream_device(jobs->stream);
    double samples[MOST_JOBS][MOST_SAMPLES];
    int64_t calls[MOST_JOBS];
    struct timer timer = {0};

    require(hiplaunch_event_create(device, &timer.start));
    require(hiplaunch_event_create(device, &timer.stop));
    for (int j = 0; j < count; j++) {
        pause_for(method.pause_seconds);
        calls[j] = batch_length(&timer, &jobs[j], method.sample_seconds);
    }
    for (int s = 0; s < method.samples; s++) {
        for (int j = 0; j < count; j++) {
            pause_for(method.pause_seconds);
            samples[j][s] = time_batch(&timer, &jobs[j], calls[j]) / (double)calls[j];
        }
    }
    for (int j = 0; j < count; j++)
        seconds[j] = median(samples[j], method.samples);
    hiplaunch_event_destroy(timer.start);
    hiplaunch_event_destroy(timer.stop);
}

struct measurement refusal(hiplaunch_status status)
{
    bool unsupported = status == HIPLAUNCH_ERROR_UNSUPPORTED;
    struct measurement refused = {unsupported ? UNSUPPORTED : FAILED, {NAN, NAN}, ""};

    snprintf(refused.problem, sizeof refused.problem, "%s: %s", unsupported ? "unsupported" : "FAILED",
             hiplaunch_last_error());
    return refused;
}

struct measurement measure(const struct job *jobs, int count, struct method method)
{
    struct measurement measurement = {TIMED, {NAN, NAN}, ""};

    for (int j = 0; j < count; j++) {
        bool right = true;
        hiplaunch_status status = jobs[j].check ? jobs[j].check(&jobs[j], &right) : jobs[j].call(&jobs[j]);

        if (status)
            return refusal(status);
        if (!right) {
            measurement.outcome = WRONG;
            snprintf(measurement.problem, sizeof measurement.problem, "WRONG RESULT%s", j ? " from the peer" : "");
        }
    }
    time_jobs(jobs, count, method, measurement.seconds);
    return measurement;
}
