"""Large packages arrive in the browser when they are first imported."""

import io
import site
import sys
import zipfile
from collections.abc import Callable, Iterable, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from typing import Protocol


class Buffer(Protocol):
    """A JavaScript array of bytes, as Pyodide hands it over."""

    def to_bytes(self) -> bytes: ...


class OnDemand(MetaPathFinder):
    """Python asks this finder only for a module that it found nowhere else."""

    def __init__(self, names: Iterable[str], fetch: Callable[[str], Buffer | None]) -> None:
        self._waiting, self._fetch = set(names), fetch

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self._waiting:
            return None
        content = self._fetch(name)
        if content is None:
            from cardmath.language import say

            raise ConnectionError(say("site.no_package", name=name))
        with zipfile.ZipFile(io.BytesIO(content.to_bytes())) as archive:
            archive.extractall(folder := site.getsitepackages()[0])
        self._waiting.remove(name)
        for parent in path or [folder]:
            sys.path_importer_cache.pop(parent, None)  # it remembers what the folder held before
        return PathFinder.find_spec(name, path)


def fetch_on_demand(names: Iterable[str], fetch: Callable[[str], Buffer | None]) -> None:
    # Pyodide's own last finder refuses any standard module that has not been found by then.
    sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, OnDemand(names, fetch))
