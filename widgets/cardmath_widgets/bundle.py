"""The page's modules as the one script that anywidget takes.

Installing from git must need only Python, and a notebook must work with no internet. The makers of
esbuild and Preact publish neither on PyPI, and no built copy is kept here, so that rules out both.
Nothing is joined or parsed instead: `loader.js` gives each module whole to the browser's loader.
"""

import json
import posixpath
from functools import cache

from cardmath.page_files import page_files

ENTRY, LOADER, STYLES = "page.js", "transport/loader.js", "page.css"
_files = cache(page_files)


@cache
def script() -> str:
    sources = {path: text for path, text in _files().items() if path not in (LOADER, STYLES)}
    modules = {
        path: {
            "source": source,
            "imports": {
                written: other for other in sources if (written := _import(path, other)) in source
            },
        }
        for path, source in sources.items()
    }
    loaded = f"await load({json.dumps(modules, ensure_ascii=False)}, {json.dumps(ENTRY)})"
    return f"{_files()[LOADER]}\nconst {{ render }} = {loaded};\nexport default {{ render }};\n"


def styles() -> str:
    return _files()[STYLES]


def _import(module: str, other: str) -> str:
    """How the line ends with which `module` would import `other`."""
    path = posixpath.relpath(f"/{other}", posixpath.dirname(f"/{module}"))
    return f'from "{path}";' if path.startswith("../") else f'from "./{path}";'
