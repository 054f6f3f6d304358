"""Set cardmath up in .venv, then open JupyterLab (`python run.py`) or test (`python run.py test`).

Further arguments go to JupyterLab or to pytest. This file needs only the standard library.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
PROCESSES = min(os.cpu_count() or 1, 4)  # each may have a browser and a JupyterLab
ON_EVERY_CORE = [f"--numprocesses={PROCESSES}", "--dist=loadgroup", "--no-loadscope-reorder"]


def works(*command: object) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False


def find_pip() -> "list[str]":
    """Make the environment if need be, and give a pip command that installs into it."""
    if not works(PYTHON, "-c", ""):
        works(sys.executable, "-m", "venv", "--clear", "--without-pip", ENVIRONMENT)
    if works(PYTHON, "-m", "pip", "--version") or works(PYTHON, "-m", "ensurepip"):
        return [str(PYTHON), "-m", "pip"]
    # Debian leaves ensurepip out, but its own pip can fill another environment.
    borrowed = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if works(*borrowed, "--version"):
        return borrowed
    sys.exit(
        f"Could not make a Python environment with pip in {ENVIRONMENT}. Check that the folder "
        "is writable. On Debian or Ubuntu, first run: sudo apt install python3-venv"
    )


def install(extras: str) -> None:
    """Install the pinned versions, unless nothing has changed since the last time."""
    recipe = b"".join((HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = ENVIRONMENT / hashlib.sha256(recipe + f"{HERE}{extras}".encode()).hexdigest()[:16]
    if stamp.exists() and works(PYTHON, "-c", ""):
        return
    print("Setting up cardmath in .venv. The first time takes a few minutes.", flush=True)
    command = [*find_pip(), "install", "--quiet", "--editable", f".{extras}"]
    # A pip set to install for the user, as some schools have it, refuses inside an environment.
    settings = {**os.environ, "PIP_USER": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    if subprocess.call([*command, "--constraint", "constraints.txt"], cwd=HERE, env=settings):
        print("The tested versions would not install. Trying the newest that fit.", flush=True)
        if subprocess.call(command, cwd=HERE, env=settings):
            sys.exit("The install failed: see pip's message above, and check the network.")
    stamp.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"cardmath needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    is_test = arguments[:1] == ["test"]
    install("[test]" if is_test else "")
    module = ["cardmath", "lab", *arguments]
    if is_test:
        module = ["pytest", *ON_EVERY_CORE, *arguments[1:]]
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each core has a process already
    os.chdir(HERE)
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), "-m", *module])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to answer
    return subprocess.call([str(PYTHON), "-m", *module])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
