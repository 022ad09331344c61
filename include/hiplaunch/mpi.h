/* SPDX-License-Identifier: MIT */
/**
 * @file
 * @brief Exact sums over the ranks of an MPI communicator.
 *
 * The result has the bits that @ref HIPLAUNCH_EXACT gives for all the ranks' elements in one array, whatever the
 * number of ranks, their shares and their devices. These functions live in this header, so the program links MPI and
 * the library does not. MPI sees only host memory, and need not know about GPUs.
 */
#ifndef HIPLAUNCH_MPI_H
#define HIPLAUNCH_MPI_H

#include <hiplaunch/detail/mpi.h>

/**
 * Reduces the elements of every rank exactly, and gives each rank the result. It is collective.
 *
 * If a rank's arguments are refused or its reduction fails, no rank is left waiting and no result is written: all get
 * the status and the message of the lowest such rank.
 *
 * @param stream This rank's stream, on any device.
 * @param comm An intracommunicator.
 * @param op @ref HIPLAUNCH_SUM, @ref HIPLAUNCH_ASUM or @ref HIPLAUNCH_NRM2, the same on every rank.
 * @param type A floating type, the same on every rank.
 * @param x This rank's elements, in device memory. With none it may be NULL.
 * @param n How many this rank has.
 * @param[out] result One value of the wide type, in device memory, or host memory with @ref HIPLAUNCH_RESULT_HOST.
 * @param flags 0, @ref HIPLAUNCH_RESULT_HOST, @ref HIPLAUNCH_SKIP_NAN or both. @ref HIPLAUNCH_EXACT changes nothing.
 * @retval HIPLAUNCH_ERROR_INVALID_ARGUMENT As for hiplaunch_reduce(); or the ranks' ops or types differ; or @p comm is
 * `MPI_COMM_NULL`; or MPI is not running.
 * @retval HIPLAUNCH_ERROR_UNSUPPORTED The op, type, flags or communicator is not one of those above.
 * @retval HIPLAUNCH_ERROR_RUNTIME MPI failed, and the communicator's error handler returned.
 * @waits Yes, for the stream and for every rank.
 * @threads As safe as `MPI_Allreduce` on @p comm.
 */
static inline hiplaunch_status hiplaunch_mpi_allreduce(hiplaunch_stream *stream, MPI_Comm comm, hiplaunch_op op,
                                                       hiplaunch_type type, const void *x, int64_t n, void *result,
                                                       uint32_t flags)
{
    const hiplaunch_mpi_call_ call = {op, type, 0, x, NULL, n, result, flags};

    return hiplaunch_mpi_run_(stream, comm, &call);
}

/**
 * Sums the products of every rank's pairs of elements exactly.
 * @param stream This rank's stream, on any device.
 * @param comm An intracommunicator.
 * @param type A floating type, the same on every rank.
 * @param x This rank's elements, in device memory. With none it may be NULL.
 * @param y Likewise.
 * @param n How many elements each has on this rank.
 * @param[out] result One value of the wide type, in device memory, or host memory with @ref HIPLAUNCH_RESULT_HOST.
 * @param flags As for hiplaunch_mpi_allreduce().
 * @like hiplaunch_mpi_allreduce().
 */
static inline hiplaunch_status hiplaunch_mpi_dot(hiplaunch_stream *stream, MPI_Comm comm, hiplaunch_type type,
                                                 const void *x, const void *y, int64_t n, void *result, uint32_t flags)
{
    const hiplaunch_mpi_call_ call = {HIPLAUNCH_SUM, type, 1, x, y, n, result, flags};

    return hiplaunch_mpi_run_(stream, comm, &call);
}

#endif
