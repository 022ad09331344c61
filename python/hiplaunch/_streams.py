# SPDX-License-Identifier: MIT
"""The streams that calls run on."""

import threading
from functools import lru_cache

from . import _core


class Stream:
    """A stream on the device that a spec names: a new one, or with `native`, a handle for the caller's."""

    def __init__(self, spec: str, native: int | None = None) -> None:
        opened = _core.open_stream(spec) if native is None else _core.open_stream(spec, native)
        self.handle, self.device, self.native = opened
        self.is_own_gpu_stream = native is None and self.device != "cpu"
        # To DLPack, CUDA's default stream is 1 and ROCm's is 0. The CPU has none.
        default = 1 if self.device.startswith("nvidia") else 0
        self.dlpack_number = None if self.device == "cpu" else self.native or default
        # PyTorch's object for the same stream, once a call on a tensor has used it.
        self.of_torch: object = None


class _OfThread(threading.local):
    """Calls on one stream take turns and share their deferred errors, so each thread has its own."""

    def __init__(self) -> None:
        self.streams: dict[str, Stream] = {}


_of_thread = _OfThread()


def own_stream(spec: str) -> Stream:
    streams = _of_thread.streams
    stream = streams.get(spec)
    if stream is None:
        stream = streams[spec] = Stream(spec)
    return stream


# A handle owns a workspace, so it is worth keeping. Dropping one waits for its device.
@lru_cache(maxsize=256)
def wrapped_stream(spec: str, native: int) -> Stream:
    return Stream(spec, native)
