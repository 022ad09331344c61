/* SPDX-License-Identifier: MIT */
/* Writes the one loop that a map is on the CPU. It fills the buffers that the library's own ops then read. */
#include "compile/map/program.h"

#include "plan/map/channel.h"

#include <inttypes.h>

static const struct hl_map_spelling spelling = {"((const hiplaunch_%s_bits_ *)first%u)[k]", "word%u",
                                                "(const hiplaunch_%s_%s *)word%u", "form(%u)", "segments[k]"};

static void write_locals(const struct hl_map_text *text, FILE *out)
{
    const hiplaunch_map *map = text->problem->map;

    fputs("const size_t count = run->count;\nconst int64_t *const segments = run->segments + line * count;\n", out);
    for (size_t k = 0; k < map->input_count; k++)
        fprintf(out, "const uint64_t word%zu = run->word[%zu];\n", HL_WORD_INPUTS + k, HL_WORD_INPUTS + k);
    for (uint32_t f = 0; f < text->needs.forms; f++) {
        if (text->needs.form[f].kind == HL_FORM_COORDINATE)
            fprintf(out, "const int64_t first%u = run->first[%u].coordinate + (int64_t)line * run->pitch[%u];\n", f, f,
                    f);
        else
            fprintf(out, "void *const first%u = (char *)run->first[%u].element + (int64_t)line * run->pitch[%u];\n", f,
                    f, f);
        fprintf(out, "const int64_t step%u = is_contiguous && %d ? 1 : run->step[%u];\n", f,
                text->needs.form[f].kind == HL_FORM_WRITTEN || text->problem->shape.kind != HL_SHAPE_AXES, f);
    }
    for (size_t k = 0; k < map->output_count; k++) {
        const char *type = hl_types[hl_channel_of(text->problem, k).type].name;

        fprintf(out,
                "hiplaunch_%s_bits_ *const values%zu = (hiplaunch_%s_bits_ *)run->output[%zu].values + line * count;\n",
                type, k, type, k);
        fprintf(
            out,
            "hiplaunch_%s_bits_ *const factors%zu = (hiplaunch_%s_bits_ *)run->output[%zu].factors + line * count;\n",
            type, k, type, k);
        fprintf(out, "uint8_t *const present%zu = run->output[%zu].present + line * count;\n", k, k);
    }
}

/* A product that need not be exact is made here, in the wide type. */
static void write_product(const struct hl_map_problem *problem, size_t k, FILE *out)
{
    const char *type = hl_types[problem->output[k].source.type].name;
    const char *wide = hl_types[hl_channel_of(problem, k).type].name;

    fprintf(out, "const hiplaunch_%s_ x%zu = hiplaunch_%s_of_(value%zu), y%zu = hiplaunch_%s_of_(factor%zu);\n", wide,
            k, type, k, k, type, k);
    fprintf(out, "values%zu[k] = hl_%s_bits(%d && (x%zu != x%zu || y%zu != y%zu) ? 0 : x%zu * y%zu);\n", k, wide,
            (problem->output[k].flags & HIPLAUNCH_SKIP_NAN) != 0, k, k, k, k, k, k);
}

static void write_body(const struct hl_map_text *text, FILE *out)
{
    const struct hl_map_problem *problem = text->problem;

    for (size_t k = 0; k < problem->map->output_count; k++) {
        const hiplaunch_output *output = &problem->map->outputs[k];
        const char *type = hl_types[output->type].name;

        if (output->where)
            fprintf(out, "const int has%zu = hiplaunch_where_%zu_(HL_ARGUMENTS);\n", k, k);
        else
            fprintf(out, "const int has%zu = 1;\n", k);
        fprintf(out,
                "const hiplaunch_%s_bits_ value%zu = has%zu ? hiplaunch_expression_%zu_(HL_ARGUMENTS) : %#" PRIx64
                ";\n",
                type, k, k, k, hl_channel_of(problem, k).filler);
        if (output->times)
            fprintf(out, "const hiplaunch_%s_bits_ factor%zu = has%zu ? hiplaunch_times_%zu_(HL_ARGUMENTS) : 0;\n",
                    type, k, k, k);
    }
    for (size_t k = 0; k < problem->map->output_count; k++) {
        struct hl_channel channel = hl_channel_of(problem, k);

        if (problem->map->outputs[k].times && !channel.has_factors)
            write_product(problem, k, out);
        else if (!hl_map_stores(problem, k))
            fprintf(out, "values%zu[k] = value%zu;\n", k, k);
        if (channel.has_factors)
            fprintf(out, "factors%zu[k] = factor%zu;\n", k, k);
        if (channel.absence != HL_ABSENCE_FILLED)
            fprintf(out, "present%zu[k] = (uint8_t)has%zu;\n", k, k);
    }
    for (uint32_t f = 0; f < text->needs.forms; f++) {
        uint32_t k = text->needs.form[f].number;

        if (text->needs.form[f].kind == HL_FORM_WRITTEN)
            fprintf(out, "if (has%u) ((hiplaunch_%s_bits_ *)first%u)[(int64_t)k * step%u] = value%u;\n", k,
                    hl_types[problem->map->outputs[k].type].name, f, f, k);
    }
}

/*
 * Opens a loop over short stretches. Memory would idle while the ops read the buffers, so each stretch asks for what
 * lies ahead. Zen 3 does better by itself, unless the lines lie apart. Some compilers take its successors for it, but
 * those have AVX-512.
 */
static void open_stretches(const struct hl_map_text *text, FILE *out)
{
    enum { STRETCH = 64 };

    fprintf(out, "for (size_t from = 0, to; from < count; from = to) {\nto = count - from < %d ? count : from + %d;\n",
            2 * STRETCH, STRETCH);
    for (uint32_t f = 0; f < text->needs.forms; f++) {
        uint32_t size = text->needs.form[f].size;

        if (text->needs.form[f].kind == HL_FORM_COORDINATE)
            continue;
        fprintf(out,
                "#if defined __znver3__ && !defined __AVX512F__\nif (run->pitch[%u] > (int64_t)count * %u)\n#endif\n",
                f, size);
        fprintf(out,
                "for (size_t at = from * %u; at < to * %u; at += 64)\n"
                "__builtin_prefetch((void *)((uintptr_t)first%u + at + run->ahead[%u]), 0, 2);\n",
                size, size, f, f);
    }
}

void hl_write_cpu_map(const struct hl_map_text *text, FILE *out)
{
    fputs("#include \"plan/map/job.h\"\n", out);
    hl_map_text_declare(text, out);
    hl_map_text_spell_arguments(text, &spelling, out);
    fputs("#define form(f) (first##f + (int64_t)k * step##f)\n"
          "HIPLAUNCH_MAP_FUNCTION_ void hiplaunch_loop_(const struct hl_map_run *run, int is_contiguous)\n{\n"
          "for (size_t line = 0; line < run->lines; line++) {\n",
          out);
    write_locals(text, out);
    open_stretches(text, out);
    /* A store is onto no input, or onto the very element that the same turn has read. */
    fputs("#ifdef __clang__\n#pragma clang loop vectorize(assume_safety)\n#else\n#pragma GCC ivdep\n#endif\n"
          "for (size_t k = from; k < to; k++) {\n",
          out);
    write_body(text, out);
    fputs("}\n}\n}\n}\n#undef form\n__attribute__((visibility(\"default\"))) void " HL_CPU_MAP_NAME
          "(const struct hl_map_run *run)\n{\nif (1",
          out);
    for (uint32_t f = 0; f < text->needs.forms && text->problem->shape.kind == HL_SHAPE_AXES; f++)
        if (text->needs.form[f].kind == HL_FORM_WRITTEN)
            fprintf(out, " && run->step[%u] == 1", f);
    fputs(") hiplaunch_loop_(run, 1); else hiplaunch_loop_(run, 0);\n}\n", out);
}
