/* SPDX-License-Identifier: MIT */
/* Walks over the reduced axes of a layout, and copies what it finds. */
#include "cpu/reduce/gather.h"

#include "cpu/reduce/specialise.h"
#include "cpu/reduce/total.h"

/* Adjacent elements are worth a chunk of their own, with no copy, from this many bytes. */
enum { LEAST_BYTES_IN_PLACE = 4096 };

/* A place in a walk over one result's elements. */
struct walk {
    const struct hl_layout *layout;
    int64_t run, along;
};

struct stretch {
    int64_t place, n;
};

static struct walk walk_from(const struct hl_layout *layout, int64_t first)
{
    return (struct walk){layout, first / layout->reduced[0].extent, first % layout->reduced[0].extent};
}

/* Passes up to `most` elements, and no further than the end of their run. */
static struct stretch advance(struct walk *walk, int64_t most)
{
    hiplaunch_axis axis = walk->layout->reduced[0];
    struct stretch stretch = {hl_layout_run(walk->layout, walk->run) + walk->along * axis.stride,
                              hl_least(most, axis.extent - walk->along)};

    walk->along += stretch.n;
    if (walk->along == axis.extent)
        *walk = (struct walk){walk->layout, walk->run + 1, 0};
    return stretch;
}

void hl_places_of(const struct hl_layout *layout, int64_t first, size_t count, int64_t *places)
{
    struct walk walk = walk_from(layout, first);

    for (size_t done = 0; done < count;) {
        struct stretch stretch = advance(&walk, (int64_t)(count - done));

        for (int64_t i = 0; i < stretch.n; i++)
            places[done++] = stretch.place + i * layout->reduced[0].stride;
    }
}

INLINE void copy_sized(size_t size, unsigned char *restrict to, const unsigned char *from, int64_t n, int64_t stride)
{
    for (int64_t i = 0; i < n; i++)
        memcpy(to + i * (int64_t)size, from + i * stride * (int64_t)size, size);
}

static void copy(int64_t size, unsigned char *to, const void *x, struct stretch stretch, int64_t stride)
{
    const unsigned char *from = (const unsigned char *)x + stretch.place * size;

    if (stride == 1)
        memcpy(to, from, (size_t)(stretch.n * size));
    else
        WITH_SIZE(size, copy_sized, to, from, stretch.n, stride);
}

/* A dot product's y takes the second half of the room. */
static struct hl_chunk copy_chunk(const struct hl_task *task, struct walk *walk, int64_t first, int64_t end,
                                  unsigned char *room)
{
    const struct hl_reduction *request = task->request;
    int64_t size = task->type->size;
    int64_t y_stride = task->layout->y_stride;
    int64_t n = hl_least(end - first, HL_GATHER_BYTES / (request->y ? 2 * size : size));
    struct hl_chunk chunk = hl_chunk_at(task, room, first, (size_t)n);

    for (int64_t done = 0; done < n;) {
        struct stretch stretch = advance(walk, n - done);

        copy(size, room + done * size, request->x, stretch, task->layout->reduced[0].stride);
        done += stretch.n;
    }
    if (request->y) {
        chunk.y = room + HL_GATHER_BYTES / 2;
        copy(size, room + HL_GATHER_BYTES / 2, request->y, (struct stretch){first * y_stride, n}, y_stride);
    }
    return chunk;
}

static struct hl_chunk chunk_in_place(const struct hl_task *task, struct walk *walk, int64_t first, int64_t end)
{
    struct stretch stretch = advance(walk, hl_least(end - first, hl_task_chunk_length(task)));

    return hl_chunk_at(task, (const char *)task->request->x + stretch.place * task->type->size, first,
                       (size_t)stretch.n);
}

void hl_gather_into(const struct hl_task *task, int64_t first, int64_t end, void *total)
{
    hiplaunch_axis axis = task->layout->reduced[0];
    bool in_place = axis.stride == 1 && axis.extent >= LEAST_BYTES_IN_PLACE / task->type->size && !task->request->y;
    _Alignas(64) unsigned char room[HL_GATHER_BYTES];
    struct walk walk;

    if (first == end)
        return;
    walk = walk_from(task->layout, first);
    while (first < end) {
        struct hl_chunk chunk =
            in_place ? chunk_in_place(task, &walk, first, end) : copy_chunk(task, &walk, first, end, room);

        hl_total_add(task, total, &chunk);
        first += (int64_t)chunk.n;
    }
}

/* A few rows at a time: their lines stay in the cache even if they all fall in one of its sets. */
INLINE void transpose(size_t size, const unsigned char *const *row, size_t rows, int64_t first, size_t count,
                      int64_t stride, unsigned char *restrict to)
{
    const size_t together = 8;
    size_t done = 0;

    for (; done + together <= rows; done += together) {
        for (size_t column = 0; column < count; column++) {
            int64_t offset = (first + (int64_t)column) * stride * (int64_t)size;

            UNROLLED
            for (size_t i = 0; i < together; i++)
                memcpy(to + (column * rows + done + i) * size, row[done + i] + offset, size);
        }
    }
    for (; done < rows; done++)
        for (size_t column = 0; column < count; column++)
            memcpy(to + (column * rows + done) * size, row[done] + (first + (int64_t)column) * stride * (int64_t)size,
                   size);
}

void hl_gather_columns(size_t size, const unsigned char *const *row, size_t rows, int64_t first, size_t count,
                       int64_t stride, void *to)
{
    WITH_SIZE(size, transpose, row, rows, first, count, stride, to);
}

void hl_take_column(const struct hl_task *task, const struct hl_block *block, size_t column, union hl_partial *partial)
{
    _Alignas(64) unsigned char room[HL_BLOCK_ROWS * sizeof(double)];
    struct hl_chunk chunk = hl_chunk_at(task, room, 0, block->rows);

    hl_gather_columns(task->type->size, block->row, block->rows, (int64_t)column, 1, 1, room);
    hl_task_fold(task)->take(task, &chunk, partial);
}
