/* SPDX-License-Identifier: MIT */
/* What the library and a map's compiled code agree on. This is both C11 and device C++. */
#ifndef HL_PLAN_MAP_JOB_H
#define HL_PLAN_MAP_JOB_H

#include <stddef.h>
#include <stdint.h>

enum {
    HL_MAP_INPUTS = 16,
    HL_MAP_OUTPUTS = 8,
    /* Each array, then i0 to i7 and i; plan/map/positions.h says what a form is. */
    HL_MAP_FORMS = HL_MAP_INPUTS + HL_MAP_OUTPUTS + 9
};

/*
 * A map's arguments are words. After the first few come one for each input, which is a pointer or a value, and then
 * each output's pointer. On a GPU they follow the job in the kernel's one parameter. Over axes they go on with each
 * form's step along the axis that is read, and then each form's stride in each field. Those count an array's bytes, but
 * for the lead's form, which comes after the others and counts elements. Last, `rows` has the two addresses between
 * which it may load whole packs of each input, and `few` has each form's stride from one band to the next.
 */
enum {
    HL_WORD_WANTED, /* of the bits below */
    HL_WORD_LEAD,   /* the address, in elements, of the array that whole loads are aligned for */
    HL_WORD_WIDTHS, /* a byte for each field, which is its width in bits */
    HL_WORD_INPUTS
};

enum { HL_WANTS_STORES = 1, HL_WANTS_RESULTS = 2 };

/* What the CPU's code is called with: lines of positions, along which each array that it reads is contiguous. */
struct hl_map_run {
    size_t count, lines; /* The count is of one line. */
    const uint64_t *word;
    /* Of each form at the first position: an array's element, or a coordinate. */
    union {
        void *element;
        int64_t coordinate;
    } first[HL_MAP_FORMS];
    int64_t step[HL_MAP_FORMS];
    int64_t pitch[HL_MAP_FORMS];  /* from a line to the next, for an array in bytes */
    uint64_t ahead[HL_MAP_FORMS]; /* from an array's element to one that is wanted soon, in bytes */
    const int64_t *segments;
    /* What it fills in for each reduced output, if that has one. An absent position's value changes no result. */
    struct {
        void *values, *factors;
        uint8_t *present;
    } output[HL_MAP_OUTPUTS];
};

#endif
