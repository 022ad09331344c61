/* SPDX-License-Identifier: MIT */
/* Every op and type on random lengths, offsets, values and flags. */
#include "reduce/reference.h"

#include <string.h>

static void draw_pair(struct array *x, struct array *y, int64_t n, enum contents contents)
{
    array_shape(x, n, (int64_t)random_below(64));
    array_draw(x, contents);
    array_upload(x);
    if (!is_floating(x->type))
        return;
    array_shape(y, n, (int64_t)random_below(64));
    array_draw(y, random_below(2) ? contents : CONTENTS_ORDINARY);
    array_upload(y);
}

LOOP_TEST(random_arrays_match_the_reference, TYPES)
{
    int64_t most = effort(100000, 10000);
    struct array x = array_open((hiplaunch_type)_i, most);
    struct array y = array_open((hiplaunch_type)_i, most);

    for (int64_t round = 0; round < effort(is_floating(x.type) ? 150 : 48, 12); round++) {
        draw_pair(&x, &y, random_length(most), (enum contents)(round % CONTENTS_COUNT));
        check_every_op(&x, &y, random_flags());
    }
    array_close(&x);
    array_close(&y);
}

LOOP_TEST(nans_and_infinities_match_the_reference, FLOATING_TYPES)
{
    int64_t most = effort(70000, 3000);
    struct array x = array_open(floating_type(_i), most);
    struct array y = array_open(floating_type(_i), most);

    for (int64_t round = 0; round < effort(60, 6); round++) {
        draw_pair(&x, &y, random_length(most), CONTENTS_SPECIAL);
        check_every_op(&x, &y, 0);
        check_every_op(&x, &y, HIPLAUNCH_SKIP_NAN);
    }
    array_close(&x);
    array_close(&y);
}

/* Enough bytes for several threads of a CPU, and enough elements for every block of a GPU. */
static int64_t long_length(hiplaunch_type type)
{
    return effort((1 << 20) + (2 << 20) / formats[type].size, 40000) + (int64_t)random_below(10000);
}

LOOP_TEST(millions_of_elements_match_the_reference, TYPES)
{
    int64_t n = long_length((hiplaunch_type)_i);
    struct array x = array_open((hiplaunch_type)_i, n);
    struct array y = array_open((hiplaunch_type)_i, n);

    draw_pair(&x, &y, n, CONTENTS_FACTORS);
    check_every_op(&x, &y, 0);
    array_close(&x);
    array_close(&y);
}

LOOP_TEST(bits_repeat, FLOATING_TYPES)
{
    int64_t n = long_length(floating_type(_i));
    struct array x = array_open(floating_type(_i), n);
    struct array y = array_open(floating_type(_i), n);

    draw_pair(&x, &y, n, CONTENTS_FACTORS);
    for (hiplaunch_op op = HIPLAUNCH_SUM; op <= DOT; op++) {
        if (!takes(op, x.type))
            continue;

        struct result first = run(op, &x, &y, 0);
        for (int64_t round = 0; round < effort(8, 1); round++) {
            struct result again = run(op, &x, &y, round % 2 ? 0 : HIPLAUNCH_RESULT_HOST);

            ck_assert_msg(memcmp(first.bits, again.bits, sizeof first.bits) == 0, "%s gave other bits",
                          describe(op, &x, &y, 0));
        }
    }
    array_close(&x);
    array_close(&y);
}

/* Calls that are queued together share the stream's scratch, and each must leave it fit for the next. */
TEST(queued_calls_do_not_disturb_each_other)
{
    enum { CALLS = 64 };
    static const hiplaunch_op ops[] = {HIPLAUNCH_SUM, HIPLAUNCH_ARGMAX, HIPLAUNCH_NRM2, HIPLAUNCH_MEAN_VAR};
    int64_t most = effort(1 << 20, 20000);
    struct array x = array_open(HIPLAUNCH_F64, most);
    uint64_t(*queued)[2] = device_zeros(CALLS * sizeof *queued);
    uint64_t results[CALLS][2];
    int64_t lengths[CALLS];

    array_shape(&x, most, 0);
    array_draw(&x, CONTENTS_ORDINARY);
    array_upload(&x);
    for (int i = 0; i < CALLS; i++) {
        lengths[i] = random_length(most);
        ASSERT_OK(hiplaunch_reduce(stream, ops[i % 4], x.type, x.device, lengths[i], queued[i],
                                   i % 8 < 3 ? HIPLAUNCH_EXACT : 0));
    }
    ASSERT_OK(hiplaunch_memcpy(stream, results, queued, sizeof results));
    for (int i = 0; i < CALLS; i++) {
        x.n = lengths[i];
        ck_assert_mem_eq(results[i], run(ops[i % 4], &x, NULL, i % 8 < 3 ? HIPLAUNCH_EXACT : 0).bits, sizeof *results);
    }
    array_close(&x);
}
