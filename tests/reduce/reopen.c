/* SPDX-License-Identifier: MIT */
/* Opens the CPU again, with other settings. */
#include "reduce/reopen.h"

#include <stdlib.h>
#include <string.h>

hiplaunch_status open_with(const char *name, const char *value, hiplaunch_device **opened)
{
    const char *current = getenv(name);
    char *saved = current ? strdup(current) : NULL;
    hiplaunch_status status;

    setenv(name, value, 1);
    status = hiplaunch_device_open("cpu", opened);
    if (saved)
        setenv(name, saved, 1);
    else
        unsetenv(name);
    free(saved);
    return status;
}

/* Memory of the CPU serves every opening of it, so only the fixture's stream needs replacing. */
void use_threads(const char *count)
{
    hiplaunch_device *opened = NULL;
    int64_t threads = 0;

    ASSERT_OK(open_with("HIPLAUNCH_CPU_THREADS", count, &opened));
    ASSERT_OK(hiplaunch_device_number(opened, HIPLAUNCH_PROPERTY_PROCESSORS, &threads));
    ck_assert_int_eq(threads, strtol(count, NULL, 10));
    hiplaunch_stream_destroy(stream);
    ASSERT_OK(hiplaunch_stream_create(opened, &stream));
    hiplaunch_device_close(opened);
}
