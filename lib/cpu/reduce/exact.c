/* SPDX-License-Identifier: MIT */
/* Exact reductions and accumulators on the CPU. Integer addition has no order, so threads merge as they finish. */
#include "cpu/reduce/exact.h"

#include "core/error.h"
#include "cpu/mode.h"
#include "cpu/reduce/element.h"
#include "cpu/reduce/gather.h"
#include "cpu/reduce/reduce.h"
#include "reduce/accumulator.h"

#include <inttypes.h>

_Static_assert(HL_ACCUMULATOR_WORDS == HIPLAUNCH_ACCUMULATOR_WORDS, "one layout for the library and its users");

/* Far fewer than the adds that a word has room for, and enough to make the merge cheap. */
enum { PIECE_LENGTH = 1 << 16 };

struct exact_sum {
    const struct hl_task *task;
    struct hl_lock lock;
    hiplaunch_accumulator total;
};

static void add_range(const struct hl_task *task, int64_t first, int64_t end, int64_t *word)
{
    if (task->layout) {
        hl_gather_into(task, first, end, word);
        return;
    }
    for (; first < end; first += HL_EXACT_TERMS) {
        struct hl_chunk chunk = hl_task_chunk(task, first, end, HL_EXACT_TERMS);

        hl_exact_add(task->loops, &chunk, hl_task_term(task), word);
    }
}

static void add_piece(void *context, int64_t index, int64_t first, int64_t end)
{
    struct exact_sum *sum = context;
    int64_t word[HL_ACCUMULATOR_WORDS] = {0};

    (void)index;
    add_range(sum->task, first, end, word);
    hl_lock(&sum->lock);
    for (int i = 0; i < HL_FIRST_RESERVED; i++)
        sum->total.word[i] += word[i];
    hl_accumulator_normalise(sum->total.word, 0);
    hl_unlock(&sum->lock);
}

static hiplaunch_status check_words(const hiplaunch_accumulator *sum)
{
    for (int i = 0; i < HL_ACCUMULATOR_WORDS; i++)
        if (!hl_accumulator_word_valid(i, sum->word[i]))
            return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT,
                           "word %d of the accumulator is %" PRId64 ", which no sum or merge gives", i, sum->word[i]);
    return HIPLAUNCH_OK;
}

/* Not inlined, so that the root's estimate stays within the default mode, where it raises nothing for the caller. */
__attribute__((noinline)) void hl_exact_round(const int64_t *word, hiplaunch_op op, hiplaunch_type type, void *result)
{
    int first = 0;
    int end = HL_SUM_WORDS;

    while (first < end && word[first] == 0)
        first++;
    while (first < end && word[end - 1] == 0)
        end--;
    hl_element_store(result, hl_types[type].size, 0,
                     hl_accumulator_round(word, first, end, type == HIPLAUNCH_F64, op == HIPLAUNCH_NRM2));
}

hiplaunch_status hl_exact_reduce(const struct hl_task *task)
{
    const struct hl_reduction *request = task->request;
    bool accumulate = (request->flags & HIPLAUNCH_ACCUMULATE) != 0;
    struct exact_sum sum = {.task = task};

    if (accumulate) {
        hiplaunch_status status = check_words(request->result);

        if (status != HIPLAUNCH_OK)
            return status;
        sum.total = *(const hiplaunch_accumulator *)request->result;
    }
    if (request->n <= PIECE_LENGTH)
        add_range(task, 0, request->n, sum.total.word);
    else
        hl_task_share(task, PIECE_LENGTH, add_piece, &sum);
    if (!accumulate) {
        hl_exact_round(sum.total.word, request->op, task->type->wide, request->result);
        return HIPLAUNCH_OK;
    }
    hl_accumulator_normalise(sum.total.word, 0);
    *(hiplaunch_accumulator *)request->result = sum.total;
    return HIPLAUNCH_OK;
}

hiplaunch_status hl_cpu_round(hiplaunch_stream *stream, const struct hl_rounding *request)
{
    hiplaunch_status status = check_words(request->sum);

    (void)stream;
    if (status != HIPLAUNCH_OK)
        return status;
    if (request->op != HIPLAUNCH_SUM && hl_accumulator_negative(request->sum->word, 0, HL_SUM_WORDS))
        return hl_fail(HIPLAUNCH_ERROR_INVALID_ARGUMENT, "the accumulator holds a negative sum, which no %s gives",
                       hl_ops[request->op].name);

    struct hl_mode mode = hl_mode_enter();
    hl_exact_round(request->sum->word, request->op, request->type, request->result);
    hl_mode_leave(mode);
    return HIPLAUNCH_OK;
}
