#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Reduces PyTorch tensors through ctypes, in PyTorch's own memory and streams, and inside a CUDA graph.

    python3 pytorch.py

The dynamic loader must find libhiplaunch.so.1. Without PyTorch or a GPU, the exit status is 77.
"""

import math
import sys
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_int64, c_uint32, c_void_p

SKIPPED = 77

try:
    import torch
except ModuleNotFoundError:
    print("skipped: PyTorch is not installed")
    sys.exit(SKIPPED)

# From <hiplaunch/reduce.h>. The numbers are part of the ABI.
SUM, ARGMAX = 0, 6
TYPES = {torch.float16: 8, torch.bfloat16: 9, torch.float32: 10, torch.float64: 11}
EXACT = 2

lib = CDLL("libhiplaunch.so.1")
lib.hiplaunch_last_error.restype = c_char_p
lib.hiplaunch_device_open.argtypes = [c_char_p, POINTER(c_void_p)]
lib.hiplaunch_device_close.argtypes = [c_void_p]
lib.hiplaunch_stream_wrap.argtypes = [c_void_p, c_void_p, POINTER(c_void_p)]
lib.hiplaunch_stream_destroy.argtypes = [c_void_p]
lib.hiplaunch_reduce.argtypes = [c_void_p, c_int, c_int, c_void_p, c_int64, c_void_p, c_uint32]


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(lib.hiplaunch_last_error().decode(errors="replace"))


def wrap_current_stream(device: c_void_p) -> c_void_p:
    stream = c_void_p()
    check(lib.hiplaunch_stream_wrap(device, torch.cuda.current_stream().cuda_stream, byref(stream)))
    return stream


def reduce(stream: c_void_p, op: int, x: torch.Tensor, result: torch.Tensor, flags: int = 0) -> None:
    """Queues a reduction behind PyTorch's work on the stream. The result must have the type that the op writes."""
    if not x.is_contiguous():
        raise ValueError("the tensor is not contiguous")
    check(lib.hiplaunch_reduce(stream, op, TYPES[x.dtype], x.data_ptr(), x.numel(), result.data_ptr(), flags))


def compare(what: str, ours: float, expected: float) -> None:
    print(f"{what}: {ours}")
    if ours != expected:
        sys.exit(f"that is wrong; it should be {expected}")


def sum_on_a_stream(device: c_void_p) -> None:
    with torch.cuda.stream(torch.cuda.Stream()):
        stream = wrap_current_stream(device)
        x = torch.randn(1 << 20, dtype=torch.float64, device="cuda")
        total = torch.empty((), dtype=torch.float64, device="cuda")
        reduce(stream, SUM, x, total, EXACT)
        # fsum rounds the true sum once too, so the two agree to the last bit.
        compare("exact sum on PyTorch's stream", total.item(), math.fsum(x.tolist()))
        lib.hiplaunch_stream_destroy(stream)


def argmax_in_a_graph(device: c_void_p) -> None:
    x = torch.zeros(1 << 22, dtype=torch.float32, device="cuda")
    index = torch.full((), -1, dtype=torch.int64, device="cuda")
    graph = torch.cuda.CUDAGraph()

    # The library needs no warm-up: it first sees this stream, and first runs this op, during the capture.
    with torch.cuda.graph(graph):
        stream = wrap_current_stream(device)
        reduce(stream, ARGMAX, x, index)

    # The graph has scratch of its own, so it outlives the handle.
    lib.hiplaunch_stream_destroy(stream)
    for replay in range(3):
        x.normal_()
        graph.replay()
        compare(f"argmax in replay {replay} of a graph", index.item(), x.argmax().item())


def main() -> None:
    if not torch.cuda.is_available():
        print("skipped: PyTorch finds no GPU")
        sys.exit(SKIPPED)
    device = c_void_p()
    vendor = "amd" if torch.version.hip else "nvidia"
    check(lib.hiplaunch_device_open(f"{vendor}:{torch.cuda.current_device()}".encode(), byref(device)))
    sum_on_a_stream(device)
    argmax_in_a_graph(device)
    lib.hiplaunch_device_close(device)


if __name__ == "__main__":
    main()
