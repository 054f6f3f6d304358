"""The one place where the mathematics hands text over to `cardmath.notation`."""

from collections.abc import Sequence

from cardmath.chance.problems.phrases import Asked


def events(texts: Sequence[object]) -> list[Asked]:
    """Events that are read together, so that each name has one spelling."""
    from cardmath.notation.facts.keys import read_keys

    return read_keys(texts)


def event(text: object, names: Sequence[str], is_a_table: bool = False) -> Asked:
    """An event that is made of these names."""
    from cardmath.notation.facts.keys import read_event

    return read_event(text, names, is_a_table)
