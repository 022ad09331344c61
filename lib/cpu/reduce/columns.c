/* SPDX-License-Identifier: MIT */
/*
 * Reduces columns in strips, each from top to bottom. If there are too few strips to keep the threads busy, they are
 * cut into bands too, whose totals merge in order. Both cuts depend on the shape alone, and so do the bits.
 */
#include "cpu/reduce/columns.h"

#include "core/error.h"
#include "cpu/reduce/gather.h"
#include "cpu/reduce/runs.h"
#include "cpu/reduce/total.h"

#include <stdlib.h>

enum {
    EXACT_STRIP_COLUMNS = 16,
    /* The tiles that bands should bring the count up to, and the most memory that their totals may take. */
    WANTED_TILES = 256,
    MOST_BAND_BYTES = 4 << 20
};

struct tiling {
    const struct hl_task *task;
    int64_t strip_columns, strips_across, strips;
    int64_t band_rows, bands;
    unsigned char *totals; /* for each band of each strip, if there are several bands */
};

struct strip {
    const unsigned char *x;
    unsigned char *result;
    size_t columns;
};

static int64_t divide_up(int64_t a, int64_t b)
{
    return a / b + (a % b != 0);
}

static struct strip strip_at(const struct tiling *tiling, int64_t index)
{
    const struct hl_task *task = tiling->task;
    int64_t extent = task->layout->kept[0].extent;
    int64_t column = index % tiling->strips_across * tiling->strip_columns;
    struct hl_origin origin = hl_layout_origin(task->layout, index / tiling->strips_across * extent + column);

    return (struct strip){(const unsigned char *)task->request->x + origin.element * task->type->size,
                          (unsigned char *)task->request->result + origin.result * task->request->result_bytes,
                          (size_t)hl_least(extent - column, tiling->strip_columns)};
}

/* How many of the strip's rows make one that the loops over blocks can take, or 0 if they cannot serve. */
static size_t rows_to_join(const struct hl_task *task, struct strip strip)
{
    const struct hl_layout *layout = task->layout;
    size_t bytes = strip.columns * task->type->size;

    if (task->request->flags & HIPLAUNCH_EXACT || !hl_task_fold(task)->take_columns || layout->kept[0].stride != 1)
        return 0;
    if (bytes >= HL_LEAST_ROW_BYTES)
        return 1;
    if (layout->reduced_rank > 1 || layout->reduced[0].stride != (int64_t)strip.columns)
        return 0;
    return (size_t)divide_up(2 * (int64_t)HL_LEAST_ROW_BYTES, (int64_t)bytes);
}

static void open_block(const struct hl_task *task, struct strip strip, int64_t first, int64_t end, size_t joined,
                       struct hl_block *block)
{
    int64_t pitch = task->layout->reduced[0].stride * task->type->size;
    int64_t places[HL_BLOCK_ROWS];

    block->rows = (size_t)hl_least((end - first) / (int64_t)joined, HL_BLOCK_ROWS);
    block->columns = strip.columns * joined;
    block->type = task->request->type;
    block->joined = joined;
    block->first = first;
    if (task->layout->reduced_rank == 1) {
        for (size_t i = 0; i < block->rows; i++)
            block->row[i] = strip.x + (first + (int64_t)(i * joined)) * pitch;
        return;
    }
    hl_places_of(task->layout, first, block->rows, places);
    for (size_t i = 0; i < block->rows; i++)
        block->row[i] = strip.x + places[i] * task->type->size;
}

/* Not inlined, nor is the next, so that their room is never on the stack together. */
__attribute__((noinline)) static void add_block(const struct hl_task *task, const struct hl_block *block, void *totals)
{
    size_t columns = block->columns / block->joined;
    union hl_partial partials[HL_BLOCK_COLUMNS];

    hl_task_fold(task)->take_columns(task, block, partials);
    for (size_t part = 0; part < block->joined; part++)
        hl_totals_merge(task, totals, partials + part * columns, columns);
}

/* Copies the columns a cache line's worth at a time, and takes each as a chunk. */
__attribute__((noinline)) static void add_copies(const struct hl_task *task, const struct hl_block *block,
                                                 unsigned char *totals)
{
    size_t size = task->type->size;
    size_t together = HL_GATHER_BYTES / HL_BLOCK_ROWS / size;
    _Alignas(64) unsigned char room[HL_GATHER_BYTES];

    for (size_t first = 0; first < block->columns; first += together) {
        size_t count = block->columns - first < together ? block->columns - first : together;

        hl_gather_columns(size, block->row, block->rows, (int64_t)first, count, task->layout->kept[0].stride, room);
        for (size_t i = 0; i < count; i++) {
            struct hl_chunk chunk = hl_chunk_at(task, room + i * block->rows * size, block->first, block->rows);

            hl_total_add(task, totals + (first + i) * hl_total_bytes(task), &chunk);
        }
    }
}

static void total_rows(const struct hl_task *task, struct strip strip, int64_t first, int64_t end, void *totals)
{
    size_t joined = rows_to_join(task, strip);
    struct hl_block block;

    /* The partial results of the first block need no merge, which matters when it is short and the only one. */
    if (joined == 1) {
        open_block(task, strip, first, end, 1, &block);
        hl_task_fold(task)->take_columns(task, &block, totals);
        first += (int64_t)block.rows;
    } else {
        hl_totals_clear(task, totals, strip.columns);
    }
    for (; joined && end - first >= (int64_t)joined; first += (int64_t)(block.rows * joined)) {
        open_block(task, strip, first, end, joined, &block);
        add_block(task, &block, totals);
    }
    for (; first < end; first += (int64_t)block.rows) {
        open_block(task, strip, first, end, 1, &block);
        add_copies(task, &block, totals);
    }
}

static void finish_strip(const struct hl_task *task, struct strip strip, const void *totals)
{
    hl_totals_finish(task, totals, strip.columns, strip.result,
                     (size_t)task->layout->kept[0].step * task->request->result_bytes);
}

static unsigned char *totals_of(const struct tiling *tiling, int64_t strip, int64_t band)
{
    return tiling->totals +
           (size_t)((strip * tiling->bands + band) * tiling->strip_columns) * hl_total_bytes(tiling->task);
}

/* Totals grow on the stack, where no other thread shares their cache lines. */
static void reduce_tiles(void *context, int64_t piece, int64_t first, int64_t end)
{
    const struct tiling *tiling = context;
    const struct hl_task *task = tiling->task;
    union {
        union hl_partial partials[HL_BLOCK_COLUMNS];
        hiplaunch_accumulator sums[EXACT_STRIP_COLUMNS];
    } totals;

    (void)piece;
    for (int64_t tile = first; tile < end; tile++) {
        struct strip strip = strip_at(tiling, tile % tiling->strips);
        int64_t band = tile / tiling->strips;
        int64_t top = band * tiling->band_rows;

        total_rows(task, strip, top, top + hl_least(tiling->band_rows, task->layout->length - top), &totals);
        if (tiling->totals)
            memcpy(totals_of(tiling, tile % tiling->strips, band), &totals, strip.columns * hl_total_bytes(task));
        else
            finish_strip(task, strip, &totals);
    }
}

static void merge_bands(void *context, int64_t index, int64_t first, int64_t end)
{
    const struct tiling *tiling = context;
    struct strip strip = strip_at(tiling, index);

    (void)first;
    (void)end;
    for (int64_t band = 1; band < tiling->bands; band++)
        hl_totals_merge(tiling->task, totals_of(tiling, index, 0), totals_of(tiling, index, band), strip.columns);
    finish_strip(tiling->task, strip, totals_of(tiling, index, 0));
}

static struct tiling tile(const struct hl_task *task)
{
    const struct hl_layout *layout = task->layout;
    int64_t widest = task->request->flags & HIPLAUNCH_EXACT ? EXACT_STRIP_COLUMNS : HL_BLOCK_COLUMNS;
    struct tiling tiling = {.task = task, .strip_columns = hl_least(layout->kept[0].extent, widest)};
    int64_t least_rows = HL_PIECE_BYTES / (tiling.strip_columns * task->type->size);
    int64_t most_tiles =
        hl_least(WANTED_TILES, MOST_BAND_BYTES / (tiling.strip_columns * (int64_t)hl_total_bytes(task)));
    int64_t rows;

    tiling.strips_across = divide_up(layout->kept[0].extent, tiling.strip_columns);
    tiling.strips = layout->results / layout->kept[0].extent * tiling.strips_across;
    rows = tiling.strips < most_tiles ? divide_up(layout->length, most_tiles / tiling.strips) : layout->length;
    rows = rows < least_rows ? least_rows : rows;
    tiling.band_rows = rows < layout->length ? divide_up(rows, HL_BLOCK_ROWS) * HL_BLOCK_ROWS : layout->length;
    tiling.bands = divide_up(layout->length, tiling.band_rows);
    return tiling;
}

hiplaunch_status hl_reduce_columns(const struct hl_task *task)
{
    struct tiling tiling = tile(task);
    int64_t tiles = tiling.strips * tiling.bands;
    double bytes = (double)task->layout->results * (double)task->layout->length * task->type->size;
    int64_t tiles_in_piece = (int64_t)(HL_PIECE_BYTES / (bytes / (double)tiles)) + 1;
    size_t band_bytes = tiling.bands > 1 ? (size_t)(tiles * tiling.strip_columns) * hl_total_bytes(task) : 0;

    if (band_bytes) {
        tiling.totals = malloc(band_bytes);
        if (!tiling.totals)
            return hl_fail_memory("the partial results of columns");
    }
    hl_share(task->threads, bytes, tiles, tiles_in_piece, reduce_tiles, &tiling);
    if (tiling.totals)
        hl_share(task->threads, (double)band_bytes, tiling.strips, 1, merge_bands, &tiling);
    free(tiling.totals);
    return HIPLAUNCH_OK;
}
