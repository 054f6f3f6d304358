"""Check a 5 Alive position that was typed in, and fill in what it leaves unsaid."""

from collections.abc import Sequence

from cardmath.arguments import several, switch, whole
from cardmath.errors import ImpossibleError, TooManyCardsError, UnknownCardError
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.cards import Card, in_order, take_out
from cardmath.five_alive.rules.events import Event, Kind, Start, opening
from cardmath.five_alive.rules.options import MOST_PLAYERS, Rules, living_after
from cardmath.five_alive.rules.table import check_hands, checked_lives
from cardmath.language import say
from cardmath.play.odds.remembering import by_seat

MOST_TURNS_EACH = 100


def named_cards(rules: Rules, hand: object, seen: object) -> tuple[list[Card], list[Card]]:
    (mine, out), _ = take_out([hand, seen], rules.deck)
    if None in mine + out:
        raise UnknownCardError(say("card.seen_unknown"))
    return list(filter(None, mine)), list(filter(None, out))


def typed_knowledge(
    rules: Rules, hand: Sequence[Card] | None, sizes: Sequence[int], me: int = 0, **said: object
) -> Knowledge:
    """`said` has the other arguments of `Position`. A `hand` of None is one that was forgotten."""
    players = len(several("sizes", sizes, 2, MOST_PLAYERS))
    me, total = whole("seat", me, 0, players - 1), said["total"]
    total = whole("total", total, 0, rules.limit, ImpossibleError)
    mine, seen = named_cards(rules, hand, said["seen"])
    if hand is not None:
        whole("sizes", sizes[me], len(mine), len(mine))
    asked, there = sum(sizes) - len(mine), sum(rules.deck.values()) - len(mine + seen)
    if asked > there:
        raise TooManyCardsError(say("five_alive.hands_too_large", asked=asked, there=there))
    lives = checked_lives(said["lives"], players, rules)
    clockwise = switch("clockwise", said["clockwise"])
    # My own cards may be left out, for the odds as an onlooker has them.
    check_hands([size or (s == me and bool(lives[me])) for s, size in enumerate(sizes)], lives)
    turn = me if said["whose_turn"] is None else said["whose_turn"]
    if not lives[turn := whole("whose_turn", turn, 0, players - 1)]:
        turn = living_after(turn, lives, clockwise)[0]
    turns = said["turns"]
    if turns is None:  # each turn puts one card on the discards
        turns = min(len(seen) // sum(map(bool, lives)), MOST_TURNS_EACH)
    proofs = _proofs(rules, sizes, me, said["busts"], said["bombed"])
    turns = whole("turns", turns, 0, MOST_TURNS_EACH)
    start = Start(tuple(lives), clockwise, turns, proofs)
    events = opening(start, turn, total, in_order(mine), sizes, seen)
    knowledge = Knowledge(me, rules, total, start.lives, clockwise, events=events).at_the_end()
    _check_proofs(knowledge, proofs)
    return knowledge


def _proofs(
    rules: Rules, sizes: Sequence[int], me: int, busts: object, hit: object
) -> tuple[Event, ...]:
    players = len(sizes)
    proofs = [
        Event(Kind.BUST, seat, total=whole("busts", total, 0, rules.limit, ImpossibleError))
        for seat, total in sorted(by_seat("busts", busts, players, me).items())
    ]
    hit = [hit] if isinstance(hit, int) else several("bombed", hit or (), 0, players)
    seats = sorted({whole("bombed", seat, int(me == 0), players - 1) for seat in hit})
    proofs += [Event(Kind.HIT_BY_BOMB, seat) for seat in seats]
    return tuple(proof for proof in proofs if sizes[proof.seat])


def _check_proofs(known: Knowledge, proofs: Sequence[Event]) -> None:
    """Refuse busts and unpaid bombs that no deal can meet."""
    possible = {
        proof.seat: {card for card in Card if not proof.rules_out(card, known.rules)}
        for proof in reversed(proofs)  # a bust says all that a bomb does
    }
    if not set(known.hand) <= possible.pop(known.seat, set(Card)):
        raise ImpossibleError(say("five_alive.reading.impossible", seat=known.seat))
    # Each of these sets lies inside the next larger one, so filling the smallest first is best.
    held = 0
    for seat in sorted(possible, key=lambda seat: len(possible[seat])):
        held += known.sizes[seat]
        if held > sum(known.unseen[card] for card in possible[seat]):
            raise ImpossibleError(say("five_alive.reading.impossible", seat=seat))
