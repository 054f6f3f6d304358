"""The first release, taken from git and importable beside today's code, as a peer to measure by."""

import importlib
import io
import re
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

from cardmath.files import cache_folder

COMMIT, NAME = "4ebee60", "cardmath_released"


@cache
def released():
    home = cache_folder() / "benchmarks" / COMMIT
    if not (home / NAME).exists():
        command = ["git", "archive", COMMIT, "cardmath"]
        archive = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(home, filter="data")
        for source in (home / "cardmath").rglob("*.py"):
            text = re.sub(r"\bcardmath(?=[. ])", NAME, source.read_text(encoding="utf-8"))
            source.write_text(text, encoding="utf-8")
        (home / "cardmath").rename(home / NAME)
    sys.path.append(str(home))
    return importlib.import_module(NAME)
