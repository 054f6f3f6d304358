"""A variable's table: "0: 0.2, 1: 0.3, 2: rest", or its two rows or columns as they are pasted."""

import re
from dataclasses import dataclass
from fractions import Fraction

from cardmath import chance
from cardmath.chance.questions.question import Outcomes
from cardmath.errors import WordingError
from cardmath.language import say
from cardmath.notation.facts.grids import is_blank, is_rule
from cardmath.notation.lists.contents import Contents
from cardmath.notation.lists.presets import read_contents
from cardmath.notation.text.terms import terms_in
from cardmath.notation.text.vocabulary import unprefixed
from cardmath.notation.text.words import lines_of, refusal, words_of

# P(X ≤ x) and F(x) are not here, since they head the chances so far.
_OF_CHANCES = re.compile(r"pr?\s*(?:\(\s*[a-z]\w?\s*(?:=\s*[a-z]\w?\s*)?\))?", re.IGNORECASE)
_CELL = re.compile(r"\w*\s?\([^)]*\):?|^[^\W\d]{2,}(?: [^\W\d]{2,})+|\S+")
_VALUE = re.compile(r"[-−+$£€₪]*[\d.,]+")
_OF_ONE_VALUE = re.compile(r"P\(\s*X\s*=([^)]*)\)\s*=")


@dataclass(frozen=True)
class TypedVariable:
    contents: Contents
    letter: str = "X"

    def at(self, unknown: Fraction) -> Outcomes:
        return chance.Variable(self.contents.at(unknown))

    def said(self) -> str:
        key = "variable_table" if self.contents.are_chances else "variable_even"
        return say(f"notation.said.{key}", name=self.letter, contents=self.contents.said())


def read_table(text: str) -> TypedVariable:
    letter, pairs = _pasted(text)
    listing = "\n".join(f"{x}: {'rest' if is_blank(p) else p}" for x, p in pairs)
    listing = listing or _OF_ONE_VALUE.sub(r"\1:", text)
    try:
        contents = read_contents(lines_of(listing), is_a_bag=False)
    except WordingError as error:
        if pairs:  # its line and word are those of the listing
            error.line = error.word = 0
        raise
    is_named = any(isinstance(thing, str) for thing in contents.amounts)
    is_even = contents.is_one_of_each and len(contents.amounts) > 1 and not pairs
    if is_named or contents.draws or not (contents.are_chances or is_even):
        raise refusal("not_a_variable", words_of(text))
    return TypedVariable(contents, letter)


def _pasted(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The variable's letter, and each value with its chance. A plain list has no such pairs."""
    rows = [_cells(line) for line in text.splitlines() if line.strip() and not is_rule(line)]
    if len(rows) == 2 and _heads_chances(rows[1][0]):
        if len(rows[0]) != len(rows[1]):
            raise WordingError(say("notation.uneven_table"))
        rows = [list(pair) for pair in zip(*rows, strict=True)]
    elif len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2 and not re.search("[:=,;]", text):
        if rows[0][0].isalpha():  # it has headings, and the second is not of chances
            raise WordingError(say("notation.uneven_table"))
        rows = [["X", "p"], *map(list, zip(*rows, strict=True))]
    if not (rows and len(rows[0]) == 2 and _heads_chances(rows[0][1]) and rows[0][0][:1].isalpha()):
        return "X", []
    if not (rows[1:] and all(len(row) == 2 and _VALUE.fullmatch(row[0]) for row in rows[1:])):
        raise WordingError(say("notation.uneven_table"))
    letter = re.search(r"\b[XYZTW]\b", f"{rows[0][1]} {rows[0][0].upper()}")
    return letter[0] if letter else "X", [(value, share) for value, share in rows[1:]]


def _cells(line: str) -> list[str]:
    inner = line.strip(" ").removeprefix("|").removesuffix("|")
    cells = re.split("[\t|]", inner) if re.search("[\t|]", line) else _CELL.findall(line)
    return [cell.strip(" *:,") for cell in cells]


def _heads_chances(cell: str) -> bool:
    terms = [term for term in terms_in(unprefixed(words_of(cell))) if not term.has("THE")]
    return bool(_OF_CHANCES.fullmatch(cell)) or [term.has("CHANCE") for term in terms] == [True]
