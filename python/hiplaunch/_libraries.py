# SPDX-License-Identifier: MIT
"""How each array library lends its arrays, makes results, and orders its work. None is imported until it is met."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from . import _core
from ._core import View
from ._error import Error, Status
from ._shapes import Shape
from ._streams import Stream, own_stream, wrapped_stream
from ._tables import BOOL, I8, NAMES, Array

_PER_THREAD_STREAM = 2


class Library:
    """Any library that speaks DLPack. The work runs on a stream of ours, and is finished when a call returns."""

    is_immutable = False
    # Whether indexing an array gives a view of it.
    has_views = False

    def __init__(self, namespace: Any = None) -> None:
        self.namespace = namespace

    def device(self, array: Array) -> str:
        return _core.device_spec(*array.__dlpack_device__())

    def stream(self, array: Array) -> Stream:
        """The stream for a call whose first array this is."""
        return own_stream(self.device(array))

    def view(self, array: Array, stream: Stream) -> View:
        """Borrows an array. Its library makes the stream wait for whatever still writes it."""
        try:
            capsule = array.__dlpack__(stream=stream.dlpack_number, max_version=(1, 0))
        except TypeError:
            capsule = array.__dlpack__(stream=stream.dlpack_number)
        return _core.view_capsule(capsule)

    def allocate(self, shape: Shape, type: int, stream: Stream) -> tuple[Array, int]:
        """Gives a dense row-major array and its address."""
        view = _core.allocate(stream.handle, shape, I8 if type == BOOL else type, type == BOOL)
        return view, view.data

    def adopt(self, view: View) -> Array:
        """Makes an array of this library from finished memory of ours."""
        return self.namespace.from_dlpack(view) if hasattr(self.namespace, "from_dlpack") else view

    def note_write(self, array: Array) -> None:
        """Hears that one of the caller's arrays is about to be written."""


class Buffers(Library):
    """Objects with only the buffer protocol, such as bytes and array.array."""

    def device(self, array: Array) -> str:
        return "cpu"

    def stream(self, array: Array) -> Stream:
        return own_stream("cpu")

    def view(self, array: Array, stream: Stream) -> View:
        try:
            return _core.view_buffer(array)
        except TypeError:
            raise Error(f"a {type(array).__name__} is not an array: it has neither __dlpack__ nor a buffer") from None

    def adopt(self, view: View) -> Array:
        buffer: Any = view
        return memoryview(buffer)


class NumPy(Buffers):
    """Its buffers are quicker than its capsules, and before 2.1 only they can be read-only."""

    has_views = True

    def __init__(self, namespace: Any) -> None:
        super().__init__(namespace)
        self.empty = namespace.empty
        self.dtypes = [None if name == "bfloat16" else namespace.dtype(name) for name in NAMES]

    def view(self, array: Array, stream: Stream) -> View:
        return _core.view_buffer(array)

    def allocate(self, shape: Shape, type: int, stream: Stream) -> tuple[Array, int]:
        if self.dtypes[type] is None:
            raise Error(f"NumPy has no {NAMES[type]} for the result", Status.UNSUPPORTED)
        array = self.empty(shape, self.dtypes[type])
        return array, _core.view_buffer(array).data


class NumPyScalars(NumPy):
    """The buffer of some, such as a date, is plain bytes."""

    is_immutable = True

    def view(self, array: Array, stream: Stream) -> View:
        return _core.view_buffer(self.namespace.asarray(array))


class Torch(Library):
    """On a GPU the work joins PyTorch's current stream, and nothing waits."""

    has_views = True

    def __init__(self, namespace: Any) -> None:
        super().__init__(namespace)
        vendor = "amd" if namespace.version.hip else "nvidia"
        self.spec_of = cache(lambda ordinal: f"{vendor}:{ordinal}")
        self.dtypes = [getattr(namespace, name, None) for name in NAMES]
        self.plain_classes = (namespace.Tensor, namespace.nn.Parameter)
        self.to_dlpack = namespace.utils.dlpack.to_dlpack
        self.devices = {"cpu": namespace.device("cpu")}
        # The public way to ask makes an object, which takes several microseconds.
        self.current_stream = getattr(namespace._C, "_cuda_getCurrentRawStream", None) or (
            lambda ordinal: namespace.cuda.current_stream(ordinal).cuda_stream
        )

    def device(self, array: Array) -> str:
        if array.is_cpu:
            return "cpu"
        if not array.is_cuda:
            raise Error(f"the tensor is on {array.device}, and not on the CPU, CUDA or ROCm", Status.UNSUPPORTED)
        return self.spec_of(array.get_device())

    def stream(self, array: Array) -> Stream:
        if not array.is_cuda:
            return own_stream(self.device(array))
        ordinal = array.get_device()
        stream = wrapped_stream(self.spec_of(ordinal), self.current_stream(ordinal))
        if stream.of_torch is None:
            self.devices[stream.device] = array.device
            stream.of_torch = self.namespace.cuda.current_stream(array.device)
        return stream

    def view(self, array: Array, stream: Stream) -> View:
        if array.requires_grad:
            if self.namespace.is_grad_enabled():
                raise Error(
                    "the tensor requires a gradient, which would be lost; pass its detach()", Status.UNSUPPORTED
                )
            array = array.detach()
        if array.is_neg() or array.is_conj():
            raise Error(
                "the tensor's memory lacks a pending conjugation or negation; pass its resolve_conj().resolve_neg()",
                Status.UNSUPPORTED,
            )
        is_plain = type(array) in self.plain_classes
        if not array.is_cpu:
            # If the tensor was made on another stream, that must not get its memory back before the work is done.
            if stream.of_torch is not None:
                array.record_stream(stream.of_torch)
            if not (is_plain and stream.native == self.current_stream(array.get_device())):
                with self.namespace.cuda.device(array.device):
                    return super().view(array, stream)
        # With no stream to order, this skips the Python code of __dlpack__, which costs more than the rest of a call.
        return _core.view_capsule(self.to_dlpack(array)) if is_plain else super().view(array, stream)

    def allocate(self, shape: Shape, type: int, stream: Stream) -> tuple[Array, int]:
        if self.dtypes[type] is None:
            raise Error(f"this version of PyTorch has no {NAMES[type]} for the result", Status.UNSUPPORTED)
        array = self.namespace.empty(shape, dtype=self.dtypes[type], device=self.devices[stream.device])
        return array, array.data_ptr()

    def note_write(self, array: Array) -> None:
        """Lets autograd notice that a tensor which it saved has changed."""
        increment = getattr(self.namespace.autograd.graph, "increment_version", None)
        if increment and not array.is_inference():
            increment(array)


class CuPy(Library):
    """The work joins CuPy's current stream, and nothing waits. The library cannot use a per-thread default stream."""

    has_views = True

    def stream(self, array: Array) -> Stream:
        with array.device:
            native = self.namespace.cuda.get_current_stream().ptr
        if native == _PER_THREAD_STREAM:
            return own_stream(self.device(array))
        return wrapped_stream(self.device(array), native if native > _PER_THREAD_STREAM else 0)

    def view(self, array: Array, stream: Stream) -> View:
        with array.device:
            return super().view(array, stream)

    def allocate(self, shape: Shape, type: int, stream: Stream) -> tuple[Array, int]:
        with self.namespace.cuda.Device(int(stream.device.partition(":")[2])):
            array = self.namespace.empty(shape, NAMES[type])
        return array, array.data.ptr


class Jax(Library):
    """Its capsules do not say that they are read-only."""

    is_immutable = True

    def __init__(self, namespace: Any) -> None:
        super().__init__(import_module("jax.dlpack"))


_KNOWN: dict[tuple[str, str], type[Library]] = {
    ("numpy", "ndarray"): NumPy,
    ("numpy", "generic"): NumPyScalars,
    ("torch", "Tensor"): Torch,
    ("cupy", "ndarray"): CuPy,
    ("jax", "Array"): Jax,
}


def _is_instance(array: Array, module: str, name: str) -> bool:
    return isinstance(array, getattr(sys.modules.get(module), name, ()))


@cache
def _known(module: str, name: str) -> Library:
    """A library's subclasses share one."""
    return _KNOWN[module, name](import_module(module))


def _recognise(array: Array) -> Library:
    if _is_instance(array, "numpy.ma", "MaskedArray"):
        raise Error("the array has a mask, which would be ignored; pass its filled() or its data", Status.UNSUPPORTED)
    for module, name in _KNOWN:
        if _is_instance(array, module, name):
            return _known(module, name)
    if not hasattr(array, "__dlpack__"):
        return Buffers()
    if hasattr(array, "__array_namespace__"):
        return Library(array.__array_namespace__())
    return Library(sys.modules.get(type(array).__module__.partition(".")[0]))


_by_class: dict[type, Library] = {}


def library_of(array: Array) -> Library:
    library = _by_class.get(type(array))
    if library is None:
        library = _by_class[type(array)] = _recognise(array)
    return library


def is_numpy_scalar(value: object) -> bool:
    return type(library_of(value)) is NumPyScalars


def host_array() -> Array:
    """An array that stands for the library of results that have no input: NumPy, or else memoryview."""
    return import_module("numpy").empty(0) if "numpy" in sys.modules or find_spec("numpy") else b""
