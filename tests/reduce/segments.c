/* SPDX-License-Identifier: MIT */
/* Segments of every pattern of lengths, and offsets that are bad. */
#include "reduce/segment-call.h"

#include <float.h>
#include <stdio.h>

LOOP_TEST(random_segments_match_the_reference, TYPES)
{
    struct segments segments = open_segments((hiplaunch_type)_i, effort(30000, 6000));

    vary_draws(_i);
    for (int64_t round = 0; round < effort(30, 3); round++) {
        int64_t n = round % 4 ? random_length(segments.most) : (int64_t)random_below((uint64_t)segments.most);

        draw_elements(&segments, n, (enum contents)((round + _i) % CONTENTS_COUNT));
        cut(&segments, (enum pattern)((round + _i) % PATTERNS), 1 + random_length(n));
        shape_check_every_op(&segments.shape, random_flags());
    }
    shape_close(&segments.shape);
}

/* Nearly all of the squares cancel. Three of the levels are powers of two, with their neighbours at two spacings. */
LOOP_TEST(variances_of_neighbouring_floats_are_right, 5)
{
    static const long double levels[] = {1, -0x1p60, 0x1p-30, 16777213, FLT_MAX};
    const uint64_t level = encode(HIPLAUNCH_F32, levels[_i]);
    struct segments segments = open_segments(HIPLAUNCH_F32, effort(30000, 4000));
    struct array *x = &segments.shape.x;

    for (int64_t scale = 5; scale < 1000; scale *= 3) {
        array_shape(x, segments.most, (int64_t)random_below(64));
        for (int64_t i = 0; i < x->n; i++) {
            /* A step from the largest float would make the variance overflow. */
            bool steps = levels[_i] < FLT_MAX && random_below((uint64_t)scale) < 2;

            array_set_bits(x, i, random_below(20) ? level + (steps ? random_below(3) - 1 : 0) : random_nan(x->type));
        }
        cut(&segments, UP_TO_A_LENGTH, scale);
        shape_check(&segments.shape, HIPLAUNCH_MEAN_VAR, HIPLAUNCH_SKIP_NAN);
    }
    shape_close(&segments.shape);
}

LOOP_TEST(exact_segments_have_the_flat_bits, FLOATING_TYPES)
{
    struct segments segments = open_segments(floating_type(_i), effort(100000, 6000));

    vary_draws(_i);
    for (int64_t round = 0; round < effort(30, 3); round++) {
        int64_t n = round % 6 ? random_length(segments.most) : segments.most;

        array_shape(&segments.shape.x, n, (int64_t)random_below(64));
        draw_full_range(&segments.shape.x);
        cut(&segments, (enum pattern)((round + _i) % PATTERNS), 1 + random_length(n));
        shape_check_exact_ops(&segments.shape);
    }
    shape_close(&segments.shape);
}

/* Each power of two in turn, or one either side of it, up to millions. */
TEST(segments_of_one_length)
{
    struct segments segments = open_segments(HIPLAUNCH_F32, effort(5 << 20, 40000));

    for (int64_t power = 1, turn = 0; power < segments.most / 2; power *= effort(2, 8), turn++) {
        int64_t length = power + (power > 4 ? turn % 3 - 1 : 0);

        draw_elements(&segments, 2 * length + effort(100000, 3000), turn % 2 ? CONTENTS_TIES : CONTENTS_ORDINARY);
        cut(&segments, ONE_LENGTH, length);
        shape_check_some_ops(&segments.shape, turn);
    }
    shape_close(&segments.shape);
}

/* Each length up to 40, and then any. A slow device gets a few, which differ with the type. */
LOOP_TEST(segments_of_one_length_of_every_type, TYPES)
{
    struct segments segments = open_segments((hiplaunch_type)_i, effort(100000, 5000));

    vary_draws(_i);
    for (int64_t turn = 1 + effort(0, _i % 5); turn <= 52; turn += effort(1, 5)) {
        int64_t length = turn <= 40 ? turn : random_extent(segments.most / 3);

        draw_elements(&segments, length * random_extent((turn <= 40 ? 5000 : segments.most) / length),
                      random_contents());
        cut(&segments, ONE_LENGTH, length);
        shape_check_random_ops(&segments.shape, effort(8, 2));
    }
    shape_close(&segments.shape);
}

/* Runs of empty segments, which may be longer than any block's share, lie before, between and after two huge ones. */
LOOP_TEST(huge_segments_among_empty_ones, TYPES)
{
    struct segments segments = open_segments((hiplaunch_type)_i, effort(300000, 6000));
    struct shape *shape = &segments.shape;

    vary_draws(_i);
    for (int64_t round = 0; round < effort(4, 1); round++) {
        draw_elements(&segments, segments.most - random_length(100), random_contents());
        shape->results = 0;

        const int64_t ends[] = {0, (int64_t)random_below((uint64_t)shape->x.n), shape->x.n};
        for (size_t i = 0; i < LENGTH(ends); i++)
            for (int64_t run = random_length(segments.most / 8) + (i > 0); run > 0; run--)
                shape->bounds[++shape->results] = ends[i];
        upload_segments(&segments, "huge among empty");
        shape_check_random_ops(shape, effort(5, 2));
    }
    shape_close(shape);
}

/* A GPU takes short segments in tiles of strips, so these end on, just before and just after the edges of both. */
LOOP_TEST(segments_that_end_near_round_places, TYPES)
{
    struct segments segments = open_segments((hiplaunch_type)_i, effort(200000, 8000));

    for (int64_t round = 0; round < effort(14, 1); round++) {
        array_shape(&segments.shape.x, segments.most, round % 2 ? (int64_t)random_below(64) : 0);
        array_draw(&segments.shape.x, (round + _i) % 2 ? CONTENTS_TIES : CONTENTS_ORDINARY);
        cut(&segments, NEAR_ROUND_LENGTHS, 16 << (round + _i) % 7);
        shape_check_some_ops(&segments.shape, round);
    }
    shape_close(&segments.shape);
}

LOOP_TEST(millions_of_elements_in_segments, PATTERNS)
{
    static const hiplaunch_type types[PATTERNS] = {HIPLAUNCH_F16, HIPLAUNCH_I8, HIPLAUNCH_F32, HIPLAUNCH_I64,
                                                   HIPLAUNCH_F64};
    static const int64_t scales[PATTERNS] = {77, 5000, 1, 3000, 1};
    struct segments segments = open_segments(types[_i], effort(_i == MANY_EMPTY ? 1 << 20 : 2 << 20, 20000));

    draw_elements(&segments, segments.most, _i == UP_TO_A_LENGTH ? CONTENTS_TIES : CONTENTS_ORDINARY);
    cut(&segments, (enum pattern)_i, scales[_i]);
    shape_check_some_ops(&segments.shape, 0);
    if (is_floating(types[_i]))
        shape_check_repeats(&segments.shape);
    shape_close(&segments.shape);
}

TEST(megabytes_of_segments_reach_the_host)
{
    struct segments segments = open_segments(HIPLAUNCH_I32, effort(1500000, 5000));

    draw_elements(&segments, segments.most, CONTENTS_ANY);
    cut(&segments, UP_TO_A_LENGTH, 2);
    shape_check(&segments.shape, HIPLAUNCH_SUM, HIPLAUNCH_RESULT_HOST);
    shape_close(&segments.shape);
}

LOOP_TEST(segments_of_no_elements, TYPES)
{
    struct segments segments = open_segments((hiplaunch_type)_i, 5000);

    snprintf(segments.shape.words, sizeof segments.shape.words, "empty segments");
    for (int64_t count = 0; count <= segments.most; count += segments.most) {
        segments.shape.results = count / effort(1, 50);
        upload_offsets(&segments);
        shape_check_every_op(&segments.shape, random_flags());
    }
    shape_close(&segments.shape);
}

enum flaw { FALLING, NEGATIVE, PAST_THE_END, FAR_OUT, TOP_BITS, GARBAGE, SHUFFLED, FLAWS };

static void spoil(struct segments *segments, enum flaw flaw)
{
    int64_t *bounds = segments->shape.bounds;
    int64_t count = segments->shape.results;
    int64_t n = segments->shape.x.n;
    int64_t anywhere = (int64_t)random_below((uint64_t)count);
    int64_t largest = segments->wide ? INT64_MAX : INT32_MAX;

    for (int64_t i = 0; flaw >= GARBAGE && i <= count; i++)
        bounds[i] = (int64_t)(flaw == GARBAGE ? random_bits() : random_below((uint64_t)n + 1));
    if (flaw == NEGATIVE)
        bounds[random_below(2) ? 0 : anywhere] = -1;
    else if (flaw == PAST_THE_END)
        bounds[random_below(2) ? count : anywhere] = n + 1;
    else if (flaw == FAR_OUT)
        bounds[anywhere + (int64_t)random_below(2)] = random_below(2) ? largest : -largest - 1;
    else if (flaw == TOP_BITS)
        bounds[anywhere] += segments->wide ? INT64_C(1) << 32 : INT32_MIN;
    else if (bounds[anywhere + 1] >= 0 && bounds[anywhere + 1] < n)
        bounds[anywhere] = bounds[anywhere + 1] + 1;
    else
        bounds[anywhere] = n, bounds[anywhere + 1] = n - 1;
    upload_offsets(segments);
}

/* The error comes once, from whichever call waits first. */
static void expect_report(const struct shape *shape, hiplaunch_op op, uint32_t flags, int64_t way)
{
    int64_t word = 0;

    if (way == 0) {
        ASSERT_FAILS(shape->call(shape, op, shape->host_room, flags | HIPLAUNCH_RESULT_HOST), INVALID_ARGUMENT,
                     "offsets[");
    } else {
        ASSERT_OK(shape->call(shape, op, shape->device_room, flags));
        ASSERT_OK(hiplaunch_reduce(stream, HIPLAUNCH_SUM, shape->x.type, shape->x.device, 1, shape->device_room, 0));
        ASSERT_FAILS(way == 1   ? hiplaunch_stream_synchronize(stream)
                     : way == 2 ? hiplaunch_memcpy(stream, &word, shape->device_room, sizeof word)
                                : hiplaunch_reduce(stream, HIPLAUNCH_SUM, shape->x.type, shape->x.device, 1, &word,
                                                   HIPLAUNCH_RESULT_HOST),
                     INVALID_ARGUMENT, "offsets[");
    }
    ASSERT_OK(hiplaunch_stream_synchronize(stream));
}

LOOP_TEST(bad_offsets_are_reported_once, FLAWS)
{
    static const hiplaunch_op ops[] = {HIPLAUNCH_SUM, HIPLAUNCH_ARGMAX, HIPLAUNCH_MEAN_VAR, HIPLAUNCH_NRM2,
                                       HIPLAUNCH_SUM};
    struct segments segments = open_segments(_i % 2 ? HIPLAUNCH_F32 : HIPLAUNCH_F64, effort(300000, 8000));

    for (int64_t round = 0; round < effort(20, 4); round++) {
        int64_t n = round % 7 == 1 ? segments.most : 16 + random_length(segments.most / 8);
        hiplaunch_op op = ops[(round + _i) % 5];
        uint32_t flags = (round + _i) % 5 > 2 ? HIPLAUNCH_EXACT : 0;

        draw_elements(&segments, n, CONTENTS_ORDINARY);
        /* A GPU checks the offsets of tiny segments in a way of their own. */
        if (round % 2)
            cut(&segments, ONE_LENGTH, 3);
        else
            cut(&segments, (enum pattern)random_below(PATTERNS), 1 + random_length(n));
        spoil(&segments, (enum flaw)_i);
        expect_report(&segments.shape, op, flags, round % 4);

        array_draw(&segments.shape.x, CONTENTS_ORDINARY);
        cut(&segments, (enum pattern)random_below(PATTERNS), 1 + random_length(n));
        shape_check(&segments.shape, op, flags);
    }
    shape_close(&segments.shape);
}
