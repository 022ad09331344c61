/* SPDX-License-Identifier: MIT */
/* hiplaunch-cc's command line, and its translation for each compiler. */
#include "cc/flags.h"
#include "cc/process.h"
#include "fuzz/fuzz.h"

bool show_commands;

void fuzz(struct bytes *input)
{
    int count;
    char **arguments = take_arguments(input, &count);
    const struct request request = parse_request(count, arguments);

    REQUIRE(request.item_count < (size_t)count && request.source_count + request.flags.count <= request.item_count);
    for (int compiler = HOST_C; compiler <= NVCC; compiler++) {
        struct words command = {0};

        for (size_t i = 0; i < request.item_count; i++)
            if (request.items[i].role == FLAG || request.items[i].role == LINKER_FLAG)
                add_flag(&command, (enum compiler)compiler, &request.items[i]);
        REQUIRE(!command.count || !command.word[command.count]);
    }
}
