/* SPDX-License-Identifier: MIT */
/* The table of types and the table of ops. */
#include "reduce/table.h"

#include <stddef.h>

enum { ANY = HL_INTEGER | HL_FLOATING };

const struct hl_type hl_types[HL_TYPE_COUNT] = {
    [HIPLAUNCH_I8] = {"i8", 1, HL_SIGNED, HIPLAUNCH_I64, 0},
    [HIPLAUNCH_U8] = {"u8", 1, HL_UNSIGNED, HIPLAUNCH_U64, 0},
    [HIPLAUNCH_I16] = {"i16", 2, HL_SIGNED, HIPLAUNCH_I64, 0},
    [HIPLAUNCH_U16] = {"u16", 2, HL_UNSIGNED, HIPLAUNCH_U64, 0},
    [HIPLAUNCH_I32] = {"i32", 4, HL_SIGNED, HIPLAUNCH_I64, 0},
    [HIPLAUNCH_U32] = {"u32", 4, HL_UNSIGNED, HIPLAUNCH_U64, 0},
    [HIPLAUNCH_I64] = {"i64", 8, HL_SIGNED, HIPLAUNCH_I64, 0},
    [HIPLAUNCH_U64] = {"u64", 8, HL_UNSIGNED, HIPLAUNCH_U64, 0},
    [HIPLAUNCH_F16] = {"f16", 2, HL_FLOATING, HIPLAUNCH_F32, 0x7c00},
    [HIPLAUNCH_BF16] = {"bf16", 2, HL_FLOATING, HIPLAUNCH_F32, 0x7f80},
    [HIPLAUNCH_F32] = {"f32", 4, HL_FLOATING, HIPLAUNCH_F32, 0x7f800000},
    [HIPLAUNCH_F64] = {"f64", 8, HL_FLOATING, HIPLAUNCH_F64, 0x7ff0000000000000},
};

const struct hl_op hl_ops[HL_OP_COUNT] = {
    [HIPLAUNCH_SUM] = {"sum", ANY, HL_RESULT_WIDE, 1, HL_EXACT_BY_ACCUMULATOR},
    [HIPLAUNCH_PROD] = {"prod", ANY, HL_RESULT_WIDE, 1, HL_EXACT_NEVER},
    [HIPLAUNCH_MIN] = {"min", ANY, HL_RESULT_INPUT, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_MAX] = {"max", ANY, HL_RESULT_INPUT, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_MINMAX] = {"minmax", ANY, HL_RESULT_INPUT, 2, HL_EXACT_ALREADY},
    [HIPLAUNCH_ARGMIN] = {"argmin", ANY, HL_RESULT_INT64, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_ARGMAX] = {"argmax", ANY, HL_RESULT_INT64, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_COUNT_NONZERO] = {"count_nonzero", ANY, HL_RESULT_INT64, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_ASUM] = {"asum", HL_FLOATING, HL_RESULT_WIDE, 1, HL_EXACT_BY_ACCUMULATOR},
    [HIPLAUNCH_NRM2] = {"nrm2", HL_FLOATING, HL_RESULT_WIDE, 1, HL_EXACT_BY_ACCUMULATOR},
    [HIPLAUNCH_ABSMAX] = {"absmax", HL_FLOATING, HL_RESULT_INPUT, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_MEAN_VAR] = {"mean_var", HL_FLOATING, HL_RESULT_WIDE, 2, HL_EXACT_NEVER},
    [HIPLAUNCH_AND] = {"and", HL_INTEGER, HL_RESULT_INPUT, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_OR] = {"or", HL_INTEGER, HL_RESULT_INPUT, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_XOR] = {"xor", HL_INTEGER, HL_RESULT_INPUT, 1, HL_EXACT_ALREADY},
    [HIPLAUNCH_ARGABSMAX] = {"argabsmax", HL_FLOATING, HL_RESULT_INT64, 1, HL_EXACT_ALREADY},
};

const char *hiplaunch_type_name(hiplaunch_type type)
{
    return (unsigned)type < HL_TYPE_COUNT ? hl_types[type].name : NULL;
}

uint32_t hiplaunch_type_size(hiplaunch_type type)
{
    return (unsigned)type < HL_TYPE_COUNT ? hl_types[type].size : 0;
}

const char *hiplaunch_op_name(hiplaunch_op op)
{
    return (unsigned)op < HL_OP_COUNT ? hl_ops[op].name : NULL;
}
