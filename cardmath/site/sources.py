"""Choose the files that may be published: the course's, and those that a teacher has named."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardmath.classroom.lesson_file.pictures import SUFFIXES
from cardmath.errors import SaveFileError
from cardmath.language import LANGUAGES, say
from cardmath.launch.notebooks import shipped_notebooks, visible_files
from cardmath.site.lesson_files import course_lessons
from cardmath.site.placing import LISTING

ODDS = (
    "bust_near_21",
    "counting_and_reading",
    "exact_and_sampled",
    "hand_value",
    "past_21",
    "studies",
    "sum_of_cards",
)
# By name, because in a checkout the course shares its folder with a teacher's own work.
COURSE = (
    *course_lessons(),
    *(f"odds/{name}" for name in ODDS),
    *(f"play/{name}" for name in ("cambio", "five_alive", "hebrew", "real_cards")),
    "start",
    *(f"teacher/{code}/{name}" for code in LANGUAGES for name in ("desk", "guide", "problems")),
)
MOST_BYTES = 50_000_000
_STUDENTS_WORK = re.compile(r"handed[-_ ]?in|cardmath-(room|games)", re.IGNORECASE)


def course_files() -> dict[str, Path]:
    paths = {f"{name}.ipynb": shipped_notebooks() / f"{name}.ipynb" for name in COURSE}
    return {name: path for name, path in paths.items() if path.is_file()}


def own_files(own: Path | None, data: Sequence[Path], site: Path) -> dict[str, Path]:
    """Only notebooks, lessons, pictures and `data`: the folder may hold students' work."""
    if own is not None and not own.is_dir():
        raise SaveFileError(say("site.no_folder", path=own))
    found = {
        name: path
        for name, path in (visible_files(own) if own else {}).items()
        if (path.suffix == ".ipynb" or path.suffix.lower() in (".md", *SUFFIXES))
        and not any(map(_is_off_limits, path.parents[: name.count("/")]))
        and not path.resolve().is_relative_to(site.resolve())
    }
    for path in data:
        if not path.is_file():
            raise SaveFileError(say("site.no_file", path=path))
        beside = own if own and path.resolve().is_relative_to(own.resolve()) else path.parent
        found[path.resolve().relative_to(beside.resolve()).as_posix()] = path
    for path in found.values():
        if path.stat().st_size > MOST_BYTES:
            raise SaveFileError(say("site.too_large", path=path, most=MOST_BYTES // 10**6))
    return found


def _is_off_limits(folder: Path) -> bool:
    """Students' work, or another build of the site with all that it holds."""
    return bool(_STUDENTS_WORK.match(folder.name)) or (folder / LISTING).exists()
