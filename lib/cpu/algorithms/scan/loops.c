/* SPDX-License-Identifier: MIT */
/*
 * The loops of scans. They are written once, and built for each kind of arithmetic: with the types as constants for the
 * common pairs, and as variables for the rest.
 */
#include "cpu/algorithms/scan/loops.h"

#include "arithmetic/running.h"
#include "cpu/algorithms/ieee.h"
#include "cpu/algorithms/specialise.h"

#define HIPLAUNCH_NO_MATH
#include "kernels/sources/convert.h"

#include <math.h>

typedef union hl_running running;

/* Fewer columns are scanned one by one, in registers. Row by row, each would wait for its total's last store. */
enum { LEAST_ROW = 8 };

/* An integer type stands for both of its size, since the sign is data. */
struct form {
    enum hl_arithmetic kind;
    hiplaunch_type in, out;
    hiplaunch_op op; /* of bitwise arithmetic */
};

/* A copy of what the loops read, so that no store seems to change it. */
struct operands {
    struct hl_scanner scanner;
    const void *x;
    void *result;
    bool skips_nan;
};

INLINE uint32_t size_of(hiplaunch_type type)
{
    return type == HIPLAUNCH_U8                             ? 1
           : type == HIPLAUNCH_U32 || type == HIPLAUNCH_F32 ? 4
           : type == HIPLAUNCH_U64 || type == HIPLAUNCH_F64 ? 8
                                                            : 2;
}

INLINE uint64_t bits_at(uint32_t size, const void *x, int64_t at)
{
    return size == 4   ? ((const uint32_t *)x)[at]
           : size == 8 ? ((const uint64_t *)x)[at]
           : size == 2 ? ((const uint16_t *)x)[at]
                       : ((const uint8_t *)x)[at];
}

INLINE void set_bits(uint32_t size, void *x, int64_t at, uint64_t bits)
{
    if (size == 4)
        ((uint32_t *)x)[at] = (uint32_t)bits;
    else if (size == 8)
        ((uint64_t *)x)[at] = bits;
    else if (size == 2)
        ((uint16_t *)x)[at] = (uint16_t)bits;
    else
        ((uint8_t *)x)[at] = (uint8_t)bits;
}

INLINE double number_of(hiplaunch_type type, uint64_t bits)
{
    return type == HIPLAUNCH_F64   ? hiplaunch_f64_of_(bits)
           : type == HIPLAUNCH_F32 ? hiplaunch_f32_of_(bits)
           : type == HIPLAUNCH_F16 ? hiplaunch_f16_of_(bits)
                                   : hiplaunch_bf16_of_(bits);
}

INLINE uint64_t rounded(hiplaunch_type type, double value)
{
    return type == HIPLAUNCH_F64   ? hl_f64_bits(value)
           : type == HIPLAUNCH_F32 ? hl_f32_bits((float)value)
           : type == HIPLAUNCH_F16 ? hl_f16_bits((float)value)
                                   : hl_bf16_bits((float)value);
}

/* With no branch, which scattered NaNs would have mispredicted. */
INLINE uint64_t unless_nan(hiplaunch_type type, uint64_t bits, double filler)
{
    const uint64_t magnitude = bits & UINT64_MAX >> (65 - 8 * size_of(type));
    const uint64_t is_nan = 0 - ((rounded(type, HUGE_VAL) - magnitude) >> 63);

    return bits ^ ((bits ^ rounded(type, filler)) & is_nan);
}

INLINE uint64_t extended(struct form form, const struct operands *with, uint64_t bits)
{
    return size_of(form.in) >= size_of(form.out) ? bits : (bits ^ with->scanner.sign) - with->scanner.sign;
}

/* The three members of a running value, apart, so that each stays in a register of its kind. */
struct value {
    uint64_t word;
    double number;
    int64_t exponent;
};

INLINE struct value of_product(struct hl_product product)
{
    return (struct value){0, product.fraction, product.exponent};
}

/* As hl_running_product(), but zeros and NaNs, which are common and fill the rest of a run, are passed quickly. */
INLINE struct value running_product(double fraction, int64_t exponent)
{
    const uint64_t magnitude = hl_f64_bits(fraction) << 1, least = (uint64_t)(1023 - HL_RUNNING_REACH) << 53;
    const uint64_t end = (uint64_t)(1024 + HL_RUNNING_REACH) << 53, infinity = UINT64_C(0x7ff) << 53;

    if (__builtin_expect(magnitude - least >= end - least, 0) && magnitude - 1 < infinity - 1)
        return of_product(hl_running_product(fraction, exponent));
    return (struct value){0, fraction, exponent};
}

INLINE struct value fetch(struct form form, const running *from)
{
    if (form.kind == HL_ARITHMETIC_product)
        return of_product(from->product);
    return form.kind == HL_ARITHMETIC_sum ? (struct value){0, from->sum, 0} : (struct value){from->word, 0, 0};
}

INLINE void keep(struct form form, running *to, struct value value)
{
    if (form.kind == HL_ARITHMETIC_product)
        to->product = (struct hl_product){value.number, value.exponent};
    else if (form.kind == HL_ARITHMETIC_sum)
        to->sum = value.number;
    else
        to->word = value.word;
}

INLINE struct value element(struct form form, const struct operands *with, int64_t at)
{
    uint64_t bits = bits_at(size_of(form.in), with->x, at);
    double number;

    if (form.kind == HL_ARITHMETIC_extreme)
        return (struct value){hl_order_key(&with->scanner.order, size_of(form.in), bits), 0, 0};
    if (form.kind != HL_ARITHMETIC_sum && form.kind != HL_ARITHMETIC_product)
        return (struct value){extended(form, with, bits), 0, 0};
    if (__builtin_expect(with->skips_nan, 0))
        bits = unless_nan(form.in, bits, form.kind == HL_ARITHMETIC_product);
    number = number_of(form.in, bits);
    /* Only a double can lie beyond a running product's reach. */
    if (form.kind == HL_ARITHMETIC_product && form.in == HIPLAUNCH_F64)
        return running_product(number, 0);
    return (struct value){0, number, 0};
}

INLINE struct value merged(struct form form, struct value a, struct value b)
{
    if (form.kind == HL_ARITHMETIC_product)
        return running_product(a.number * b.number, a.exponent + b.exponent);
    if (form.kind == HL_ARITHMETIC_sum)
        a.number += b.number;
    else if (form.kind == HL_ARITHMETIC_integer_sum)
        a.word += b.word;
    else if (form.kind == HL_ARITHMETIC_integer_product)
        a.word *= b.word;
    else if (form.kind == HL_ARITHMETIC_extreme)
        a.word = a.word > b.word ? a.word : b.word;
    else
        a.word = form.op == HIPLAUNCH_AND  ? a.word & b.word
                 : form.op == HIPLAUNCH_OR ? a.word | b.word
                                           : a.word ^ b.word;
    return a;
}

INLINE double value_of_product(struct value value)
{
    /* A long product that has grown this far mostly stays there. */
    if (value.exponent > 1100 + HL_RUNNING_REACH && value.number != 0)
        return value.number * HUGE_VAL;
    return hl_running_value((struct hl_product){value.number, value.exponent});
}

INLINE void put(struct form form, const struct operands *with, int64_t at, struct value value)
{
    uint64_t bits = value.word;

    if (form.kind == HL_ARITHMETIC_sum) {
        bits = rounded(form.out, value.number);
    } else if (form.kind == HL_ARITHMETIC_product) {
        bits = rounded(form.out, value_of_product(value));
    } else if (form.kind == HL_ARITHMETIC_extreme) {
        bits = hl_order_value(&with->scanner.order, size_of(form.in), bits);
        if (form.in != form.out)
            bits = form.in >= HIPLAUNCH_F16 ? rounded(form.out, number_of(form.in, bits)) : extended(form, with, bits);
    }
    set_bits(size_of(form.out), with->result, at, bits);
}

INLINE struct value column_total(struct form form, const struct operands *with, struct hl_chunk chunk)
{
    struct value total = fetch(form, &with->scanner.identity);

    for (; chunk.rows; chunk.rows--, chunk.at += chunk.pitch)
        total = merged(form, total, element(form, with, chunk.at));
    return total;
}

/* Whether the order of merges shows. If not, a running value can start from its carry, and needs no second merge. */
INLINE bool rounds(struct form form)
{
    return form.kind == HL_ARITHMETIC_sum || form.kind == HL_ARITHMETIC_product;
}

INLINE struct value with_carry(struct form form, struct value carry, struct value value)
{
    return rounds(form) ? merged(form, carry, value) : value;
}

INLINE bool is_quick(struct form form)
{
    return form.kind == HL_ARITHMETIC_integer_sum || form.kind == HL_ARITHMETIC_integer_product;
}

/* For quick merges, where the loop or the wait for the last merge would take longest. Returns the running value. */
INLINE struct value scan_pair(struct form form, const struct operands *with, int64_t at, int64_t pitch,
                              struct value before, bool is_exclusive)
{
    const struct value first = element(form, with, at), between = merged(form, before, first);
    struct value both = merged(form, first, element(form, with, at + pitch)), after;

    /* The compiler would go on from `between`. */
    __asm__("" : "+r"(both.word));
    after = merged(form, before, both);
    put(form, with, at, is_exclusive ? before : between);
    put(form, with, at + pitch, is_exclusive ? between : after);
    return after;
}

/* Returns the next carry. */
INLINE struct value scan_column(struct form form, const struct operands *with, struct hl_chunk chunk,
                                struct value carry, bool is_exclusive)
{
    for (;; chunk.at += chunk.rows * chunk.pitch) {
        struct value total = rounds(form) ? fetch(form, &with->scanner.identity) : carry, shown = carry;
        int64_t left = chunk.rows, at = chunk.at;

        for (; is_quick(form) && left >= 2; left -= 2, at += 2 * chunk.pitch)
            total = shown = scan_pair(form, with, at, chunk.pitch, total, is_exclusive);
        for (; left; left--, at += chunk.pitch) {
            const struct value next = element(form, with, at), before = shown;

            total = merged(form, total, next);
            shown = with_carry(form, carry, total);
            put(form, with, at, is_exclusive ? before : shown);
        }
        if (!chunk.more--)
            return shown;
    }
}

/* Addresses that rise along a short row and fall from one row to the next defeat the processor's own prefetching. */
INLINE void fetch_ahead(struct form form, const struct operands *with, struct hl_chunk chunk, bool writes)
{
    enum { LEAST_WIDTH = 24, MOST_WIDTH = 512, ROWS_AHEAD = 4, LINE_BYTES = 64 };
    const int64_t first = chunk.at + ROWS_AHEAD * chunk.pitch;

    if (chunk.pitch > 0 || chunk.pitch < -MOST_WIDTH || chunk.width < LEAST_WIDTH || chunk.rows <= ROWS_AHEAD)
        return;
    for (int64_t at = first; at < first + chunk.width; at += LINE_BYTES / size_of(form.out)) {
        __builtin_prefetch((const char *)with->x + at * size_of(form.in));
        if (writes)
            __builtin_prefetch((char *)with->result + at * size_of(form.out), 1);
    }
}

INLINE void total_rows(struct form form, const struct operands *with, struct hl_chunk chunk, running *restrict totals)
{
    for (int64_t i = 0; i < chunk.width; i++)
        totals[i] = with->scanner.identity;
    for (; chunk.rows; chunk.rows--, chunk.at += chunk.pitch) {
        fetch_ahead(form, with, chunk, false);
        for (int64_t i = 0; i < chunk.width; i++)
            keep(form, &totals[i], merged(form, fetch(form, &totals[i]), element(form, with, chunk.at + i)));
    }
}

INLINE void scan_rows(struct form form, const struct operands *with, struct hl_chunk chunk, const running *carries,
                      running *restrict totals, bool is_exclusive)
{
    for (int64_t i = 0; i < chunk.width; i++)
        totals[i] = rounds(form) ? with->scanner.identity : carries[i];
    for (; chunk.rows; chunk.rows--, chunk.at += chunk.pitch) {
        fetch_ahead(form, with, chunk, true);
        for (int64_t i = 0; i < chunk.width; i++) {
            const struct value before = fetch(form, &totals[i]);
            const struct value after = merged(form, before, element(form, with, chunk.at + i));

            keep(form, &totals[i], after);
            put(form, with, chunk.at + i, with_carry(form, fetch(form, &carries[i]), is_exclusive ? before : after));
        }
    }
    for (int64_t i = 0; rounds(form) && i < chunk.width; i++)
        keep(form, &totals[i], merged(form, fetch(form, &carries[i]), fetch(form, &totals[i])));
}

INLINE void scan_chunk(struct form form, const struct operands *with, struct hl_chunk chunk, const running *carries,
                       running *totals, bool is_exclusive)
{
    if (chunk.width >= LEAST_ROW) {
        for (; chunk.more >= 0; chunk.more--, chunk.at += chunk.rows * chunk.pitch)
            scan_rows(form, with, chunk, carries, totals, is_exclusive);
        return;
    }
    for (int64_t i = 0; i < chunk.width; i++, chunk.at++)
        keep(form, &totals[i], scan_column(form, with, chunk, fetch(form, &carries[i]), is_exclusive));
}

INLINE void run_form(struct form form, const struct hl_scanner *scanner, struct hl_chunk chunk, const running *carries,
                     running *totals)
{
    const struct hl_scan *scan = scanner->scan;
    struct operands with = {*scanner, scan->x, scan->result, scan->flags & HIPLAUNCH_SKIP_NAN};

    /* The rest of the order of integers is constant, so a key costs one instruction. */
    if (form.kind == HL_ARITHMETIC_extreme && form.in < HIPLAUNCH_F16) {
        with.scanner.order = hl_order_of(size_of(form.in), false, 0, HL_PICK_LARGEST, false);
        with.scanner.order.flip = scanner->order.flip;
    }
    if (!carries && chunk.width > 1)
        total_rows(form, &with, chunk, totals);
    else if (!carries)
        keep(form, totals, column_total(form, &with, chunk));
    else if (scan->flags & HIPLAUNCH_EXCLUSIVE)
        scan_chunk(form, &with, chunk, carries, totals, true);
    else
        scan_chunk(form, &with, chunk, carries, totals, false);
}

INLINE void run(struct form form, const struct hl_scanner *scanner, struct hl_chunk chunk, const running *carries,
                running *totals)
{
    if (form.kind != HL_ARITHMETIC_bitwise || form.op == HIPLAUNCH_AND)
        run_form((struct form){form.kind, form.in, form.out, HIPLAUNCH_AND}, scanner, chunk, carries, totals);
    else if (form.op == HIPLAUNCH_OR)
        run_form((struct form){form.kind, form.in, form.out, HIPLAUNCH_OR}, scanner, chunk, carries, totals);
    else
        run_form((struct form){form.kind, form.in, form.out, HIPLAUNCH_XOR}, scanner, chunk, carries, totals);
}

static hiplaunch_type variant_of(hiplaunch_type type)
{
    return type >= HIPLAUNCH_F16 ? type : (hiplaunch_type)(type | 1);
}

// clang-format off

/* X(arithmetic) */
#define EACH_KIND(X) X(integer_sum) X(integer_product) X(bitwise) X(extreme) X(sum) X(product)

/* X(arithmetic, input, output) */
#define OF_EACH_SIZE(X, kind) X(kind, U8, U8) X(kind, U16, U16) X(kind, U32, U32) X(kind, U64, U64)
#define WIDENED_TOO(X, kind) OF_EACH_SIZE(X, kind) X(kind, U8, U64) X(kind, U16, U64) X(kind, U32, U64)
#define EACH_COMMON_FORM(X)                                                                  \
    WIDENED_TOO(X, integer_sum) X(integer_sum, U8, U32) WIDENED_TOO(X, integer_product)      \
    OF_EACH_SIZE(X, bitwise) OF_EACH_SIZE(X, extreme)                                        \
    X(extreme, F16, F16) X(extreme, BF16, BF16) X(extreme, F32, F32) X(extreme, F64, F64)    \
    X(sum, F16, F16) X(sum, BF16, BF16) X(sum, F16, F32) X(sum, BF16, F32)                   \
    X(sum, F32, F32) X(sum, F32, F64) X(sum, F64, F64) X(product, F32, F32) X(product, F64, F64)

// clang-format on

#define DEFINE_RUN(name, kind, in, out)                                                                                \
    static void name(const struct hl_scanner *scanner, struct hl_chunk chunk, const running *carries, running *totals) \
    {                                                                                                                  \
        run((struct form){HL_ARITHMETIC_##kind, in, out, scanner->scan->op}, scanner, chunk, carries, totals);         \
    }
#define DEFINE_COMMON(kind, in, out) DEFINE_RUN(run_##kind##_##in##_##out, kind, HIPLAUNCH_##in, HIPLAUNCH_##out)
#define DEFINE_KIND(kind)                                                                                 \
    DEFINE_RUN(run_##kind, kind, variant_of(scanner->scan->type), variant_of(scanner->scan->result_type)) \
    static void advance_##kind(const struct hl_scanner *scanner, running *carries, const running *totals, \
                               int64_t width)                                                             \
    {                                                                                                     \
        const struct form form = {HL_ARITHMETIC_##kind, HIPLAUNCH_U64, HIPLAUNCH_U64, scanner->scan->op}; \
                                                                                                          \
        for (int64_t i = 0; i < width; i++)                                                               \
            keep(form, &carries[i], merged(form, fetch(form, &carries[i]), fetch(form, &totals[i])));     \
    }
EACH_COMMON_FORM(DEFINE_COMMON)
EACH_KIND(DEFINE_KIND)

static const struct hl_scan_loops *loops_of(const struct hl_scan *scan)
{
#define COMMON_ROW(kind, in, out) \
    {{HL_ARITHMETIC_##kind, HIPLAUNCH_##in, HIPLAUNCH_##out, 0}, {run_##kind##_##in##_##out, advance_##kind}},
#define KIND_ROW(kind) [HL_ARITHMETIC_##kind] = {run_##kind, advance_##kind},
    static const struct {
        struct form form;
        struct hl_scan_loops loops;
    } common[] = {EACH_COMMON_FORM(COMMON_ROW)};
    static const struct hl_scan_loops of_kind[] = {EACH_KIND(KIND_ROW)};
    const hiplaunch_type in = variant_of(scan->type), out = variant_of(scan->result_type);

    for (size_t i = 0; i < sizeof common / sizeof *common; i++)
        if (common[i].form.kind == scan->arithmetic && common[i].form.in == in && common[i].form.out == out)
            return &common[i].loops;
    return &of_kind[scan->arithmetic];
}

struct hl_scanner hl_scanner_of(const struct hl_scan *scan)
{
    const struct hl_type *type = &hl_types[scan->type];
    const bool is_signed = type->class != HL_UNSIGNED;
    struct hl_scanner scanner = {
        .scan = scan,
        .loops = loops_of(scan),
        .order = hl_op_order(scan->op, scan->type, scan->flags),
        .sign = (uint64_t)is_signed << (8 * type->size - 1),
    };

    if (scan->arithmetic == HL_ARITHMETIC_product)
        scanner.identity.product = (struct hl_product){1, 0};
    else if (scan->op == HIPLAUNCH_AND)
        scanner.identity.word = is_signed ? UINT64_MAX : UINT64_MAX >> (64 - 8 * type->size);
    else
        scanner.identity.word = scan->op == HIPLAUNCH_PROD;
    return scanner;
}
