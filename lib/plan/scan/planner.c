/* SPDX-License-Identifier: MIT */
#include "plan/scan/planner.h"

#include "plan/counts.h"

/* With this many tiles for each processor, the gaps between launches do not show. */
enum { TILES_FOR_PROCESSOR = 256 };

/* A short array is done soonest in short strips, but below this a ticket and a look back cost more. */
enum { LEAST_CHAINED_STRIP = 7 };

static int64_t staged_bytes(const struct hl_scan *scan)
{
    return HL_STAGED_BYTES(hl_types[scan->type].size, hl_types[scan->result_type].size);
}

/*
 * Strips of an odd number of words, or of wider elements, meet in no bank of shared memory. This is the shortest such
 * that is as long as wanted, or else the longest that there is room for.
 */
static uint32_t strip_of(const struct hl_scan *scan, int64_t wanted, int64_t most)
{
    int64_t unit = staged_bytes(scan) <= 2 ? HL_WORD_BYTES / staged_bytes(scan) : 1;

    return (uint32_t)(most < unit ? most : unit * hl_least(hl_pieces(wanted, unit) | 1, (most / unit - 1) | 1));
}

/* Cuts some work into equal launches, and returns how much this one has. */
static uint32_t share_out(int64_t all, int64_t most, uint32_t number, struct hl_scan_launch *launch)
{
    int64_t each = hl_pieces(all, hl_pieces(all, most));

    launch->job.launch = number;
    launch->job.first = number * each;
    launch->job.is_last = launch->is_last = launch->job.first + each >= all;
    return (uint32_t)hl_least(each, all - launch->job.first);
}

static void share_tiles(int64_t tiles, int64_t room, struct hl_machine machine, uint32_t number,
                        struct hl_scan_launch *launch)
{
    launch->job.line.tiles = launch->job.job.blocks =
        share_out(tiles, hl_least(room, (int64_t)TILES_FOR_PROCESSOR * machine.processors), number, launch);
    launch->workspace = launch->job.is_chained ? HL_WORKSPACE_CHAIN : HL_WORKSPACE_NONE;
}

static int64_t resident_blocks(struct hl_machine machine)
{
    return hl_least(hl_resident_blocks(machine), HL_MOST_BLOCKS);
}

/*
 * A short array is done soonest by one block, or else by one for each processor, or else by as many as need no tree.
 * A longer one is spread over all the blocks that can run at once.
 */
static int64_t wanted_strip(int64_t n, int64_t most, struct hl_machine machine)
{
    enum { SHORT_STRIP = 17, LEAST_TREE_STRIP = 11 };
    int64_t alone = hl_pieces(n, HL_BLOCK_THREADS), without_tree = hl_pieces(alone, HL_BLOCK_THREADS);

    if (alone <= SHORT_STRIP)
        return alone;
    if (without_tree > most)
        return hl_within(hl_pieces(alone, resident_blocks(machine)), LEAST_TREE_STRIP, most);
    return hl_within(without_tree, hl_within(hl_pieces(alone, machine.processors), LEAST_CHAINED_STRIP, SHORT_STRIP),
                     most);
}

static void plan_line(const struct hl_scan *scan, struct hl_machine machine, uint32_t number,
                      struct hl_scan_launch *launch)
{
    enum { OFFSETS_OF_BLOCK = 16384 };
    struct hl_scan_job *job = &launch->job;
    int64_t most =
        strip_of(scan, INT32_MAX, HL_MOST_LINE_STRIP(hl_types[scan->type].size, hl_types[scan->result_type].size));
    int64_t tile, whole_runs;

    job->strip = strip_of(scan, wanted_strip(scan->n, most, machine), most);
    tile = job->staged = job->strip * HL_BLOCK_THREADS;
    whole_runs = scan->offsets ? 0 : tile / scan->length * scan->length;
    job->is_chained = scan->offsets || (scan->n > tile && 4 * whole_runs < 3 * tile);
    job->line.tile_length = (uint32_t)(job->is_chained ? tile : whole_runs);
    job->line.segments = (struct hl_segments){scan->offsets, scan->offset_bytes, 0, 0};
    job->line.segment_count = scan->segments;
    job->line.density = scan->n ? (double)scan->segments / (double)scan->n : 0;
    /* A product's total has twice the words. */
    share_tiles(hl_pieces(scan->n ? scan->n : 1, job->line.tile_length),
                HL_CHAIN_TILES >> (scan->arithmetic == HL_ARITHMETIC_product), machine, number, launch);
    if (!number)
        job->job.blocks = (uint32_t)hl_within(scan->segments / OFFSETS_OF_BLOCK, job->line.tiles, HL_CHAIN_TILES);
}

static int64_t smaller_size(const struct hl_scan *scan)
{
    return hl_least(hl_types[scan->type].size, hl_types[scan->result_type].size);
}

/* Equal groups of at most so many columns, in whole packs if that is possible. Returns the longest strip. */
static int64_t set_width(const struct hl_scan *scan, int64_t most, struct hl_scan_job *job)
{
    struct hl_scan_columns *columns = &job->columns;
    int64_t width = hl_pieces(scan->inner, hl_pieces(scan->inner, most)), pack = HL_PACK_BYTES / smaller_size(scan);

    columns->width = (uint32_t)hl_least(hl_pieces(width, pack) * pack, scan->inner);
    columns->per_width = (UINT32_C(1) << 31) / columns->width + 1;
    columns->pitch = columns->width + (uint32_t)((scan->inner - columns->width) % pack);
    columns->groups = hl_pieces(scan->inner, columns->width);
    columns->depth = columns->width < HL_BLOCK_THREADS ? HL_BLOCK_THREADS / columns->width : 1;
    return job->staged / columns->pitch / columns->depth;
}

/* The fewest columns whose rows still move at full speed. Rows that start anywhere lose more at their ends. */
static int64_t least_width(const struct hl_scan *scan)
{
    enum { SECTOR = 32, CACHE_LINE = 128 };
    int64_t size = smaller_size(scan), larger = hl_types[scan->type].size + hl_types[scan->result_type].size - size;
    int64_t width = hl_within(CACHE_LINE / larger, SECTOR / size, HL_BLOCK_THREADS);

    return hl_least(scan->inner * size % SECTOR ? 2 * width : width, HL_BLOCK_THREADS);
}

/* Wide tiles need the fewest merges, and narrow ones make more pieces. Returns the longest strip. */
static int64_t choose_width(const struct hl_scan *scan, int64_t resident, struct hl_scan_job *job)
{
    const struct hl_scan_columns *columns = &job->columns;
    int64_t outer = columns->rows / scan->length, most = HL_BLOCK_THREADS, strip;
    int64_t times = (job->staged / columns->rows - HL_PACK_BYTES) / HL_BLOCK_THREADS;

    /* With few rows in all, a thread takes several columns. */
    if (times > 1 && scan->n > resident * HL_BLOCK_THREADS * columns->rows)
        most *= times;
    strip = set_width(scan, most, job);
    while (scan->length > columns->depth * strip && most > least_width(scan) && outer * columns->groups < resident)
        strip = set_width(scan, most /= 2, job);
    return strip;
}

/* Cuts some rows into as many equal tiles as wanted, or more, and returns their count. */
static int64_t set_strip(const struct hl_scan *scan, int64_t rows, int64_t tiles, int64_t most, struct hl_scan_job *job)
{
    const int64_t depth = job->columns.depth;
    /* A warp's threads are in different strips only if the rows are narrow. */
    const bool shares_banks = job->columns.width < HL_LEAST_LANES;
    int64_t wanted;

    most = shares_banks ? strip_of(scan, most, most) : most;
    wanted = hl_pieces(rows, depth * hl_within(tiles, hl_pieces(rows, depth * most), INT64_MAX));
    job->strip = shares_banks ? strip_of(scan, wanted, most) : (uint32_t)wanted;
    return hl_pieces(rows, depth * job->strip);
}

static void chain_columns(const struct hl_scan *scan, int64_t chains, int64_t most_strip, struct hl_machine machine,
                          uint32_t number, struct hl_scan_launch *launch)
{
    struct hl_scan_job *job = &launch->job;
    struct hl_scan_columns *columns = &job->columns;
    int64_t words = scan->arithmetic == HL_ARITHMETIC_product ? 4 : 2;
    int64_t room = hl_least(HL_COLUMN_CHAIN_WORDS / words / columns->width,
                            hl_least(HL_CHAIN_TILES, (int64_t)TILES_FOR_PROCESSOR * machine.processors));
    int64_t wanted = hl_least(2 * machine.processors / chains, scan->length / columns->depth / LEAST_CHAINED_STRIP);
    int64_t tiles = set_strip(scan, scan->length, wanted, most_strip, job);

    columns->chains = (uint32_t)chains;
    columns->runs = (uint32_t)(chains / columns->groups);
    columns->band_rows = (int64_t)columns->depth * job->strip;
    job->job.blocks = columns->chains * share_out(tiles, room / chains, number, launch);
    launch->workspace = HL_WORKSPACE_COLUMN_CHAIN;
}

static void plan_columns(const struct hl_scan *scan, struct hl_machine machine, uint32_t number,
                         struct hl_scan_launch *launch)
{
    enum { MOST_UNCHAINED_TILES = 2, MOST_BLOCKS = 1 << 20 };
    struct hl_scan_job *job = &launch->job;
    struct hl_scan_columns *columns = &job->columns;
    int64_t resident = resident_blocks(machine);
    int64_t outer = scan->n / scan->inner / scan->length, strip, height, chains;

    *columns = (struct hl_scan_columns){.rows = outer * scan->length, .inner = scan->inner};
    job->staged =
        (uint32_t)(HL_COLUMN_STRIP_BYTES * HL_BLOCK_THREADS / staged_bytes(scan) / HL_PACK_BYTES * HL_PACK_BYTES);
    strip = choose_width(scan, resident, job);
    height = columns->depth * (columns->width < HL_LEAST_LANES ? strip_of(scan, strip, strip) : strip);
    chains = outer * columns->groups;
    job->is_chained = scan->length > MOST_UNCHAINED_TILES * height && chains < 2 * machine.processors &&
                      chains * columns->width << (scan->arithmetic == HL_ARITHMETIC_product) <= HL_COLUMN_CARRY_WORDS;
    if (job->is_chained) {
        chain_columns(scan, chains, strip, machine, number, launch);
        return;
    }
    columns->band_rows = scan->length;
    if (scan->length <= height)
        columns->band_rows *= hl_within(chains / resident, 1, hl_least(height / scan->length, outer));
    set_strip(scan, columns->band_rows, 1, strip, job);
    job->job.blocks =
        share_out(columns->groups * hl_pieces(columns->rows, columns->band_rows), MOST_BLOCKS, number, launch);
    launch->workspace = HL_WORKSPACE_NONE;
}

static bool fills_words(const struct hl_scan *scan)
{
    const struct hl_type *type = &hl_types[scan->type];
    uintptr_t row = (uintptr_t)scan->inner * type->size;

    return type->class != HL_FLOATING && type->size < HL_WORD_BYTES && hl_types[scan->result_type].size == type->size &&
           scan->op != HIPLAUNCH_PROD && row > HL_WORD_BYTES &&
           (row | (uintptr_t)scan->x | (uintptr_t)scan->result) % HL_WORD_BYTES == 0;
}

struct hl_scan hl_scan_in_words(const struct hl_scan *scan)
{
    struct hl_scan tiled = *scan;

    if (fills_words(scan)) {
        int64_t in_word = HL_WORD_BYTES / hl_types[scan->type].size;

        tiled.type = tiled.result_type = HIPLAUNCH_U32;
        tiled.n /= in_word, tiled.inner /= in_word;
    }
    return tiled;
}

void hl_plan_scan(const struct hl_scan *scan, struct hl_machine machine, uint32_t number, struct hl_scan_launch *launch)
{
    const struct hl_problem reduction = {.source = {.type = scan->type, .x = scan->x},
                                         .op = scan->op,
                                         .flags = scan->flags,
                                         .shape.n = scan->n,
                                         .sink.result = scan->result};
    const struct hl_scan tiled = hl_scan_in_words(scan);
    const uint32_t period = (uint32_t)hl_within(scan->length, 1, 1 << 15);

    launch->job = (struct hl_scan_job){.job = hl_job_of(&reduction),
                                       .length = scan->length,
                                       .period = period,
                                       .per_period = (UINT32_C(1) << 31) / period + 1};
    for (uint32_t bit = 0; bit < 32; bit += period)
        launch->job.periods |= UINT32_C(1) << bit;
    (scan->inner == 1 ? plan_line : plan_columns)(&tiled, machine, number, launch);
}

void hl_plan_selection(const struct hl_selection *selection, struct hl_machine machine, uint32_t number,
                       struct hl_scan_launch *launch)
{
    struct hl_scan_line *line = &launch->job.line;
    int64_t tiles;

    launch->job = (struct hl_scan_job){.job = {.x = selection->x, .n = selection->n, .result = selection->result}};
    line->keep = selection->keep;
    line->skew = (uintptr_t)selection->keep % HL_PACK_BYTES;
    line->count = selection->count;
    line->tile_length = HL_SELECT_STRIP * HL_BLOCK_THREADS;
    tiles = selection->n ? (selection->n - 1 + line->skew) / line->tile_length + 1 : 1;
    launch->job.is_chained = tiles > 1;
    share_tiles(tiles, HL_CHAIN_TILES, machine, number, launch);
}
