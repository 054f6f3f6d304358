"""Choose a language, and fill in its templates."""

import re
import reprlib
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from cardmath.errors import SettingError
from cardmath.language.plurals import choose_form, plural_form

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))

# Unicode's isolates keep -1, +2 and code the right way round inside right-to-left text.
LEFT_TO_RIGHT, RIGHT_TO_LEFT, END_ISOLATE = "\u2066", "\u2067", "\u2069"
_HEBREW = re.compile("[\u0590-\u05ff]")

_default = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)
_namers: ContextVar[Mapping[str, Callable[[Any], str]]] = ContextVar(
    "namers", default=MappingProxyType({})
)


def set_language(code: str) -> None:
    """Set the default language of tables, worked steps, plots and errors."""
    global _default
    _default = _known(code)


def language() -> str:
    return _override.get() or _default


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Use another language for a moment, as a table with its own language does."""
    token = _override.set(language() if code is None else _known(code))
    try:
        yield
    finally:
        _override.reset(token)


@contextmanager
def naming(**namers: Callable[[Any], str]) -> Iterator[None]:
    """Let sentences use a table's own names for a moment: Ben for seat 2, and J♣ for JC.

    Give a function for any of `seat`, `place`, `slot` (one of the viewer's own), `card`, `action`.
    """
    token = _namers.set(namers)
    try:
        yield
    finally:
        _namers.reset(token)


def _known(code: object) -> str:
    if not isinstance(code, str) or code.lower() not in LANGUAGES:
        raise SettingError(say("setting.language", value=quoted(code), known=listed(LANGUAGES)))
    return code.lower()


@cache
def catalogue(code: str) -> dict[str, str]:
    """All the templates of one language, under dotted keys."""
    templates: dict[str, str] = {}
    for path in sorted(FOLDER.rglob(f"{code}.toml")):
        templates.update(_flatten(tomllib.loads(path.read_text(encoding="utf-8")), ""))
    return templates


def _flatten(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, re.sub("`([^`]*)`", rf"{LEFT_TO_RIGHT}\1{END_ISOLATE}", entry)


def say(key: str, /, **values: object) -> str:
    """The text for `key`. An entry with plural forms goes by the value `count`."""
    templates = catalogue(language())
    if key not in templates:
        form = f"{key}.{plural_form(values.get('count'), language())}"
        key = form if form in templates else f"{key}.other"
    return templates[key].format_map({name: _Filling(value) for name, value in values.items()})


class _Filling:
    """A value in a template. In `{cards:# card|# cards}` it picks the form that suits it.

    In `{seat:seat}` it is named as a seat: see `naming`. `{seat:Seat}` starts with a capital.
    """

    def __init__(self, value: object) -> None:
        self.value = value

    def __format__(self, forms: str) -> str:
        if forms.isalpha():
            kind = forms.lower()
            namer = _namers.get().get(kind)
            name = worded(namer(self.value)) if namer else say(f"named.{kind}", it=self.value)
            return name[:1].upper() + name[1:] if forms.istitle() else name
        chosen = choose_form(forms.split("|"), self.value, language()) if forms else "#"
        return chosen.replace("#", worded(self.value))


def worded(value: object) -> str:
    """A value as it should stand inside a sentence."""
    text = value.spoken_name() if hasattr(value, "spoken_name") else str(value)
    if direction() == "ltr" or not text or text.isdigit() or _HEBREW.search(text):
        return text
    return f"{LEFT_TO_RIGHT}{text}{END_ISOLATE}"


def as_a_line(text: str) -> str:
    """Text for a place that knows no direction, such as a plot's title."""
    return f"{RIGHT_TO_LEFT}{text}{END_ISOLATE}" if _HEBREW.search(text) else text


def section(prefix: str) -> dict[str, str]:
    """The templates under one heading, for a page to use."""
    start = prefix + "."
    templates = catalogue(language()).items()
    return {key.removeprefix(start): text for key, text in templates if key.startswith(start)}


def direction() -> str:
    return catalogue(language())["meta.direction"]


class Text:
    """Words that are looked up when shown, so that they follow the language of that moment."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return say(self.key, **self.values)


def listed(items: Iterable[object], most: int = 20) -> str:
    words = [str(item) for item in items]
    if any(_HEBREW.search(word) for word in words):
        words = [worded(word) for word in words]
    return ", ".join(words if len(words) <= most else [*words[:most], "…"])


def quoted(value: object) -> str:
    """A user's value for a message, kept short however large it is."""
    if isinstance(value, str):
        return repr(value[:40] + "…" * (len(value) > 40))
    if isinstance(value, int) and value.bit_length() > 128:
        return say("setting.huge_number")
    return reprlib.repr(value)
