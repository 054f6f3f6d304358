"""What a notebook's kernel on the site needs before its first cell."""

import os
import site
import sys
import zipfile
from pathlib import Path
from types import ModuleType

TEACHERS_LESSONS = "teacher/course-*.zip"  # the lesson files, whole


def prepare(notebook: str) -> None:
    os.environ.update(JPY_SESSION_NAME=notebook, PLOTLY_RENDERER="plotly_mimetype")
    # plotly reads only nbformat's version, and the real one needs a part that has no browser build.
    sys.modules["nbformat"] = ModuleType("nbformat")
    vars(sys.modules["nbformat"])["__version__"] = "5.10"
    for archive in Path("/work").glob(TEACHERS_LESSONS):  # only a teacher's notebook is given it
        with zipfile.ZipFile(archive) as lessons:
            lessons.extractall(site.getsitepackages()[0])
