"""An event that is made of names, such as "A and not B", and a chance that is asked of one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from cardmath.language import say, worded


@dataclass(frozen=True)
class Phrase:
    """A name, or the `kind` "and", "or" or "not" of its parts."""

    kind: str
    name: str = ""
    parts: tuple["Phrase", ...] = ()

    def names(self) -> Iterator[str]:
        yield from [self.name] if self.name else (n for part in self.parts for n in part.names())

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


def negated(phrase: Phrase) -> Phrase:
    return phrase.parts[0] if phrase.kind == "not" else Phrase("not", parts=(phrase,))


def two_or_more(events: Sequence[Phrase]) -> list[tuple[Phrase, ...]]:
    """Every choice of at least two of the events, with the smallest choices first."""
    return [some for size in range(2, len(events) + 1) for some in combinations(events, size)]


def all_of(parts: Sequence[Phrase]) -> Phrase:
    return Phrase("and", parts=tuple(parts)) if len(parts) > 1 else parts[0]
