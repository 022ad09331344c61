/* SPDX-License-Identifier: MIT */
/*
 * Plain sums, means and extremes by key, which are common, and cheaper than putting the rows in order. Each element
 * goes straight to its total: 64 bits for integers, a double for narrower floats, a pair for doubles, or the largest
 * key of arithmetic/order.h. For a mean, a group has one more total's room, with the count of its rows, and the widest
 * integers have 128 bits. Those are added with their sign bits flipped, which makes them unsigned.
 */
#include "cpu/algorithms/groups/direct.h"

#include "arithmetic/pair.h"
#include "cpu/algorithms/groups/element.h"

enum {
    MOST_COLUMNS = 1024,
    IN_VECTOR = 4,
    /* From this width on, the vector loops over sorted rows find means and extremes sooner. */
    WIDE_ROW = 8
};

/* A copy of what the loops read, so that no store seems to change it. */
struct operands {
    uint64_t sign; /* an element's sign bit, or 0 if it has none */
    struct hl_order order;
};

INLINE void add_element(struct form form, const struct operands *with, void *restrict totals, int64_t total,
                        const void *restrict x, int64_t index)
{
    hiplaunch_type type = form.type;
    uint32_t size = type == HIPLAUNCH_U8 ? 1 : type == HIPLAUNCH_U16 ? 2 : type == HIPLAUNCH_U32 ? 4 : 8;

    if (form.kind == EXTREME) {
        uint64_t key = hl_order_key(&with->order, size, hl_bits_at(size, x, index));
        uint64_t *largest = (uint64_t *)totals + total;

        *largest = key > *largest ? key : *largest;
    } else if (type == HIPLAUNCH_F64) {
        struct hl_pair *pair = (struct hl_pair *)totals + total;
        struct hl_pair sum = hl_two_sum(pair->high, hl_value_at(type, x, index));

        /* Were the two stored as one vector, a hot key's next addition would wait for the low part too. */
        *(volatile double *)&pair->high = sum.high;
        pair->low += sum.low;
    } else if (type >= HIPLAUNCH_F16) {
        ((double *)totals)[total] += hl_value_at(type, x, index);
    } else if (words_of(form) == 2) {
        ((hl_int128 *)totals)[total] += hl_bits_at(size, x, index) ^ with->sign;
    } else {
        ((uint64_t *)totals)[total] += (hl_bits_at(size, x, index) ^ with->sign) - with->sign;
    }
}

/* A group's totals are `pitch` apart from the next's. */
INLINE void add_row(struct form form, const struct operands *with, void *restrict totals, int64_t group, int64_t pitch,
                    const void *restrict x, int64_t from, int64_t columns)
{
    int64_t to = group * pitch, column = 0;

    /* A loop of a known length becomes vector code. */
    for (; column + IN_VECTOR <= columns; column += IN_VECTOR)
        for (int64_t j = 0; j < IN_VECTOR; j++)
            add_element(form, with, totals, to + column + j, x, from + column + j);
    for (; column < columns; column++)
        add_element(form, with, totals, to + column, x, from + column);
    if (form.kind == MEAN)
        ((int64_t *)totals)[(to + pitch - 1) * words_of(form)]++;
}

typedef double two_doubles __attribute__((vector_size(16), aligned(8), may_alias));

/* As add_element(), two at a time. The compiler cannot do that, because of the volatile store. */
static void add_wide_row(struct hl_pair *totals, const double *x, int64_t columns)
{
    int64_t column = 0;

    for (; column + 2 <= columns; column += 2) {
        two_doubles *const both = (two_doubles *)(totals + column);
        const two_doubles first = both[0], second = both[1], term = *(const two_doubles *)(x + column);
        const two_doubles before = {first[0], second[0]}, high = before + term, taken = high - before;
        const two_doubles low = (two_doubles){first[1], second[1]} + ((before - (high - taken)) + (term - taken));

        both[0] = (two_doubles){high[0], low[0]};
        both[1] = (two_doubles){high[1], low[1]};
    }
    if (column < columns)
        totals[column] = hl_pair_add(totals[column], x[column]);
}

/* For single elements and a piece that has every group. It stops at any other key, and returns that row. */
INLINE int64_t add_unpicked(size_t key_size, struct form form, const struct operands *with,
                            const struct hl_keyed_problem *problem, const struct hl_keyed_piece *piece, int64_t row)
{
    const void *x = problem->reduction.source.x, *keys = problem->keys;
    uint64_t groups = hl_keys_of(problem, 0, 0, piece->groups).count;
    int64_t end = piece->end_row, pitch = form.kind == MEAN ? 2 : 1;
    void *totals = piece->totals;

    for (; groups > HL_CACHED_TOTALS && row + HL_FETCHED_AHEAD < end && hl_bits_at(key_size, keys, row) < groups;
         row++) {
        hl_fetch_total(totals, hl_bits_at(key_size, keys, row + HL_FETCHED_AHEAD) * (uint64_t)(pitch * words_of(form)));
        add_row(form, with, totals, (int64_t)hl_bits_at(key_size, keys, row), pitch, x, row, 1);
    }
    for (; row < end && hl_bits_at(key_size, keys, row) < groups; row++)
        add_row(form, with, totals, (int64_t)hl_bits_at(key_size, keys, row), pitch, x, row, 1);
    return row;
}

INLINE void add_rows(hiplaunch_type type, enum kind kind, struct hl_keyed_task *keyed,
                     const struct hl_keyed_piece *piece)
{
    const struct hl_keyed_problem *problem = keyed->problem;
    const struct hl_type *of = &hl_types[problem->reduction.source.type];
    const struct form form = {kind, type};
    const struct operands with = {(uint64_t)(of->class == HL_SIGNED) << (8 * of->size - 1),
                                  order_of(&problem->reduction)};
    const int64_t width = problem->width, pitch = keyed->columns + (kind == MEAN), columns = piece->columns;
    const void *x = problem->reduction.source.x;
    void *totals = piece->totals;
    struct hl_picked picked;

    for (int64_t row = piece->first_row; row < piece->end_row; row += HL_MOST_PICKED) {
        if (width == 1 && piece->groups == problem->groups)
            row = WITH_SIZE(hl_types[problem->key_type].size, add_unpicked, form, &with, problem, piece, row);
        hl_pick_rows(keyed, piece, row, piece->end_row, &picked);

        const int64_t first = row * width + piece->first_column;
        const size_t count = picked.count;

        if (type == HIPLAUNCH_F64 && kind == SUM && columns >= WIDE_ROW) {
            for (size_t i = 0; i < count; i++)
                add_wide_row((struct hl_pair *)totals + picked.group[i] * pitch,
                             (const double *)x + first + picked.row[i] * width, columns);
            continue;
        }
        for (size_t i = 0; width == 1 && i < count; i++)
            add_row(form, &with, totals, picked.group[i], 1 + (kind == MEAN), x, first + picked.row[i], 1);
        for (size_t i = 0; width > 1 && i < count; i++)
            add_row(form, &with, totals, picked.group[i], pitch, x, first + picked.row[i] * width, columns);
    }
}

INLINE void add_words(size_t size, enum kind kind, struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    add_rows(size == 1   ? HIPLAUNCH_U8
             : size == 2 ? HIPLAUNCH_U16
             : size == 4 ? HIPLAUNCH_U32
                         : HIPLAUNCH_U64,
             kind, keyed, piece);
}

INLINE bool add(enum kind kind, struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    hiplaunch_type type = keyed->problem->reduction.source.type;

    if (kind != EXTREME && hl_types[type].class == HL_FLOATING)
        WITH_FLOATING_TYPE(type, add_rows, kind, keyed, piece);
    else
        WITH_SIZE(hl_types[type].size, add_words, kind, keyed, piece);
    return true;
}

static bool add_for_sums(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    return add(SUM, keyed, piece);
}

static bool add_for_means(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    return add(MEAN, keyed, piece);
}

static bool add_for_extremes(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    return add(EXTREME, keyed, piece);
}

static bool is_direct(const struct hl_keyed_problem *problem)
{
    const struct hl_problem *reduction = &problem->reduction;

    if (reduction->op != HIPLAUNCH_SUM && problem->width >= WIDE_ROW)
        return false;
    if (reduction->arithmetic == HL_ARITHMETIC_extreme)
        return hl_ops[reduction->op].values == 1;
    if (reduction->flags & (HIPLAUNCH_EXACT | HIPLAUNCH_SKIP_NAN) || hl_is_complex(reduction->source.type))
        return false;
    /* The sum behind a mean must not wrap. */
    if (reduction->arithmetic == HL_ARITHMETIC_integer_mean)
        return hl_types[reduction->source.type].size == 8 || reduction->shape.n <= INT32_MAX;
    return reduction->op == HIPLAUNCH_SUM || reduction->op == HIPLAUNCH_MEAN;
}

bool hl_choose_direct(struct hl_keyed_task *keyed)
{
    const struct hl_problem *reduction = &keyed->problem->reduction;
    enum kind kind = kind_of(reduction);

    if (!is_direct(keyed->problem))
        return false;
    keyed->columns = hl_least(keyed->problem->width, MOST_COLUMNS);
    keyed->group_bytes = (keyed->columns + (kind == MEAN)) * total_bytes(reduction);
    keyed->add = kind == SUM ? add_for_sums : kind == MEAN ? add_for_means : add_for_extremes;
    keyed->finish = kind == SUM ? hl_finish_sums : kind == MEAN ? hl_finish_means : hl_finish_extremes;
    return true;
}
