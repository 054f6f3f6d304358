"""Start JupyterLab, or the app under Voila. Both listen on loopback unless told otherwise."""

import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from cardmath import files
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.launch.notebooks import START

APP = "from cardmath_widgets.app import open_app\n\nopen_app({folder!r}, {language!r})"
# Voila's page would wait for icon styles from another host, which school networks block.
POLICY = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob:"
# A page ends its kernel as it closes. One that could not, as on a phone, is ended after this.
IDLE_SECONDS = 3_600
SHORT_NAMES = {"notebook-dir": "root_dir", "allow-root": "allow_root"}
UNDER_HOME = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")


def open_lab(folder: Path, for_jupyter: Sequence[str]) -> None:
    _do_without_a_home()
    from jupyterlab.labapp import LabApp

    settings: dict[str, object] = {
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{START}",
        "ServerApp.ip": "127.0.0.1",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        settings["ServerApp.allow_root"] = True
    _launch("JupyterLab", LabApp.launch_instance, with_defaults(for_jupyter, settings))


def open_app(folder: Path, address: str, language: str | None, for_voila: Sequence[str]) -> None:
    """Voila gives each visitor a kernel, and runs no code but this notebook's.

    With no `language`, each visitor gets the one that their browser asks for.
    """
    _do_without_a_home()
    import nbformat
    from voila.app import Voila

    settings = {
        "Voila.tornado_settings": {"headers": {"Content-Security-Policy": POLICY}},
        "MappingKernelManager.cull_idle_timeout": IDLE_SECONDS,
        "Voila.ip": address,
    }
    headers = [f"--VoilaConfiguration.http_header_envs={h}" for h in ("Cookie", "Accept-Language")]
    code = APP.format(folder=str(folder.resolve()), language=language)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(code)], metadata={"kernelspec": kernel}
    )
    # Voila serves the pictures beside its notebook, so that folder holds nothing else.
    with tempfile.TemporaryDirectory(prefix="cardmath-", ignore_cleanup_errors=True) as served:
        path = Path(served, "cardmath.ipynb")
        nbformat.write(notebook, path)
        options = [str(path), *headers, *with_defaults(for_voila, settings)]
        _launch("Voila", Voila.launch_instance, options)


def with_defaults(options: Sequence[str], defaults: Mapping[str, object]) -> list[str]:
    """Jupyter fails on a setting that is given twice, so the user's option replaces ours."""
    names = (option.partition("=")[0] for option in options if option.startswith("--"))
    given = {SHORT_NAMES.get(name[2:], name[2:]) for name in names}
    ours = (key for key in defaults if not given & {key, key.partition(".")[2]})
    return [*(f"--{key}={defaults[key]}" for key in ours), *options]


def _launch(server: str, launch: Callable[[list[str]], object], options: list[str]) -> None:
    from traitlets import TraitError

    _put_this_python_first()
    try:
        launch(options)
    except (TraitError, ValueError, OverflowError) as error:
        raise SettingError(say("cli.bad_option", server=server, cause=error)) from None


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
