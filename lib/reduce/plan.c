/* SPDX-License-Identifier: MIT */
/* Sorting and merging axes. */
#include "reduce/plan.h"

#include <stdlib.h>

/* A reduced axis is one whose step is 0. */
struct list {
    uint32_t count;
    int64_t product;
    struct hl_kept_axis axis[HIPLAUNCH_MAX_RANK];
};

static void sort_by_stride(struct list *list)
{
    for (uint32_t i = 1; i < list->count; i++) {
        struct hl_kept_axis moving = list->axis[i];
        uint32_t to = i;

        for (; to > 0 && llabs(list->axis[to - 1].stride) > llabs(moving.stride); to--)
            list->axis[to] = list->axis[to - 1];
        list->axis[to] = moving;
    }
}

static bool continues(struct hl_kept_axis inner, struct hl_kept_axis outer)
{
    int64_t stride;

    return !__builtin_mul_overflow(inner.stride, inner.extent, &stride) && stride == outer.stride &&
           inner.step * inner.extent == outer.step;
}

/* Leaves at least one axis. */
static void merge(struct list *list, int64_t lone_step)
{
    uint32_t last = 0;

    if (!list->count)
        list->axis[0] = (struct hl_kept_axis){1, 1, lone_step};
    for (uint32_t i = 1; i < list->count; i++) {
        if (continues(list->axis[last], list->axis[i]))
            list->axis[last].extent *= list->axis[i].extent;
        else
            list->axis[++last] = list->axis[i];
    }
    list->count = last + 1;
}

/* Turns the axes that run backwards round, and returns where that leaves the first element. */
static int64_t turn_forwards(struct list *list)
{
    int64_t first = 0;

    for (uint32_t i = 0; i < list->count; i++) {
        if (list->axis[i].stride < 0) {
            first += (list->axis[i].extent - 1) * list->axis[i].stride;
            list->axis[i].stride = -list->axis[i].stride;
        }
    }
    return first;
}

static bool is_empty(const hiplaunch_axis *axes, uint32_t rank)
{
    for (uint32_t i = 0; i < rank; i++)
        if (!axes[i].extent)
            return true;
    return false;
}

int64_t hl_plan(const hiplaunch_axis *axes, uint32_t rank, uint32_t over, bool in_order, struct hl_layout *layout)
{
    bool empty = is_empty(axes, rank);
    struct list kept = {.product = 1};
    struct list reduced = {.product = 1};
    int64_t first = 0;

    for (uint32_t i = rank; i-- > 0;) {
        bool keeps = !(over >> i & 1);
        struct list *list = keeps ? &kept : &reduced;

        if (axes[i].extent == 1 || (empty && !keeps))
            continue;
        list->axis[list->count++] =
            (struct hl_kept_axis){axes[i].extent, empty ? 0 : axes[i].stride, keeps ? kept.product : 0};
        list->product *= axes[i].extent;
    }
    if (empty)
        reduced = (struct list){.count = 1};
    if (!in_order) {
        first = turn_forwards(&reduced);
        sort_by_stride(&reduced);
    }
    sort_by_stride(&kept);
    merge(&kept, 1);
    merge(&reduced, 0);

    *layout = (struct hl_layout){
        .results = kept.product, .length = reduced.product, .kept_rank = kept.count, .reduced_rank = reduced.count};
    for (uint32_t i = 0; i < kept.count; i++)
        layout->kept[i] = kept.axis[i];
    for (uint32_t i = 0; i < reduced.count; i++)
        layout->reduced[i] = (hiplaunch_axis){reduced.axis[i].extent, reduced.axis[i].stride};
    return first;
}

bool hl_layout_is_flat(const struct hl_layout *layout)
{
    return layout->results == 1 && layout->reduced_rank == 1 && (layout->reduced[0].stride == 1 || !layout->length);
}
