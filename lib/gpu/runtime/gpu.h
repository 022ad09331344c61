/* SPDX-License-Identifier: MIT */
/* The GPU back end's state, and its parts of the back-end table. */
#ifndef HL_GPU_RUNTIME_GPU_H
#define HL_GPU_RUNTIME_GPU_H

#include "compile/map/program.h"
#include "gpu/algorithms/builtin.h"
#include "gpu/runtime/recent.h"
#include "gpu/runtime/workspace.h"
#include "gpu/vendors/vendor.h"
#include "runtime/backend.h"

/* Each is loaded on its first use. */
struct hl_scan_kernels {
    struct hl_builtin scan[2][2][4][4][4]; /* by shape, class, op, and the variants of input and output */
    struct hl_builtin in_words[2][2];      /* sums and extremes, by the size of the elements */
    struct hl_builtin select[4];
};

/* One physical GPU, which all openings of it share. */
struct hl_gpu {
    const struct hl_vendor *vendor;
    const struct hl_calls *calls;
    struct hl_gpu *next;
    unsigned openings;
    int handle;
    int version;
    void *context;
    struct hl_properties properties;
    bool reaches_host_memory; /* ordinary memory too, not only pinned */
    bool not_ready_is_last_error;
    bool graphs_own_objects;
    bool updates_move_objects; /* an instance that is updated from a graph takes over what that owns */

    struct hl_lock lock;
    struct hl_scan_kernels scans;
    struct hl_builtins builtins;
    struct hl_programs maps;
    struct hl_graph_pool graph_pool;
};

struct hl_gpu_stream {
    struct hl_held_workspace workspaces[HL_WORKSPACE_NONE + 1];
    struct hl_pinned *pinned;
    struct hl_recent recent;
};

static inline struct hl_gpu *hl_gpu_of(const hiplaunch_device *device)
{
    return device->state;
}

static inline struct hl_gpu_stream *hl_gpu_stream_of(const hiplaunch_stream *stream)
{
    return stream->state;
}

/* queue.c */
/*
 * Brackets calls that the vendors forbid to every thread while any stream is being captured, such as allocating. None
 * of the library's is part of the captured work, so it is safe to let them through.
 */
int hl_gpu_relax_capture(const struct hl_gpu *gpu);
void hl_gpu_restore_capture(const struct hl_gpu *gpu, int mode);
hiplaunch_status hl_gpu_stream_capture(const hiplaunch_stream *stream, struct hl_capture *capture);
hiplaunch_status hl_gpu_stream_may_wait(hiplaunch_stream *stream);
/* Gives up the stream's lock while it waits. */
hiplaunch_status hl_gpu_stream_drain(hiplaunch_stream *stream);
/* Reports a vendor's error on a stream, naming the stream's latest kernels if it is a fault. */
hiplaunch_status hl_gpu_stream_fail(const hiplaunch_stream *stream, int error, const char *doing, const char *what);
hiplaunch_status hl_gpu_dispatch(hiplaunch_stream *stream, const struct hl_dispatch *dispatch, const char *name);

/* device.c */
hiplaunch_status hl_gpu_open(hiplaunch_device *device);
void hl_gpu_close(hiplaunch_device *device);
hiplaunch_status hl_gpu_enter(hiplaunch_device *device, intptr_t *saved);
void hl_gpu_leave(hiplaunch_device *device, intptr_t saved);

/* stream.c */
hiplaunch_status hl_gpu_stream_open(hiplaunch_stream *stream);
/* Drains the stream, and reports its deferred errors. */
hiplaunch_status hl_gpu_stream_synchronize(hiplaunch_stream *stream);
void hl_gpu_stream_close(hiplaunch_stream *stream);

/* results.c */
/* Checks memory that is the host's with RESULT_HOST, and else the device's. */
hiplaunch_status hl_gpu_check_side(const struct hl_gpu *gpu, const char *name, const void *start, size_t bytes,
                                   uint32_t flags);
/* These bracket a launch whose result goes to the host. An accumulator is copied to where the kernel reads it. */
hiplaunch_status hl_gpu_await_result(hiplaunch_stream *stream, const hiplaunch_accumulator *accumulator,
                                     struct hl_pinned **pinned);
hiplaunch_status hl_gpu_collect_result(hiplaunch_stream *stream, void *result, const void *from, size_t bytes);

/* event.c */
hiplaunch_status hl_gpu_event_open(hiplaunch_event *event);
hiplaunch_status hl_gpu_event_record(hiplaunch_event *event, hiplaunch_stream *stream);
hiplaunch_status hl_gpu_event_query(hiplaunch_event *event, int *reached);
hiplaunch_status hl_gpu_event_synchronize(hiplaunch_event *event);
hiplaunch_status hl_gpu_event_elapsed(hiplaunch_event *start, hiplaunch_event *stop, double *seconds);
hiplaunch_status hl_gpu_stream_wait(hiplaunch_stream *stream, hiplaunch_event *event);
void hl_gpu_event_close(hiplaunch_event *event);

/* user-reduce.c */
hiplaunch_status hl_gpu_user_reduce(hiplaunch_stream *stream, const struct hiplaunch_borrower_ *reduction);

/* memory.c */
hiplaunch_status hl_gpu_allocate(const struct hl_gpu *gpu, enum hl_memory_kind kind, size_t bytes, void **memory);
hiplaunch_status hl_gpu_release(const struct hl_gpu *gpu, enum hl_memory_kind kind, void *memory);
hiplaunch_status hl_gpu_copy(hiplaunch_stream *stream, void *to, const void *from, size_t bytes, bool waits);
hiplaunch_status hl_gpu_fill(hiplaunch_stream *stream, void *to, uint8_t byte, size_t bytes);
/* Refuses a range that the vendor says a kernel cannot reach. */
hiplaunch_status hl_gpu_check_reach(const struct hl_gpu *gpu, const char *name, const void *start, size_t bytes);
/* The same for the hull of a view with gaps. In one reserved range only its two ends need be mapped. */
hiplaunch_status hl_gpu_check_hull(const struct hl_gpu *gpu, const char *name, const void *start, size_t bytes);

/* module.c */
hiplaunch_status hl_gpu_module_open(hiplaunch_module *module, const struct hl_image *image);
void hl_gpu_module_close(hiplaunch_module *module);
hiplaunch_status hl_gpu_module_variable(hiplaunch_module *module, const char *name, void **address, size_t *bytes);
hiplaunch_status hl_gpu_kernel_find(hiplaunch_kernel *kernel, hiplaunch_module *module);
hiplaunch_status hl_gpu_kernel_link(hiplaunch_kernel *kernel);

/* launch.c */
hiplaunch_status hl_gpu_kernel_block(hiplaunch_kernel *kernel, uint32_t shared_bytes, uint32_t *threads);
hiplaunch_status hl_gpu_launch(hiplaunch_stream *stream, const struct hl_launch *launch);

/* algorithms/scan.c */
hiplaunch_status hl_gpu_scan(hiplaunch_stream *stream, const struct hl_scan *scan);
hiplaunch_status hl_gpu_select(hiplaunch_stream *stream, const struct hl_selection *selection);
void hl_gpu_scans_unload(struct hl_gpu *gpu);

/* algorithms/reduce.c */
hiplaunch_status hl_gpu_reduce(hiplaunch_stream *stream, const struct hl_problem *problem);
hiplaunch_status hl_gpu_round(hiplaunch_stream *stream, const struct hl_rounding *rounding);

/* algorithms/groups.c */
hiplaunch_status hl_gpu_reduce_by_key(hiplaunch_stream *stream, const struct hl_keyed_problem *problem);
hiplaunch_status hl_gpu_histogram(hiplaunch_stream *stream, const struct hl_histogram_problem *problem);

/* algorithms/map.c */
hiplaunch_status hl_gpu_map(hiplaunch_stream *stream, const struct hl_map_problem *problem);
void hl_gpu_maps_unload(struct hl_gpu *gpu);

#endif
