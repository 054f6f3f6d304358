"""Run JupyterLite's own build, and fit the result with the extension in `browser/`."""

import json
import re
import shutil
import sys
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any

from cardmath.language import LANGUAGES, direction, section, speaking
from cardmath.site import downloads, runtime
from cardmath.site.addresses import TEACHER, in_a_script
from cardmath.site.contents import Page
from cardmath.site.runtime import BROWSER, Runtime

KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
EXTENSION_FILES = (
    "extension.js",
    "frame.css",
    "frame.mjs",
    "notebook.mjs",
    "plots.mjs",
    "storage.mjs",
    "app/saving.js",
)
# Students' work is stored under this name. Another name would hide all of it.
STORAGE = "cardmath"
DRIVERS = ("asyncStorage", "localStorageWrapper", "memoryStorageDriver")
SETTINGS = {
    "appName": "cardmath",
    "contentsStorageName": STORAGE,
    # A browser that allows no storage can still run a notebook. `notebook.mjs` then warns.
    "enableMemoryStorage": True,
    **{f"{kept}StorageDrivers": DRIVERS for kept in ("contents", "settings", "workspaces")},
    "exposeAppInBrowser": True,
    "disabledExtensions": [
        "@jupyterlite/application-extension:service-worker-manager",  # see browser/files.mjs
        "@jupyter-notebook/console-extension:scratchpad-console",
        "@jupyter-notebook/notebook-extension:scroll-output",
        "@jupyter-notebook/notebook-extension:tab-icon",
    ],
    "settingsOverrides": {
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none", "scrollPastEnd": False},
    },
}
# The kernel installs none of these again, if the settings list them.
KERNEL_PACKAGES = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")
KERNEL_FILES = ("python.mjs", "files.mjs", "app/runtime.js")


def write_notebooks(
    scratch: Path, contents: Path, lite: Path, pages: Sequence[Page], python: Runtime
) -> None:
    sources = {Path(name).name: (BROWSER / name).read_bytes() for name in KERNEL_FILES}
    sources["runtime.json"] = json.dumps(asdict(python)).encode()
    kernel = {
        "pyodideUrl": f"./{runtime.write_folder(scratch / 'added', 'python', sources)}/python.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": KERNEL_PACKAGES},
    }
    build_lite(scratch, contents, lite, SETTINGS | {"litePluginSettings": {KERNEL_PLUGIN: kernel}})
    shutil.copytree(scratch / "added", lite, dirs_exist_ok=True)
    with zipfile.ZipFile(runtime.all_wheels()["plotly"]) as plotly:
        (lite / "plotly.js").write_bytes(plotly.read("plotly/package_data/plotly.min.js"))
    _add_extension(lite, [page for page in pages if not page.private])


def build_lite(scratch: Path, contents: Path, target: Path, settings: Mapping[str, Any]) -> None:
    """Notebook 7 with widgets. Its extensions come from the very wheels that its Python gets."""
    wheels = runtime.all_wheels()
    extensions = [runtime.kernel_extension(), wheels["jupyterlab_widgets"], wheels["anywidget"]]
    options = {
        "apps": ["notebooks", "tree", "edit"],
        "contents": [str(contents)],
        "output_dir": str(target),
        "federated_extensions": [str(path) for path in extensions],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    _write_json(scratch / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    page = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    _write_json(scratch / "jupyter-lite.json", page)
    downloads.run([sys.executable, "-m", "jupyterlite_core", "build"], scratch)


def move_teachers_files(lite: Path, private: Path) -> None:
    """Out of JupyterLite's files and listings. `browser/forward.html` looks for them there."""
    for folder in (f"files/{TEACHER}", f"api/contents/{TEACHER}"):
        shutil.copytree(lite / folder, private / folder)
        shutil.rmtree(lite / folder)
    top = "api/contents/all.json"
    shutil.copyfile(lite / top, private / top)
    listing = json.loads((lite / top).read_text(encoding="utf-8"))
    listing["content"] = [each for each in listing["content"] if f"{each['name']}/" != TEACHER]
    _write_json(lite / top, listing)


def _add_extension(lite: Path, pages: Sequence[Page]) -> None:
    sources = {Path(name).name: (BROWSER / name).read_bytes() for name in EXTENSION_FILES}
    folder = runtime.write_folder(lite / "extensions" / "cardmath-site", "code", sources)
    config = json.loads((lite / "jupyter-lite.json").read_text(encoding="utf-8"))
    entry = {"load": f"{folder}/extension.js", "extension": "./extension"}
    entry |= {"name": "cardmath-site", "mimeExtension": "./plots"}
    config["jupyter-config-data"]["federated_extensions"].append(entry)
    _write_json(lite / "jupyter-lite.json", config)

    frame = Template((BROWSER / "frame.html").read_text(encoding="utf-8")).substitute(
        extension=f"../extensions/cardmath-site/{folder}",
        words=_in_a_script({language: _words(language) for language in LANGUAGES}),
        languages=_in_a_script({page.path: page.language for page in pages}),
    )
    index = lite / "notebooks" / "index.html"
    page = re.sub("<body[^>]*>", lambda body: body[0] + frame, index.read_text(encoding="utf-8"))
    addresses = _in_a_script({each.path: each.address for each in pages if each.outline})
    forward = Template((BROWSER / "forward.html").read_text(encoding="utf-8"))
    page = page.replace("<head>", "<head>" + forward.substitute(addresses=addresses), 1)
    index.write_text(page, encoding="utf-8")


def _words(language: str) -> dict[str, str]:
    with speaking(language):
        return {**section("site.page"), "direction": direction()}


def _in_a_script(value: object) -> str:
    return in_a_script(json.dumps(value))


def _write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, indent=1), encoding="utf-8")
