"""What the opponents' turns say about their hands: proofs, and likelihoods under each style."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from cardmath.chance.sampling import Floats
from cardmath.five_alive.habits import LEAST_SLIP, PLENTY_OF_ROOM, Style, moment_of
from cardmath.five_alive.kernel.setup import eagerness_table
from cardmath.five_alive.odds.bags import Bag
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.cards import CARDS, ORDER, Card
from cardmath.five_alive.rules.events import Event, Kind
from cardmath.five_alive.rules.options import Rules

Styles = tuple[Style, ...]
NUMBER = np.array([card.number or 0 for card in CARDS])
WORTH_SAVING = NUMBER == 0  # a 0 and the wilds, which fit on any total
PLAYS_AT_ONCE = 12
CHOICES = (Kind.PLAY, Kind.BUST, Kind.PAY_BOMB, Kind.HIT_BY_BOMB)


class Choice(NamedTuple):
    """The hand at that moment was all that `bag` was dealt, less the cards `gone` from it."""

    event: Event
    bag: Bag
    gone: tuple[Card, ...]
    sightings: int = 0  # how many there were once this choice was made


@dataclass
class Evidence:
    knowledge: Knowledge
    # For each seat, its choices in this round, hand by hand: a redeal starts a new hand.
    hands: dict[int, list[list[Choice]]] = field(default_factory=lambda: defaultdict(list))

    def choices(self, seat: int) -> list[Choice]:
        return [choice for hand in self.hands[seat] for choice in hand]


def gather(knowledge: Knowledge) -> Evidence:
    """Go through the round again, and note each opponent's choices as the cards then lay."""
    then = knowledge.before_the_round()
    evidence, current = Evidence(then), dict[int, list[Choice]]()
    for event in knowledge.spans()[-1]:
        if event.kind in CHOICES and event.seat != then.seat:
            if event.seat not in current:
                evidence.hands[event.seat].append(current.setdefault(event.seat, []))
            hand = current[event.seat]
            gone = tuple(choice.event.card for choice in hand if choice.event.card)
            sightings = len(then.bags.sightings) + bool(event.card)
            hand.append(Choice(event, then.holdings[event.seat], gone, sightings))
        bags = then.bags
        then.note(event)
        if event.kind is Kind.REDEAL or then.bags is not bags:
            current = {}
        if then.bags is not bags:
            evidence.hands.clear()
    return evidence


def counted(cards: Sequence[Card]) -> Floats:
    return np.bincount([ORDER[card] for card in cards], minlength=len(CARDS)).astype(float)


def deck_shares(rules: Rules) -> Floats:
    return np.asarray(np.array([rules.deck[card] for card in CARDS]) / sum(rules.deck.values()))


def fitting(totals: Sequence[int], rules: Rules) -> Floats:
    """A row for each total, with 1 for each kind of card that can be played on it."""
    return np.asarray(np.array(totals)[:, None] + NUMBER <= rules.limit, dtype=float)


def ruled_out(event: Event, rules: Rules) -> Floats:
    """1 for each kind of card that a bust or an unpaid bomb proves the hand to lack."""
    if event.kind is Kind.BUST:
        return np.asarray(fitting([event.total], rules)[0])
    return counted([Card.ZERO] if event.kind is Kind.HIT_BY_BOMB else [])


def chance_of_plays(plays: Sequence[Event], hands: Floats, styles: Styles, rules: Rules) -> Floats:
    """The chance of picking that very card, by play, style and case.

    `hands[play, kind, case]` counts the cards held at each play, the one played included.
    """
    moments = [moment_of(play.seat, play.sizes, rules.limit - play.total) for play in plays]
    eagerness = eagerness_table(styles)[:, moments].transpose(1, 0, 2)
    slips = np.array([max(style.slip, LEAST_SLIP) for style in styles])[:, None]
    kinds = [ORDER[play.card] for play in plays if play.card]
    options = (hands > 0) * fitting([play.total for play in plays], rules)[:, :, None]
    picked = eagerness[range(len(plays)), :, kinds][:, :, None]
    by_slip = 1 / np.maximum(options.sum(axis=1, keepdims=True), 1)
    # These arrays are the reading's largest, so they are worked on in place.
    chances: Floats = eagerness @ options
    np.divide((1 - slips) * picked, np.maximum(chances, picked, out=chances), out=chances)
    chances += slips * by_slip
    chances /= np.maximum(hands[range(len(plays)), kinds], 1)[:, None]  # any copy would do
    return chances


def saving(styles: Styles) -> Floats:
    """A column of each style's chance to be saving a kind."""
    return np.array([[style.saves] for style in styles])


def log_chance_of_plays(
    plays: Sequence[Event], hands: Floats, hand_now: Floats, styles: Styles, rules: Rules
) -> Floats:
    """Of all of a seat's plays, by style and case, if it may be saving what it has yet to play.

    Without this, whoever spends some wilds freely would be taken to have none left.
    """

    def logs(held: Floats) -> Floats:
        parts = (slice(at, at + PLAYS_AT_ONCE) for at in range(0, len(plays), PLAYS_AT_ONCE))
        chances = (chance_of_plays(plays[part], held[part], styles, rules) for part in parts)
        return np.asarray(sum(np.log(chance.prod(axis=0)) for chance in chances))

    saves, if_none_saved = saving(styles), logs(hands)
    if not saves.any():
        return if_none_saved
    is_unplayed = counted([play.card for play in plays if play.card]) == 0
    saved = (hand_now > 0) & (WORTH_SAVING & is_unplayed)[:, None]
    # Exact for one such kind. Several are taken to share equally in what saving them explains.
    kinds = np.maximum(saved.sum(axis=0), 1)
    gain = (logs(hands * ~saved) - if_none_saved) / kinds
    with np.errstate(divide="ignore"):
        either_way = np.logaddexp(np.log1p(-saves), np.log(saves) + gain)
    return np.asarray(if_none_saved + kinds * either_way)


def surely_held(events: Sequence[Event]) -> tuple[list[Event], Floats]:
    """One seat's plays, each with the cards that it and later plays show to have been in hand."""
    plays, hands = [], []
    for takes_cards, run in groupby(events, key=lambda e: e.kind is Kind.DRAW):
        shown = [] if takes_cards else [event for event in run if event.card]
        for index, event in enumerate(shown):
            if event.kind is Kind.PLAY:
                plays.append(event)
                hands.append(counted([later.card for later in shown[index:] if later.card]))
    return plays, np.array(hands).reshape(len(plays), len(CARDS))


@lru_cache(maxsize=512)
def style_fit(events: tuple[Event, ...], styles: Styles, rules: Rules) -> Floats:
    """How well each style fits the order of one seat's cards in one hand, as a log chance."""
    plays, hands = surely_held(events)
    if not plays:
        return np.zeros(len(styles))
    return np.asarray(
        np.log(chance_of_plays(plays, hands[:, :, None], styles, rules)).sum(axis=(0, 2))
    )


def survival(styles: Styles, rules: Rules, held: int) -> Floats:
    """For a typed position, which lacks the plays: by style, a card's chance to outlast a turn."""
    deck = deck_shares(rules)
    # Play spends most of its time on the top half of the totals.
    fits = fitting(range(rules.limit // 2, rules.limit + 1), rules)
    rows = []
    for style, eagerness in zip(styles, eagerness_table(styles)[:, PLENTY_OF_ROOM], strict=True):
        beats = eagerness / (eagerness + eagerness[:, None])
        unbeaten = (1 - (fits * deck) @ beats.T) ** (held - 1)
        rows.append(1 - (fits * ((1 - style.slip) * unbeaten + style.slip / held)).mean(axis=0))
    return np.array(rows).clip(min=LEAST_SLIP)
