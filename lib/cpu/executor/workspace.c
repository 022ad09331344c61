/* SPDX-License-Identifier: MIT */
/* Workspaces, and the guarded stacks of their fibers. */
#include "cpu/executor/workspace.h"

#include "core/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Since Linux 6.13. Older kernels refuse it. */
#ifndef MADV_GUARD_INSTALL
#define MADV_GUARD_INSTALL 102
#endif

enum {
    /* Wider than a page, so that a frame with an array in it does not step over. */
    GUARD_BYTES = 64 * 1024,
    /* A guard made with mprotect costs two of the 65,530 mappings that a process may have. The program keeps half. */
    MOST_PROTECTED_GUARDS = 16384,
    /* Stack tops are staggered by three cache lines over a page, or they would all compete for one set of the cache. */
    STAGGER_BYTES = 192,
    STAGGER_RANGE = 4096
};

static struct hl_lock lock;
static struct hl_workspace *idle;
static atomic_uint protected_guards;

/* The pages are touched only as they are used. */
static void *map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (memory == MAP_FAILED)
        return NULL;
    (void)madvise(memory, bytes, MADV_NOHUGEPAGE);
    return memory;
}

struct hl_workspace *hl_workspace_take(void)
{
    struct hl_workspace *space;

    hl_lock(&lock);
    space = idle;
    if (space)
        idle = space->next;
    hl_unlock(&lock);
    return space ? space : map(sizeof *space);
}

void hl_workspace_give_back(struct hl_workspace *space)
{
    hl_lock(&lock);
    space->next = idle;
    /* A fork in another thread must not find the list's head before its link. */
    atomic_signal_fence(memory_order_release);
    idle = space;
    hl_unlock(&lock);
}

/* A guard and a stack. The number of pages is odd, which spreads the stacks over the sets of the TLB. */
static size_t slot_bytes(size_t stack_bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);

    return ((GUARD_BYTES + stack_bytes + STAGGER_RANGE + page - 1) / page | 1) * page;
}

/* Emulators accept advice that they do not follow, so the kernel is asked to read from the guard. */
static bool install_guard(void *start)
{
    return madvise(start, GUARD_BYTES, MADV_GUARD_INSTALL) == 0 && syscall(SYS_faccessat, AT_FDCWD, start, F_OK) < 0 &&
           errno == EFAULT;
}

static void guard(struct hl_workspace *space, void *start)
{
    if (install_guard(start))
        return;
    if (protected_guards < MOST_PROTECTED_GUARDS && mprotect(start, GUARD_BYTES, PROT_NONE) == 0) {
        protected_guards++;
        space->protected_guards++;
    }
}

bool hl_workspace_make_fibers(struct hl_workspace *space, uint32_t count, size_t stack_bytes, void (*entry)(void *))
{
    size_t slot;

    if (count <= space->fibers && stack_bytes <= space->stack_bytes)
        return true;
    hl_workspace_drop_fibers(space);
    slot = slot_bytes(stack_bytes);
    space->mapping = slot <= SIZE_MAX / count ? map(slot * count) : NULL;
    if (!space->mapping)
        return false;
    space->threads = space->records + HL_LOOKAHEAD;
    space->fibers = count;
    space->stack_bytes = stack_bytes;
    for (size_t i = 0; i < count; i++) {
        unsigned char *start = space->mapping + i * slot;

        guard(space, start);
        space->stacks[i] = (struct hl_stack){
            .bottom = start + GUARD_BYTES,
            .size = slot - GUARD_BYTES - i * STAGGER_BYTES % STAGGER_RANGE,
            .entry = entry,
            .argument = space,
        };
        space->threads[i].in_kernel = false;
        hl_context_make(&space->threads[i].context, &space->stacks[i]);
    }
    return true;
}

void hl_workspace_drop_fibers(struct hl_workspace *space)
{
    if (!space->fibers)
        return;
    for (uint32_t i = 0; i < space->fibers; i++)
        hl_stack_forget(&space->stacks[i]);
    munmap(space->mapping, slot_bytes(space->stack_bytes) * space->fibers);
    protected_guards -= space->protected_guards;
    space->fibers = space->protected_guards = 0;
}
