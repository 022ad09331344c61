/* SPDX-License-Identifier: MIT */
/* Opens the CPU again, with other settings. */
#include "reduce/reopen.h"

#include <stdlib.h>

/* Memory of the CPU serves every opening of it, so only the fixture's stream needs replacing. */
void use_threads(const char *count)
{
    hiplaunch_device *opened = NULL;
    int64_t threads = 0;

    ASSERT_OK(open_with("HIPLAUNCH_CPU_THREADS", count, "cpu", &opened));
    ASSERT_OK(hiplaunch_device_number(opened, HIPLAUNCH_PROPERTY_PROCESSORS, &threads));
    ck_assert_int_eq(threads, strtol(count, NULL, 10));
    hiplaunch_stream_destroy(stream);
    ASSERT_OK(hiplaunch_stream_create(opened, &stream));
    hiplaunch_device_close(opened);
}
