/* SPDX-License-Identifier: MIT */
/* dlopen and dlclose, kept apart from fork. A child that is made in the middle of either hangs in its own dlopen. */
#ifndef HL_CORE_LOADER_H
#define HL_CORE_LOADER_H

void *hl_dlopen(const char *path, int flags);
void hl_dlclose(void *handle);

#endif
