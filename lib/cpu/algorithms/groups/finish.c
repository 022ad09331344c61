/* SPDX-License-Identifier: MIT */
/* Merges the totals of direct.c over the bands, and writes the results. */
#include "arithmetic/mean.h"
#include "arithmetic/pair.h"
#include "cpu/algorithms/groups/direct.h"

#include <string.h>

/* How many there are, and the bytes from one's totals to the next's. */
struct bands {
    int64_t count, bytes;
};

INLINE struct bands bands_of(const struct hl_keyed_task *keyed)
{
    return (struct bands){keyed->bands, keyed->band_bytes};
}

/* These four merge one total over the bands. */
INLINE uint64_t sum_of_words(struct bands bands, const unsigned char *total)
{
    uint64_t sum = *(const uint64_t *)total;

    for (int64_t band = 1; band < bands.count; band++)
        sum += *(const uint64_t *)(total + band * bands.bytes);
    return sum;
}

INLINE hl_int128 sum_of_long_words(struct bands bands, const unsigned char *total)
{
    hl_int128 sum = 0;

    for (int64_t band = 0; band < bands.count; band++)
        sum += *(const hl_int128 *)(total + band * bands.bytes);
    return sum;
}

INLINE uint64_t largest_of_words(struct bands bands, const unsigned char *total)
{
    uint64_t largest = 0;

    for (int64_t band = 0; band < bands.count; band++) {
        uint64_t key = *(const uint64_t *)(total + band * bands.bytes);

        largest = key > largest ? key : largest;
    }
    return largest;
}

/* Totals start at +0, so a sum that is zero is too. */
INLINE double sum_of_numbers(struct bands bands, bool is_pair, const unsigned char *total)
{
    struct hl_pair sum = is_pair ? *(const struct hl_pair *)total : (struct hl_pair){*(const double *)total, 0};

    for (int64_t band = 1; band < bands.count; band++) {
        if (is_pair)
            sum = hl_pair_merge(sum, *(const struct hl_pair *)(total + band * bands.bytes));
        else
            sum.high += *(const double *)(total + band * bands.bytes);
    }
    return is_pair ? hl_pair_value(sum) : sum.high;
}

/* `wide` is F64, F32 for the narrower floats, or U64 for integers. */
INLINE void finish_plain_sums(hiplaunch_type wide, struct bands bands, const struct hl_keyed_task *keyed,
                              const struct hl_keyed_piece *piece)
{
    const int64_t width = keyed->problem->width, each = words_of((struct form){SUM, wide}) * (int64_t)sizeof(uint64_t);
    /* Whole rows lie end to end, and so do their totals. */
    const int64_t runs = piece->columns == width ? 1 : piece->groups, length = piece->groups / runs * piece->columns;
    void *const results = keyed->problem->reduction.sink.result;

    for (int64_t run = 0; run < runs; run++) {
        const unsigned char *total = piece->totals + run * keyed->group_bytes;
        const int64_t first = (piece->first_group + run) * width + piece->first_column;

        for (int64_t i = first; i < first + length; i++, total += each) {
            if (wide == HIPLAUNCH_F64)
                ((double *)results)[i] = sum_of_numbers(bands, true, total);
            else if (wide == HIPLAUNCH_F32)
                ((float *)results)[i] = (float)sum_of_numbers(bands, false, total);
            else
                ((uint64_t *)results)[i] = sum_of_words(bands, total);
        }
    }
}

INLINE void finish_in_bands(struct bands bands, const struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    const hiplaunch_type type = keyed->problem->reduction.source.type;

    if (type == HIPLAUNCH_F64)
        finish_plain_sums(HIPLAUNCH_F64, bands, keyed, piece);
    else if (hl_types[type].class == HL_FLOATING)
        finish_plain_sums(HIPLAUNCH_F32, bands, keyed, piece);
    else
        finish_plain_sums(HIPLAUNCH_U64, bands, keyed, piece);
}

/* Where groups are so many that this step counts, there is one band. */
void hl_finish_sums(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    if (keyed->bands == 1)
        finish_in_bands((struct bands){1, 0}, keyed, piece);
    else
        finish_in_bands(bands_of(keyed), keyed, piece);
}

INLINE void finish_mean(struct hl_keyed_task *keyed, const unsigned char *total, int64_t count, int64_t number)
{
    const struct hl_problem *reduction = &keyed->problem->reduction;
    const struct hl_type *type = &hl_types[reduction->source.type];
    const struct bands bands = bands_of(keyed);

    if (reduction->source.type == HIPLAUNCH_F64) {
        double sum = sum_of_numbers(bands, true, total);

        if (!keyed->has_mean_beyond_range && !hl_is_finite(sum))
            keyed->has_mean_beyond_range = true;
        ((double *)reduction->sink.result)[number] = sum / (double)count;
    } else if (type->class == HL_FLOATING) {
        ((float *)reduction->sink.result)[number] = (float)(sum_of_numbers(bands, false, total) / (double)count);
    } else {
        hl_int128 bias = type->class == HL_SIGNED ? (hl_int128)count << 63 : 0;
        hl_int128 sum = type->size == 8 ? sum_of_long_words(bands, total) - bias : (int64_t)sum_of_words(bands, total);

        ((double *)reduction->sink.result)[number] = hl_mean_of_integers(sum, count);
    }
}

void hl_finish_means(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    const int64_t each = total_bytes(&keyed->problem->reduction);

    for (int64_t group = 0; group < piece->groups; group++) {
        const unsigned char *totals = piece->totals + group * keyed->group_bytes;
        int64_t first = (piece->first_group + group) * keyed->problem->width + piece->first_column;
        uint64_t count = sum_of_words(bands_of(keyed), totals + keyed->columns * each);

        for (int64_t column = 0; column < piece->columns; column++)
            finish_mean(keyed, totals + column * each, (int64_t)count, first + column);
    }
}

INLINE void finish_of_size(size_t size, const struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    const struct hl_order order = order_of(&keyed->problem->reduction);
    char *results = keyed->problem->reduction.sink.result;

    for (int64_t group = 0; group < piece->groups; group++) {
        const unsigned char *totals = piece->totals + group * keyed->group_bytes;
        int64_t first = (piece->first_group + group) * keyed->problem->width + piece->first_column;

        for (int64_t column = 0; column < piece->columns; column++) {
            uint64_t key = largest_of_words(bands_of(keyed), totals + column * (int64_t)sizeof key);
            uint64_t bits = hl_order_value(&order, (uint32_t)size, key);

            memcpy(results + (first + column) * (int64_t)size, &bits, size);
        }
    }
}

void hl_finish_extremes(struct hl_keyed_task *keyed, const struct hl_keyed_piece *piece)
{
    WITH_SIZE(keyed->problem->reduction.sink.result_bytes, finish_of_size, keyed, piece);
}
