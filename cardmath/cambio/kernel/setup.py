"""Rules, styles and moves, as the kernel takes them."""

from collections.abc import Sequence
from functools import lru_cache

from cardmath.cambio import habits
from cardmath.cambio.habits import Style
from cardmath.cambio.kernel.state import PLACE_BITS, SLOTS, move_of
from cardmath.cambio.rules.actions import Action, Place, Verb, on_places, on_slot, places_of
from cardmath.cambio.rules.cards import EXAMPLES, KINDS, ONE_DECK, Card, take_out
from cardmath.cambio.rules.options import Power, Rules
from cardmath.cambio.thresholds import (
    BY_LEAD,
    STEADY,
    Thresholds,
    averages,
    lead_for_the_penalty,
)
from cardmath.play.kernels.streams import FIRST_STYLE

VERBS, POWERS = list(Verb), [None, *Power]


@lru_cache(maxsize=32)
def rules_fields(rules: Rules, players: int) -> dict[str, object]:
    deck = take_out([], rules.decks_for(players))[1]
    ranks = [card.rank for card in EXAMPLES]
    return {
        "players": players,
        "deck": [kind_of(card) for card in deck],
        "deck_size": len(deck),
        "tenths": [10 * rules.value(card) for card in EXAMPLES],
        "rank": [ranks.index(rank) for rank in ranks],
        "power": [POWERS.index(rules.power(card)) for card in EXAMPLES],
        "last_round": rules.last_round,
        "draw_from_discard": rules.draw_from_discard,
        "caller_loses_ties": rules.caller_loses_ties,
        "copies": [sum(card.kind == kind for card in deck) for kind in KINDS],
        "hunch_under": [hunch_under(rules.value(card), rules) for card in EXAMPLES],
        "hunch_if_kept": hunch_under(None, rules),
        "penalty_lead": lead_for_the_penalty(rules),
        **averages(rules)._asdict(),
        **bot_fields(),
    }


@lru_cache(maxsize=512)
def hunch_under(worth: int | None, rules: Rules) -> int:
    """For a card that is held while one of this worth is thrown, or one that was never seen."""
    any_card, kept_card = averages(rules)
    if worth is None:
        return (any_card - kept_card) // 3
    lower = [10 * rules.value(card) for card in ONE_DECK if rules.value(card) <= worth]
    return (any_card - sum(lower) // len(lower)) * 3 // 4


def playout_fields(styles: Sequence[Style], rules: Rules) -> dict[str, object]:
    return {**bot_fields([thresholds_of(style, rules) for style in styles]), "shuffles_late": 1}


def bot_fields(styles: Sequence[Thresholds] = ()) -> dict[str, object]:
    """Of the bots that come before the styles, only `steady` uses its row."""
    columns = zip(*[STEADY] * FIRST_STYLE, *styles, strict=True)
    return dict(zip(Thresholds._fields, columns, strict=True))


def thresholds_of(style: Style, rules: Rules) -> Thresholds:
    return Thresholds(
        worth_knowing=round(10 * style.keeps) - averages(rules).any_card,
        worth_a_power=round(10 * habits.POWER_IS_WORTH),
        call_lead=round(10 * style.calls_ahead_by),
        doubt_per_own_card=round(10 * habits.DOUBT),
        trusts=round(10 * style.trusts),
        calls_at=BY_LEAD if style.calls_at is None else round(10 * style.calls_at),
        sticks_weight=round(12 * style.pairs),
        pair_weight=round(4 * style.pairs),
        trade_weight=18,
        wavers=round(10 * style.wavers),
        slip=round(1_000 * style.slip),
        misses=round(1_000 * style.misses),
    )


def action_of(move: int) -> Action:
    verb = VERBS[move & 15]
    other, place = (Place(*divmod(n, SLOTS)) for n in divmod(move >> 4, 1 << PLACE_BITS))
    if verb in (Verb.SWAP, Verb.GIVE):
        return on_slot(verb, place.slot)
    if verb in (Verb.LOOK, Verb.STICK, Verb.TRADE):
        return on_places(verb, *(place, other)[: 1 + (verb is Verb.TRADE)])
    return Action(verb.value)


def move_for(action: Action, seat: int) -> int:
    places = places_of(action, seat)
    place, other = [*map(place_of, places), 0, 0][:2]
    return move_of(VERBS.index(action.verb), place, other)


def kind_of(card: Card) -> int:
    return KINDS.index(card.kind)


def place_of(place: Place) -> int:
    return place.seat * SLOTS + place.slot
