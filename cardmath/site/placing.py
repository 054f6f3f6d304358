"""Put a finished build in place of the last one. Files that no build wrote are never touched."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from cardmath import files
from cardmath.errors import SaveFileError
from cardmath.language import listed, say

LISTING = ".cardmath-site"  # the files of the last build, one to a line


def refuse_to_overwrite(site: Path, names: Sequence[str]) -> None:
    ours = _last_build(site) | {".nojekyll"}
    if foreign := [name for name in names if name not in ours and os.path.lexists(site / name)]:
        raise SaveFileError(say("site.in_the_way", path=site, names=listed(foreign, 3)))


def put_in_place(draft: Path, site: Path, apart: str = "") -> list[str]:
    """Gives the files of the last build that this one has removed.

    Anyone can read the listing, so the folder `apart` gets one of its own.
    """
    names = (path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
    new = sorted(name for name in names if name.split("/")[0] != apart)
    refuse_to_overwrite(site, new)
    if apart:
        put_in_place(draft / apart, site / apart)
    old = _last_build(site)
    site.mkdir(parents=True, exist_ok=True)
    (site / LISTING).write_text("\n".join(sorted({*old, *new})), encoding="utf-8")
    for name in new:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        files.patiently(partial(shutil.copyfile, draft / name, site / name))
    removed = sorted(old - set(new))
    _remove(site, removed)
    (site / LISTING).write_text("\n".join(new), encoding="utf-8")
    return removed


def remove_build(folder: Path) -> None:
    _remove(folder, [*_last_build(folder), LISTING])
    with suppress(OSError):
        folder.rmdir()


def _last_build(site: Path) -> set[str]:
    listing = site / LISTING
    names = listing.read_text(encoding="utf-8").splitlines() if listing.is_file() else []
    return {name for name in names if (site / name).resolve().is_relative_to(site.resolve())}


def _remove(site: Path, names: Sequence[str]) -> None:
    """Folders that are left empty go too, since a folder's name may be a student's."""
    for name in names:
        files.patiently(partial((site / name).unlink, missing_ok=True))
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (site / folder).rmdir()
