"""The kinds of problem that the form takes: each one's fields, and the question that they make."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import cardmath as cm
from cardmath.activity.problems import events
from cardmath.activity.problems.stories import TypedStory
from cardmath.activity.problems.typed import (
    Amount,
    Contents,
    matches,
    read_amount,
    read_contents,
    read_items,
    words,
)
from cardmath.arguments import whole
from cardmath.chance.events.expressions import plain
from cardmath.chance.typed_chances import tidied
from cardmath.errors import CardmathError, NoExactAnswerError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

MOST_DRAWS, LARGEST_UNKNOWN = 400, 200
Typed = Mapping[str, str]
Unknown = float | Fraction
# A problem's steps, by each method that suits it. The first is the textbook's choice.
Worked = Mapping[str, Callable[[], "Steps"]]


def _worked(question: cm.Chance | cm.Outcomes) -> Worked:
    def by(method: str) -> Callable[[], "Steps"]:
        return lambda: question.explain(method or None)

    return {method: by(method) for method in question.methods or ("",)}


def _quick(question: cm.Chance | cm.Outcomes) -> cm.Chance | cm.Outcomes:
    """A page cannot be interrupted, so it starts no long count."""
    if not question.is_instant():
        raise NoExactAnswerError(say("problem.too_large"))
    return question


def _answered(
    ask: Callable[[Unknown], cm.Chance | cm.Outcomes],
    contents: Iterable[Contents],
    others: Iterable[Amount],
    stated: str,
) -> Worked:
    """The steps to the answer or, if a letter stands for some number, to that number."""
    amounts = [(a, each.is_spinner) for each in contents for a in each.items.values()]
    amounts += [(amount, False) for amount in others]
    unknowns = {(amount.letter, is_chance) for amount, is_chance in amounts if amount.letter}
    if len(unknowns) > 1:
        raise SettingError(say("problem.one_unknown"))
    if bool(unknowns) != bool(stated.strip()):
        raise SettingError(say("problem.needs_answer" if unknowns else "problem.needs_unknown"))
    if not unknowns:
        return _worked(_quick(ask(0)))
    letter, is_chance = unknowns.pop()

    def question_with(value: Unknown) -> cm.Chance | cm.Outcomes:
        return _quick(ask(value))

    # `solve` calls the unknown by the name of the function's argument.
    argument = inspect.Parameter(letter, inspect.Parameter.POSITIONAL_ONLY)
    question_with.__signature__ = inspect.Signature([argument])  # type: ignore[attr-defined]
    among = None if is_chance else range(LARGEST_UNKNOWN + 1)
    for relation in ("at_least", "at_most"):
        if found := matches(rf"{words(relation)} ?(.+)", tidied(stated)):
            if is_chance:
                raise SettingError(say("problem.needs_equal"))
            return {"": cm.solve(question_with, None, among, **{relation: found[1]}).explain}
    return {"": cm.solve(question_with, stated, among).explain}


def _needed(typed: Typed, name: str) -> str:
    if not typed[name].strip():
        raise SettingError(say("problem.empty", field=say(f"problem.fields.{name}")))
    return tidied(typed[name])


def draws(typed: Typed) -> Worked:
    contents = read_contents(typed["contents"], typed["noun"])
    size, names = read_amount(_needed(typed, "draws")), contents.items
    measure = events.read_measure(_needed(typed, "ask"), names)
    event, given = events.read_question(typed["ask"], typed["given"])

    def ask(unknown: Unknown) -> cm.Chance | cm.Outcomes:
        count = whole(say("problem.fields.draws"), plain(size.at(unknown)), 1, MOST_DRAWS)
        replace = contents.is_spinner or typed["replace"] == "1"
        ordered = events.has_order(event, given)
        draw = contents.at(unknown).draw(count, ordered=ordered, replace=replace)
        condition = None if given is None else events.of_a_draw(given, names, count)
        if measure is not None:
            return draw.map(measure, condition)
        return draw.chance(events.of_a_draw(event, names, count), condition)

    return _answered(ask, [contents], [size], typed["answer"])


def waiting(typed: Typed) -> Worked:
    contents = read_contents(typed["contents"], typed["noun"])
    if (hit := events.find(_needed(typed, "until"), contents.items)) is None:
        raise events.unknown_name(typed["until"], contents.items)
    bound = events.read_bound(tidied(typed["tries"]))
    if typed["tries"].strip() and (bound is None or bound[2]):
        raise SettingError(say("problem.not_tries", value=quoted(typed["tries"])))

    def ask(unknown: Unknown) -> cm.Chance | cm.Outcomes:
        source = contents.at(unknown)
        if isinstance(source, cm.Spinner):
            wait = source.draw_until(hit)
        else:
            wait = source.draw_until(hit, replace=typed["replace"] == "1")
        if bound is None:
            return wait
        relation, tries = bound[0], whole(say("problem.fields.tries"), bound[1], 0, MOST_DRAWS)
        if relation in ("at_most", "fewer"):
            return wait.at_most(tries - (relation == "fewer"))
        if relation in ("at_least", "more"):
            return wait.at_least(tries + (relation == "more"))
        return wait.chance(tries)

    return _answered(ask, [contents], [], typed["answer"])


def stages(typed: Typed) -> Worked:
    story = TypedStory(typed["stages"])
    asked, given = events.read_question(typed["ask"], typed["given"])
    event = events.of_a_story(asked, story.outcomes)
    condition = None if given is None else events.of_a_story(given, story.outcomes)
    contents = [fork.contents for forks in story.forks.values() for fork in forks]
    widths = (max(len(fork.contents.items) for fork in forks) for forks in story.forks.values())
    if math.prod(widths) > 1_000:
        raise NoExactAnswerError(say("problem.too_large"))
    return _answered(lambda x: story.at(x).chance(event, condition), contents, [], typed["answer"])


def facts(typed: Typed) -> Worked:
    stated: dict[str, str] = {}
    total, pair = None, None
    for number, line in enumerate(map(tidied, typed["facts"].splitlines()), 1):
        try:
            if found := matches(rf"{words('in_all')} ?[=:] ?(.+)", line):
                total = whole(say("show.sum"), plain(read_amount(found[1]).constant), 1, 10**9)
            elif independent := _independent_pair(line):
                pair = independent
            elif found := matches("(.+?) ?[=:] ?([^=:]+)", line):
                if found[1] in stated:
                    raise SettingError(say("problem.twice", value=quoted(found[1])))
                stated[found[1]] = found[2]
            elif line:
                raise SettingError(say("problem.not_a_fact", value=quoted(line)))
        except CardmathError as refusal:
            raise SettingError(say("problem.on_line", line=number, cause=refusal)) from None
    _needed(typed, "facts")
    venn, ask = cm.Venn(stated, independent=pair, total=total), tidied(typed["ask"])
    if (asked := _independent_pair(ask)) or matches(rf"{words('independent')}\??", ask):
        return {"": lambda: venn.explain_independence(*asked or ())}
    if not ask:
        return _worked(venn.table())
    return _worked(venn.chance(ask, typed["given"].strip() or None))


def _independent_pair(text: str) -> tuple[str, str] | None:
    found = matches(rf"(.+?)(?:,| {words('and')}) ?(.+?) {words('independent')}\??", text)
    return (found[1], found[2]) if found else None


def game(typed: Typed) -> Worked:
    contents = read_contents(typed["contents"])
    _needed(typed, "prizes")
    prizes = {}
    for text, amount in read_items(typed["prizes"], needs_amounts=True).items():
        if (name := events.find(str(text), contents.items)) is None:
            raise events.unknown_name(str(text), contents.items)
        prizes[name] = amount
    price = read_amount(typed["price"].strip() or "0")
    amounts = [*prizes.values(), price]
    for amount in (amount for amount in amounts if amount.is_rest):
        raise SettingError(say("problem.not_an_amount", value=quoted(amount.text)))
    has_unknown = any(each.letter for each in (*amounts, *contents.items.values()))

    def ask(unknown: Unknown) -> cm.Bet:
        pays = {name: amount.at(unknown) for name, amount in prizes.items()}
        return cm.Bet(contents.at(unknown), pays, price.at(unknown))

    # With an unknown, the question is what makes the game fair.
    return _answered(ask, [contents], amounts, "0" if has_unknown else "")


@dataclass(frozen=True)
class Kind:
    """`rows` lays out its fields."""

    work: Callable[[Typed], Worked]
    rows: tuple[tuple[str, ...], ...]

    @property
    def fields(self) -> list[str]:
        return [name for row in self.rows for name in row]


KINDS = {
    "draws": Kind(draws, (("contents",), ("draws", "replace", "noun"), ("ask", "given", "answer"))),
    "stages": Kind(stages, (("stages",), ("ask", "given", "answer"))),
    "facts": Kind(facts, (("facts",), ("ask", "given"))),
    "waiting": Kind(waiting, (("contents",), ("until", "replace", "noun"), ("tries", "answer"))),
    "game": Kind(game, (("contents",), ("prizes",), ("price",))),
}
