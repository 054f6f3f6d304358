"""Read a question that is typed in words, such as "at least 1 red and first blue"."""

from collections.abc import Callable, Collection, Mapping, Sequence

import cardmath as cm
from cardmath.activity.problems.typed import Name, matches, read_name, words
from cardmath.chance.events.expressions import Event, Measure, plain
from cardmath.chance.naming import label
from cardmath.chance.nouns import plural_of
from cardmath.chance.problems.phrases import Phrase, read_phrase
from cardmath.chance.typed_chances import read_number
from cardmath.errors import CardmathError, SettingError
from cardmath.language import listed, quoted, say

Compare = Callable[[Measure, object], Event]
RELATIONS: dict[str, Compare] = {
    "at_least": Measure.__ge__,
    "at_most": Measure.__le__,
    "more": Measure.__gt__,
    "fewer": Measure.__lt__,
    "exactly": Measure.__eq__,
}
PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}
NUMBERS = {"one": 1, "two": 2, "three": 3}


def read_question(ask: str, given: str) -> tuple[Phrase, Phrase | None]:
    """The condition may be in its own field, or after "given" in the question."""
    if not ask.strip():
        raise SettingError(say("problem.empty", field=say("problem.fields.ask")))
    event, condition = read_phrase(ask)
    if not given.strip():
        return event, condition
    separate, inner = read_phrase(given)
    if condition or inner:
        raise SettingError(say("venn.two_conditions", value=quoted(ask if condition else given)))
    return event, separate


def find(text: str, names: Collection[Name]) -> Name | None:
    """The name that was meant, whatever its capitals. "hits" finds "hit", and "head" "heads"."""
    try:
        wanted = str(read_name(text)).casefold()
    except CardmathError:
        return None
    known = {str(name).casefold(): name for name in names}
    plurals = {plural_of(word): name for word, name in known.items()}
    return (plurals | known).get(wanted, known.get(plural_of(wanted)))


def unknown_name(text: str, names: Collection[Name]) -> SettingError:
    return SettingError(
        say("draw.no_such_outcome", value=quoted(text), known=listed(map(label, names)))
    )


def read_bound(text: str) -> tuple[str, object, str] | None:
    """From "at least 2 red": the relation, the number and the rest."""
    for relation in RELATIONS:
        lead = words(relation) + "?" * (relation == "exactly")
        if found := matches(rf"{lead} ?(-?[\d.]+)(?: (.*))?", text):
            return relation, plain(read_number(found[1])), found[2] or ""
        for key, number in NUMBERS.items():
            if found := matches(rf"{lead} ?{words(key)}(?: (.*))?", text):
                return relation, number, found[1] or ""
            if found := matches(rf"{lead} ?(.+) {words(key)}", text):  # as in "אדום אחד"
                return relation, number, found[1]
    return None


def read_measure(text: str, names: Collection[Name]) -> Measure | None:
    """From "total" or "number of red", for a question about every outcome and the mean."""
    if matches(words("total"), text):
        return cm.total()
    found = matches(rf"{words('number_of')} (.+)", text)
    if found and (name := find(found[1], names)) is not None:
        return cm.count(name)
    return None


def _counted(text: str, names: Collection[Name], size: int) -> Event | None:
    """The events that suit both a draw and a story in stages."""
    total = matches(rf"{words('total')} ?(?:{words('is')} )?(.+)", text)
    if total and (bound := read_bound(total[1])) and not bound[2]:
        return RELATIONS[bound[0]](cm.total(), bound[1])
    if total and matches(words("even"), total[1]):
        return (cm.total() % 2 == 0).named(text)
    if total and matches(words("odd"), total[1]):
        return (cm.total() % 2 == 1).named(text)
    if matches(words("same"), text):
        return cm.distinct() == 1
    if matches(words("different"), text):
        return cm.distinct() == size
    if matches(words("repeat"), text):
        return cm.distinct() < size
    bound = read_bound(text)
    for key, number in (("none", 0), ("all", size)):
        if found := matches(rf"{words(key)} (.+)", text):
            bound = "exactly", number, found[1]
    if bound is None or not bound[2]:
        return None
    if (name := find(bound[2], names)) is None:
        raise unknown_name(bound[2], names)
    return RELATIONS[bound[0]](cm.count(name), bound[1])


def has_order(*phrases: Phrase | None) -> bool:
    texts = (text for phrase in phrases if phrase for text in phrase.names())
    return any(matches(rf"{words(place)} .+", text) for text in texts for place in PLACES)


def of_a_draw(phrase: Phrase, names: Collection[Name], size: int) -> Event:
    def event(text: str) -> Event:
        if (name := find(text, names)) is not None:
            if size > 1:
                raise SettingError(say("problem.how_many", name=label(name)))
            return cm.count(name) == 1
        # In Hebrew one word is both "second" and "two", and a plural after it means two.
        is_a_count = matches(rf"{words('two')} .+(?:ים|ות)", text)
        for place, index in () if is_a_count else PLACES.items():
            if found := matches(rf"{words(place)} (?:{words('is')} )?(.+)", text):
                if (name := find(found[1], names)) is None:
                    raise unknown_name(found[1], names)
                if index >= size:
                    raise SettingError(say("problem.no_such_place", value=quoted(text), draws=size))
                return cm.card_at(index) == name
        if (counted := _counted(text, names, size)) is None:
            raise SettingError(say("problem.not_an_event", value=quoted(text)))
        return counted

    return phrase.meaning(event)


def stage_outcome(text: str, stages: Mapping[str, Sequence[Name]]) -> tuple[str, Name] | None:
    """From "urn is A", or from "A" if only one stage can give that."""
    holders = [(s, name) for s, names in stages.items() if (name := find(text, names)) is not None]
    if len(holders) > 1:
        raise SettingError(say("problem.which_stage", name=text, stage=holders[0][0]))
    if holders:
        return holders[0]
    for stage in sorted(stages, key=len, reverse=True):
        if text.casefold().startswith(stage.casefold()):
            found = matches(rf"(?: ?[=:] ?| {words('is')} | )(.+)", text[len(stage) :])
            if found and (name := find(found[1], stages[stage])) is not None:
                return stage, name
            if found:
                raise unknown_name(found[1], stages[stage])
    return None


def of_a_story(phrase: Phrase, stages: Mapping[str, Sequence[Name]]) -> Event:
    names = dict.fromkeys(name for outcomes in stages.values() for name in outcomes)

    def event(text: str) -> Event:
        if found := stage_outcome(text, stages):
            return cm.stage(found[0]) == found[1]
        if (counted := _counted(text, names, len(stages))) is None:
            raise unknown_name(text, names)
        return counted

    return phrase.meaning(event)
