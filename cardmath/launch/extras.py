"""Say how to install an extra that a command needs."""

import json
import sys
from importlib import metadata
from importlib.util import find_spec

from cardmath.errors import SettingError
from cardmath.language import say

MODULES = {"site": ["jupyterlite_core", "jupyterlite_pyodide_kernel", "pip"]}


def require(extra: str) -> None:
    if not all(map(find_spec, MODULES[extra])):
        raise SettingError(say("cli.needs_extra", extra=extra, command=_install_command(extra)))


def _install_command(extra: str) -> str:
    """It names where this copy came from, since the bare name may be somebody else's package."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    origin = json.loads(metadata.distribution("cardmath").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        return f'{pip} "cardmath[{extra}]"'
    url, repository = origin["url"], origin.get("vcs_info")
    if repository:
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    if origin.get("dir_info", {}).get("editable"):
        return f'{pip} --editable "{url}[{extra}]"'
    return f'{pip} "cardmath[{extra}] @ {url}"'
