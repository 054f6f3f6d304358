"""Import a module only when it is first used, since numpy and sympy are slow to load."""

import sys
from collections.abc import Callable
from importlib import import_module


def on_first_use(
    package: str, part: str
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`. What its `__all__` still lacks is in `part`."""
    names = vars(sys.modules[package])

    def find(name: str) -> object:
        if name not in names.get("__all__", ()):
            missing = f"module {package!r} has no attribute {name!r}"
            raise AttributeError(missing)
        return getattr(import_module(f"{package}.{part}"), name)

    return find, lambda: sorted({*names, *names["__all__"]})


class LateModule:
    """Stands in for a module until one of its names is used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        return getattr(import_module(self._name), name)
