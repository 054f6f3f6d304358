"""Hand a claim about a draw to the mathematics, in the measures that it can count and explain."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cardmath import chance
from cardmath.chance.events.expressions import Event, Expression, Leaf, Measure, as_expression
from cardmath.language import Text
from cardmath.notation.events.claims import MEASURES, Claim, Quantity, Sort, Values


def as_test(sort: Sort) -> object:
    """A lone outcome as itself, and several as a function that carries their name."""
    if len(sort.things) == 1:
        return next(iter(sort.things))

    def test(thing: object) -> bool:
        return thing in sort.things

    test.__name__ = str(sort.words)
    return test


def is_ordered(quantities: Sequence[Quantity]) -> bool:
    return any(quantity.slots is not None and quantity.kind != "size" for quantity in quantities)


def measure_of(quantity: Quantity, size: int) -> Measure:
    kind, slots, sort, feature = quantity.kind, quantity.slots, quantity.sort, quantity.feature
    if kind == "size":
        return _from([], lambda _: size if slots is None else len(slots), quantity.words)
    if slots is not None and sort:
        return _from([chance.card_at(slot) == as_test(sort) for slot in slots], sum, quantity.words)
    if slots is not None:
        return _from([chance.card_at(at, feature) for at in slots], MEASURES[kind], quantity.words)
    if sort:
        return chance.count(as_test(sort))
    if kind == "difference":
        return _from([chance.highest(), chance.lowest()], MEASURES[kind], quantity.words)
    if kind == "product":
        return _from([as_expression(_product)], sum, quantity.words)
    named = {"total": chance.total, "highest": chance.highest, "lowest": chance.lowest}
    return (named | {"distinct": chance.distinct, "alike": chance.of_a_kind})[kind](feature)


def _product(hand: Sequence[Any]) -> object:
    return MEASURES["product"](list(hand))


def _from(
    parts: Sequence[Expression], combine: Callable[[list[Any]], Any], name: Text | str
) -> Measure:
    leaves = tuple(leaf for part in parts for leaf in part.leaves)
    return Measure(
        name, leaves, lambda readings: combine([part.evaluate(readings) for part in parts])
    )


def reading(
    quantities: Sequence[Quantity], size: int
) -> tuple[tuple[Leaf, ...], Callable[[Mapping[Leaf, Any]], Values]]:
    """The leaves that the quantities need, and how their values follow from those."""
    measures = {quantity: measure_of(quantity, size) for quantity in quantities}
    leaves = tuple(leaf for measure in measures.values() for leaf in measure.leaves)
    return leaves, lambda readings: {
        q: measure.evaluate(readings) for q, measure in measures.items()
    }


def event_of(claim: Claim, size: int) -> Event:
    leaves, values = reading(claim.quantities, size)
    return Event(
        claim.words, leaves, lambda r: claim.test(values(r)), claim.is_compound, is_clause=True
    )
