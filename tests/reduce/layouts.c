/* SPDX-License-Identifier: MIT */
/* The layouts that programs have, each with every type and op, at random extents and alignments. */
#include "reduce/strided-call.h"

/* Each of these has about this many elements or fewer. */
typedef struct layout family(int64_t elements);

/* A row's pitch: a little over its width, or the next multiple of a vector's elements. */
static int64_t padded(int64_t width)
{
    int64_t unit = (int64_t)4 << random_below(3);

    return random_below(2) ? width + 1 + (int64_t)random_below(8) : (width / unit + 1) * unit;
}

/* Of its rows or its columns, and at times of all. */
static struct layout matrix(int64_t elements)
{
    int64_t some = random_extent(elements);
    int64_t width = random_below(2) ? some : elements / some;

    return (struct layout){
        2, random_below(5) ? 1 + (uint32_t)random_below(2) : 3, {{elements / width, width}, {width, 1}}};
}

static struct layout rows(int64_t elements)
{
    int64_t length = random_extent(elements);

    return dense(elements / length, length, 1);
}

static struct layout narrow_columns(int64_t elements)
{
    int64_t width = 2 + (int64_t)random_below(random_below(2) ? 7 : 39);

    return dense(1, elements / width, width);
}

static struct layout wide_columns(int64_t elements)
{
    int64_t width = random_extent(elements / 2);

    return random_below(2) ? dense(1, elements / width, width) : dense(1, width % 40 + 1, elements / (width % 40 + 1));
}

static struct layout middle_axis(int64_t elements)
{
    int64_t inner = random_extent(elements / 4);
    int64_t length = random_extent(elements / 2 / inner);

    return dense(elements / inner / length, length, inner);
}

/* As for each channel of a batch of images. */
static struct layout outer_and_inner_axes(int64_t elements)
{
    struct layout layout = middle_axis(elements);

    layout.over = 5;
    return layout;
}

/* As for the norms of a complex matrix's columns. At times there is a gap after each run, or within it. */
static struct layout columns_of_short_runs(int64_t elements)
{
    int64_t run = 2 + (int64_t)random_below(random_below(2) ? 2 : 7);
    int64_t width = 1 + random_extent(elements / run / 4), step = random_below(4) ? 1 : 2;
    int64_t pitch = run * step + !random_below(4);

    return (struct layout){3, 5, {{elements / run / width, width * pitch}, {width, pitch}, {run, step}}};
}

static struct layout padded_matrix(int64_t elements)
{
    struct layout layout = matrix(elements);

    layout.axes[0].stride = padded(layout.axes[1].extent);
    return layout;
}

static struct layout sliced_matrix(int64_t elements)
{
    struct layout layout = matrix(elements);
    int64_t step = 2 + (int64_t)random_below(3);

    layout.axes[0].stride = layout.axes[0].stride * step + (int64_t)random_below(2);
    layout.axes[1].stride = random_below(3) ? step : 1;
    return layout;
}

/* One matrix or a batch, whose index runs across the order in memory. */
static struct layout transposed_matrices(int64_t elements)
{
    int64_t batch = random_below(2) ? 1 : random_extent(elements / 4);
    struct layout one = matrix(elements / batch);

    return (struct layout){3, random_below(3) ? 6 : one.over << 1, {{batch, span_of(&one)}, one.axes[1], one.axes[0]}};
}

static struct layout reversed_axes(int64_t elements)
{
    struct layout layout = random_below(2) ? matrix(elements) : middle_axis(elements);
    uint64_t which = 1 + random_below((1U << layout.rank) - 1);

    for (uint32_t i = 0; i < layout.rank; i++)
        layout.axes[i].stride *= which >> i & 1 ? -1 : 1;
    return layout;
}

static struct layout broadcast_axis(int64_t elements)
{
    struct layout layout = random_below(2) ? matrix(elements) : middle_axis(elements);
    uint64_t axis = random_below(layout.rank);

    for (uint32_t i = 0; i < axis; i++)
        layout.axes[i].stride /= layout.axes[axis].extent;
    layout.axes[axis].stride = 0;
    return layout;
}

static struct layout sliding_windows(int64_t elements)
{
    int64_t width = random_extent(elements < 600 ? elements : 600);
    int64_t step = random_below(2) ? 1 : random_extent(width);

    return (struct layout){2, random_below(8) ? 2 : 1, {{elements / width, step}, {width, 1}}};
}

/* Square windows of images whose channels are first or last. */
static struct layout pooling_windows(int64_t elements)
{
    int64_t window = 2 + (int64_t)random_below(random_below(3) ? 2 : 7);
    int64_t step = random_below(2) ? window : 1 + (int64_t)random_below((uint64_t)window);
    int64_t results = elements / (window * window) + 1;
    int64_t across = random_extent(results < 120 ? results : 120);
    int64_t c = random_extent(results / across < 96 ? results / across : 96);
    int64_t down = random_extent(results / across / c);
    int64_t n = results / across / c / down;
    int64_t w = (across - 1) * step + window + (int64_t)random_below(2);
    int64_t h = (down - 1) * step + window;

    if (random_below(2))
        return (struct layout){5, 24, {{n * c, h * w}, {down, step * w}, {across, step}, {window, w}, {window, 1}}};
    return (struct layout){
        6, 48, {{n, h * w * c}, {down, step * w * c}, {across, step * c}, {c, 1}, {window, w * c}, {window, c}}};
}

static family *const families[] = {
    rows,
    narrow_columns,
    wide_columns,
    middle_axis,
    outer_and_inner_axes,
    padded_matrix,
    sliced_matrix,
    transposed_matrices,
    reversed_axes,
    broadcast_axis,
    sliding_windows,
    pooling_windows,
    columns_of_short_runs,
};

static struct layout fitting(const struct strided *x, family *draw_layout, int64_t elements)
{
    struct layout layout;

    do
        layout = draw_layout(elements);
    while (span_of(&layout) > x->most || product_over(&layout, UINT32_MAX) > x->most);
    return layout;
}

/* All of them, or four on a slow device. */
static void check_ops(const struct shape *shape)
{
    if (effort(true, false))
        shape_check_every_op(shape, random_below(2) ? random_flags() : 0);
    else
        shape_check_random_ops(shape, 4);
}

LOOP_TEST(each_layout_with_every_type_and_op, LENGTH(families) * TYPES)
{
    int64_t most = effort(40000, 8000);
    struct strided x = open_strided((hiplaunch_type)(_i % TYPES), 3 * most);

    vary_draws(_i);
    for (int64_t round = 0; round < effort(8, 2); round++) {
        draw_strided(&x, fitting(&x, families[_i / TYPES], 63 + random_extent(most)), random_contents());
        check_ops(&x.shape);
    }
    close_strided(&x);
}

/* Enough for several threads of a CPU, and for every processor of a GPU. The types have each size in turn. */
LOOP_TEST(each_layout_with_a_million_elements, LENGTH(families) * 4)
{
    static const hiplaunch_type types[][2] = {{HIPLAUNCH_U8, HIPLAUNCH_I8},
                                              {HIPLAUNCH_BF16, HIPLAUNCH_F16},
                                              {HIPLAUNCH_F32, HIPLAUNCH_I32},
                                              {HIPLAUNCH_F64, HIPLAUNCH_U64}};
    int64_t most = effort(1 << 20, 1 << 16);

    vary_draws(_i);

    struct strided x = open_strided(types[_i % 4][random_below(3) == 0], 3 * most);
    draw_strided(&x, fitting(&x, families[_i / 4], most + (int64_t)random_below(2) * random_length(most / 4)),
                 random_contents());
    shape_check_random_ops(&x.shape, effort(4, 2));
    close_strided(&x);
}

/* A slow device gets a few lengths, which differ with the type. */
LOOP_TEST(rows_and_columns_of_1_to_40, TYPES)
{
    struct strided x = open_strided((hiplaunch_type)_i, effort(8000, 3000));

    vary_draws(_i);
    for (int64_t width = 1 + effort(0, _i % 5); width <= 40; width += effort(1, 5)) {
        for (int by_columns = 0; by_columns < 2; by_columns++) {
            int64_t height = random_extent(x.most / width);

            draw_strided(&x, by_columns ? dense(1, height, width) : dense(height, width, 1), random_contents());
            check_ops(&x.shape);
        }
    }
    close_strided(&x);
}

/* Plain sums of these elements, or of their squares, would overflow or underflow. */
LOOP_TEST(each_layout_keeps_means_and_norms_in_range, LENGTH(families))
{
    vary_draws(_i);
    for (int64_t round = 0; round < effort(9, 3); round++) {
        hiplaunch_type type = floating_type(1 + (int)((round / 3 + _i) % 3));
        const int bias = formats[type].bias;
        const int tops[] = {bias, bias / 2 - 1, 8 - bias};
        struct strided x = open_strided(type, effort(120000, 12000));

        lay_out(&x, fitting(&x, families[_i], 63 + random_extent(x.most / 3)));
        for (int64_t i = 0; i < x.memory.n; i++)
            array_set_bits(&x.memory, i, random_floating(type, tops[round % 3] - 8, tops[round % 3]));
        upload_strided(&x, round % 3 == 0 ? "huge" : round % 3 == 1 ? "large" : "tiny");
        shape_check(&x.shape, HIPLAUNCH_MEAN, 0);
        shape_check(&x.shape, HIPLAUNCH_NRM2, 0);
        if (round % 3 < 2)
            shape_check(&x.shape, HIPLAUNCH_MEAN_VAR, 0);
        close_strided(&x);
    }
}

/* Only exact sums can be held to data that spans the type's whole range. */
LOOP_TEST(each_layout_is_exact_over_the_whole_range, LENGTH(families))
{
    vary_draws(_i);
    for (int64_t round = 0; round < effort(8, 1); round++) {
        struct strided x = open_strided(floating_type((int)((round + _i) % FLOATING_TYPES)), effort(120000, 6000));

        draw_strided(&x, fitting(&x, families[_i], 63 + random_extent(x.most / 3)), CONTENTS_COUNT);
        shape_check_exact_ops(&x.shape);
        close_strided(&x);
    }
}
