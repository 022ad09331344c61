/* SPDX-License-Identifier: MIT */
/* How <hiplaunch/mpi.h> merges the ranks' accumulators, and brings every rank to the same outcome. */
#ifndef HIPLAUNCH_DETAIL_MPI_H
#define HIPLAUNCH_DETAIL_MPI_H

#include <hiplaunch/accumulator.h>
#include <hiplaunch/detail/fail.h>
#include <hiplaunch/memory.h>

#include <limits.h>
#include <mpi.h>
#include <stdio.h>

/* What each rank adds to the all-reduce, which is the only collective unless a rank fails. */
typedef struct hiplaunch_mpi_share_ {
    hiplaunch_accumulator sum;
    int64_t ranks;
    int64_t failures;
    /* A number for the kind of call, and its square. Their sums tell each rank whether all made the call it did. */
    int64_t call, call_squared;
} hiplaunch_mpi_share_;

typedef struct hiplaunch_mpi_call_ {
    hiplaunch_op op;
    hiplaunch_type type;
    int is_dot;
    const void *x, *y;
    int64_t n;
    void *result;
    uint32_t flags;
} hiplaunch_mpi_call_;

static inline hiplaunch_status hiplaunch_mpi_failed_(int error)
{
    char cause[MPI_MAX_ERROR_STRING] = "";
    char message[MPI_MAX_ERROR_STRING + 32];
    int length = 0;

    MPI_Error_string(error, cause, &length);
    (void)snprintf(message, sizeof message, "MPI failed: %s", cause);
    return hiplaunch_fail_(HIPLAUNCH_ERROR_RUNTIME, message);
}

/* MPI ends the program for these instead of returning an error. */
static inline hiplaunch_status hiplaunch_mpi_check_(MPI_Comm comm)
{
    int started = 0;
    int ended = 0;
    int between_groups = 0;
    int error;

    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended)
        return hiplaunch_fail_(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                               ended ? "MPI_Finalize has been called" : "MPI_Init has not been called");
    if (comm == MPI_COMM_NULL)
        return hiplaunch_fail_(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "comm is MPI_COMM_NULL");
    error = MPI_Comm_test_inter(comm, &between_groups);
    if (error != MPI_SUCCESS)
        return hiplaunch_mpi_failed_(error);
    if (between_groups)
        return hiplaunch_fail_(HIPLAUNCH_ERROR_UNSUPPORTED, "comm is an intercommunicator");
    return HIPLAUNCH_OK;
}

static inline hiplaunch_type hiplaunch_mpi_wide_(hiplaunch_type type)
{
    return type == HIPLAUNCH_F64 ? HIPLAUNCH_F64 : HIPLAUNCH_F32;
}

/* The result is checked here because, once the ranks have merged, a failure would be this rank's alone. */
static inline hiplaunch_status hiplaunch_mpi_add_(hiplaunch_stream *stream, const hiplaunch_mpi_call_ *call,
                                                  hiplaunch_accumulator *sum)
{
    uint32_t flags = call->flags | HIPLAUNCH_ACCUMULATE | HIPLAUNCH_RESULT_HOST;

    if (call->flags & HIPLAUNCH_ACCUMULATE)
        return hiplaunch_fail_(HIPLAUNCH_ERROR_UNSUPPORTED, "an all-reduce does not take HIPLAUNCH_ACCUMULATE");
    if (!call->result)
        return hiplaunch_fail_(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "result is NULL");
    if ((uintptr_t)call->result % hiplaunch_type_size(hiplaunch_mpi_wide_(call->type)) != 0)
        return hiplaunch_fail_(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "result is not aligned as its type");
    if (call->is_dot)
        return hiplaunch_dot(stream, call->type, call->x, call->y, call->n, sum, flags);
    return hiplaunch_reduce(stream, call->op, call->type, call->x, call->n, sum, flags);
}

/* Gives every rank the status and the message of the lowest rank that failed. */
static inline hiplaunch_status hiplaunch_mpi_spread_failure_(MPI_Comm comm, hiplaunch_status status)
{
    struct {
        hiplaunch_status status;
        char message[1024];
    } failure = {status, ""};
    int rank = 0;
    int error = MPI_Comm_rank(comm, &rank);
    int lowest = status != HIPLAUNCH_OK ? rank : INT_MAX;

    (void)snprintf(failure.message, sizeof failure.message, "rank %d: %.1000s", rank, hiplaunch_last_error());
    if (error == MPI_SUCCESS)
        error = MPI_Allreduce(MPI_IN_PLACE, &lowest, 1, MPI_INT, MPI_MIN, comm);
    if (error == MPI_SUCCESS)
        error = MPI_Bcast(&failure, (int)sizeof failure, MPI_BYTE, lowest, comm);
    return error == MPI_SUCCESS ? hiplaunch_fail_(failure.status, failure.message) : hiplaunch_mpi_failed_(error);
}

static inline hiplaunch_status hiplaunch_mpi_deliver_(hiplaunch_stream *stream, const hiplaunch_mpi_call_ *call,
                                                      const hiplaunch_accumulator *sum)
{
    hiplaunch_type type = hiplaunch_mpi_wide_(call->type);
    hiplaunch_status status;
    double room;

    if (call->flags & HIPLAUNCH_RESULT_HOST)
        return hiplaunch_accumulator_round(stream, call->op, type, sum, call->result, HIPLAUNCH_RESULT_HOST);
    status = hiplaunch_accumulator_round(stream, call->op, type, sum, &room, HIPLAUNCH_RESULT_HOST);
    return status != HIPLAUNCH_OK ? status : hiplaunch_memcpy(stream, call->result, &room, hiplaunch_type_size(type));
}

static inline hiplaunch_status hiplaunch_mpi_run_(hiplaunch_stream *stream, MPI_Comm comm,
                                                  const hiplaunch_mpi_call_ *call)
{
    /* The mask keeps the squares small even for an op or a type that is refused. */
    int64_t kind = (((int64_t)call->op * 16 + call->type) * 2 + call->is_dot) & 511;
    hiplaunch_mpi_share_ share = {{{0}}, 1, 0, kind, kind * kind};
    hiplaunch_status status = hiplaunch_mpi_check_(comm);
    int error;

    if (status != HIPLAUNCH_OK)
        return status;
    /* A rank that fails still takes part, or the others would wait for ever. */
    status = hiplaunch_mpi_add_(stream, call, &share.sum);
    share.failures = status != HIPLAUNCH_OK;
    error = MPI_Allreduce(MPI_IN_PLACE, &share, (int)(sizeof share / sizeof(int64_t)), MPI_INT64_T, MPI_SUM, comm);
    if (error != MPI_SUCCESS)
        return hiplaunch_mpi_failed_(error);
    if (share.failures != 0)
        return hiplaunch_mpi_spread_failure_(comm, status);
    /* This is the sum over the ranks of (their kind - this kind)^2. */
    if (share.call_squared - 2 * kind * share.call + share.ranks * kind * kind != 0)
        return hiplaunch_fail_(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "the ranks did not all give the same op and type");
    return hiplaunch_mpi_deliver_(stream, call, &share.sum);
}

#endif
