"""What a player recalls of the opponents, as they type it in."""

from collections.abc import Iterable

from cardmath.arguments import check_flat, several
from cardmath.errors import SettingError
from cardmath.language import quoted, say


def by_seat(name: str, facts: object, players: int, me: int = 0) -> dict[int, object]:
    """What is remembered about opponents, from `{seat: fact}` or a list with an entry for each."""
    if facts is None:
        return {}
    if not isinstance(facts, dict):
        if isinstance(facts, Iterable):
            check_flat(facts)
        facts = dict(enumerate(several(name, facts, players - 1, players - 1), 1))
    for seat in facts:
        if seat not in range(0 if me else 1, players):
            raise SettingError(say("reading.seat", name=name, seat=quoted(seat), last=players - 1))
    return {int(seat): fact for seat, fact in facts.items() if fact is not None}
