/* SPDX-License-Identifier: MIT */
/* The peers on an NVIDIA GPU, as the calls of jobs. They run on the job's stream and leave their result in its own. */
#ifndef BENCH_CUDA_PEERS_H
#define BENCH_CUDA_PEERS_H

#include <hiplaunch/hiplaunch.h>

HIPLAUNCH_BEGIN_DECLS_

#include "common/job.h"

const char *cub_version(void);
bool cub_has_reproducible_sum(void);

/* F32 and F64. */
hiplaunch_status cub_sum(const struct job *job);
hiplaunch_status cub_reproducible_sum(const struct job *job);

/* The sum of F32 with an operator that neither knows: hiplaunch::reduce, and cub::DeviceReduce::Reduce. */
hiplaunch_status own_operator_sum(const struct job *job);
hiplaunch_status cub_own_operator_sum(const struct job *job);

/* The segments of the job's shape. */
hiplaunch_status cub_segmented_sum(const struct job *job);

/* ASUM, NRM2, ARGABSMAX and dot of F32 and F64. */
hiplaunch_status cublas_reduce(const struct job *job);

/* One __global__ function, launched with <<<>>> and handed to the library. */
hiplaunch_status chevron_saxpy(const struct job *job);
hiplaunch_status chevron_kernel(hiplaunch_device *device, hiplaunch_kernel **kernel);

HIPLAUNCH_END_DECLS_

#endif
