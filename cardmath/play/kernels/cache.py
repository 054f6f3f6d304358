"""Where compiled kernels are kept: outside the install, which may be read-only."""

import hashlib
import importlib
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from cardmath import files
from cardmath.errors import SaveFileError

HERE = Path(__file__).parent
SHARED_SOURCES = (HERE.parent / "shuffle.py", *sorted(HERE.glob("*.py")))


def cache_folder(kernel: ModuleType) -> Path | None:
    """A private folder, named after all that goes into the compiled code. None if none will do."""
    name = f"{kernel.__name__.split('.')[-2]}-{_digest(kernel)}"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        with suppress(OSError):
            return files.own_folder(files.own_folder(Path(chosen, "cardmath")) / name)
    with suppress(OSError, SaveFileError):
        return files.own_folder(files.cache_folder() / name)
    return None


def parts_of(kernel: ModuleType) -> Iterator[ModuleType]:
    for part in pkgutil.iter_modules(kernel.__path__):
        yield importlib.import_module(f"{kernel.__name__}.{part.name}")


def _digest(kernel: ModuleType) -> str:
    """A hash of all the sources and constants. numba itself checks only an entry's own file."""
    folder = Path(str(kernel.__file__)).parent
    digest = hashlib.sha256(f"{sys.prefix} {sys.version} {folder} {kernel.FIELDS}".encode())
    for source in (*sorted(folder.glob("*.py")), *SHARED_SOURCES):
        digest.update(source.read_bytes())
    for part in parts_of(kernel):
        numbers = {k: v for k, v in vars(part).items() if k.isupper() and isinstance(v, int)}
        digest.update(repr(numbers).encode())
    return digest.hexdigest()[:16]
