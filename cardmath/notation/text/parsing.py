"""Find every reading that the grammar allows. The caller checks that they agree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, product
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.lexer import Lexer

from cardmath.errors import WordingError
from cardmath.notation.text.words import Word, refusal

MOST_PIECES, MOST_SPELLINGS, MOST_READINGS = 40, 128, 200
# Most texts have some reading that fails in one of these ways, so any other fault says more.
_GENERAL = {
    "two_numbers",
    "counts_what",
    "needs_joint",
    "two_sorts",
    "stage_is_what",
    "stuck.range",
}
_GRAMMAR = (Path(__file__).parents[1] / "grammar.lark").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Piece:
    """Some words, taken as one terminal of the grammar."""

    kind: str
    value: Any
    words: Sequence[Word]


# The ways to take some words. Each way is a few pieces, or none if the words may add nothing.
Ways = list[list[Piece]]


class Nonsense(Exception):
    """This reading cannot be meant, though another may be. `key` names the message."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values


class Doubt(Nonsense):
    """These words can be taken in two ways, so no other reading of the text is safe either."""


class _Kinds(Lexer):
    """The words are already sorted into kinds, so lark is given just the names of those."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, kinds: str) -> Iterator[Token]:  # type: ignore[override]
        for place, kind in enumerate(kinds.split()):
            yield Token(f"_{kind}" if f" _{kind} " in _declared() else kind, str(place))


@cache
def _declared() -> str:
    return " ".join(_GRAMMAR[_GRAMMAR.index("%declare") :].split()) + " "


@cache
def _parser() -> Lark:
    starts = ["amount", "items", "question", "tries", "asked", "law", "values"]
    return Lark(_GRAMMAR, start=starts, lexer=_Kinds, ambiguity="explicit")


@lru_cache(2_000)
def _parsed(start: str, kinds: str) -> Tree[Token] | int:
    """The tree of all the readings, or how many pieces could be read."""
    try:
        return _parser().parse(kinds, start)
    except UnexpectedInput as error:
        is_inside = isinstance(error, UnexpectedToken) and error.token.isdigit()
        return int(error.token) if is_inside else len(kinds.split())  # type: ignore[attr-defined]


def readings(
    start: str, text: Sequence[Ways], reader: object, words: Sequence[Word], **hints: object
) -> list[Any]:
    """What `reader` makes of each reading of `text` as the rule `start`. Refuses if none."""
    if len(text) > MOST_PIECES or math.prod(map(len, text)) > MOST_SPELLINGS:
        raise refusal("too_long", words)
    found: list[object] = []
    refusals: dict[str, WordingError] = {}
    stuck = [words[:1]]
    for ways in product(*text):
        pieces = list(chain.from_iterable(ways))
        tree = _parsed(start, " ".join(piece.kind for piece in pieces))
        if isinstance(tree, int):
            stuck.append(pieces[tree].words if tree < len(pieces) else [])
        else:
            found += _Meanings(pieces, reader, refusals).of(tree)
    if found:
        return found
    if refusals:
        raise refusals[min(reversed(refusals), key=_GENERAL.__contains__)]
    if [] in stuck:
        raise refusal(f"unfinished.{start}", words, **hints)
    raise refusal(f"stuck.{start}", max(stuck, key=lambda at: (at[0].line, at[0].start)), **hints)


class _Meanings:
    def __init__(self, pieces: Sequence[Piece], reader: object, refusals: dict[str, WordingError]):
        self._pieces, self._reader, self._refusals = pieces, reader, refusals
        self._known: dict[int, list[object]] = {}  # readings share most of their branches

    def of(self, node: Tree[Token] | Token | None) -> list[object]:
        if not isinstance(node, Tree):
            return [node and self._pieces[int(node)].value]
        if id(node) not in self._known:
            self._known[id(node)] = self._of_tree(node)
        return self._known[id(node)]

    def _of_tree(self, node: Tree[Token]) -> list[object]:
        children = [self.of(child) for child in node.children]
        is_a_choice = node.data == "_ambig"
        if (sum if is_a_choice else math.prod)(map(len, children)) > MOST_READINGS:
            raise refusal("too_long", self._words(node))
        if is_a_choice:
            return list(chain.from_iterable(children))
        found = []
        for parts in product(*children):
            try:
                found.append(getattr(self._reader, node.data)(*parts))
            except Doubt as doubt:
                raise refusal(doubt.key, self._words(node), **doubt.values) from None
            except Nonsense as nonsense:
                self._refusals[nonsense.key] = refusal(
                    nonsense.key, self._words(node), **nonsense.values
                )
        return found

    def _words(self, node: Tree[Token]) -> list[Word]:
        children = (child for tree in node.iter_subtrees() for child in tree.children)
        places = [int(child) for child in children if isinstance(child, Token)] or [0]
        return [self._pieces[min(places)].words[0], self._pieces[max(places)].words[-1]]
