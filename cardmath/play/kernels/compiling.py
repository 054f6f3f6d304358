"""Compile a kernel. This is the only module that imports numba."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable
from numpy.typing import NDArray

from cardmath.play import shuffle
from cardmath.play.kernels import network, orders, streams
from cardmath.play.kernels.cache import parts_of
from cardmath.play.kernels.network import Network, Singles

Bits = np.uint64
_settings: Any = numba.config  # it makes its names as it loads
_GOLDEN, _FIRST, _SECOND = map(np.uint64, (shuffle.GOLDEN, shuffle.FIRST_MIX, shuffle.SECOND_MIX))
# A kernel makes no arrays, so it needs no counting of references.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_register = register_jitable(**_OPTIONS)
_overload: Callable[..., Callable[[Callable[..., object]], object]] = overload
_overload_sums = partial(_overload, jit_options={**_OPTIONS, "fastmath": True})
_WRITTEN_AGAIN = (streams.below, network.add_rows, network.relay, network.conclude)


# Each `_name` gives numba the code to compile for `name`, and must have the same parameters.
# Python masks its endless integers to 64 bits. Compiled, unsigned ones wrap by themselves.


@_overload(shuffle.mix)
def _mix(bits: Bits) -> Callable[..., Bits]:
    def mix(bits: Bits) -> Bits:
        bits = (bits ^ bits >> np.uint64(30)) * _FIRST
        bits = (bits ^ bits >> np.uint64(27)) * _SECOND
        return bits ^ bits >> np.uint64(31)

    return mix


@_overload(shuffle.derive)
def _derive(seed: int, branch: int) -> Callable[..., int]:
    def derive(seed: int, branch: int) -> int:
        return shuffle.mix(shuffle.mix(seed) + np.uint64(branch + 1) * _GOLDEN)  # type: ignore[arg-type]

    return derive


@_overload(streams.below)
def _below(streams: NDArray[Bits], stream: int, bound: int) -> Callable[..., np.int64]:
    def below(streams: NDArray[Bits], stream: int, bound: int) -> np.int64:
        streams[stream] += _GOLDEN
        high = np.uint64(32)
        return np.int64((shuffle.mix(streams[stream]) >> high) * np.uint64(bound) >> high)

    return below


# numpy's products cost more to call than these small ones take as loops.


@_overload_sums(network.add_rows)
def _add_rows(s: Network, layer: Singles, start: Singles, weights: Singles) -> Callable[..., None]:
    def add_rows(s: Network, layer: Singles, start: Singles, weights: Singles) -> None:
        rows, amounts = s.rows, s.amounts
        for unit in range(len(layer)):
            layer[unit] = start[unit]
        for spare in range(s.facts, s.facts + 3):
            rows[spare] = amounts[spare] = 0
        for at in range(0, s.facts, 4):  # four at a time, for fewer writes
            a, b, c, d = amounts[at], amounts[at + 1], amounts[at + 2], amounts[at + 3]
            one, two = weights[rows[at]], weights[rows[at + 1]]
            three, four = weights[rows[at + 2]], weights[rows[at + 3]]
            for unit in range(len(layer)):
                layer[unit] += a * one[unit] + b * two[unit] + c * three[unit] + d * four[unit]

    return add_rows


@_overload_sums(network.relay)
def _relay(s: Network, weights: Singles) -> Callable[..., None]:
    def relay(s: Network, weights: Singles) -> None:
        count = 0
        for unit in range(network.WIDE):
            s.rows[count], s.amounts[count] = unit, s.wide[unit]
            count += s.wide[unit] > 0
        s.facts = count
        network.add_rows(s, s.of_the_view, s.zeros, weights)

    return relay


@_overload_sums(network.conclude)
def _conclude(s: Network, weights: Singles) -> Callable[..., None]:
    def conclude(s: Network, weights: Singles) -> None:
        for output in range(network.OUTPUTS):
            whole = np.float32(0)
            for unit in range(network.NARROW):
                whole += max(s.narrow[unit], np.float32(0)) * weights[output, unit]
            s.outputs[output] = float(whole)

    return conclude


@cache
def _register_all(module: ModuleType) -> None:
    """Let compiled code call every function of a module."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in _WRITTEN_AGAIN:
            _register(function)


def register(kernel: ModuleType) -> None:
    for module in (streams, network, orders, *parts_of(kernel)):
        _register_all(module)


def is_turned_off() -> bool:
    return bool(_settings.DISABLE_JIT)


def compile_kernel(kernel: ModuleType, cache_folder: Path | None) -> dict[str, Callable[..., None]]:
    """The kernel's `ENTRIES`, compiled or read from the cache. They release the GIL."""
    register(kernel)
    state = numba.from_dtype(np.dtype(kernel.FIELDS, align=True))
    signature = numba.void(state, numba.int64[:, ::1], numba.int64[::1])
    compiler = numba.njit(signature, cache=bool(cache_folder), nogil=True, **_OPTIONS)
    usual, _settings.CACHE_DIR = _settings.CACHE_DIR, str(cache_folder or "")
    try:
        return {entry.__name__: compiler(entry) for entry in kernel.ENTRIES}
    finally:
        _settings.CACHE_DIR = usual
