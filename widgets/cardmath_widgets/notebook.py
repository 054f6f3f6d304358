"""What a widget needs to know about the notebook that it is in."""

import os
from pathlib import Path

from cardmath.activity.stores import FileStore


def notebook_store() -> FileStore:
    return FileStore(Path.cwd())


def notebook_name() -> str:
    """Jupyter gives it, so that tables in different notebooks do not resume each other."""
    return Path(os.environ.get("JPY_SESSION_NAME", "")).name
