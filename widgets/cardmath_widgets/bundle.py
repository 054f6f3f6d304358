"""The page's modules, styles and words, sent to a notebook once and shared by all its widgets.

Installing from git must need only Python, and a notebook must work with no internet. The makers of
esbuild and Preact publish neither on PyPI, and no built copy is kept here, so that rules out both.
Nothing is joined or parsed instead: `loader.js` gives each module whole to the browser's loader.
"""

import gzip
import json
import posixpath
from functools import cache

import ipywidgets
import traitlets

from cardmath.language import LANGUAGES, section, speaking
from cardmath.page_files import page_files

ENTRY, LOADER, STYLES = "page.js", "transport/loader.js", "page.css"
_files = cache(page_files)


class SharedPage(ipywidgets.Layout):  # type: ignore[misc]
    """A model that shows nothing, and that every Jupyter knows how to send to a page."""

    bundle = traitlets.Bytes().tag(sync=True)


@cache
def _shared_page() -> SharedPage:
    return SharedPage(bundle=packed())


def shared_model_id() -> str:
    if _shared_page().comm is None:  # `Widget.close_all()` has closed it
        _shared_page.cache_clear()
    return str(_shared_page().model_id)


def loader() -> str:
    return _files()[LOADER]


@cache
def packed() -> bytes:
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
    words = {code: _words(code) for code in LANGUAGES}
    bundle = {"modules": modules, "entry": ENTRY, "styles": _files()[STYLES], "words": words}
    return gzip.compress(json.dumps(bundle, ensure_ascii=False).encode(), compresslevel=6, mtime=0)


def _words(language: str) -> dict[str, str]:
    with speaking(language):
        return section("page")


def _import(module: str, other: str) -> str:
    """How the line ends with which `module` would import `other`."""
    path = posixpath.relpath(f"/{other}", posixpath.dirname(f"/{module}"))
    return f'from "{path}";' if path.startswith("../") else f'from "./{path}";'
