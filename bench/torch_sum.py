#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Times hiplaunch_reduce_axis beside torch.sum on a GPU. A ratio is our speed over PyTorch's.

The exit status is 1 if a result is wrong, but not for a missed target.
"""

import argparse
import math
import statistics
import sys
from collections.abc import Callable
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_int64, c_uint32, c_void_p
from typing import NamedTuple

import torch

SUM, F32 = 0, 10  # from <hiplaunch/reduce.h>
SAMPLES, CALLS = 11, 10

Call = Callable[[torch.Tensor], object]


class Case(NamedTuple):
    name: str
    extents: tuple[int, int, int]  # the middle one is reduced
    target: float | None = None


CASES = [
    Case("rows 2^24x4", (1 << 24, 4, 1), 0.97),
    Case("columns 2^24x4", (1, 1 << 24, 4), 0.97),
    Case("rows 2^20x64", (1 << 20, 64, 1), 0.97),
    Case("columns 2^20x64", (1, 1 << 20, 64), 0.97),
    Case("rows 8192x8192", (8192, 8192, 1), 0.97),
    Case("columns 8192x8192", (1, 8192, 8192), 0.97),
    Case("rows 4x2^24", (4, 1 << 24, 1), 0.97),
    Case("rows 8191x8191", (8191, 8191, 1)),
    Case("columns 8191x8191", (1, 8191, 8191)),
    Case("rows 1000003x67", (1000003, 67, 1)),
    Case("columns 1000003x67", (1, 1000003, 67)),
    Case("middle 256x1024x256", (256, 1024, 256)),
    Case("middle 401x409x409", (401, 409, 409)),
]


class Library:
    """libhiplaunch on PyTorch's current device and stream."""

    def __init__(self, path: str) -> None:
        self.lib = CDLL(path)
        self.lib.hiplaunch_last_error.restype = c_char_p
        self.lib.hiplaunch_device_open.argtypes = [c_char_p, POINTER(c_void_p)]
        self.lib.hiplaunch_stream_wrap.argtypes = [c_void_p, c_void_p, POINTER(c_void_p)]
        self.lib.hiplaunch_reduce_axis.argtypes = [c_void_p, c_int, c_int, c_void_p, *[c_int64] * 3, c_void_p, c_uint32]
        device, self.stream = c_void_p(), c_void_p()
        spec = f"{'amd' if torch.version.hip else 'nvidia'}:{torch.cuda.current_device()}"
        self.check(self.lib.hiplaunch_device_open(spec.encode(), byref(device)))
        self.check(self.lib.hiplaunch_stream_wrap(device, torch.cuda.current_stream().cuda_stream, byref(self.stream)))

    def check(self, status: int) -> None:
        if status != 0:
            sys.exit(self.lib.hiplaunch_last_error().decode(errors="replace"))

    def sum(self, x: torch.Tensor, result: torch.Tensor) -> None:
        self.check(self.lib.hiplaunch_reduce_axis(self.stream, SUM, F32, x.data_ptr(), *x.shape, result.data_ptr(), 0))


def time_batch(call: Call, inputs: list[torch.Tensor]) -> float:
    """The microseconds of one call. The inputs take turns, so that none is in the cache."""
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    call(inputs[-1])
    start.record()
    for i in range(CALLS):
        call(inputs[i % len(inputs)])
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) * 1000 / CALLS


def is_right(x: torch.Tensor, result: torch.Tensor) -> bool:
    error = (result - x.sum(1, dtype=torch.float64)).abs()
    return bool((error <= 4e-6 * x.abs().sum(1)).all())


def run(library: Library, case: Case) -> bool:
    """Prints the case's row, and tells whether our results were right."""
    inputs = [torch.rand(case.extents, device="cuda") for _ in range(2)]
    result = torch.full(case.extents[::2], math.nan, device="cuda")
    calls: list[Call] = [lambda x: library.sum(x, result), lambda x: torch.sum(x, 1, out=result)]

    library.sum(inputs[0], result)
    right = is_right(inputs[0], result)
    samples = [[time_batch(call, inputs) for call in calls] for _ in range(SAMPLES)]
    ours, peer = (statistics.median(times) for times in zip(*samples))

    speed = 4 * (inputs[0].numel() + result.numel()) / ours / 1000
    verdict = "measured" if case.target is None else "met" if peer / ours >= case.target else "MISSED"
    print(f"{case.name:22}{ours:9.2f}{speed:9.1f}{peer:10.2f}{peer / ours:8.3f}{case.target or '-':>8}", end="  ")
    print(verdict if right else "WRONG RESULT")
    return right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the path of libhiplaunch.so.1")
    path = parser.parse_args().library
    if not torch.cuda.is_available():
        sys.exit("PyTorch finds no GPU")
    library = Library(path)
    torch.manual_seed(1)
    print(f"libhiplaunch on {torch.cuda.get_device_name()}, beside PyTorch {torch.__version__}")
    print(f"{'case':22}{'us':>9}{'GB/s':>9}{'torch us':>10}{'ratio':>8}{'target':>8}  verdict")
    wrong = sum(not run(library, case) for case in CASES)
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
