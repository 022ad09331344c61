/* SPDX-License-Identifier: MIT */
/* Reductions by key of random rows, against plain loops over each group. */
#include "reduce/keyed-call.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void check_op(const struct keyed *keyed, hiplaunch_op op, uint32_t flags)
{
    hiplaunch_type type = keyed->rows.type;

    if (takes(op, type) && is_affordable(op, type, flags_for(op, type, flags)))
        keyed_check(keyed, op, flags_for(op, type, flags));
}

static void check_some_ops(const struct keyed *keyed)
{
    check_op(keyed, HIPLAUNCH_SUM, random_below(2) ? 0 : random_flags());
    check_op(keyed, HIPLAUNCH_ARGMAX, random_flags());
    check_op(keyed, HIPLAUNCH_MINMAX, random_flags());
    check_op(keyed, random_op(keyed->rows.type), random_flags());
}

LOOP_TEST(every_op_by_key, TYPES)
{
    const int64_t elements = effort(6000, 2500), results = effort(400, 60);
    struct keyed keyed = open_keyed((hiplaunch_type)_i, elements, results);

    vary_draws(_i);
    for (int64_t round = 0; round < effort(CONTENTS_COUNT, 1); round++) {
        draw_keyed(&keyed, elements, results, (enum contents)((round + _i) % CONTENTS_COUNT));
        for (hiplaunch_op op = HIPLAUNCH_SUM; op < DOT; op++)
            check_op(&keyed, op, round % 2 ? 0 : random_flags());
    }
    close_keyed(&keyed);
}

/* With more results than a GPU's table holds, and enough rows for a tree of two levels. */
LOOP_TEST(many_groups_and_any_pattern_of_keys, KEY_PATTERNS)
{
    static const hiplaunch_type types[] = {HIPLAUNCH_F32, HIPLAUNCH_F64, HIPLAUNCH_I32};
    const int64_t elements = effort(200000, 9000), results = effort(70000, 6200);
    struct keyed keyed = open_keyed(types[_i % 3], elements, results);

    vary_draws(_i);
    for (int64_t width = 1; width < 20; width += 8 + _i) {
        draw_keys(&keyed, elements / width - _i, width, results / width, (enum key_pattern)_i);
        array_draw(&keyed.shape.x, random_contents());
        upload_keyed(&keyed);
        check_some_ops(&keyed);
    }
    close_keyed(&keyed);
}

/* In the least workspace, these take several chunks of rows and tiles of results. */
LOOP_TEST(work_that_needs_more_memory_takes_more_passes, TYPES)
{
    const int64_t elements = effort(30000, 5000), results = effort(9000, 700);
    struct keyed keyed = open_keyed((hiplaunch_type)_i, elements, results);

    vary_draws(_i);
    use_room("64", NULL);
    for (int64_t round = 0; round < effort(4, 1); round++) {
        draw_keyed(&keyed, elements, results, random_contents());
        check_some_ops(&keyed);
        check_op(&keyed, HIPLAUNCH_MEAN, HIPLAUNCH_EXACT | random_flags());
    }
    close_keyed(&keyed);
}

TEST(rows_may_be_wider_than_a_pass)
{
    const int64_t width = effort(70001, 1501);
    struct keyed keyed = open_keyed(HIPLAUNCH_F32, 5 * width, 2 * width);

    if (effort(false, true))
        use_room("64", NULL);
    draw_keys(&keyed, 5, width, 2, KEYS_UNIFORM);
    array_draw(&keyed.shape.x, CONTENTS_ORDINARY);
    upload_keyed(&keyed);
    for (uint32_t flags = 0; flags <= (HIPLAUNCH_RESULT_HOST | HIPLAUNCH_EXACT); flags++)
        check_op(&keyed, HIPLAUNCH_SUM, flags);
    check_op(&keyed, HIPLAUNCH_ARGMIN, HIPLAUNCH_RESULT_HOST);
    close_keyed(&keyed);
}

/* Terms of any exponent, which miss a GPU's table, and cancel. */
LOOP_TEST(exact_results_have_the_bits_of_the_flat_call, FLOATING_TYPES)
{
    static const hiplaunch_op ops[] = {HIPLAUNCH_SUM, HIPLAUNCH_ASUM, HIPLAUNCH_NRM2, HIPLAUNCH_SUMSQ, HIPLAUNCH_MEAN};
    const int64_t elements = effort(20000, 4000), results = effort(5000, 300);
    struct keyed keyed = open_keyed(floating_type(_i), elements, results);

    vary_draws(_i);
    for (int64_t round = 0; round < effort(6, 2); round++) {
        draw_keyed(&keyed, elements, results, CONTENTS_TIES);
        draw_full_range(&keyed.shape.x);
        upload_keyed(&keyed);
        for (size_t i = 0; i < LENGTH(ops); i++)
            keyed_check(&keyed, ops[i], HIPLAUNCH_EXACT | random_flags());
    }
    close_keyed(&keyed);
}

/* The CPU's totals have only the words that the input reaches. Zero lies below those, and full fractions fill them. */
LOOP_TEST(exact_results_of_any_one_exponent_have_the_bits_of_the_flat_call, FLOATING_TYPES)
{
    enum { ROWS = 9, ZERO_ROW = 4, FLAGS = HIPLAUNCH_EXACT | HIPLAUNCH_RESULT_HOST };
    static const hiplaunch_op ops[] = {HIPLAUNCH_SUM, HIPLAUNCH_MEAN, HIPLAUNCH_NRM2};
    const hiplaunch_type type = floating_type(_i);
    const struct format format = formats[type];
    const size_t result_size = formats[wide_type(type)].size;
    const uint8_t *keys = device_zeros(ROWS);
    struct array x = array_open(type, ROWS);

    array_shape(&x, ROWS, 0);
    for (uint64_t level = 0; level <= 2 * (uint64_t)format.bias; level += on_cpu() ? 1 : (uint64_t)format.bias) {
        const uint64_t sign = random_below(2) << (8 * format.size - 1);

        for (int64_t i = 0; i < ROWS; i++)
            array_set_bits(&x, i, i == ZERO_ROW ? 0 : sign | (((level + 1) << format.fraction_bits) - 1 - (uint64_t)i));
        array_upload(&x);
        for (size_t o = 0; o < LENGTH(ops) && is_affordable(ops[o], type, FLAGS); o++) {
            unsigned char got[2 * sizeof(double)] = {0}, wanted[2 * sizeof(double)] = {0};

            ASSERT_OK(
                hiplaunch_reduce_by_key(stream, ops[o], type, x.device, ROWS, 1, HIPLAUNCH_U8, keys, 2, got, FLAGS));
            ASSERT_OK(hiplaunch_reduce(stream, ops[o], type, x.device, ROWS, wanted, FLAGS));
            ASSERT_OK(hiplaunch_reduce(stream, ops[o], type, x.device, 0, wanted + result_size, FLAGS));
            if (memcmp(got, wanted, sizeof got) != 0)
                ck_abort_msg("%s of %s with the biased exponent %" PRIu64 " has other bits", name_of(ops[o]),
                             hiplaunch_type_name(type), level);
        }
    }
    array_close(&x);
}

/* Each of two calls adds to what the flat call on the CPU has for each group, word for word. */
static void check_accumulators(const struct keyed *keyed, hiplaunch_op op, uint32_t flags)
{
    const struct shape *shape = &keyed->shape;
    size_t bytes = (size_t)shape->results * sizeof(hiplaunch_accumulator), size = formats[shape->x.type].size;
    hiplaunch_accumulator *got = calloc(1, bytes), *on_device = device_zeros(bytes);

    ck_assert_ptr_nonnull(got);
    for (int round = 0; round < 2; round++)
        ASSERT_OK(shape->call(shape, op, flags & HIPLAUNCH_RESULT_HOST ? got : on_device, flags));
    if (!(flags & HIPLAUNCH_RESULT_HOST))
        ASSERT_OK(hiplaunch_memcpy(stream, got, on_device, bytes));
    for (int64_t i = 0; i < shape->results; i++) {
        hiplaunch_accumulator wanted = {{0}};

        for (int round = 0; round < 2; round++)
            if (hiplaunch_reduce(shape->cpu, op, shape->x.type, shape->x.host + (size_t)shape->bounds[i] * size,
                                 shape->bounds[i + 1] - shape->bounds[i], &wanted, flags))
                FAIL_CALL(shape, op, flags, "%s", hiplaunch_last_error());
        if (memcmp(&wanted, &got[i], sizeof wanted) != 0)
            FAIL_CALL(shape, op, flags, "accumulator %" PRId64 " has other words than the flat call's", i);
    }
    free(got);
}

LOOP_TEST(each_group_accumulates, FLOATING_TYPES)
{
    const int64_t elements = 3000, results = 100;
    struct keyed keyed = open_keyed(floating_type(_i), elements, results);

    vary_draws(_i);
    use_room("64", NULL);
    for (int64_t round = 0; round < effort(6, 2); round++) {
        draw_keyed(&keyed, elements, results, CONTENTS_TIES);
        draw_full_range(&keyed.shape.x);
        upload_keyed(&keyed);
        check_accumulators(&keyed, round % 2 ? HIPLAUNCH_NRM2 : HIPLAUNCH_SUM, HIPLAUNCH_ACCUMULATE | random_flags());
    }
    close_keyed(&keyed);
}

/* A GPU's blocks each add a table to the same words, which then wrap. The groups decide how many words a table has. */
LOOP_TEST(sums_of_several_blocks_lose_no_carry, 2)
{
    static const int64_t groups[] = {7, 700, 1700, 2400, 3000};
    const int64_t rows = effort(60000, 20000);
    struct keyed keyed = open_keyed(_i ? HIPLAUNCH_F64 : HIPLAUNCH_F32, rows, groups[LENGTH(groups) - 1]);

    vary_draws(_i);
    for (size_t i = 0; i < LENGTH(groups); i++) {
        draw_keys(&keyed, rows, 1, groups[i], KEYS_SKEWED);
        draw_full_range(&keyed.shape.x);
        upload_keyed(&keyed);
        check_accumulators(&keyed, HIPLAUNCH_SUM, HIPLAUNCH_ACCUMULATE);
    }
    close_keyed(&keyed);
}

/* Few groups make many bands on the CPU, and many groups make strips. */
LOOP_TEST(bits_repeat_at_any_thread_count, 3)
{
    static const char *const threads[] = {"1", "3", "7"};
    static const hiplaunch_op ops[] = {HIPLAUNCH_SUM, HIPLAUNCH_ASUM, HIPLAUNCH_MEAN_VAR};
    const int64_t elements = on_cpu() ? 120000 : effort(400000, 6000), width = _i == 2 ? 12 : 1;
    const int64_t groups = _i ? elements / 20 / width : 5;
    struct keyed keyed = open_keyed(HIPLAUNCH_F64, elements, groups * width);
    void *first = malloc((size_t)(groups * width) * 2 * sizeof(double));

    ck_assert_ptr_nonnull(first);
    draw_keys(&keyed, elements / width, width, groups, KEYS_SKEWED);
    array_draw(&keyed.shape.x, CONTENTS_ORDINARY);
    upload_keyed(&keyed);
    for (size_t o = 0; o < LENGTH(ops) && is_affordable(ops[o], HIPLAUNCH_F64, 0); o++) {
        size_t bytes = (size_t)keyed.shape.results * result_bytes(&keyed.shape, ops[o]);

        memcpy(first, shape_run(&keyed.shape, ops[o], 0), bytes);
        shape_check_results(&keyed.shape, ops[o], 0, first);
        for (size_t t = 0; t < (on_cpu() ? LENGTH(threads) : 1); t++) {
            use_room("", threads[t]);
            if (memcmp(first, shape_run(&keyed.shape, ops[o], 0), bytes) != 0)
                FAIL_CALL(&keyed.shape, ops[o], 0U, "%s threads gave other bits", threads[t]);
        }
    }
    free(first);
    close_keyed(&keyed);
}
