/* SPDX-License-Identifier: MIT */
/* Shapes with known results: small ones that are easy to get wrong, and ones too large for a copy on the host. */
#include "reduce/values.h"

#include <sys/mman.h>
#include <unistd.h>

#define ON_DEVICE(type, ...) ((type *)device_copy((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))

enum { HOST = HIPLAUNCH_RESULT_HOST };

TEST(negative_and_zero_strides)
{
    float norm = 0;

    ASSERT_OK(hiplaunch_reduce_strided(stream, HIPLAUNCH_NRM2, HIPLAUNCH_F32, ON_DEVICE(float, 3, 4) + 1,
                                       &(hiplaunch_axis){2, -1}, 1, 1, &norm, HOST));
    ck_assert_float_eq(norm, 5);
    ASSERT_OK(hiplaunch_reduce_strided(stream, HIPLAUNCH_NRM2, HIPLAUNCH_F32, ON_DEVICE(float, 1),
                                       &(hiplaunch_axis){4, 0}, 1, 1, &norm, HOST));
    ck_assert_float_eq(norm, 2);
}

TEST(an_index_ignores_the_order_in_memory)
{
    const hiplaunch_axis by_columns[] = {{2, 1}, {2, 2}};
    int64_t index = 0;

    ASSERT_OK(hiplaunch_reduce_strided(stream, HIPLAUNCH_ARGMAX, HIPLAUNCH_I32, ON_DEVICE(int32_t, 3, 4, 1, 2),
                                       by_columns, 2, 3, &index, HOST));
    ck_assert_int_eq(index, 2);
}

TEST(an_empty_segment_between_two)
{
    float sums[3] = {-1, -1, -1};

    ASSERT_OK(hiplaunch_reduce_segments(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, ON_DEVICE(float, 1, 2, 3), 3,
                                        ON_DEVICE(int32_t, 0, 2, 2, 3), 3, sums, HOST));
    ck_assert(sums[0] == 3 && sums[1] == 0 && sums[2] == 3);
}

TEST(no_results_need_no_pointers)
{
    const hiplaunch_axis vast[] = {{INT64_MAX, 1}, {0, 1}, {INT64_MAX, 1}};

    ASSERT_OK(hiplaunch_reduce_segments(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, NULL, 0, NULL, 0, NULL, HOST));
    ASSERT_OK(hiplaunch_reduce_segments_64(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, NULL, 0, NULL, 0, NULL, 0));
    ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, NULL, 0, 5, 5, NULL, 0));
    ASSERT_OK(hiplaunch_reduce_strided(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, NULL, vast, 3, 1, NULL, 0));
}

TEST(an_exact_row_is_the_same_alone_and_among_others)
{
    enum { ROWS = 256, WIDTH = 300 };
    static uint32_t matrix[ROWS * WIDTH];
    uint32_t sums[ROWS];
    uint32_t alone = 0;

    for (size_t i = 0; i < LENGTH(matrix); i++)
        matrix[i] = (uint32_t)random_floating(HIPLAUNCH_F32, -30, 30);

    const uint32_t *x = device_copy(matrix, sizeof matrix);
    ASSERT_OK(
        hiplaunch_reduce_axis(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, ROWS, WIDTH, 1, sums, HOST | HIPLAUNCH_EXACT));
    for (size_t row = 0; row < ROWS; row += 51) {
        ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x + row * WIDTH, 1, WIDTH, 1, &alone,
                                        HOST | HIPLAUNCH_EXACT));
        ck_assert_uint_eq(alone, sums[row]);
    }
}

TEST(a_long_column_stays_accurate)
{
    int64_t rows = effort(1 << 24, 1 << 14);
    float *x = device_zeros((size_t)rows * 2 * sizeof *x);
    long double wanted = decode(HIPLAUNCH_F32, 0x3d3d3d3d) * rows;
    float sums[2];

    ASSERT_OK(hiplaunch_memset(stream, x, 0x3d, (size_t)rows * 2 * sizeof *x));
    ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, x, 1, rows, 2, sums, HOST));
    ck_assert_ldouble_eq_tol(sums[0], wanted, 2e-6 * wanted);
    ck_assert_ldouble_eq_tol(sums[1], wanted, 2e-6 * wanted);
}

static void reduce_every_way(const unsigned char *x, hiplaunch_type type, const hiplaunch_axis *axes)
{
    uint64_t results[2 * 128];

    for (uint32_t over = 1; over < 4; over++) {
        for (hiplaunch_op op = HIPLAUNCH_SUM; op <= HIPLAUNCH_COUNT_NONZERO; op++)
            ASSERT_OK(hiplaunch_reduce_strided(stream, op, type, x, axes, 2, over, results, 0));
        ASSERT_OK(hiplaunch_reduce_strided(stream, HIPLAUNCH_SUM, type, x, axes, 2, over, results, HIPLAUNCH_EXACT));
    }
}

/* Poison shows only the gaps that count in a result. Here each row touches a page that faults. */
LOOP_TEST(the_cpu_reads_no_gap, TYPES)
{
    enum { ROWS = 21 };
    int64_t page = sysconf(_SC_PAGESIZE);
    int64_t size = formats[_i].size;
    size_t bytes = (size_t)((2 * ROWS + 1) * page);

    SKIP_UNLESS(on_cpu(), "the device is not the CPU");

    unsigned char *pages = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(pages != MAP_FAILED);
    for (int64_t row = 0; row < ROWS; row++)
        ck_assert_int_eq(mprotect(pages + (2 * row + 1) * page, (size_t)page, PROT_READ), 0);
    for (int64_t width = 1; width <= 128; width++) {
        const hiplaunch_axis axes[] = {{ROWS, 2 * page / size}, {width, 1}};

        reduce_every_way(pages + page, (hiplaunch_type)_i, axes);
        reduce_every_way(pages + 2 * page - width * size, (hiplaunch_type)_i, axes);
    }
    munmap(pages, bytes);
}

#define MANY (((int64_t)1 << 31) + 1003)

static void expect_many(const uint8_t *results, uint8_t usual, uint8_t next_to_last, uint8_t last)
{
    uint8_t got[2];

    ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_MINMAX, HIPLAUNCH_U8, results, MANY - 2, got, HOST));
    ck_assert_mem_eq(got, ((uint8_t[]){usual, usual}), sizeof got);
    ASSERT_OK(hiplaunch_memcpy(stream, got, results + MANY - 2, sizeof got));
    ck_assert_mem_eq(got, ((uint8_t[]){next_to_last, last}), sizeof got);
}

TEST(segments_past_32_bits)
{
    SKIP_UNLESS_HUGE(5 * MANY);

    int32_t *offsets = device_zeros((size_t)(MANY + 1) * sizeof *offsets);
    uint8_t *results = device_zeros(MANY);

    ASSERT_OK(hiplaunch_memcpy(stream, offsets + MANY - 1, (int32_t[]){2, 3}, 2 * sizeof *offsets));
    ASSERT_OK(hiplaunch_reduce_segments(stream, HIPLAUNCH_MIN, HIPLAUNCH_U8, ON_DEVICE(uint8_t, 9, 7, 8), 3, offsets,
                                        MANY, results, 0));
    expect_many(results, UINT8_MAX, 7, 8);
}

TEST(results_and_lengths_past_32_bits)
{
    SKIP_UNLESS_HUGE(3 * MANY);

    uint8_t *x = device_zeros(2 * MANY);
    uint8_t *results = device_zeros(MANY);
    int64_t indexes[2];

    ASSERT_OK(hiplaunch_memset(stream, x, 5, 2 * MANY));
    ASSERT_OK(hiplaunch_memcpy(stream, x + 2 * MANY - 2, (uint8_t[]){8, 9}, 2));
    ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_MAX, HIPLAUNCH_U8, x, MANY, 2, 1, results, 0));
    expect_many(results, 5, 5, 9);
    ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_XOR, HIPLAUNCH_U8, x, 1, 2, MANY, results, 0));
    expect_many(results, 0, 5 ^ 8, 5 ^ 9);
    ASSERT_OK(hiplaunch_reduce_axis(stream, HIPLAUNCH_ARGMAX, HIPLAUNCH_U8, x, 1, MANY, 2, indexes, HOST));
    ck_assert(indexes[0] == MANY - 1 && indexes[1] == MANY - 1);
    ASSERT_OK(hiplaunch_reduce_segments_64(stream, HIPLAUNCH_ARGMAX, HIPLAUNCH_U8, x, 2 * MANY,
                                           ON_DEVICE(int64_t, 0, 3, 2 * MANY), 2, indexes, HOST));
    ck_assert(indexes[0] == 0 && indexes[1] == 2 * MANY - 4);
}
