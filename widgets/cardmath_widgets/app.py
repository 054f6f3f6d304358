"""What `cardmath play` shows a visitor: a menu over the tables and calculators, and no code."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import HTML, display

from cardmath.errors import SaveFileError
from cardmath.language import LANGUAGES, direction, say, speaking
from cardmath_widgets.calculators import CambioCalculator, FiveAliveCalculator
from cardmath_widgets.notebook import notebook_store
from cardmath_widgets.tables import CambioTable, FiveAliveTable

PAGES = {
    "cambio": CambioTable,
    "five_alive": FiveAliveTable,
    "cambio_calculator": CambioCalculator,
    "five_alive_calculator": FiveAliveCalculator,
}
LAST_PAGE = ".cardmath/app.txt"  # its name and language, for after a reload
COOKIE, YEAR = "cardmath_visitor", 365 * 24 * 3_600
STYLE = """
body { margin: 0 } #rendered_cells { max-width: 1240px; margin: auto; padding: 4px 0 !important }
.cm-menu { flex-wrap: wrap; justify-content: space-between; gap: 6px; margin-bottom: 6px }
.cm-menu .widget-toggle-buttons > div { display: flex; flex-wrap: wrap; gap: 6px }
.cm-menu .widget-toggle-button { width: auto; height: 44px; margin: 0; padding: 0 16px;
  border-radius: 22px; font-size: 16px; box-shadow: none !important }
.cm-menu .widget-toggle-button.mod-active { background: #14503a; color: #fff }
.cm-rtl { direction: rtl }
"""


class App(ipywidgets.VBox):  # type: ignore[misc]
    """Each page is made when it is first chosen, and keeps its game while another is shown."""

    def __init__(self, language: str) -> None:
        self._made: dict[tuple[str, str], ipywidgets.Widget] = {}
        self._store = notebook_store()
        page, language = self._last_page() or (next(iter(PAGES)), language)
        names = [(_name_of(code), code) for code in LANGUAGES]
        self._language = ipywidgets.ToggleButtons(options=names, value=language)
        self._menus = {code: _menu(code) for code in LANGUAGES}
        self._menus[language].value = page
        self._bar = ipywidgets.HBox().add_class("cm-menu")
        super().__init__()
        for control in (self._language, *self._menus.values()):
            control.observe(self._show, "value")
        self._show()

    def _last_page(self) -> tuple[str, str] | None:
        with suppress(ValueError):  # which a SaveFileError is too
            page, language = (self._store.read(LAST_PAGE, 100) or b"").decode().split()
            if page in PAGES and language in LANGUAGES:
                return page, language
        return None

    def _show(self, change: Any = None) -> None:
        language = self._language.value
        menu = self._menus[language]
        if change and change.owner is self._language:
            menu.value = self._menus[change.old].value
        if (menu.value, language) not in self._made:
            self._made[menu.value, language] = PAGES[menu.value](language=language)
        with speaking(language):
            (self._bar.add_class if direction() == "rtl" else self._bar.remove_class)("cm-rtl")
        self._bar.children = [menu, self._language]
        self.children = [self._bar, self._made[menu.value, language]]
        if change:
            with suppress(SaveFileError):  # the page itself reports a store that cannot be written
                self._store.write(LAST_PAGE, f"{menu.value} {language}".encode())


def _name_of(language: str) -> str:
    with speaking(language):
        return say("meta.name")


def _menu(language: str) -> Any:
    with speaking(language):
        return ipywidgets.ToggleButtons(options=[(say(f"site.landing.{p}"), p) for p in PAGES])


def open_app(folder: str, language: str | None = None) -> None:
    """A cookie names the visitor's own folder, so that only they can resume or list their games."""
    known = re.search(rf"\b{COOKIE}=([0-9a-f]{{32}})\b", os.environ.get("HTTP_COOKIE", ""))
    visitor = known[1] if known else secrets.token_hex(16)
    with suppress(OSError):  # then games last only as long as the page
        Path(folder, visitor).mkdir(parents=True, exist_ok=True)
        os.chdir(Path(folder, visitor))
    cookie = f"{COOKIE}={visitor}; max-age={YEAR}; samesite=strict"
    # A closing page asks Voila to end its kernel. Voila refuses unless the request repeats a
    # cookie named _xsrf, which Voila itself never sets.
    proof = f"_xsrf={secrets.token_hex(16)}; path=/; samesite=strict"
    script = f"document.cookie = '{cookie}';"
    script += f"if (!/\\b_xsrf=/.test(document.cookie)) document.cookie = '{proof}';"
    setup = HTML(f"<style>{STYLE}</style><script>{script}</script>")  # type: ignore[no-untyped-call]
    display(setup, App(language or _browsers_language()))  # type: ignore[no-untyped-call]


def _browsers_language() -> str:
    wanted = re.findall(r"(?:^|,) *([a-z]+)", os.environ.get("HTTP_ACCEPT_LANGUAGE", ""))
    return next((code for code in wanted if code in LANGUAGES), "en")
