"""Compile a kernel. This is the only module that imports numba."""

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

from cardmath.play import shuffle
from cardmath.play.kernels import plans, streams
from cardmath.play.kernels.cache import parts_of

_GOLDEN, _FIRST, _SECOND = map(np.uint64, (shuffle.GOLDEN, shuffle.FIRST_MIX, shuffle.SECOND_MIX))
_register: Any = register_jitable(error_model="numpy")
_overload: Callable[[Any], Callable[[Any], Any]] = overload


# Python masks its endless integers to 64 bits. Compiled, unsigned ones wrap by themselves.


@_overload(shuffle.mix)
def _mix(bits: Any) -> Any:
    def mix(bits: Any) -> Any:
        bits = (bits ^ bits >> np.uint64(30)) * _FIRST
        bits = (bits ^ bits >> np.uint64(27)) * _SECOND
        return bits ^ bits >> np.uint64(31)

    return mix


@_overload(shuffle.derive)
def _derive(seed: Any, branch: Any) -> Any:
    def derive(seed: Any, branch: Any) -> Any:
        return shuffle.mix(shuffle.mix(seed) + np.uint64(branch + 1) * _GOLDEN)  # type: ignore[arg-type]

    return derive


@_overload(streams.below)
def _below(streams: Any, stream: Any, bound: Any) -> Any:
    def below(streams: Any, stream: Any, bound: Any) -> Any:
        streams[stream] += _GOLDEN
        high = np.uint64(32)
        return np.int64((shuffle.mix(streams[stream]) >> high) * np.uint64(bound) >> high)

    return below


@cache
def _register_all(module: ModuleType) -> None:
    """Let compiled code call every function of a module."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function is not streams.below:
            _register(function)


def is_turned_off() -> bool:
    settings: Any = numba.config
    return bool(settings.DISABLE_JIT)


def compile_kernel(kernel: ModuleType, cache_folder: Path | None) -> dict[str, Any]:
    """The kernel's `ENTRIES`, compiled or read from the cache. They release the GIL."""
    for module in (streams, plans, *parts_of(kernel)):
        _register_all(module)
    state = numba.from_dtype(np.dtype(kernel.FIELDS, align=True))
    signature = numba.void(state, numba.int64[:, ::1], numba.int64[::1])
    compiler = numba.njit(signature, cache=bool(cache_folder), nogil=True, error_model="numpy")
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(cache_folder or "")
    try:
        return {entry.__name__: compiler(entry) for entry in kernel.ENTRIES}
    finally:
        settings.CACHE_DIR = usual
