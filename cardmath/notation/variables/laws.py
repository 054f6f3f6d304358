"""A variable with a name: "normal, mean 170, sd 8", "X ~ B(100, 0.5)", "Poisson, mean 3"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cardmath import chance
from cardmath.chance.answers.exact_numbers import square_root
from cardmath.chance.events.expressions import plain
from cardmath.chance.naming import as_decimal
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.questions.question import Outcomes
from cardmath.chance.values import Number
from cardmath.language import say, worded
from cardmath.notation.events.tagging import IDLE
from cardmath.notation.text.amounts import AmountReader, arithmetic_ways
from cardmath.notation.text.parsing import Doubt, Nonsense, Ways, readings
from cardmath.notation.text.terms import Line
from cardmath.notation.text.words import Word, refusal, with_commas_apart
from cardmath.notation.variables.wording import Wording

# What each law takes, in the order of its brackets. A normal one may have a variance for its std.
PARAMETERS = {"binomial": ("n", "p"), "poisson": ("mean",), "normal": ("mean", "std")}
_PUNCTUATION = ("OPEN", "CLOSE", "COMMA", "AND", "SIGN", "GLUE")


@dataclass(frozen=True)
class Law:
    name: str
    parameters: Mapping[str, Amount]
    letter: str = "X"

    def at(self, unknown: Fraction) -> Outcomes:
        values = {name: _as_typed(amount, unknown) for name, amount in self.parameters.items()}
        if self.name == "binomial":
            return chance.Binomial(values["n"], values["p"])
        if self.name == "poisson":
            return chance.Poisson(values["mean"])
        if "variance" in values:
            values["std"] = square_root(self.parameters["variance"].at(unknown))
        return chance.Normal(values["mean"], values["std"])

    def said(self) -> str:
        spread = "".join(f"_{name}" for name in self.parameters if name in ("std", "variance"))
        texts = {name: worded(amount.text) for name, amount in self.parameters.items()}
        return say(f"notation.said.{self.name}{spread}", name=self.letter, **texts)


def _as_typed(amount: Amount, unknown: Fraction) -> Number | str:
    """A decimal stays one, so that the steps are in decimals."""
    value = plain(amount.at(unknown))
    return (isinstance(value, Fraction) and "/" not in amount.text and as_decimal(value)) or value


class _Setting(NamedTuple):
    name: str | None
    amount: Amount
    is_squared: bool = False


class _LawReader(AmountReader):
    """Each method is a rule of the grammar."""

    def setting(self, name: str | None, amount: Amount, squared: str | None) -> _Setting:
        return _Setting(name, amount, bool(squared))

    def trials(self, amount: Amount) -> _Setting:
        return _Setting("n", amount)

    def settings(self, *settings: _Setting) -> list[_Setting]:
        return list(settings)

    def law(self, before: list[_Setting] | None, name: str, after: list[_Setting] | None) -> Law:
        settings = [*(before or []), *(after or [])]
        if name == "standard" and not settings:
            standard = {"mean": self.number(Fraction(0)), "std": self.number(Fraction(1))}
            return Law("normal", standard, "Z")
        if not settings or len(settings) != len(usual := PARAMETERS.get(name, ())):
            raise Nonsense("unfinished.law")
        if settings[0].name and not settings[-1].name:  # 10 trials, 1 success
            raise Nonsense("unfinished.law")
        found = {}
        for (given, amount, is_squared), in_order in zip(settings, usual, strict=True):
            if is_squared and (given or in_order) != ("variance" if given else "std"):
                raise Nonsense("unfinished.law")
            is_open = amount.factors and not given
            if name != "binomial" and (is_open or "%" in amount.text):
                raise Nonsense("unfinished.law")
            if not given and in_order == "std" and not is_squared and amount.constant != 1:
                raise Doubt("sd_or_variance", mean=settings[0].amount.text, spread=amount.text)
            found["std" if is_squared else given or in_order] = amount
        if {"std" if each == "variance" else each for each in found} != {*usual}:
            raise Nonsense("unfinished.law")
        for each, amount in found.items():
            if not (amount.factors or _suits(name, each, amount.constant)):
                raise Nonsense(f"bad_law.{name}")
        return Law(name, found)


def _suits(law: str, parameter: str, value: Fraction) -> bool:
    if parameter == "p":
        return 0 <= value <= 1
    is_whole_enough = parameter != "n" or value.denominator == 1
    return is_whole_enough and (value > 0 or (law, parameter) == ("normal", "mean"))


def read_law(words: Sequence[Word], wording: Wording) -> Law | None:
    """There is none if the words name no law."""
    letter = ""
    if words[2:] and words[0].text in "XYZTW" and words[1].key in ("~", "∼", "is", "has"):
        letter, words = words[0].text, words[2:]
    texts = [word.text for word in words]
    terms = wording.terms(with_commas_apart(words) if "(" in texts and "," not in texts else words)
    text = [ways for at in range(len(terms)) if (ways := _ways(terms, at))]
    if not any(way[0].kind == "LAW" for ways in text for way in ways):
        return None
    law, *others = readings("law", text, _LawReader(), words)
    if any(other != law for other in others):
        raise refusal("unfinished.law", words)
    return Law(law.name, law.parameters, letter or law.letter)


def _ways(terms: Line, at: int) -> Ways:
    """A letter names a law only as the N of "N(170, 8²)" does."""
    term, is_applied = terms[at], terms.at(at + 1).has("OPEN") and not at
    if term.has("LAW") and (term.text[1:] or is_applied):
        return [term.taken_as("LAW")]
    if name := term["PARAMETER"] or term["STATISTIC"] or (term.has("CHANCE") and "p"):
        return [term.taken_as("PARAMETER", name), *arithmetic_ways(term)]
    if term.has("TRIALS", "SQUARED"):
        return [term.taken_as("TRIALS" if term.has("TRIALS") else "SQUARED")]
    if term.has(*_PUNCTUATION) or term.is_only({*IDLE, "PER"}) or term.words[0].is_prefix:
        return []
    return arithmetic_ways(term) or [term.taken_as("WORD", term.words)]
