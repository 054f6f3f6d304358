"""A teacher's own experiment: draws from a bag, or spins of a spinner."""

import operator
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, NamedTuple, cast

from cardmath import chance
from cardmath.chance.events.expressions import Event
from cardmath.classroom import drawing
from cardmath.classroom.course.experiment import Experiment, Picture, Slider
from cardmath.classroom.lesson_file.faults import fault, on_line, unknown
from cardmath.classroom.lesson_file.formulas import SIGNS, compared, number_of
from cardmath.classroom.lesson_file.keywords import keyword, split_at, word_for
from cardmath.classroom.lesson_file.outline import Item, Section
from cardmath.classroom.lesson_file.values import Values
from cardmath.errors import NoExactAnswerError
from cardmath.language import quoted, say, speaking
from cardmath.present import numerals

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

MOST_KINDS, MOST_COPIES, MOST_DRAWS, MOST_COMPARISONS, LARGEST_FACE = 12, 1_000, 20, 4, 100
RAREST_GIVEN = Fraction(1, 20)  # a trial is drawn again until it meets the condition
STUDENTS, MOST_TRIALS = 8, 300
Thing = str | int


class Comparison(NamedTuple):
    """Of how many of a `thing` came out or, with no thing, of the numbers' total."""

    thing: Thing | None
    sign: str
    number: int

    def holds(self, things: Sequence[Thing]) -> bool:
        measured = sum(map(int, things)) if self.thing is None else things.count(self.thing)
        return bool(SIGNS[self.sign](measured, self.number))

    def event(self) -> Event:
        measure = chance.total() if self.thing is None else chance.count(self.thing)
        return cast(Event, SIGNS[self.sign](measure, self.number))


Condition = list[list[Comparison]]  # "or" between the lists, and "and" inside each


class Draws(Experiment):
    sliders = (Slider("trials", 10, MOST_TRIALS, 10, 10),)

    def __init__(self, section: Section, values: Values, language: str | None) -> None:
        self._values = values
        source = section.all("bag", "spinner")[0]
        with on_line(source.line):
            self._weights = _weights(source, values)
        is_bag = source.key == "bag"
        self._puts_back = _is_yes(section.get("put_back")) or not is_bag
        most = MOST_DRAWS if self._puts_back else min(MOST_DRAWS, int(sum(self._weights.values())))
        self._draws = whole_in(section.get("draws"), values, 1, most, default=1)
        success, given = section.get("success"), section.get("given")
        if success is None:
            raise fault("missing", keys=word_for("success"))
        self._success, self._given = self._condition(success), self._condition(given)
        named = section.get("noun")
        with speaking(language):
            usual = say("draws.noun") if is_bag else None
        with on_line((named or source).line):
            noun = tuple(named.text.split(",")) if named else usual
            if is_bag:
                bag = chance.Deck({thing: int(n) for thing, n in self._weights.items()}, noun=noun)
                draw = bag.draw(self._draws, replace=self._puts_back)
            else:
                draw = chance.Spinner(self._weights, noun=noun).draw(self._draws)
        with on_line(given.line if given else 0):
            if given and _exact(draw.chance(_event(self._given))) < RAREST_GIVEN:
                raise fault("rare_given", least=RAREST_GIVEN)
        with on_line(success.line):
            condition = _event(self._given) if given else None
            self._question = draw.chance(_event(self._success), given=condition)
            self._chance = _exact(self._question)
        self.say = lambda name, /, **values: say(f"draws.{name}", **values)

    def chance(self) -> Fraction:
        return self._chance

    def steps(self) -> list["Step"]:
        """A tree where one suits, since that is what a class meets first."""
        has_tree = self._draws > 1 and "tree" in self._question.methods
        return list(self._question.explain("tree" if has_tree else None))

    def trial(self, dice: Random) -> tuple[list[Thing], bool]:
        """What came out, and whether that is a success. It takes no help from `chance`."""
        things, weights = list(self._weights), list(self._weights.values())
        while True:
            if self._puts_back:
                drawn = dice.choices(things, list(map(float, weights)), k=self._draws)
            else:
                drawn = dice.sample(things, self._draws, counts=map(int, weights))
            if not self._given or _holds(self._given, drawn):
                return drawn, _holds(self._success, drawn)

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        trials, shares = values["trials"], []
        for dice in (Random(seed + student) for student in range(STUDENTS)):
            hits = accumulate(int(self.trial(dice)[1]) for _ in range(trials))
            shares.append([count / done for done, count in enumerate(hits, 1)])
        low, high = (numerals.percent(end(run[-1] for run in shares)) for end in (min, max))
        caption = self.say("caption", students=STUDENTS, trials=trials, low=low, high=high)
        chart = drawing.runs(shares, float(self._chance), self.say("slider.trials"), caption)
        return Picture(chart, caption)

    def _condition(self, item: Item | None) -> Condition:
        if item is None:
            return []
        with on_line(item.line):
            parts = [split_at("and", part) for part in split_at("or", item.text.replace("`", ""))]
            if sum(map(len, parts)) > MOST_COMPARISONS:
                raise fault("many_comparisons", most=MOST_COMPARISONS)
            return [[self._comparison(text) for text in part] for part in parts]

    def _comparison(self, text: str) -> Comparison:
        name, sign, formula = compared(text)
        number = whole_in(Item("", formula, 0), self._values, -(10**6), 10**6, default=0)
        things = {str(thing): thing for thing in self._weights}
        are_numbers = all(isinstance(thing, int) for thing in self._weights)
        if name not in things and not (are_numbers and keyword(name, ["total"])):
            raise unknown("thing", name, [*things, *[word_for("total")] * are_numbers])
        return Comparison(things.get(name), sign, number)


def whole_in(item: Item | None, values: Values, low: int, high: int, default: int) -> int:
    if item is None:
        return default
    with on_line(item.line):
        return number_of(item.text, values).whole(low, high)


def _weights(item: Item, values: Values) -> dict[Thing, Fraction]:
    """From `red = 3, blue = 5`. A spinner with no numbers has equal parts."""
    weights: dict[Thing, Fraction] = {}
    parts = re.split(", |;", item.text.replace("`", "").rstrip("."))
    if not 2 <= len(parts) <= MOST_KINDS:
        raise fault("kinds", most=MOST_KINDS)
    for part in parts:
        name, sign, formula = map(str.strip, part.partition("="))
        is_number = re.fullmatch("-?[0-9]{1,3}", name) and abs(int(name)) <= LARGEST_FACE
        thing = int(name) if is_number else name
        # "3 red" would be one thing of that name, and not three red ones.
        if not name or thing in weights or (not sign and not is_number and re.search(r"\d", name)):
            raise fault("thing_and_count", text=quoted(part))
        if item.key == "bag":
            count = whole_in(Item("", formula, 0) if sign else None, values, 1, MOST_COPIES, 1)
            weights[thing] = Fraction(count)
        else:
            weights[thing] = number_of(formula, values).value if sign else Fraction(1, len(parts))
    if item.key == "spinner" and (sum(weights.values()) != 1 or min(weights.values()) <= 0):
        raise fault("spinner", total=numerals.fraction(sum(weights.values(), Fraction(0))))
    return weights


def _is_yes(item: Item | None) -> bool:
    if item is None:
        return False
    with on_line(item.line):
        if answer := keyword(item.text.rstrip("."), ["yes", "no"]):
            return answer == "yes"
        raise unknown("word", item.text, map(word_for, ["yes", "no"]))


def _exact(question: chance.Chance) -> Fraction:
    try:
        return Fraction(question.exact())
    except NoExactAnswerError:
        raise fault("many_cases") from None


def _holds(condition: Condition, things: Sequence[Thing]) -> bool:
    return any(all(comparison.holds(things) for comparison in part) for part in condition)


def _event(condition: Condition) -> Event:
    parts = (reduce(operator.and_, (each.event() for each in part)) for part in condition)
    return reduce(operator.or_, parts)
