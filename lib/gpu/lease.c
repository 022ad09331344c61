/* SPDX-License-Identifier: MIT */
/* Lends scratch to graphs, and takes it back when they are gone. */
#include "core/error.h"
#include "gpu/gpu.h"

#include <stdlib.h>

/*
 * A scratch that is lent to a graph. While one is out, the GPU's context and the library's kernels stay too. The graph
 * gives it back from a thread that may not call the vendor, so it is only marked, and a later capture takes it again.
 */
struct hl_lease {
    struct hl_lease *next;
    void *scratch;
    size_t bytes;
    atomic_bool lent;
    bool free; /* no graph can be using it */
};

static void give_back(void *lease)
{
    ((struct hl_lease *)lease)->lent = false;
}

/*
 * hipGraphExecUpdate makes an instance use another graph's scratch without owning it. Such an instance still owns the
 * scratch that it started with, so there nothing is known to be free until all have come back.
 */
static void find_free_leases(const struct hl_gpu *gpu)
{
    for (const struct hl_lease *lease = gpu->graph_pool.leases; lease; lease = lease->next)
        if (lease->lent && !gpu->updates_move_objects)
            return;
    for (struct hl_lease *lease = gpu->graph_pool.leases; lease; lease = lease->next)
        lease->free = !lease->lent;
}

static hiplaunch_status take_lease(struct hl_gpu *gpu, size_t bytes, struct hl_lease **taken)
{
    struct hl_lease *lease = gpu->graph_pool.leases;

    find_free_leases(gpu);
    while (lease && (!lease->free || lease->bytes != bytes))
        lease = lease->next;
    if (!lease) {
        hiplaunch_status status;

        lease = calloc(1, sizeof *lease);
        status = lease ? hl_gpu_allocate(gpu, HL_MEMORY_DEVICE, bytes, &lease->scratch)
                       : hl_fail_memory("a graph's scratch");
        if (status) {
            free(lease);
            return status;
        }
        lease->bytes = bytes;
        lease->next = gpu->graph_pool.leases;
        gpu->graph_pool.leases = lease;
    }
    lease->free = false;
    lease->lent = true;
    *taken = lease;
    return HIPLAUNCH_OK;
}

/* Where graphs cannot own things, the lease is never given back. */
static hiplaunch_status lend(const struct hl_gpu *gpu, struct hl_lease *lease, void *graph)
{
    void *object = NULL;
    int error;

    if (!gpu->graphs_own_objects)
        return HIPLAUNCH_OK;
    error = gpu->calls->user_object_create(&object, lease, give_back, 1, HL_VENDOR_NO_DESTRUCTOR_SYNC);
    if (error) {
        give_back(lease);
    } else {
        error = gpu->calls->graph_retain(graph, object, 1, HL_VENDOR_USER_OBJECT_MOVE);
        if (error)
            gpu->calls->user_object_release(object, 1);
    }
    return error ? hl_vendor_fail(gpu->vendor, error, "give a graph its scratch") : HIPLAUNCH_OK;
}

hiplaunch_status hl_graph_pool_lend(struct hl_gpu *gpu, size_t bytes, void *graph, void **scratch)
{
    struct hl_lease *lease = NULL;
    hiplaunch_status status;

    hl_lock(&gpu->lock);
    status = take_lease(gpu, bytes, &lease);
    hl_unlock(&gpu->lock);
    if (status)
        return status;
    *scratch = lease->scratch;
    return lend(gpu, lease, graph);
}

bool hl_graph_pool_drain(struct hl_gpu *gpu)
{
    struct hl_graph_pool *pool = &gpu->graph_pool;

    find_free_leases(gpu);
    for (struct hl_lease **link = &pool->leases; *link;) {
        struct hl_lease *lease = *link;

        if (!lease->free) {
            link = &lease->next;
            continue;
        }
        *link = lease->next;
        hl_gpu_release(gpu, HL_MEMORY_DEVICE, lease->scratch);
        free(lease);
    }
    if (pool->leases)
        return false;
    hl_gpu_release(gpu, HL_MEMORY_PINNED, pool->complaint);
    pool->complaint = NULL;
    return true;
}
