"""The notebooks that come with cardmath, and the folder where a user keeps theirs."""

import os
import shutil
from pathlib import Path

from cardmath.errors import SaveFileError
from cardmath.files import cause_of, patiently
from cardmath.language import say

PACKAGE = Path(__file__).parent.parent
START = "start.ipynb"


def shipped_notebooks() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    packed = PACKAGE / "notebooks"
    return packed if packed.is_dir() else PACKAGE.parent / "notebooks"


def default_folder() -> Path:
    checkout = Path("notebooks")
    return checkout if (checkout / START).is_file() else Path("cardmath-notebooks")


def visible_files(folder: Path, pattern: str = "*") -> dict[str, Path]:
    """By their names inside `folder`. Checkpoints and other hidden folders are left out."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob(pattern))}
    return {
        name.as_posix(): path
        for name, path in found.items()
        if path.is_file() and not any(part.startswith(".") for part in name.parts)
    }


def lay_out_notebooks(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that `folder` lacks. Gives those copied, and those kept that differ."""
    copied, kept = [], []
    try:
        for name, notebook in visible_files(shipped_notebooks(), "*.ipynb").items():
            target = folder / name
            if not os.path.lexists(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(notebook, target)
                copied.append(name)
            elif not target.is_file() or patiently(target.read_bytes) != notebook.read_bytes():
                kept.append(name)  # it may hold someone's work
    except OSError as error:
        raise SaveFileError(say("cli.cannot_copy", folder=folder, cause=cause_of(error))) from None
    return copied, kept
