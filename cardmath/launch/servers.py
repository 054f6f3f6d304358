"""Start JupyterLab. It listens on loopback unless told otherwise."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from cardmath import files
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.launch.notebooks import START

SHORT_NAMES = {"notebook-dir": "root_dir", "allow-root": "allow_root"}
UNDER_HOME = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")


def open_lab(folder: Path, for_jupyter: Sequence[str]) -> None:
    _do_without_a_home()
    from jupyterlab.labapp import LabApp
    from traitlets import TraitError

    settings: dict[str, object] = {
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{START}",
        "ServerApp.ip": "127.0.0.1",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        settings["ServerApp.allow_root"] = True
    _put_this_python_first()
    try:
        LabApp.launch_instance(with_defaults(for_jupyter, settings))  # type: ignore[no-untyped-call]
    except (TraitError, ValueError, OverflowError) as error:
        raise SettingError(say("cli.bad_option", server="JupyterLab", cause=error)) from None


def with_defaults(options: Sequence[str], defaults: Mapping[str, object]) -> list[str]:
    """Jupyter fails on a setting that is given twice, so the user's option replaces ours."""
    names = (option.partition("=")[0] for option in options if option.startswith("--"))
    given = {SHORT_NAMES.get(name[2:], name[2:]) for name in names}
    ours = (key for key in defaults if not given & {key, key.partition(".")[2]})
    return [*(f"--{key}={defaults[key]}" for key in ours), *options]


def _do_without_a_home() -> None:
    """Jupyter stops, as early as on import, if it has no home folder to keep its own files in."""
    if not os.path.isabs(os.path.expanduser("~")):
        # Some of its parts raise if "~" has no meaning. No work can be saved there, and then lost.
        os.environ["HOME"] = "/nonexistent"
    home = os.path.expanduser("~")
    if not (os.access(home, os.W_OK) or os.path.exists(Path(home, ".jupyter"))):
        for name in UNDER_HOME:
            os.environ.setdefault(name, str(files.cache_folder() / name.lower()))


def _put_this_python_first() -> None:
    """The kernel's "python" must be this environment's, whether or not it was activated."""
    folders = [str(Path(sys.executable).parent), os.environ.get("PATH", "")]
    os.environ["PATH"] = os.pathsep.join(folders)
