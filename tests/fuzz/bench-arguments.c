/* SPDX-License-Identifier: MIT */
/* hiplaunch-bench's command line. */
#include "bench/settings.h"
#include "common/measure.h"
#include "fuzz/fuzz.h"

#include <getopt.h>

void fuzz(struct bytes *input)
{
    int count;
    char **arguments = take_arguments(input, &count);
    struct settings settings;

    /* Makes getopt start afresh, and quietly. */
    optind = opterr = 0;
    settings = parse_arguments(count, arguments);
    REQUIRE(settings.ops.count > 0 && settings.ops.count <= MOST_ITEMS);
    REQUIRE(settings.types.count > 0 && settings.types.count <= MOST_ITEMS && settings.sizes.count <= MOST_ITEMS);
    REQUIRE(settings.samples > 0 && settings.samples <= MOST_SAMPLES && settings.input.x_offset <= MOST_OFFSET);
    for (int i = 0; i < settings.ops.count; i++)
        REQUIRE(action_name((int)settings.ops.item[i]));
    for (int i = 0; i < settings.types.count; i++)
        REQUIRE(hiplaunch_type_name((hiplaunch_type)settings.types.item[i]));
    for (int i = 0; i < settings.sizes.count; i++)
        REQUIRE(settings.sizes.item[i] > 0 && settings.sizes.item[i] <= (int64_t)1 << MOST_POWER);
}
