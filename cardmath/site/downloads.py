"""Fetch Pyodide and the wheels for it. They are kept, so that a rebuild needs no network."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Sequence
from pathlib import Path

from jupyterlite_pyodide_kernel import constants

from cardmath import files
from cardmath.errors import SaveFileError
from cardmath.language import say

PLATFORM = "pyemscripten_2026_0_wasm32"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def pyodide() -> Path:
    """The folder of Pyodide's own files, in the version that JupyterLite's kernel expects."""
    fetch = _pyodide_by_npm if shutil.which("npm") else _pyodide_by_http
    return _downloaded(f"pyodide-{constants.PYODIDE_VERSION}", fetch)


def wheels(requirements: Sequence[str]) -> dict[str, Path]:
    """Each package's wheel for the browser, by the package's name."""

    def fetch(folder: Path) -> None:
        target = ["--platform", PLATFORM, "--python-version", constants.PYODIDE_PYTHON_VERSION]
        options = ["--quiet", "--no-deps", "--only-binary", ":all:", "--dest", str(folder)]
        run([sys.executable, "-m", "pip", "download", *target, *options, *requirements], folder)

    digest = hashlib.sha256(" ".join([PLATFORM, *requirements]).encode()).hexdigest()[:12]
    folder = _downloaded(f"wheels-{digest}", fetch)
    return {path.name.split("-")[0].lower(): path for path in sorted(folder.glob("*.whl"))}


def run(command: Sequence[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        output = "\n".join((done.stdout + done.stderr).strip().splitlines()[-8:])
        step = " ".join([Path(command[0]).stem, *command[1:4]])
        raise SaveFileError(say("site.failed", step=step, output=output))


def _downloaded(name: str, fetch: Callable[[Path], None]) -> Path:
    def announced(folder: Path) -> None:
        print(say("site.downloading", name=name.split("-")[0]), flush=True)
        fetch(folder)

    return kept(name, announced)


def kept(name: str, fetch: Callable[[Path], None]) -> Path:
    """A folder in the user's cache, which `fetch` fills the first time."""
    folder = files.cache_folder() / "site" / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # A download that is cut short must not pass for a whole one next time.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fetch(draft)
            if not folder.is_dir():
                files.patiently(lambda: draft.rename(folder))
    return folder


def _pyodide_by_npm(folder: Path) -> None:
    run([str(shutil.which("npm")), "pack", f"pyodide@{constants.PYODIDE_VERSION}"], folder)
    packed = next(folder.glob("*.tgz"))
    with tarfile.open(packed) as archive:
        for name in PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    packed.unlink()


def _pyodide_by_http(folder: Path) -> None:
    for name in PYODIDE_FILES:
        url = f"{constants.PYODIDE_CDN_URL}/{name}"
        try:
            with urllib.request.urlopen(url, timeout=60) as response:
                (folder / name).write_bytes(response.read())
        except OSError as error:
            raise SaveFileError(say("site.no_pyodide", url=url, cause=error)) from None
