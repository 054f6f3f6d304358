"""What the opponents' choices say about each card, as likelihoods under each style of play."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardmath.cambio import habits
from cardmath.cambio.habits import Style
from cardmath.cambio.odds.knowledge import Knowledge, Trace, before_the_deal
from cardmath.cambio.odds.typed_start import seen_unless_told
from cardmath.cambio.rules.cards import EXAMPLES, KINDS, ONE_DECK, Card
from cardmath.cambio.rules.events import Event, Kind, Start
from cardmath.cambio.rules.options import Power, Rules
from cardmath.chance.sampling import Floats

FLOOR = 1e-4  # nothing that a player chooses is ever quite impossible
WITHOUT_A_SWAP = 0.8  # the chance that a turn leaves one unseen slot of a hand alone


class Sign(StrEnum):
    KEPT = "kept"  # swapped in for a card worth `against`
    HELD = "held"  # left in the hand while a card worth `against` was thrown
    UNSTUCK = "unstuck"  # seen, and not stuck on a discard of the rank `against`
    GIVEN = "given"
    TAKEN = "taken"
    SLIPPED = "slipped"  # a wrong stick
    TRUSTED = "trusted"  # traded for a card only because its owner had kept it
    DOUBTED = "doubted"  # could have done so, and did not
    SURVIVED = "survived"  # typed in: in sight of its owner for `against` turns
    UNRECORDED = "unrecorded"  # typed in: swapped or not, in `against` turns


class Clue(NamedTuple):
    """One part of one choice. `against` is None for a card that they had not seen."""

    sign: Sign
    against: float | str | None = None
    at_random: float = 0.5  # this part's share of the choice's chance, for a slip
    for_a_trade: bool = False  # the card was thrown for a power that trades
    is_rash: bool = False  # as a slip, it would be a blunder


class Sight(NamedTuple):
    """What a player knew of a card."""

    is_seen: bool
    is_seen_by_owner: bool
    was_kept: bool


class CallChoice(NamedTuple):
    """A player's last choice of whether to call, with the hands as they lay then."""

    called: bool
    hands: list[list[tuple[Trace, Sight]]]


@dataclass
class Evidence:
    """`clues[seat][trace]` come from that seat's choices. The trace None is a card never seen."""

    knowledge: Knowledge
    clues: dict[int, dict[Trace | None, Counter[Clue]]]
    calls: dict[int, CallChoice]
    # For every seat's cards: the worths thrown while its holder knew it. None is one thrown blind.
    outlasted: dict[Trace, set[int | None]] = field(default_factory=lambda: defaultdict(set))

    def add(self, seat: int, trace: Trace | None, clue: Clue) -> None:
        self.clues[seat][trace if trace and seat in trace.seen_by else None][clue] += 1


def gather(knowledge: Knowledge) -> Evidence:
    """Go through the game again, and note each opponent's choices as the cards then lay."""
    clues: dict[int, dict[Trace | None, Counter[Clue]]] = defaultdict(lambda: defaultdict(Counter))
    players = len(knowledge.hands)
    then = before_the_deal(knowledge.seat, knowledge.rules, players, knowledge.events)
    evidence, is_forced = Evidence(then, clues, {}), False
    for event in knowledge.events:
        if event.seat != knowledge.seat and not (is_forced and event.kind is Kind.SWAP):
            _note(evidence, event)
        if event.kind in (Kind.DISCARD, Kind.SWAP):
            _note_throw(evidence, event)
        is_forced = event.kind is Kind.TAKE or (is_forced and event.kind is not Kind.SWAP)
        then.note(event)
        if event.start:
            _remembered(evidence, event.start)
    return evidence


def _note(evidence: Evidence, event: Event) -> None:
    then, seat = evidence.knowledge, event.seat
    hand = list(then.hands[seat].values())
    match event.kind:
        case Kind.DISCARD if event.card:
            bonus = habits.POWER_IS_WORTH if then.rules.power(event.card) else 0
            share = (1 / (len(hand) + 1)) ** (1 / len(hand))
            against, trades = then.rules.value(event.card) + bonus, _trades(event.card, then.rules)
            for trace in hand:
                evidence.add(
                    seat, trace, Clue(Sign.HELD, against, share, trades, is_rash=not bonus)
                )
        case Kind.SWAP if event.card:
            thrown = then[event.places[0]]
            worth = then.rules.value(event.card) if seat in thrown.seen_by else None
            share = (1 / (len(hand) + 1)) ** (1 / len(hand))
            evidence.add(seat, then.drawn, Clue(Sign.KEPT, worth, share))
            for trace in hand:
                if trace is not thrown:
                    evidence.add(seat, trace, Clue(Sign.HELD, worth, share))
        case Kind.NO_STICK:
            for trace in _seen_by(then, seat):
                evidence.add(seat, trace, Clue(Sign.UNSTUCK, then.discards[-1].rank))
        case Kind.WRONG_STICK:
            evidence.add(seat, None, Clue(Sign.SLIPPED, is_rash=True))
        case Kind.GIVE if len(hand) > 1 and seat in then[event.places[0]].seen_by:
            evidence.add(seat, then[event.places[0]], Clue(Sign.GIVEN))
        case Kind.TRADE if [place.seat for place in event.places].count(seat) == 1:
            for place in event.places:
                if seat in then[place].seen_by:
                    sign = Sign.GIVEN if place.seat == seat else Sign.TAKEN
                    evidence.add(seat, then[place], Clue(sign))
        case Kind.DRAW | Kind.TAKE | Kind.CALL if then.caller is None:
            _note_call(evidence, seat, event.kind is Kind.CALL)
    if event.kind in (Kind.TRADE, Kind.END_POWER):
        _note_trust(evidence, event)


def _trades(card: Card, rules: Rules) -> bool:
    return rules.power(card) in (Power.BLIND_TRADE, Power.SMART_TRADE)


def _note_throw(evidence: Evidence, event: Event) -> None:
    then, seat = evidence.knowledge, event.seat
    if event.kind is Kind.DISCARD and event.card and _trades(event.card, then.rules):
        return
    is_blind = event.kind is Kind.SWAP and seat not in then[event.places[0]].seen_by
    worth = then.rules.value(event.card) if event.card and not is_blind else None
    for trace in (then.drawn, *then.hands[seat].values()):
        if trace and seat in trace.seen_by:
            evidence.outlasted[trace].add(worth)


def _note_call(evidence: Evidence, seat: int, called: bool) -> None:
    hands = [
        [(t, Sight(seat in t.seen_by, owner in t.seen_by, t.was_kept)) for t in cards.values()]
        for owner, cards in enumerate(evidence.knowledge.hands)
    ]
    evidence.calls[seat] = CallChoice(called, hands)


def _note_trust(evidence: Evidence, event: Event) -> None:
    """A blind trade shows how they read the cards that others have kept."""
    then, seat = evidence.knowledge, event.seat
    if then.rules.power(then.discards[-1]) is Power.BLIND_TRADE:
        hands = (hand for owner, hand in enumerate(then.hands) if owner not in (seat, then.caller))
        kept = {t for hand in hands for t in hand.values() if t.was_kept and seat not in t.seen_by}
        if kept:
            took_one = any(then[place] in kept for place in event.places)
            evidence.add(seat, None, Clue(Sign.TRUSTED if took_one else Sign.DOUBTED))


def _seen_by(then: Knowledge, seat: int) -> Iterator[Trace]:
    for owner, hand in enumerate(then.hands):
        if owner != then.caller:
            yield from (trace for trace in hand.values() if seat in trace.seen_by)


def _has_told_sights(start: Start, seat: int) -> bool:
    """Whether what this seat has seen is not the default. A king's looks do not count."""
    seen = {slot.place for slot in start.slots if slot.is_seen_by(seat)}
    unusual = seen ^ set(seen_unless_told(start.slots, seat))
    return bool(unusual.difference(start.looked if seat == start.turn else ()))


def _remembered(evidence: Evidence, start: Start) -> None:
    knowledge, turns = evidence.knowledge, start.turns
    for seat, hand in enumerate(knowledge.hands):
        is_told = _has_told_sights(start, seat)
        for trace in hand.values() if seat != knowledge.seat else ():
            clues = []
            if trace.was_kept:
                clues = [Clue(Sign.KEPT), Clue(Sign.SURVIVED, turns / 2)]
            elif is_told and seat not in trace.seen_by:
                continue  # a card that they never saw was not swapped in
            elif turns and not knowledge.knows_kept:
                clues = [Clue(Sign.UNRECORDED, turns)]
            elif turns and seat in trace.seen_by:
                clues = [Clue(Sign.SURVIVED, turns)]
            if clues and trace.card is None:
                evidence.clues[seat][trace].update(clues)
    if knowledge.caller not in (None, knowledge.seat):
        _note_call(evidence, knowledge.caller or 0, called=True)


@lru_cache(maxsize=4096)
def log_likelihood(clue: Clue, styles: tuple[Style, ...], rules: Rules) -> Floats:
    """A row for each style. A column for each kind of card, and a last for one they never saw."""
    return np.log([_likelihood(clue, style, rules) for style in styles])


def finds_higher(
    style: Style, one: Floats | float, other: Floats | float, vague: float = 1
) -> Floats:
    """The chance that they treat `one` as the higher worth, slips apart."""
    gap = (np.asarray(one) - other) / (style.wavers * vague)
    return np.asarray(0.5 + 0.5 * np.tanh(gap / 2))


def with_slips(style: Style, chance: Floats, at_random: float, is_rash: bool = False) -> Floats:
    """A learnt player's slips are swaps for reasons that a style lacks, so it is seldom rash."""
    slip = style.slip**3 if is_rash and style.is_learnt else style.slip
    return np.maximum(FLOOR, (1 - slip) * chance + slip * at_random)


def _likelihood(clue: Clue, style: Style, rules: Rules) -> Floats:
    worths = np.array([*(rules.values[kind] for kind in KINDS), style.keeps])
    if clue.sign is Sign.UNSTUCK:
        matches = [card.rank == clue.against for card in EXAMPLES]
        # Nobody minds keeping a card that is worth nothing.
        return np.where([*matches, False] & (worths > 0), max(style.misses, FLOOR), 1.0)
    against = style.keeps if clue.against is None else float(clue.against)
    more = habits.LEARNT_TRADE_IS_WORTH if style.is_learnt else 0
    match clue.sign:
        case Sign.KEPT:
            has_power = np.array([*(bool(rules.power(card)) for card in EXAMPLES), False])
            trades = np.array([*(_trades(card, rules) for card in EXAMPLES), False])
            forgone = habits.POWER_IS_WORTH * has_power + more * trades
            chance = finds_higher(style, against, worths + forgone)
        case Sign.HELD:
            chance = finds_higher(style, against + more * clue.for_a_trade, worths)
        case Sign.GIVEN:
            chance = finds_higher(style, worths, habits.TRADES_AROUND, habits.TRADE_VAGUENESS)
        case Sign.TAKEN:
            chance = finds_higher(style, habits.TRADES_AROUND, worths, habits.TRADE_VAGUENESS)
        case Sign.TRUSTED | Sign.DOUBTED:
            takes = 0.2 + 0.5 * style.trusts
            chance = np.full(len(worths), takes if clue.sign is Sign.TRUSTED else 1 - takes)
        case Sign.SLIPPED:
            chance = np.full(len(worths), 0.01)
        case _:
            return _over_turns(clue, style, worths, rules)
    return with_slips(style, chance, clue.at_random, clue.is_rash)


def _over_turns(clue: Clue, style: Style, worths: Floats, rules: Rules) -> Floats:
    """For a typed position, which lacks the draws: average over all that they might have been."""
    turns, deck = float(clue.against or 0), np.array([rules.value(card) for card in ONE_DECK])
    tempting = finds_higher(style, worths[:, None], deck).mean(axis=1)
    # A draw that beats this card may go to a worse one instead, unless this is above `keeps`.
    replaced = tempting * (0.35 + 0.65 * finds_higher(style, worths, style.keeps, 4))
    survives = with_slips(style, 1 - replaced, WITHOUT_A_SWAP)
    if clue.sign is Sign.SURVIVED:
        return np.asarray(survives**turns)
    kept = with_slips(style, finds_higher(style, style.keeps, worths), 0.5) * survives ** (
        turns / 2
    )
    kinds = [KINDS.index(card.kind) for card in ONE_DECK]
    untouched = WITHOUT_A_SWAP**turns
    return np.asarray(untouched + (1 - untouched) * kept / kept[kinds].mean())


def kind_index(card: Card | None) -> int:
    return len(KINDS) if card is None else KINDS.index(card.kind)
