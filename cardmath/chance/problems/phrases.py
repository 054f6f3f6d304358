"""Read an event that is put in words, such as "A and not B" or "A given B". Nothing is run."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Protocol, Self, TypeVar

from cardmath.chance.typed_chances import tidied
from cardmath.errors import SettingError
from cardmath.language import LANGUAGES, quoted, say, section, speaking, worded

LONGEST, DEEPEST = 300, 20
SIGNS = {
    "∩": "and",
    "&": "and",
    "∪": "or",
    "|": "given",
    "¬": "not",
    "~": "not",
    "(": "(",
    ")": ")",
}
# A prime after a name negates it. One inside a name, as in "can't" or ג'ינס, is part of the name.
_TOKEN = re.compile(r"[∩&∪|¬~()]|[^\s∩&∪|¬~()]+")
_PRIMED = re.compile(r"(.*?)(['′’ᶜ]*)")


class Logic(Protocol):
    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...
    def __invert__(self) -> Self: ...


Meaning = TypeVar("Meaning", bound=Logic)


@dataclass(frozen=True)
class Phrase:
    """A name, or the `kind` "and", "or" or "not" of its parts."""

    kind: str
    name: str = ""
    parts: tuple["Phrase", ...] = ()

    def names(self) -> Iterator[str]:
        yield from [self.name] if self.name else (n for part in self.parts for n in part.names())

    def meaning(self, of_name: Callable[[str], Meaning]) -> Meaning:
        if self.name:
            return of_name(self.name)
        parts = [part.meaning(of_name) for part in self.parts]
        return (
            ~parts[0] if self.kind == "not" else reduce(and_ if self.kind == "and" else or_, parts)
        )

    def holds(self, is_true: Callable[[str], bool]) -> bool:
        if self.name:
            return is_true(self.name)
        parts = [part.holds(is_true) for part in self.parts]
        return {"not": not parts[0], "and": all(parts), "or": any(parts)}[self.kind]

    def __str__(self) -> str:
        words = [f"({part})" if len(part.parts) > 1 else str(part) for part in self.parts]
        if self.kind == "not":
            return say("phrase.negated", it=words[0])
        return worded(self.name) or f" {say(f'phrase.joins.{self.kind}')} ".join(words)


@dataclass(frozen=True)
class Asked:
    """An event, and its condition if it has one."""

    event: Phrase
    given: Phrase | None = None

    def __str__(self) -> str:
        if self.given is None:
            return say("venn.chance", event=self.event)
        # Between Hebrew names, a bar would not show which side is the condition.
        has_bar = all(name.isascii() for name in (*self.event.names(), *self.given.names()))
        key = "venn.chance_given" if has_bar else "venn.chance_given_in_words"
        return say(key, event=self.event, given=self.given)


def read_phrase(text: object) -> tuple[Phrase, Phrase | None]:
    """The event, and its condition if it has one. The words of every language are understood."""
    if not isinstance(text, str) or len(text) > LONGEST:
        raise SettingError(say("phrase.not_text", value=quoted(text), most=LONGEST))
    plain = tidied(text)
    if wrapped := re.fullmatch(r"[Pp] ?(\(.*\))", plain):
        plain = wrapped[1][1:-1] if _closes_last(wrapped[1]) else plain
    parser = _Parser(text, list(_tokens(plain)))
    event = parser.expression(0)
    given = parser.expression(0) if parser.takes("given") else None
    if parser.tokens:
        raise parser.refusal()
    return event, given


def _closes_last(text: str) -> bool:
    depths = [text[:end].count("(") - text[:end].count(")") for end in range(1, len(text))]
    return min(depths) > 0


def _keywords() -> dict[str, str]:
    found = dict(SIGNS)
    for code in LANGUAGES:
        with speaking(code):
            for kind, words in section("phrase.words").items():
                found |= dict.fromkeys(words.split(), kind)
    return found


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    keywords = _keywords()
    for word in _TOKEN.findall(text):
        if word.lower() in keywords:
            yield keywords[word.lower()], word
        elif word == "ולא":  # Hebrew joins "and" to the next word
            yield from (("and", word), ("not", word))
        elif primed := _PRIMED.fullmatch(word):
            is_name = bool(re.search("[א-ת]$", primed[1]))  # as in סנדוויץ'
            yield from [("name", word if is_name else primed[1])] * bool(primed[1])
            yield from [("prime", word)] * len(primed[2]) * (not is_name)


class _Parser:
    def __init__(self, text: str, tokens: list[tuple[str, str]]) -> None:
        self._text, self.tokens = text, tokens

    def refusal(self) -> SettingError:
        return SettingError(say("phrase.unreadable", value=quoted(self._text)))

    def takes(self, kind: str) -> bool:
        is_next = bool(self.tokens) and self.tokens[0][0] == kind
        del self.tokens[:is_next]
        return is_next

    def expression(self, depth: int) -> Phrase:
        parts = [self._operand(depth)]
        kind = self.tokens[0][0] if self.tokens else ""
        while kind in ("and", "or") and self.takes(kind):
            parts.append(self._operand(depth))
        if self.tokens and self.tokens[0][0] in ("and", "or"):
            raise SettingError(say("phrase.needs_brackets", value=quoted(self._text)))
        return Phrase(kind, parts=tuple(parts)) if len(parts) > 1 else parts[0]

    def _operand(self, depth: int) -> Phrase:
        if depth > DEEPEST:
            raise self.refusal()
        if self.takes("not"):
            return negated(self._operand(depth + 1))
        if self.takes("neither"):
            parts = [self._operand(depth + 1)]
            while self.takes("nor"):
                parts.append(self._operand(depth + 1))
            return Phrase("and", parts=tuple(map(negated, parts)))
        if self.takes("("):
            phrase = self.expression(depth + 1)
            if not self.takes(")"):
                raise self.refusal()
        else:
            words = []
            while self.tokens and self.tokens[0][0] == "name":
                words.append(self.tokens.pop(0)[1])
            if not words:
                raise self.refusal()
            phrase = Phrase("name", " ".join(words))
        while self.takes("prime"):
            phrase = negated(phrase)
        return phrase


def negated(phrase: Phrase) -> Phrase:
    return phrase.parts[0] if phrase.kind == "not" else Phrase("not", parts=(phrase,))


def all_of(parts: Sequence[Phrase]) -> Phrase:
    return Phrase("and", parts=tuple(parts)) if len(parts) > 1 else parts[0]


def events(texts: Sequence[str]) -> list[Asked]:
    read = [read_phrase(text) for text in texts]
    names = [name for pair in read for phrase in pair if phrase for name in phrase.names()]
    return [event(text, names) for text in texts]


def event(text: str, names: Sequence[str]) -> Asked:
    def spelt(phrase: Phrase) -> Phrase:
        name = next((n for n in names if n.casefold() == phrase.name.casefold()), phrase.name)
        return Phrase(phrase.kind, name, tuple(map(spelt, phrase.parts)))

    found, given = read_phrase(text)
    return Asked(spelt(found), given and spelt(given))
