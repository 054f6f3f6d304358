"""A lesson file's own words, such as "Answer" and "to". Those of every language are understood."""

import re
from collections.abc import Container
from functools import cache

from cardmath.classroom.answers import visible
from cardmath.language import LANGUAGES, say, section, speaking


def keyword(text: str, among: Container[str]) -> str | None:
    """Which of these keywords the text is, whatever its case and emphasis."""
    found = keys_of("keyword").get(visible(text).strip("*_ ").casefold())
    return found if found in among else None


def word_for(key: str) -> str:
    return say(f"keyword.{key}")


def split_at(key: str, text: str) -> list[str]:
    return _separator(key).split(text)


@cache
def _separator(key: str) -> re.Pattern[str]:
    words = (re.escape(word) for word, its_key in keys_of("keyword").items() if its_key == key)
    return re.compile(rf" (?:{'|'.join(words)}) ", re.IGNORECASE)


@cache
def keys_of(heading: str) -> dict[str, str]:
    """The keys under a heading of the catalogues, by their words in lower case."""
    found: dict[str, str] = {}
    for code in LANGUAGES:
        with speaking(code):
            found |= {word.casefold(): key for key, word in section(heading).items()}
    return found
