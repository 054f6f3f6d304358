"""The actions that are open to a player. The same lists come up again and again, so they are kept.

`places` are all those that hold a card. In a last round, the caller's are out of reach.
"""

from functools import lru_cache
from itertools import combinations, product

from cardmath.cambio.rules.actions import PASS, Action, Place, Verb, on_places, on_slot
from cardmath.cambio.rules.options import Power

Places = tuple[Place, ...]


@lru_cache(maxsize=256)
def on_each_slot(verb: Verb, slots: tuple[int, ...]) -> tuple[Action, ...]:
    return tuple(on_slot(verb, slot) for slot in slots)


@lru_cache(maxsize=256)
def answers_to_discard(places: Places, caller: int | None) -> tuple[Action, ...]:
    return (*(on_places(Verb.STICK, place) for place in places if place.seat != caller), PASS)


@lru_cache(maxsize=256)
def uses_of_power(
    power: Power | None, seat: int, places: Places, caller: int | None, looked: Places
) -> tuple[Action, ...]:
    in_reach = [place for place in places if place.seat != caller]
    own = [place for place in in_reach if place.seat == seat]
    others = [place for place in in_reach if place.seat != seat]
    match power:
        case Power.LOOK_OWN:
            uses = [on_places(Verb.LOOK, place) for place in own]
        case Power.LOOK_OTHER:
            uses = [on_places(Verb.LOOK, place) for place in others]
        case Power.BLIND_TRADE:
            uses = [on_places(Verb.TRADE, *pair) for pair in product(own, others)]
        case _:
            unlooked = [place for place in in_reach if place not in looked and len(looked) < 2]
            uses = [on_places(Verb.LOOK, place) for place in unlooked]
            uses += [on_places(Verb.TRADE, *pair) for pair in combinations(in_reach, 2)]
    return (*uses, PASS)
