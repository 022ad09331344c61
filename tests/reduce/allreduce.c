/* SPDX-License-Identifier: MIT */
/*
 * Tests <hiplaunch/mpi.h>, and needs only mpicc and the library:
 *
 *     mpirun -n RANKS ./allreduce [DEVICE...]
 *
 * The ranks take the devices in turn. Each checks its results against one exact call on the whole array, and rank 0
 * prints them, so that runs can be compared.
 */
#include <hiplaunch/hiplaunch.h>
#include <hiplaunch/mpi.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DOT ((hiplaunch_op)(HIPLAUNCH_ARGABSMAX + 1))
#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define REQUIRE_OK(call) REQUIRE((call) == HIPLAUNCH_OK)
#define REQUIRE_FAILURE(call, error, words) \
    REQUIRE((call) == HIPLAUNCH_ERROR_##error && strstr(hiplaunch_last_error(), words))

enum { N = 20001, SPLITS = 4, HOST = HIPLAUNCH_RESULT_HOST };

static int rank;
static int ranks;
static hiplaunch_stream *stream;
/* Device memory: all of two arrays on every rank, and room for a result. */
static unsigned char *x;
static unsigned char *y;
static void *device_result;

static void require(int holds, const char *condition, int line)
{
    if (!holds) {
        fprintf(stderr, "rank %d, line %d: not so: %s (last error: %s)\n", rank, line, condition,
                hiplaunch_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

/* Every rank draws the same numbers. */
static uint64_t draw(void)
{
    static uint64_t state = 88172645463325252U;

    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

/* Random bits, below 2 in magnitude. The second half cancels the first but for its last bits. */
static void fill(unsigned char *array, hiplaunch_type type)
{
    static unsigned char bytes[N * sizeof(double)];
    size_t size = hiplaunch_type_size(type);
    uint64_t sign = (uint64_t)1 << (8 * size - 1);

    memset(bytes, 0, sizeof bytes);
    for (size_t i = 0; i < N / 2; i++) {
        uint64_t bits = draw() & ~(sign >> 1);
        uint64_t opposite = bits ^ (array == x ? sign : 0) ^ (draw() & 1);

        memcpy(bytes + i * size, &bits, size);
        memcpy(bytes + (N - 1 - i) * size, &opposite, size);
    }
    REQUIRE_OK(hiplaunch_memcpy(stream, array, bytes, N * size));
}

/* Where a rank's share starts: evenly; ever larger; with every other rank empty; with all on the last. */
static int64_t start_of(int split, int64_t of_rank)
{
    if (of_rank == ranks)
        return N;
    if (split == 0)
        return N * of_rank / ranks;
    if (split == 1)
        return N * of_rank * of_rank * of_rank / ranks / ranks / ranks;
    return split == 2 ? N * (of_rank & ~1) / ranks : 0;
}

static uint64_t over_ranks(hiplaunch_op op, hiplaunch_type type, int split, uint32_t flags)
{
    int64_t n = start_of(split, rank + 1) - start_of(split, rank);
    size_t offset = (size_t)start_of(split, rank) * hiplaunch_type_size(type);
    const void *my_x = n ? x + offset : NULL;
    uint64_t bits = 0;
    void *result = flags & HOST ? &bits : device_result;

    REQUIRE_OK(hiplaunch_memset(stream, device_result, 0, sizeof bits));
    if (op == DOT)
        REQUIRE_OK(hiplaunch_mpi_dot(stream, MPI_COMM_WORLD, type, my_x, n ? y + offset : NULL, n, result, flags));
    else
        REQUIRE_OK(hiplaunch_mpi_allreduce(stream, MPI_COMM_WORLD, op, type, my_x, n, result, flags));
    if (!(flags & HOST))
        REQUIRE_OK(hiplaunch_memcpy(stream, &bits, device_result, sizeof bits));
    return bits;
}

static void check_op(hiplaunch_op op, hiplaunch_type type, uint32_t flags)
{
    uint64_t whole = 0;

    if (op == DOT)
        REQUIRE_OK(hiplaunch_dot(stream, type, x, y, N, &whole, flags | HIPLAUNCH_EXACT | HOST));
    else
        REQUIRE_OK(hiplaunch_reduce(stream, op, type, x, N, &whole, flags | HIPLAUNCH_EXACT | HOST));
    for (int split = 0; split < SPLITS; split++)
        REQUIRE(over_ranks(op, type, split, flags | ((split + rank) % 2 ? HOST : 0)) == whole);
    if (rank == 0)
        printf("%s %s: %016" PRIx64 "\n", op == DOT ? "dot" : hiplaunch_op_name(op), hiplaunch_type_name(type), whole);
}

static void check_every_op_and_type(void)
{
    for (hiplaunch_type type = HIPLAUNCH_F16; type <= HIPLAUNCH_F64; type++) {
        fill(x, type);
        fill(y, type);
        check_op(HIPLAUNCH_SUM, type, 0);
        check_op(HIPLAUNCH_ASUM, type, 0);
        check_op(HIPLAUNCH_NRM2, type, 0);
        check_op(DOT, type, 0);
    }
}

static uint64_t sum_of(double first, double middle, double last, uint32_t flags)
{
    REQUIRE_OK(hiplaunch_memset(stream, x, 0, N * sizeof(double)));
    REQUIRE_OK(hiplaunch_memcpy(stream, x, &first, sizeof first));
    REQUIRE_OK(hiplaunch_memcpy(stream, x + N / 2 * sizeof middle, &middle, sizeof middle));
    REQUIRE_OK(hiplaunch_memcpy(stream, x + (N - 1) * sizeof last, &last, sizeof last));
    return over_ranks(HIPLAUNCH_SUM, HIPLAUNCH_F64, 0, flags);
}

static void check_known_sums(void)
{
    const uint64_t one = 0x3ff0000000000000;

    REQUIRE(sum_of(1e300, 1, -1e300, 0) == one);
    REQUIRE(sum_of(1, 0x1p-53, 0x1p-1074, 0) == one + 1);
    REQUIRE(sum_of(INFINITY, 1, -INFINITY, 0) == 0x7ff8000000000000);
    REQUIRE(sum_of(NAN, 1, NAN, HIPLAUNCH_SKIP_NAN) == one);
}

static hiplaunch_status try_sum(MPI_Comm comm, hiplaunch_op op, hiplaunch_type type, int64_t n, uint32_t flags)
{
    double result = 7;
    hiplaunch_status status = hiplaunch_mpi_allreduce(stream, comm, op, type, x, n, &result, flags | HOST);

    REQUIRE(status == HIPLAUNCH_OK || result == 7);
    return status;
}

static void check_failures(void)
{
    MPI_Comm world = MPI_COMM_WORLD;
    int last = rank == ranks - 1;
    char words[40];

    snprintf(words, sizeof words, "rank %d: n is -5", ranks - 1);
    REQUIRE_FAILURE(try_sum(world, HIPLAUNCH_SUM, HIPLAUNCH_F64, last ? -5 : 1, 0), INVALID_ARGUMENT, words);
    REQUIRE_FAILURE(try_sum(world, HIPLAUNCH_MAX, HIPLAUNCH_F64, 1, 0), UNSUPPORTED, "rank 0");
    REQUIRE_FAILURE(try_sum(world, HIPLAUNCH_SUM, HIPLAUNCH_I32, 1, 0), UNSUPPORTED, "i32");
    REQUIRE_FAILURE(try_sum(world, HIPLAUNCH_SUM, HIPLAUNCH_F64, 1, HIPLAUNCH_ACCUMULATE), UNSUPPORTED, "ACCUMULATE");
    REQUIRE_FAILURE(try_sum(MPI_COMM_NULL, HIPLAUNCH_SUM, HIPLAUNCH_F64, 1, 0), INVALID_ARGUMENT, "MPI_COMM_NULL");
    REQUIRE_FAILURE(hiplaunch_mpi_dot(stream, world, HIPLAUNCH_F64, x, y, 1, last ? NULL : device_result, 0),
                    INVALID_ARGUMENT, "result is NULL");
    if (ranks > 1) {
        /* At three ranks, the middle one's type is the mean of the types. */
        hiplaunch_type type = (hiplaunch_type)(HIPLAUNCH_F16 + rank % 3);

        REQUIRE_FAILURE(try_sum(world, HIPLAUNCH_SUM, type, 1, 0), INVALID_ARGUMENT, "same op and type");
        REQUIRE_FAILURE(try_sum(world, last ? HIPLAUNCH_NRM2 : HIPLAUNCH_SUM, HIPLAUNCH_F64, 1, 0), INVALID_ARGUMENT,
                        "same op and type");
    }
    REQUIRE_OK(try_sum(MPI_COMM_SELF, HIPLAUNCH_SUM, HIPLAUNCH_F64, 1, 0));
}

int main(int argc, char **argv)
{
    hiplaunch_status too_soon = try_sum(MPI_COMM_WORLD, HIPLAUNCH_SUM, HIPLAUNCH_F64, 0, 0);
    hiplaunch_device *device = NULL;
    void *memory = NULL;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    REQUIRE_FAILURE(too_soon, INVALID_ARGUMENT, "MPI_Init");
    REQUIRE_OK(hiplaunch_device_open(argc > 1 ? argv[1 + rank % (argc - 1)] : NULL, &device));
    REQUIRE_OK(hiplaunch_stream_create(device, &stream));
    REQUIRE_OK(hiplaunch_malloc(device, (2 * N + 1) * sizeof(double), &memory));
    x = memory;
    y = x + N * sizeof(double);
    device_result = y + N * sizeof(double);

    check_failures();
    check_every_op_and_type();
    check_known_sums();

    hiplaunch_free(device, memory);
    hiplaunch_stream_destroy(stream);
    hiplaunch_device_close(device);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
