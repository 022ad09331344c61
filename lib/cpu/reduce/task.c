/* SPDX-License-Identifier: MIT */
/* Shares the pieces of a reduction among threads. */
#include "cpu/reduce/task.h"

#include "cpu/mode.h"
#include "cpu/pool.h"

#include <stdatomic.h>

/* Reading less than this takes less time than waking a thread. */
enum { BYTES_FOR_A_THREAD = 1 << 19 };

struct pieces {
    hl_piece_work *work;
    void *context;
    int64_t n, length, count;
    atomic_size_t next;
};

static void claim_pieces(void *context)
{
    struct pieces *pieces = context;
    struct hl_mode mode = hl_mode_enter();

    for (;;) {
        int64_t index = (int64_t)atomic_fetch_add_explicit(&pieces->next, 1, memory_order_relaxed);

        if (index >= pieces->count)
            break;
        pieces->work(pieces->context, index, index * pieces->length,
                     index == pieces->count - 1 ? pieces->n : (index + 1) * pieces->length);
    }
    hl_mode_leave(mode);
}

int64_t hl_share(uint32_t threads, double bytes, int64_t n, int64_t length, hl_piece_work *work, void *context)
{
    struct pieces pieces = {work, context, n, length, n / length + (n % length != 0), 0};
    double worthwhile = bytes / BYTES_FOR_A_THREAD;

    if (worthwhile >= 2 && threads > 1 && pieces.count > 1)
        hl_pool_run(worthwhile < threads ? (uint32_t)worthwhile : threads, claim_pieces, &pieces);
    else
        claim_pieces(&pieces);
    return pieces.count;
}
