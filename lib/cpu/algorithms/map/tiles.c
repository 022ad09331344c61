/* SPDX-License-Identifier: MIT */
/* Cuts a tile into the runs that a map's loop takes. */
#include "cpu/algorithms/map/mapper.h"

#include <string.h>

/* An op may read this far past its values. */
enum { SLACK = 2 * HL_WIDEST_VECTOR };

static size_t reserve(size_t *used, size_t bytes)
{
    size_t start = *used;

    *used += bytes ? (bytes + SLACK + HL_WIDEST_VECTOR - 1) / HL_WIDEST_VECTOR * HL_WIDEST_VECTOR : 0;
    return start;
}

/* Returns the bytes that tiles of so many positions need. */
static size_t lay_out(struct hl_mapper *mapper, size_t positions)
{
    size_t used = 0, closed_up = 0;

    mapper->segments =
        reserve(&used, (mapper->needs->coordinates >> HL_COORDINATE_SEGMENT & 1) * sizeof(int64_t) * positions);
    for (struct hl_mapped_output *output = mapper->output; output < mapper->output + mapper->count; output++) {
        output->values = reserve(&used, output->size * positions);
        output->factors = reserve(&used, output->channel.has_factors * output->size * positions);
        output->present = reserve(&used, (output->channel.absence != HL_ABSENCE_FILLED) * positions);
        if (output->channel.absence == HL_ABSENCE_REMOVED && output->size > closed_up)
            closed_up = output->size;
    }
    mapper->closed_up = reserve(&used, closed_up * positions);
    return used;
}

void hl_mapper_prepare(struct hl_mapper *mapper, const struct hl_map_problem *problem)
{
    /* More would only push the buffers out of the cache. */
    enum { MOST_POSITIONS = 4096 };
    const hiplaunch_map *map = problem->map;

    hl_map_arguments(map, mapper->word);
    for (uint32_t f = 0; f < mapper->needs->forms; f++) {
        struct hl_form form = mapper->needs->form[f];

        mapper->base[f] =
            form.size
                ? mapper->word[HL_WORD_INPUTS + form.number + (form.kind == HL_FORM_WRITTEN ? map->input_count : 0)]
                : 0;
    }
    mapper->count = 0;
    for (size_t k = 0; k < map->output_count; k++) {
        struct hl_channel channel = hl_channel_of(problem, k);

        if (!hl_map_stores(problem, k))
            mapper->output[mapper->count++] = (struct hl_mapped_output){
                k, hl_types[channel.type].size, channel, problem->output[k].arithmetic == HL_ARITHMETIC_position, 0, 0,
                0};
    }
    mapper->capacity = MOST_POSITIONS;
    while (lay_out(mapper, (size_t)mapper->capacity) > HL_MAPPED_BYTES)
        mapper->capacity /= 2;
}

struct pass {
    const struct hl_mapper *mapper;
    struct hl_mapped *buffer;
    size_t done; /* the positions in the buffer */
    int64_t line_step[HL_MAP_FORMS];
    struct hl_map_run run;
};

static void call(struct pass *pass, size_t count, size_t lines)
{
    const struct hl_mapper *mapper = pass->mapper;
    unsigned char *bytes = pass->buffer->bytes;

    for (const struct hl_mapped_output *output = mapper->output; output < mapper->output + mapper->count; output++) {
        pass->run.output[output->number].values = bytes + output->values + pass->done * output->size;
        pass->run.output[output->number].factors =
            bytes + output->factors + pass->done * output->size * output->channel.has_factors;
        pass->run.output[output->number].present =
            bytes + output->present + pass->done * (output->channel.absence != HL_ABSENCE_FILLED);
    }
    pass->run.segments = (const int64_t *)(bytes + mapper->segments) +
                         pass->done * (mapper->needs->coordinates >> HL_COORDINATE_SEGMENT & 1);
    pass->run.count = count, pass->run.lines = lines;
    mapper->loop(&pass->run);
    pass->done += count * lines;
}

static void point_at(struct pass *pass, const int64_t *value, size_t line, size_t skipped)
{
    for (uint32_t f = 0; f < pass->mapper->needs->forms; f++) {
        uint64_t size = pass->mapper->needs->form[f].size;
        int64_t offset = value[f] + (int64_t)line * pass->line_step[f] + (int64_t)skipped * pass->run.step[f];

        pass->run.first[f].coordinate = size ? (int64_t)(pass->mapper->base[f] + (uint64_t)offset * size) : offset;
        pass->run.pitch[f] = pass->line_step[f] * (size ? (int64_t)size : 1);
    }
}

static void gather_lines(const struct pass *pass, uint32_t f, unsigned char *to, size_t count, size_t lines)
{
    size_t size = pass->mapper->needs->form[f].size;
    const unsigned char *from = pass->run.first[f].element;

    for (size_t i = 0; i < lines; i++)
        pass->mapper->target->gather(size, to + i * count * size, from + (int64_t)i * pass->run.pitch[f], count,
                                     pass->run.step[f]);
}

/*
 * The loop reads only contiguous elements, so those of the other arrays are gathered: several lines at a time, or a
 * piece of one.
 */
__attribute__((noinline)) static void call_gathering(struct pass *pass, const int64_t *value, size_t count,
                                                     size_t lines, size_t bytes)
{
    enum { ROOM = 1 << 13 };
    const struct hl_map_needs *needs = pass->mapper->needs;
    _Alignas(HL_WIDEST_VECTOR) unsigned char room[ROOM + HL_MAP_INPUTS * HL_WIDEST_VECTOR];
    size_t most = ROOM / bytes / HL_WIDEST_VECTOR * HL_WIDEST_VECTOR, most_lines = count < most ? most / count : 1;

    for (size_t line = 0; line < lines; line += most_lines) {
        for (size_t skipped = 0; skipped < count; skipped += most) {
            size_t piece = count - skipped < most ? count - skipped : most;
            size_t some = lines - line < most_lines ? lines - line : most_lines;
            unsigned char *to = room;

            point_at(pass, value, line, skipped);
            for (uint32_t f = 0; f < needs->forms && needs->form[f].kind == HL_FORM_READ; f++) {
                if (pass->run.step[f] == 1)
                    continue;
                /* What is broadcast is there from the piece before. */
                if (pass->run.step[f] || !skipped)
                    gather_lines(pass, f, to, piece, some);
                pass->run.first[f].element = to;
                pass->run.pitch[f] = (int64_t)(piece * needs->form[f].size);
                pass->run.ahead[f] = 0;
                to += most * needs->form[f].size + HL_WIDEST_VECTOR;
            }
            call(pass, piece, some);
        }
    }
}

/* For positions along which the run's steps hold, and for several lines the pass's too. */
static void evaluate(struct pass *pass, int64_t position, size_t count, size_t lines)
{
    const struct hl_map_needs *needs = pass->mapper->needs;
    int64_t value[HL_MAP_FORMS];
    size_t gathered = 0;

    hl_forms_at(&pass->mapper->positions, position, value);
    for (uint32_t f = 0; f < needs->forms && needs->form[f].kind == HL_FORM_READ && count > 1; f++)
        gathered += pass->run.step[f] != 1 ? needs->form[f].size : 0;
    if (gathered) {
        call_gathering(pass, value, count, lines, gathered);
    } else {
        point_at(pass, value, 0, 0);
        call(pass, count, lines);
    }
}

/* One of a tile's two directions: some positions, which a list gives or which lie evenly. */
struct line {
    size_t count;
    const int64_t *list;
    int64_t distance;
};

static int64_t place_on(struct line line, size_t i)
{
    return line.list ? line.list[i] : (int64_t)i * line.distance;
}

/* How many positions from one on make a run, whose steps it sets. */
static size_t run_from(struct pass *pass, struct line line, size_t first)
{
    int64_t distance = first + 1 < line.count ? place_on(line, first + 1) - place_on(line, first) : 0;
    size_t end = line.list ? first + 1 : line.count;

    if (!hl_forms_along(&pass->mapper->positions, distance, pass->run.step))
        return 1;
    while (end < line.count && line.list[end] - line.list[end - 1] == distance)
        end++;
    return end - first;
}

/* About a page on: along the line, or in a later one if the lines lie apart. */
static void look_ahead(struct pass *pass, size_t count, bool has_even_lines)
{
    enum { AHEAD_BYTES = 4096 };

    for (uint32_t f = 0; f < pass->mapper->needs->forms; f++) {
        uint64_t size = pass->mapper->needs->form[f].size;

        pass->run.ahead[f] = has_even_lines && size
                                 ? (uint64_t)pass->line_step[f] * size * ((AHEAD_BYTES - 1) / (count * size) + 1)
                                 : AHEAD_BYTES;
    }
}

static void evaluate_lines(struct pass *pass, int64_t origin, struct line outer, struct line inner)
{
    bool has_even_lines = outer.count > 1 && inner.count && !outer.list &&
                          hl_forms_along(&pass->mapper->positions, outer.distance, pass->line_step);

    /* Lines that follow each other, within a field, are one. */
    if (has_even_lines && !inner.list && inner.count > 1 && outer.distance == inner.distance * (int64_t)inner.count)
        inner.count *= outer.count, outer.count = 1, has_even_lines = false;
    if (!has_even_lines)
        memset(pass->line_step, 0, pass->mapper->needs->forms * sizeof *pass->line_step);
    look_ahead(pass, inner.count, has_even_lines);
    if (has_even_lines && run_from(pass, inner, 0) == inner.count) {
        evaluate(pass, origin + place_on(inner, 0), inner.count, outer.count);
        return;
    }
    for (size_t i = 0; i < outer.count; i++) {
        for (size_t j = 0, count; j < inner.count; j += count) {
            count = run_from(pass, inner, j);
            evaluate(pass, origin + place_on(outer, i) + place_on(inner, j), count, 1);
        }
    }
}

static void list_segments(const struct hl_mapper *mapper, const struct hl_tile *tile, struct hl_mapped *buffer)
{
    int64_t *to = (int64_t *)(buffer->bytes + mapper->segments);

    for (size_t i = 0; i < tile->count && mapper->needs->coordinates >> HL_COORDINATE_SEGMENT & 1; i++)
        for (size_t left = hl_tile_length(tile, i); left > 0; left--)
            *to++ = tile->segment + (tile->are_segments ? (int64_t)i : 0);
}

/* The loop runs the longer way, unless the other is long enough and lies closer together. */
static bool goes_across(const struct hl_mapper *mapper, const struct hl_tile *tile, size_t across, size_t along)
{
    enum { LONG_ENOUGH = 16 };

    if (!mapper->takes_blocks || tile->are_segments || !tile->length || tile->length > HL_BLOCK_ROWS)
        return false;
    if (!tile->block && mapper->positions.fields == 1 && !tile->starts && !tile->rows &&
        tile->pitch == tile->stride * (int64_t)tile->length)
        return false;
    return tile->block ? across >= LONG_ENOUGH || across >= along : along < LONG_ENOUGH && across > along;
}

struct hl_tile hl_map_tile(const struct hl_mapper *mapper, int64_t origin, const struct hl_tile *tile,
                           struct hl_mapped *buffer)
{
    struct line entries = {tile->count, tile->starts, tile->pitch}, elements = {tile->length, tile->rows, tile->stride};
    struct hl_tile filled = *tile;
    struct pass pass;

    pass.mapper = mapper, pass.buffer = buffer, pass.done = 0, pass.run.word = mapper->word;
    memset(pass.run.output, 0, sizeof pass.run.output);
    list_segments(mapper, tile, buffer);
    filled.solid_end = (uintptr_t)(buffer + 1);
    filled.rows = NULL;
    /* Segments follow each other, and keep their starts. */
    if (tile->lengths) {
        elements.count = (size_t)(tile->starts[tile->count] - tile->starts[0]);
        evaluate_lines(&pass, tile->starts[0], (struct line){1, NULL, 0}, elements);
        return filled;
    }
    filled.block = goes_across(mapper, tile, run_from(&pass, entries, 0), run_from(&pass, elements, 0));
    filled.starts = NULL;
    filled.pitch = filled.block ? 1 : (int64_t)tile->length;
    filled.stride = filled.block ? (int64_t)tile->count : 1;
    evaluate_lines(&pass, origin, filled.block ? elements : entries, filled.block ? entries : elements);
    return filled;
}
