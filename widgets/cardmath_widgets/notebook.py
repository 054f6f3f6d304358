"""What a widget needs to know about the notebook that it is in."""

import os
from pathlib import Path

from cardmath.activity.stores import FileStore
from cardmath.language import LANGUAGES
from cardmath.time_limit import IN_BROWSER


def notebook_store() -> FileStore:
    return FileStore(Path.cwd())


def common_store() -> FileStore:
    """What all the lessons share: the top of the site, or the folder that holds the course."""
    here = Path.cwd()
    if IN_BROWSER:
        return FileStore(Path(*here.parts[:2]))
    is_in_the_course = here.name in LANGUAGES and here.parent.name == "lessons"
    return FileStore(here.parents[1] if is_in_the_course else here)


def notebook_folder() -> str:
    """Its path inside the common store, as a page of the site has it too."""
    return Path.cwd().relative_to(common_store().folder).as_posix()


def notebook_name() -> str:
    """Jupyter gives it, so that tables in different notebooks do not resume each other."""
    return Path(os.environ.get("JPY_SESSION_NAME", "")).name
