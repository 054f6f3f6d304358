"""Run a game's kernel: compiled by numba where that works, and as plain Python where not.

A kernel is a package of plain functions over one flat state. It lists the state's `FIELDS`, and
the `ENTRIES` that may be called. Both ways give the same moves, and differ only in speed.
"""

import importlib.util
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardmath.chance.sampling import Ints
from cardmath.language import say
from cardmath.play.kernels.cache import cache_folder
from cardmath.play.kernels.network import ARRAYS

Entries = dict[str, Callable[..., None]]

LONGEST_COMPILE = 120  # seconds

_compiled: dict[ModuleType, "Runner"] = {}
_warming: set[ModuleType] = set()
_lock = threading.Lock()


class Runner:
    def __init__(self, kernel: ModuleType, compiled: Entries | None = None) -> None:
        self.is_compiled = compiled is not None
        self._entries = compiled or {entry.__name__: entry for entry in kernel.ENTRIES}
        self._fields = np.dtype(kernel.FIELDS, align=True)

    def state(self, **values: object) -> Any:
        """A record with the kernel's `FIELDS`. A value for an array fills it from the start."""
        record = np.zeros(1, self._fields).view(np.recarray)[0]
        for name, value in values.items():
            if self._fields[name].shape:
                items = np.asarray(value)
                record[name][: len(items)] = items
            else:
                record[name] = value
        if self.is_compiled:
            return record
        # Python indexes its own lists many times faster than numpy's arrays.
        fields = ((name, record[name]) for name in self._fields.names or ())
        return SimpleNamespace(**{k: v if k in ARRAYS else v.tolist() for k, v in fields})

    def run(self, entry: str, state: object, inputs: ArrayLike, outputs: int) -> Ints:
        """Call `entry(state, inputs, out)`, where `inputs` is a table of whole numbers."""
        table, out = np.ascontiguousarray(inputs, dtype=np.int64), np.zeros(outputs, dtype=np.int64)
        self._entries[entry](state, table if self.is_compiled else table.tolist(), out)
        return out


def orders_table(orders: Sequence[int], first_deal: int, rows: NDArray[np.integer]) -> Ints:
    """What a kernel's playouts take: a row of the orders, and then a row for each deal."""
    table = np.zeros((len(rows) + 1, max(rows.shape[1], len(orders) + 2)), dtype=np.int64)
    table[0, : len(orders) + 2] = len(orders), first_deal, *orders
    table[1:, : rows.shape[1]] = rows
    return table


def runner_for(kernel: ModuleType, wait: bool = True) -> Runner:
    """The quickest runner. Without `wait`, compile in the background and make do meanwhile."""
    if kernel not in _compiled and has_numba():
        if wait:
            _load(kernel, announce=True)
        elif kernel not in _warming:
            _warming.add(kernel)
            threading.Thread(target=_warm, args=(kernel,), daemon=True).start()
    return runner_at_hand(kernel)


def runner_if_ready(kernel: ModuleType) -> Runner | None:
    """The compiled runner, if it only has to be loaded. If not, compiling starts meanwhile."""
    is_cached = kernel not in _compiled and has_numba() and _is_cached(cache_folder(kernel))
    runner = runner_for(kernel, wait=is_cached)
    return runner if runner.is_compiled else None


def runner_at_hand(kernel: ModuleType) -> Runner:
    """The compiled runner only if it is loaded. A small job is not worth numba's 100 MB."""
    return _compiled.get(kernel) or Runner(kernel)


@cache
def has_numba() -> bool:
    try:
        return importlib.util.find_spec("numba") is not None
    except (ImportError, ValueError):
        return False


def _is_cached(folder: Path | None) -> bool:
    return folder is not None and (folder / "done").exists()


def _load(kernel: ModuleType, announce: bool) -> None:
    with _lock:
        if kernel not in _compiled:
            _compiled[kernel] = Runner(kernel, _compile(kernel, announce))


def _compile(kernel: ModuleType, announce: bool) -> Entries | None:
    """None if numba cannot do it, for whatever reason: the plain kernel serves as well."""
    try:
        from cardmath.play.kernels import compiling
    except Exception:  # a broken numba or llvmlite raises errors of many kinds
        return None
    if compiling.is_turned_off():
        return None
    folder = cache_folder(kernel)
    if announce and not _is_cached(folder):
        print(say("simulate.compiling"), file=sys.stderr, flush=True)
    if folder:
        with suppress(Exception):  # a cache that is full or damaged can raise anything
            entries = compiling.compile_kernel(kernel, folder)
            with suppress(OSError):
                (folder / "done").touch()
            return entries
        shutil.rmtree(folder, ignore_errors=True)
    with suppress(Exception):
        return compiling.compile_kernel(kernel, None)
    return None


def _warm(kernel: ModuleType) -> None:
    # Compiling holds the interpreter's lock, so another process does it and this one only loads.
    if folder := cache_folder(kernel):
        with suppress(OSError):
            _compile_elsewhere(kernel, folder)
    _load(kernel, announce=False)


def _compile_elsewhere(kernel: ModuleType, folder: Path) -> None:
    """Compile in another process, or wait for one that an earlier program started."""
    started = folder / "started"
    while started.exists() and 0 <= time.time() - started.stat().st_mtime < LONGEST_COMPILE:
        if _is_cached(folder):
            return
        time.sleep(1)
    if not _is_cached(folder):
        started.touch()
        program = f"import {kernel.__name__} as k, {__name__} as e; e.runner_for(k)"
        nowhere = subprocess.DEVNULL
        subprocess.run(
            [sys.executable, "-c", program], stdin=nowhere, stdout=nowhere, stderr=nowhere
        )
