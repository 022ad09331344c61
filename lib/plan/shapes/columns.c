/* SPDX-License-Identifier: MIT */
/* The width and the depth of a tile of columns, and how many blocks share one. */
#include "plan/counter.h"
#include "plan/shapes/geometry.h"
#include "plan/shapes/shapes.h"
#include "plan/shapes/waves.h"

#include <stdlib.h>
#include <string.h>

/* A problem as columns. */
struct matrix {
    struct hl_layout layout; /* whose first kept axis is the columns */
    const struct hl_axis *across, *down;
    struct hl_axis run; /* a reduced axis that each column of a row has, and the layout then lacks */
    bool is_one_result; /* whether the columns are in truth a reduced axis */
    int64_t size, rows; /* of an element, and of a slot in a round */
    uint32_t resident;
    const struct hl_shaped_job *shaped;
};

struct tile {
    int64_t width, depth, run;
    int64_t own;   /* the slots of a thread */
    int64_t slack; /* by which a line's first word may start before it */
    int64_t unit;  /* of the depth, which keeps a thread's words aligned from row to row */
    bool is_one_line;
};

/* Whether short runs can be the rows of a tile that is all one result's. */
static bool has_runs_for_rows(const struct hl_layout *layout, int64_t size)
{
    enum { LEAST_ROWS = 16 };
    uint32_t longest = hl_longest_reduced_axis(layout);

    return hl_has_short_runs(layout, size) && !hl_has_close_results(layout, size) && longest > 0 &&
           layout->reduced[longest].extent >= LEAST_ROWS;
}

bool hl_suits_columns(const struct hl_problem *problem)
{
    enum { TINY = 1 << 15, FEW_RUNS = 3 };
    const struct hl_layout *layout = problem->shape.layout;
    int64_t size = hl_types[problem->source.type].size;

    /* A tile takes its runs one after another. Rows take them side by side, which a tiny problem gains most from. */
    if (layout->results * layout->length <= TINY &&
        layout->length > FEW_RUNS * layout->reduced[hl_longest_reduced_axis(layout)].extent)
        return false;
    return hl_has_close_results(layout, size) || has_runs_for_rows(layout, size);
}

/* The layout with its first reduced axis as the first kept one. */
static struct hl_layout with_runs_as_columns(const struct hl_layout *layout)
{
    struct hl_layout moved = {.results = layout->results * layout->reduced[0].extent,
                              .length = layout->length / layout->reduced[0].extent,
                              .kept_rank = layout->kept_rank + 1,
                              .reduced_rank = layout->reduced_rank - 1,
                              .kept = {layout->reduced[0]}};

    memcpy(moved.kept + 1, layout->kept, layout->kept_rank * sizeof *moved.kept);
    memcpy(moved.reduced, layout->reduced + 1, moved.reduced_rank * sizeof *moved.reduced);
    return moved;
}

/*
 * Whether short runs lie between the columns, so that threads should read them side by side. In separate rounds, each
 * would fetch all the sectors. Indices, words of narrow elements and the arrays of a map have no code for it.
 */
static bool has_runs_in_columns(const struct hl_problem *problem)
{
    const struct hl_layout *layout = problem->shape.layout;
    const struct hl_axis *run = &layout->reduced[0];
    int64_t size = hl_types[problem->source.type].size;

    return !problem->source.widest && size >= HL_WORD_BYTES && hl_has_short_runs(layout, size) && !run->step &&
           hl_longest_reduced_axis(layout) > 0 && llabs(run->stride) < llabs(layout->kept[0].stride);
}

static struct matrix matrix_of(const struct hl_problem *problem, uint32_t resident, const struct hl_shaped_job *shaped)
{
    const struct hl_layout *layout = problem->shape.layout;
    const struct hl_axis none = {1, 0, 0};
    struct matrix matrix = {.layout = *layout,
                            .run = none,
                            .size = hl_types[shaped->job.type].size,
                            .resident = resident,
                            .shaped = shaped};

    matrix.is_one_result = has_runs_for_rows(layout, matrix.size);
    if (matrix.is_one_result)
        matrix.layout = with_runs_as_columns(layout);
    else if (has_runs_in_columns(problem))
        matrix.run = layout->reduced[0], matrix.layout.reduced[0] = none;
    matrix.rows = (int64_t)shaped->packs * HL_PACK_BYTES / hl_within(matrix.size, HL_WORD_BYTES, HL_PACK_BYTES);
    return matrix;
}

/* How many times the longest reduced axis is gone down. */
static int64_t descents_of(const struct matrix *matrix)
{
    return matrix->layout.length / matrix->down->extent / matrix->run.extent;
}

static int64_t span_of(struct tile tile)
{
    return tile.width * tile.run * (tile.is_one_line ? tile.depth : 1);
}

static int64_t threads_of_line(struct tile tile)
{
    return hl_pieces(span_of(tile) + tile.slack, tile.own);
}

static int64_t team_of(struct tile tile)
{
    return threads_of_line(tile) * (tile.is_one_line ? 1 : tile.depth);
}

static int64_t deepest(struct tile tile, int64_t threads)
{
    int64_t depth = tile.is_one_line ? (threads * tile.own - tile.slack) / tile.width : threads / threads_of_line(tile);

    return depth / tile.unit * tile.unit;
}

/* At least as deep as is wanted, if a block allows, and then as deep as leaves room for as many teams. */
static struct tile with_depth(struct tile tile, int64_t wanted)
{
    int64_t threads = 1;

    while (threads < HL_BLOCK_THREADS && deepest(tile, threads) < wanted)
        threads *= 2;
    tile.depth = deepest(tile, threads);
    return tile;
}

static int64_t results_of(const struct matrix *matrix, struct tile tile)
{
    return matrix->is_one_result ? 1 : tile.width;
}

static int64_t slots_of_result(const struct matrix *matrix, struct tile tile)
{
    return tile.width * tile.run * tile.depth / results_of(matrix, tile);
}

static int64_t tiles_of(const struct matrix *matrix, int64_t width)
{
    return hl_pieces(matrix->across->extent, width) * (matrix->layout.results / matrix->across->extent);
}

/* With so many teams in a block. Only a block of one can be a part, and the tree of parts has two counters for each. */
static struct hl_work work_of(const struct matrix *matrix, struct tile tile, int64_t teams)
{
    enum { SETTING_UP = 4 };
    int64_t room = HL_MOST_PARTIALS * HL_PARTIAL_WORDS / matrix->shaped->partial_words;
    int64_t levels = 63 - __builtin_clzll((uint64_t)(2 * slots_of_result(matrix, tile) - 1));

    return (struct hl_work){hl_pieces(tiles_of(matrix, tile.width), teams),
                            hl_pieces(matrix->down->extent, tile.depth * matrix->rows) * descents_of(matrix),
                            SETTING_UP + levels * (1 + tile.own),
                            teams > 1 ? 0 : hl_least(HL_MOST_WARPS / 2, room / results_of(matrix, tile))};
}

static int64_t time_with(const struct matrix *matrix, struct tile tile)
{
    struct hl_work work = work_of(matrix, tile, HL_BLOCK_THREADS / team_of(tile));

    return hl_time_of(work, hl_parts_for(work, matrix->resident), matrix->resident);
}

/* A thread takes a word of narrow elements if they are adjacent, and the other axes keep that word aligned. */
static int64_t slots_of_thread(const struct matrix *matrix)
{
    const struct hl_layout *layout = &matrix->layout;
    int64_t in_word = hl_pieces(HL_WORD_BYTES, matrix->size);

    for (uint32_t i = 0; i < layout->reduced_rank; i++)
        if (&layout->reduced[i] != matrix->down && layout->reduced[i].stride % in_word)
            return 1;
    /* Words at the array's ends are gathered one pack after another, which would be most of a tiny problem's time. */
    if (matrix->shaped->clips && hl_fits_a_wave(layout, 2, matrix->resident) &&
        layout->length * hl_least(matrix->across->extent, HL_LEAST_LANES) <= HL_BLOCK_THREADS * matrix->rows)
        return 1;
    return matrix->across->stride == 1 ? in_word : 1;
}

/* The depth that would give each thread as many rounds as it has in one wave. */
static int64_t wanted_depth(const struct matrix *matrix, int64_t own)
{
    const struct hl_layout *layout = &matrix->layout;
    int64_t rounds = hl_rounds_in_a_wave(layout, matrix->rows * own, matrix->resident);

    /* A thread gathers packs of narrow elements one after another, so a small problem gives it only one. */
    if (own * matrix->size < HL_WORD_BYTES && hl_fits_a_wave(layout, 8, matrix->resident))
        return hl_pieces(matrix->down->extent, HL_PACK_BYTES / matrix->size);
    return hl_pieces(matrix->down->extent, matrix->rows * hl_pieces(rounds, descents_of(matrix)));
}

static int64_t width_for(const struct matrix *matrix, struct tile tile, int64_t depth)
{
    enum { FEW_ROUNDS = 4 };
    const struct hl_layout *layout = &matrix->layout;
    int64_t in_sector = HL_SECTOR_BYTES / matrix->size;

    tile.width = matrix->across->extent;
    if (matrix->is_one_result)
        return tile.width;
    if (threads_of_line(tile) > HL_BLOCK_THREADS / hl_within(tile.unit, 2, HL_BLOCK_THREADS)) {
        /* A line that starts anywhere wastes part of the sectors at its ends, so it is better long. */
        bool is_long = !hl_is_aligned(layout, &matrix->shaped->job, matrix->across, 2 * in_sector) &&
                       threads_of_line(tile) >= HL_BLOCK_THREADS &&
                       !hl_fits_a_wave(layout, FEW_ROUNDS * matrix->rows * tile.own, matrix->resident);

        tile.width = ((is_long ? 2 * HL_LEAST_LANES : HL_LEAST_LANES) - (tile.slack > 0)) * tile.own / tile.run;
    }
    /* In a small problem, narrower tiles make more blocks at less cost than parts do. */
    for (int64_t width = 2 * in_sector; width >= in_sector; width /= 2) {
        struct tile narrow = tile;

        narrow.width = width;
        if (width < tile.width && depth > deepest(tile, HL_BLOCK_THREADS) &&
            tiles_of(matrix, width) <= matrix->resident &&
            layout->length <= deepest(narrow, HL_BLOCK_THREADS) * matrix->rows * FEW_ROUNDS)
            tile = narrow;
    }
    return tile.width;
}

static struct tile tile_for(const struct matrix *matrix)
{
    const struct hl_axis *across = matrix->across, *down = matrix->down;
    struct tile tile = {.run = matrix->run.extent, .own = slots_of_thread(matrix)};
    int64_t depth = wanted_depth(matrix, tile.own);

    tile.unit = down->stride ? tile.own / hl_least(down->stride & -down->stride, tile.own) : 1;
    tile.slack = hl_is_aligned(&matrix->layout, &matrix->shaped->job, across, tile.own) ? 0 : tile.own - 1;
    tile.width = width_for(matrix, tile, depth);
    tile.is_one_line = tile.own > 1 && tile.width == across->extent && down->stride == across->extent;
    tile = with_depth(tile, depth);

    /* Deeper tiles make more and shorter blocks, which may fill the device more evenly. */
    int64_t most = hl_least(deepest(tile, HL_BLOCK_THREADS), hl_pieces(down->extent, matrix->rows));

    for (struct tile deeper = tile; deeper.depth < most;) {
        int64_t to_beat = time_with(matrix, tile);

        deeper = with_depth(deeper, deeper.depth + 1);
        if (time_with(matrix, deeper) < to_beat - to_beat / 32)
            tile = deeper;
    }
    return tile;
}

/*
 * A block's warps drift apart. In time the cache has lost what two of them share before the second comes, and it is
 * read again. Work that is bound by instructions loses more by waiting: exact sums, indices, and elements that are met
 * often.
 */
static bool should_keep_step(const struct hl_problem *problem, const struct matrix *matrix, struct tile tile)
{
    enum { FEW_ROUNDS = 2 };
    const struct hl_layout *layout = &matrix->layout;
    bool has_repeats = layout->results * layout->length > (int64_t)problem->source.x_hull.bytes / matrix->size;

    return team_of(tile) > HL_LEAST_LANES && !hl_fits_a_wave(layout, FEW_ROUNDS * matrix->rows, matrix->resident) &&
           !(problem->flags & HIPLAUNCH_EXACT) && problem->arithmetic != HL_ARITHMETIC_position && !has_repeats;
}

static uint32_t per(int64_t count)
{
    return (uint32_t)hl_pieces(1 << 20, count);
}

static struct hl_columns describe(const struct matrix *matrix, struct tile tile, uint32_t parts)
{
    enum { PARTS_FOR_A_SLOT = 8 };
    int64_t line = threads_of_line(tile), team = team_of(tile), results = results_of(matrix, tile);
    int64_t slots = slots_of_result(matrix, tile), piece = tile.depth * matrix->rows;
    int64_t last_piece = (matrix->down->extent - 1) / piece * piece, left = matrix->down->extent - last_piece;

    return (struct hl_columns){
        .width = (uint32_t)tile.width,
        .depth = (uint32_t)tile.depth,
        .results = (uint32_t)results,
        .slots_of_result = (uint32_t)slots,
        .span = (uint32_t)span_of(tile),
        .line = (uint32_t)line,
        .team = (uint32_t)team,
        .teams = parts > 1 ? 1 : (uint32_t)(HL_BLOCK_THREADS / team),
        .run = (uint32_t)tile.run,
        .per_width = per(tile.width),
        .per_results = per(results),
        .per_line = per(line),
        .per_team = per(team),
        .per_run = per(tile.run),
        .last_rows = (uint32_t)(left / tile.depth),
        .last_slots = (uint32_t)(left % tile.depth * tile.width * tile.run),
        .fan_in = (uint32_t)(PARTS_FOR_A_SLOT * slots),
        .takes_words = tile.own > 1,
        .is_in_warp = parts == 1 && HL_LEAST_LANES % team == 0,
        .last_piece = last_piece,
        .extent = matrix->across->extent,
        .stride = matrix->across->stride,
        .step = matrix->across->step,
        .index_step = matrix->is_one_result ? matrix->across->step : 0,
        .run_stride = matrix->run.stride,
    };
}

void hl_plan_columns(const struct hl_problem *problem, uint32_t resident, struct hl_shaped_job *shaped)
{
    struct matrix matrix = matrix_of(problem, resident, shaped);
    uint32_t along = hl_longest_reduced_axis(&matrix.layout);

    matrix.across = &matrix.layout.kept[0], matrix.down = &matrix.layout.reduced[along];

    struct tile tile = tile_for(&matrix);

    hl_counter_of(matrix.layout.kept, matrix.layout.kept_rank, 0, tile.width, &shaped->kept);
    hl_counter_of(matrix.layout.reduced, matrix.layout.reduced_rank, along, tile.depth * matrix.rows, &shaped->reduced);
    /* A tile may be shallow only because its axis is short. If there are few, a block for each can still be cut up. */
    shaped->parts = hl_parts_for(
        work_of(&matrix, tile, shaped->kept.count < resident / 2 ? 1 : HL_BLOCK_THREADS / team_of(tile)), resident);
    shaped->columns = describe(&matrix, tile, shaped->parts);
    shaped->columns.keeps_step = should_keep_step(problem, &matrix, tile);
    shaped->stride = matrix.down->stride, shaped->step = matrix.down->step;
    if (tile.own == 1)
        hl_gather_all(shaped);
    shaped->job.blocks = shaped->parts > 1
                             ? (uint32_t)shaped->kept.count * shaped->parts
                             : hl_grid_for(hl_pieces(shaped->kept.count, shaped->columns.teams), resident);
}
