"""Hand a claim about a draw to the mathematics, in the measures that it can count and explain."""

from collections.abc import Callable, Mapping, Sequence

from cardmath import chance
from cardmath.chance.events.expressions import (
    Event,
    Expression,
    Leaf,
    Measure,
    as_expression,
    constant,
)
from cardmath.chance.values import Number, Outcome
from cardmath.language import Text
from cardmath.notation.events.claims import MEASURES, Claim, Quantity, Sort, Values
from cardmath.notation.text.names import Thing


def as_test(sort: Sort) -> object:
    """A lone outcome as itself, and several as a function that carries their name."""
    if len(sort.things) == 1:
        return next(iter(sort.things))

    def test(thing: object) -> bool:
        return thing in sort.things

    test.__name__ = str(sort.words)
    return test


def is_ordered(quantities: Sequence[Quantity]) -> bool:
    return any(x.kind == "streak" or (x.slots is not None and x.kind != "size") for x in quantities)


def measure_of(quantity: Quantity, size: int) -> Measure:
    kind, slots, sort, feature = quantity.kind, quantity.slots, quantity.sort, quantity.feature
    if kind == "size":
        return constant(size if slots is None else len(slots))
    if slots is not None and sort:
        return _from([chance.card_at(slot) == as_test(sort) for slot in slots], sum, quantity.words)
    if slots is not None:
        return _from([chance.card_at(at, feature) for at in slots], MEASURES[kind], quantity.words)
    if sort:
        return (chance.streak if kind == "streak" else chance.count)(as_test(sort))
    if few := quantity.few:
        return chance.total(highest=few) if few > 0 else chance.total(lowest=-few)
    if kind in ("straight", "streak"):
        return chance.straight() if kind == "straight" else chance.streak()
    if kind == "difference":
        return _from([chance.highest(), chance.lowest()], MEASURES[kind], quantity.words)
    if kind == "product":
        return _from([as_expression(_product)], sum, quantity.words)
    named: dict[str, Callable[[Mapping[Thing, str] | None], Measure]] = {
        "total": chance.total,
        "highest": chance.highest,
        "lowest": chance.lowest,
        "distinct": chance.distinct,
        "alike": chance.of_a_kind,
    }
    return named[kind](feature)


def _product(hand: Sequence[Number]) -> object:
    return MEASURES["product"](list(hand))


def _from(
    parts: Sequence[Expression], combine: Callable[[list[Number]], object], name: Text | str
) -> Measure:
    leaves = tuple(leaf for part in parts for leaf in part.leaves)
    return Measure(
        name, leaves, lambda readings: combine([part.evaluate(readings) for part in parts])
    )


def reading(
    quantities: Sequence[Quantity], size: int
) -> tuple[tuple[Leaf, ...], Callable[[Mapping[Leaf, Outcome]], Values]]:
    """The leaves that the quantities need, and how their values follow from those."""
    measures = {quantity: measure_of(quantity, size) for quantity in quantities}
    leaves = tuple(leaf for measure in measures.values() for leaf in measure.leaves)
    return leaves, lambda readings: {
        q: measure.evaluate(readings) for q, measure in measures.items()
    }


def event_of(claim: Claim, size: int) -> Event:
    return _event(claim, {quantity: measure_of(quantity, size) for quantity in claim.quantities})


def _event(claim: Claim, measures: Mapping[Quantity, Measure]) -> Event:
    """It tells the counting how it was made, just as one that is written in Python does."""
    own = [measures[quantity] for quantity in claim.quantities]
    pairs = list(zip(claim.quantities, own, strict=True))
    event = Event(
        claim.words,
        tuple(leaf for measure in own for leaf in measure.leaves),
        lambda readings: claim.test({q: measure.evaluate(readings) for q, measure in pairs}),
        claim.is_compound,
        is_clause=True,
    )
    if claim.check and claim.check.only_compares:
        return event.made_like(claim.check.holds(*own))
    if claim.relation:
        return event.made_like(claim.relation(*own))
    return event.made_of(claim.joint, *(_event(part, measures) for part in claim.parts))
