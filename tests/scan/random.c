/* SPDX-License-Identifier: MIT */
/* Seeded random scans against plain loops. */
#include "scan/call.h"

#include "reduce/reopen.h"

#include <stdlib.h>
#include <string.h>

enum shape { FLAT, ROWS, SEGMENTS, COLUMNS, SHAPES };

static const hiplaunch_op ops[] = {HIPLAUNCH_SUM, HIPLAUNCH_PROD, HIPLAUNCH_MIN, HIPLAUNCH_MAX,
                                   HIPLAUNCH_AND, HIPLAUNCH_OR,   HIPLAUNCH_XOR};

static int64_t below(int64_t limit)
{
    return (int64_t)random_below((uint64_t)limit);
}

/* Runs of empty segments, short ones and long ones, which need not cover the array. */
static int64_t *draw_offsets(int64_t n, int64_t *segments)
{
    const int64_t most = random_length(2 * n + 2), end = below(2) ? n : n - random_length(n);
    const int64_t longest = 1 + random_length(n);
    int64_t *offsets = malloc((size_t)(most + 2) * sizeof *offsets);
    int64_t count = 0;

    offsets[0] = below(2) ? 0 : random_length(end);
    for (int64_t at = offsets[0], empty = 0; count < most && at < end; offsets[++count] = at < end ? at : end) {
        if (!empty && !below(200))
            empty = random_length(most / 2);
        at += empty ? 0 : random_length(longest);
        empty -= empty > 0;
    }
    offsets[++count] = end;
    *segments = count;
    return offsets;
}

static struct call draw_call(struct form form, enum shape shape, int64_t most)
{
    struct call call = {.form = form, .outer = 1, .length = below(2) ? random_length(most) : below(most), .inner = 1};

    call.flags = (uint32_t)random_bits() & (HIPLAUNCH_EXCLUSIVE | HIPLAUNCH_REVERSE | HIPLAUNCH_SKIP_NAN);
    call.result_offset = below(2) ? 0 : below(64);
    call.is_in_place = form.type == form.result_type && !below(3);
    if (shape == COLUMNS)
        call.inner = 1 + random_extent(most / 2 - 1) - below(2), call.inner += call.inner == 1;
    if (shape == ROWS || shape == COLUMNS) {
        call.length = below(3) ? random_extent(most / call.inner) : most / call.inner;
        call.outer = below(3) ? 1 + below(most / call.inner / call.length) : 1;
    }
    if (shape == SEGMENTS) {
        call.offsets = draw_offsets(call.length, &call.segments);
        call.has_narrow_offsets = below(2);
    }
    return call;
}

static void draw_elements(const struct call *call, struct array *x, int64_t alignment)
{
    array_shape(x, call->outer * call->length * call->inner, below(2) ? 0 : below(64) / alignment * alignment);
    array_draw(x, call->form.op == HIPLAUNCH_PROD                                   ? CONTENTS_FACTORS
                  : call->form.op == HIPLAUNCH_AND || call->form.op == HIPLAUNCH_OR ? CONTENTS_LEVEL
                                                                                    : random_contents());
    if (call->form.op == HIPLAUNCH_PROD && is_floating(x->type) && x->n && !below(3))
        array_set_bits(x, below(x->n), below(2) ? random_nan(x->type) : 0);
    array_upload(x);
}

static void check_some(struct form form, enum shape shape, int64_t count, int64_t most)
{
    struct array x = array_open(form.type, most);

    while (count--) {
        const struct call call = draw_call(form, shape, most);

        draw_elements(&call, &x, 1);
        check_scan(&call, &x);
        free((void *)call.offsets);
    }
    array_close(&x);
}

static const struct form embedded[] = {
    {HIPLAUNCH_SUM, HIPLAUNCH_I32, HIPLAUNCH_I32}, {HIPLAUNCH_SUM, HIPLAUNCH_I32, HIPLAUNCH_I64},
    {HIPLAUNCH_SUM, HIPLAUNCH_U32, HIPLAUNCH_I64}, {HIPLAUNCH_SUM, HIPLAUNCH_U64, HIPLAUNCH_U64},
    {HIPLAUNCH_SUM, HIPLAUNCH_F32, HIPLAUNCH_F32}, {HIPLAUNCH_SUM, HIPLAUNCH_F64, HIPLAUNCH_F64},
};

LOOP_TEST(common_sums_of_any_shape_are_right, SHAPES)
{
    vary_draws(_i);
    for (size_t i = 0; i < LENGTH(embedded); i++)
        check_some(embedded[i], (enum shape)_i, effort(_i == COLUMNS ? 12 : 6, _i == COLUMNS ? 4 : 2),
                   effort(150000, 24000));
}

/* A GPU compiles a kernel for each of these, so they are few. Among them is each arithmetic, size and format. */
static const struct {
    struct form form;
    enum shape shape;
} compiled[] = {
    {{HIPLAUNCH_PROD, HIPLAUNCH_F64, HIPLAUNCH_F64}, ROWS},
    {{HIPLAUNCH_MAX, HIPLAUNCH_BF16, HIPLAUNCH_F32}, SEGMENTS},
    {{HIPLAUNCH_MIN, HIPLAUNCH_I8, HIPLAUNCH_I16}, COLUMNS},
    {{HIPLAUNCH_AND, HIPLAUNCH_U16, HIPLAUNCH_U64}, ROWS},
    {{HIPLAUNCH_XOR, HIPLAUNCH_I16, HIPLAUNCH_U64}, SEGMENTS},
    {{HIPLAUNCH_PROD, HIPLAUNCH_I32, HIPLAUNCH_U8}, FLAT},
    {{HIPLAUNCH_SUM, HIPLAUNCH_F16, HIPLAUNCH_F16}, COLUMNS},
    {{HIPLAUNCH_MIN, HIPLAUNCH_F16, HIPLAUNCH_F16}, SEGMENTS},
    {{HIPLAUNCH_PROD, HIPLAUNCH_F32, HIPLAUNCH_F32}, COLUMNS},
};

LOOP_TEST(other_scans_are_right, LENGTH(compiled))
{
    vary_draws(_i);
    check_some(compiled[_i].form, compiled[_i].shape, effort(8, 3), effort(100000, 16000));
}

static const struct form narrow[] = {
    {HIPLAUNCH_SUM, HIPLAUNCH_I8, HIPLAUNCH_U8},   {HIPLAUNCH_MIN, HIPLAUNCH_I8, HIPLAUNCH_I8},
    {HIPLAUNCH_MAX, HIPLAUNCH_U16, HIPLAUNCH_U16}, {HIPLAUNCH_SUM, HIPLAUNCH_U16, HIPLAUNCH_U16},
    {HIPLAUNCH_AND, HIPLAUNCH_U8, HIPLAUNCH_U8},
};

/* A GPU takes those a word at a time, and no carry or comparison may cross from one column to the next. */
LOOP_TEST(narrow_columns_that_fill_words_stay_apart, LENGTH(narrow))
{
    const int64_t most = effort(400000, 16000);
    struct array x = array_open(narrow[_i].type, most);

    vary_draws(_i);
    for (int64_t left = effort(12, 3); left; left--) {
        struct call call = draw_call(narrow[_i], COLUMNS, most / 4);

        call.inner *= 4, call.result_offset -= call.result_offset % 4;
        draw_elements(&call, &x, 4);
        check_scan(&call, &x);
    }
    array_close(&x);
}

static bool is_form(struct form form)
{
    if (!is_floating(form.type))
        return !is_floating(form.result_type);
    return takes(form.op, form.type) && (form.result_type == form.type || form.result_type == wide_type(form.type) ||
                                         form.result_type == HIPLAUNCH_F64);
}

/* On a GPU the seed picks a few. */
LOOP_TEST(every_op_and_pair_of_types_is_right, LENGTH(ops))
{
    SKIP_UNLESS(on_cpu() || getenv("HIPLAUNCH_TEST_SEED"), "on a GPU this compiles kernels; set HIPLAUNCH_TEST_SEED");
    vary_draws(_i);
    for (int pair = 0, left = on_cpu() ? TYPES * TYPES : 1; pair < TYPES * TYPES || (left && !on_cpu()); pair++) {
        const int which = on_cpu() ? pair : (int)below((int64_t)TYPES * TYPES);
        const struct form form = {ops[_i], (hiplaunch_type)(which / TYPES), (hiplaunch_type)(which % TYPES)};

        if (!left || !is_form(form) || (!on_cpu() && _i < 4 && !is_floating(form.type) && below(8)))
            continue;
        left--;
        for (enum shape shape = FLAT; shape < SHAPES; shape++)
            check_some(form, shape, on_cpu() ? 1 : 4, on_cpu() ? effort(1500, 300) : 200000);
    }
}

/* The arrays are large enough for threads to share a run. */
LOOP_TEST(bits_repeat_at_any_thread_count, SHAPES)
{
    static const char *const counts[] = {"1", "2", "7"};
    const int64_t most = on_cpu() ? effort(900000, 400000) : effort(900000, 30000);
    const struct form form = {_i == ROWS && on_cpu() ? HIPLAUNCH_PROD : HIPLAUNCH_SUM, HIPLAUNCH_F64, HIPLAUNCH_F64};
    const int64_t offsets[] = {3, 10, most / 2, most / 2, most - 20, most - 1};
    const struct call call = {.form = form,
                              .flags = _i % 2 ? HIPLAUNCH_REVERSE : HIPLAUNCH_EXCLUSIVE,
                              .outer = _i == ROWS ? 2 : 1,
                              .length = _i == FLAT || _i == SEGMENTS ? most
                                        : _i == ROWS                 ? most / 2
                                                                     : most / 5,
                              .inner = _i == COLUMNS ? 5 : 1,
                              .offsets = _i == SEGMENTS ? offsets : NULL,
                              .segments = _i == SEGMENTS ? LENGTH(offsets) - 1 : 0};
    struct array x = array_open(form.type, most);
    unsigned char *first;

    array_shape(&x, most, 0);
    array_draw(&x, form.op == HIPLAUNCH_PROD ? CONTENTS_FACTORS : CONTENTS_ORDINARY);
    array_upload(&x);
    check_scan(&call, &x);
    first = run_scan(&call, &x);
    for (size_t i = 0; i < LENGTH(counts); i++) {
        unsigned char *again;

        if (on_cpu())
            use_threads(counts[i]);
        again = run_scan(&call, &x);
        ck_assert_msg(memcmp(first, again, (size_t)most * sizeof(double)) == 0, "the bits differ in run %zu", i);
        free(again);
    }
    free(first);
    array_close(&x);
}

LOOP_TEST(bad_offsets_are_reported_once_and_reach_nothing, 8)
{
    static const int64_t wild[] = {-1, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX};
    struct call call = {embedded[0], _i & 1 ? HIPLAUNCH_REVERSE : 0, .outer = 1, .length = effort(60000, 9000),
                        .inner = 1};
    int32_t *room = device_zeros(3 * (size_t)call.length * sizeof *room),
            *host = calloc(3 * (size_t)call.length, sizeof *host);
    int64_t *offsets;

    vary_draws(_i);
    call.offsets = offsets = draw_offsets(call.length, &call.segments);
    call.has_narrow_offsets = _i & 2;
    for (int64_t left = _i & 4 ? call.segments : 0; left > 0; left--)
        offsets[below(call.segments + 1)] = below(3 * call.length) - call.length;
    offsets[below(call.segments + 1)] = wild[below(call.has_narrow_offsets ? 3 : 5)];
    ASSERT_OK(hiplaunch_memset(stream, room + call.length, 1, (size_t)call.length * sizeof *room));
    ASSERT_OK(start_scan(&call, room + call.length, room + call.length));
    ASSERT_FAILS(hiplaunch_stream_synchronize(stream), INVALID_ARGUMENT, "offsets[");
    ASSERT_OK(hiplaunch_memcpy(stream, host, room, 3 * (size_t)call.length * sizeof *room));
    for (int64_t i = 0; i < call.length; i++)
        if (host[i] || host[2 * call.length + i])
            ck_abort_msg("bad offsets led to a write outside the results");
    check_some(call.form, SEGMENTS, 1, call.length);
    free(offsets);
    free(host);
}
