/* SPDX-License-Identifier: MIT */
/* Misuses of the typed reductions in meta.h. The compiler must give the errors in the comments. */
#include <hiplaunch/meta.h>

void misuse(hiplaunch_stream *s, float *f, double *d, int32_t *i, const uint8_t *u, int64_t *l,
            hiplaunch_accumulator *a);
void misuse(hiplaunch_stream *s, float *f, double *d, int32_t *i, const uint8_t *u, int64_t *l,
            hiplaunch_accumulator *a)
{
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_SUM, f, 1, d, 0);                    // error: result pointer has the wrong type
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_SUM, i, 1, i, 0);                    // error: result pointer has the wrong type
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_SUM, u, 1, l, 0);                    // error: result pointer has the wrong type
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_MAX, i, 1, l, 0);                    // error: result pointer has the wrong type
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_ARGMAX, f, 1, i, 0);                 // error: result pointer has the wrong type
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_SUM, f, 1, a, 0);                    // error: result pointer has the wrong type
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_SUM, f, 1, f, HIPLAUNCH_ACCUMULATE); // error: result pointer has the wrong type
    HIPLAUNCH_REDUCE(s, HIPLAUNCH_MIN, u, 1, u, 0);                    // error: result pointer is to const
    HIPLAUNCH_DOT(s, f, d, 1, f, 0);                                   // error: x and y have different types
    (void)HIPLAUNCH_TYPE_OF(&s);                                       // error: no hiplaunch_type
}
