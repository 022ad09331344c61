/* SPDX-License-Identifier: MIT */
/* The largest key in each of many short runs, as a value or an index. */
#ifndef HL_CPU_REDUCE_LOOPS_RUN_PICKS_H
#define HL_CPU_REDUCE_LOOPS_RUN_PICKS_H

#include "cpu/reduce/loops/extremes.h"
#include "cpu/reduce/loops/runs.h"

/* Beyond this a chunk's loop is as quick. */
enum { LONGEST_PICK_BYTES = 4096 };

INLINE void store_index(struct hl_order order, uint64_t key, int64_t place, unsigned char *result)
{
    *(int64_t *)result = key < order.floor ? -1 : place;
}

/* Returns how many runs it did. */
INLINE size_t pick_side_by_side(size_t size, bool gives_index, const struct hl_runs *restrict runs,
                                struct hl_order order)
{
    size_t lanes = WIDTH / size;
    size_t done = 0;

    for (; done + lanes <= runs->count; done += lanes) {
        const unsigned char *x = runs->x + runs->start[done] * (int64_t)size;
        unsigned char *result = runs->result + done * runs->step;
        vbits best = splat(size, sign_bit(size));
        vbits place = {0};

        for (int64_t i = 0; i < runs->length[0]; i++) {
            vbits keys =
                signed_keys(size, order, load_apart(size, lanes, x + i * runs->stride * (int64_t)size, runs->pitch));

            place = choose(LANEWISE(vi, size, keys, >, best), splat(size, (uint64_t)i), place);
            best = greater(size, best, keys);
        }
        if (!gives_index)
            store_apart(size, values_of_keys(size, order, best), result, runs->step);
        for (size_t lane = 0; gives_index && lane < lanes; lane++)
            store_index(order, hl_element_bits(&best, size, lane) ^ sign_bit(size),
                        (int64_t)hl_element_bits(&place, size, lane), result + lane * runs->step);
    }
    return done;
}

INLINE void pick_singly(size_t size, bool gives_index, struct hl_order order, const unsigned char *x, int64_t n,
                        int64_t stride, unsigned char *result)
{
    uint64_t best = 0;
    int64_t place = n ? 0 : -1;

    for (int64_t i = 0; i < n; i++) {
        uint64_t key = hl_order_key(&order, (uint32_t)size, hl_element_bits(x + i * stride * (int64_t)size, size, 0));

        place = key > best ? i : place;
        best = key > best ? key : best;
    }
    if (gives_index)
        store_index(order, best, place, result);
    else
        hl_element_store(result, size, 0, hl_order_value(&order, (uint32_t)size, best));
}

/* Of the first element whose key is in every lane of `best`. The vector at `last` is the last to look in. */
INLINE int64_t place_of_key(size_t size, struct hl_order order, const unsigned char *x, size_t last, vbits best)
{
    for (size_t offset = 0;; offset = offset + WIDTH < last ? offset + WIDTH : last) {
        vbits found = LANEWISE(vi, size, signed_keys(size, order, load(x + offset, 0)), ==, best);

        if (!any(found) && offset < last)
            continue;
        for (size_t lane = 0;; lane++)
            if (hl_element_bits(&found, size, lane) || lane == WIDTH / size - 1)
                return (int64_t)(offset / size + lane);
    }
}

/* A whole vector can be read at x. A longer run's last vector overlaps the one before, so it reads nothing past it. */
INLINE void pick_by_vectors(size_t size, bool gives_index, struct hl_order order, const unsigned char *x, size_t bytes,
                            unsigned char *result)
{
    size_t last = bytes > WIDTH ? bytes - WIDTH : 0;
    vbits best =
        choose(first_bytes(bytes - last), signed_keys(size, order, load(x + last, 0)), splat(size, sign_bit(size)));

    for (size_t offset = 0; offset < last; offset += WIDTH) {
        fetch((uintptr_t)x + offset + FETCH_AHEAD_BYTES, 1);
        best = greater(size, best, signed_keys(size, order, load(x + offset, 0)));
    }
    best = spread_extreme(size, best, true);
    if (gives_index)
        store_index(order, (best[0] ^ sign_bit(size)) & all_bits(size),
                    bytes ? place_of_key(size, order, x, last, best) : -1, result);
    else
        hl_element_store(result, size, 0, values_of_keys(size, order, best)[0]);
}

INLINE void pick_runs(size_t size, bool gives_index, struct hl_runs *restrict runs, struct hl_order order)
{
    int64_t lanes = (int64_t)(WIDTH / size);
    int64_t longest = runs->stride == 1 ? (int64_t)(LONGEST_PICK_BYTES / size) : HL_LONGEST_SCALAR_RUN;

    for (size_t i = is_side_by_side(runs, lanes) ? pick_side_by_side(size, gives_index, runs, order) : 0;
         i < runs->count; i++) {
        const unsigned char *x = runs->x + runs->start[i] * (int64_t)size;
        unsigned char *result = runs->result + i * runs->step;
        int64_t n = runs->length[i];

        if (n > longest)
            hl_runs_leave(runs, i);
        else if (runs->start[i] + lanes <= runs->solid_end || (runs->stride == 1 && n >= lanes))
            pick_by_vectors(size, gives_index, order, x, (size_t)n * size, result);
        else
            pick_singly(size, gives_index, order, x, n, runs->stride, result);
    }
}

static void run_picks(struct hl_runs *runs, size_t size, const struct hl_order *order, bool gives_index)
{
    if (gives_index)
        WITH_SIZE(size, pick_runs, true, runs, *order);
    else
        WITH_SIZE(size, pick_runs, false, runs, *order);
}

#endif
