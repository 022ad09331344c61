/* SPDX-License-Identifier: MIT */
/*
 * Solves Poisson's equation on a square by conjugate gradients, with the rows of the grid shared among MPI ranks. Only
 * the dot products mix the ranks' data, and they are exact, so the residuals have the same bits at every rank count.
 *
 *     mpicc conjugate-gradients.c $(pkg-config --cflags --libs hiplaunch) -o conjugate-gradients
 *     mpirun -n 3 ./conjugate-gradients [DEVICE...]
 *
 * The ranks take the devices in turn.
 */
#include <hiplaunch/hiplaunch.h>
#include <hiplaunch/mpi.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64, MOST_STEPS = 1000 };

static hiplaunch_device *device;
static hiplaunch_stream *stream;

/* This rank's rows, and the ranks that hold those above and below. */
static struct {
    int first, rows, points;
    int above, below;
} share;

static void check(hiplaunch_status status)
{
    if (status != HIPLAUNCH_OK) {
        fprintf(stderr, "conjugate-gradients: %s\n", hiplaunch_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

/* Zeros, with a spare row at each end. It is pinned memory, which the host's loops and any device can both reach. */
static double *new_vector(void)
{
    size_t bytes = (size_t)(share.rows + 2) * SIDE * sizeof(double);
    void *memory = NULL;

    check(hiplaunch_malloc_host(device, bytes, &memory));
    check(hiplaunch_memset(stream, memory, 0, bytes));
    return (double *)memory + SIDE;
}

static void free_vector(double *vector)
{
    hiplaunch_free_host(device, vector - SIDE);
}

static double dot(const double *x, const double *y)
{
    double result = 0;

    check(hiplaunch_mpi_dot(stream, MPI_COMM_WORLD, HIPLAUNCH_F64, x, y, share.points, &result, HIPLAUNCH_RESULT_HOST));
    return result;
}

static double norm(const double *x)
{
    double result = 0;

    check(hiplaunch_mpi_allreduce(stream, MPI_COMM_WORLD, HIPLAUNCH_NRM2, HIPLAUNCH_F64, x, share.points, &result,
                                  HIPLAUNCH_RESULT_HOST));
    return result;
}

/* The five-point Laplacian, with zeros beyond the square. */
static void apply(double *x, double *image)
{
    MPI_Sendrecv(x, SIDE, MPI_DOUBLE, share.above, 0, x + share.points, SIDE, MPI_DOUBLE, share.below, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(x + share.points - SIDE, SIDE, MPI_DOUBLE, share.below, 0, x - SIDE, SIDE, MPI_DOUBLE, share.above, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; i < share.points; i++) {
        double left = i % SIDE > 0 ? x[i - 1] : 0;
        double right = i % SIDE < SIDE - 1 ? x[i + 1] : 0;

        image[i] = 4 * x[i] - left - right - x[i - SIDE] - x[i + SIDE];
    }
}

static void solve(double *x, const double *source, int rank)
{
    double *residual = memcpy(new_vector(), source, share.points * sizeof(double));
    double *direction = memcpy(new_vector(), source, share.points * sizeof(double));
    double *image = new_vector();
    double squared = dot(residual, residual);
    double goal = 1e-24 * squared;

    for (int step = 1; step <= MOST_STEPS && squared > goal; step++) {
        apply(direction, image);

        double before = squared;
        double length = squared / dot(direction, image);
        for (int i = 0; i < share.points; i++) {
            x[i] += length * direction[i];
            residual[i] -= length * image[i];
        }
        squared = dot(residual, residual);
        for (int i = 0; i < share.points; i++)
            direction[i] = residual[i] + squared / before * direction[i];
        if (rank == 0)
            printf("step %3d: squared residual %a\n", step, squared);
    }
    free_vector(residual);
    free_vector(direction);
    free_vector(image);
}

static void solve_and_report(int rank)
{
    double *source = new_vector();
    double *x = new_vector();
    double *error = new_vector();

    for (int i = 0; i < share.points; i++)
        source[i] = 1.0 / (1 + (share.first * SIDE + i) % 37);
    solve(x, source, rank);
    apply(x, error);
    for (int i = 0; i < share.points; i++)
        error[i] -= source[i];

    double relative = norm(error) / norm(source);
    if (rank == 0)
        printf("|Ax - b| / |b| = %.17g\n", relative);
    free_vector(source);
    free_vector(x);
    free_vector(error);
}

int main(int argc, char **argv)
{
    int rank = 0;
    int ranks = 1;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > SIDE) {
        fprintf(stderr, "conjugate-gradients: %d ranks cannot share %d rows\n", ranks, SIDE);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    share.first = SIDE * rank / ranks;
    share.rows = SIDE * (rank + 1) / ranks - share.first;
    share.points = share.rows * SIDE;
    share.above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    share.below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;

    check(hiplaunch_device_open(argc > 1 ? argv[1 + rank % (argc - 1)] : NULL, &device));
    check(hiplaunch_stream_create(device, &stream));
    solve_and_report(rank);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
