"""What a notebook's kernel on the site needs before its first cell."""

import os
import sys
from types import ModuleType


def prepare(notebook: str) -> None:
    os.environ.update(JPY_SESSION_NAME=notebook, PLOTLY_RENDERER="plotly_mimetype")
    # plotly reads only nbformat's version, and the real one needs a part that has no browser build.
    sys.modules["nbformat"] = ModuleType("nbformat")
    vars(sys.modules["nbformat"])["__version__"] = "5.10"
