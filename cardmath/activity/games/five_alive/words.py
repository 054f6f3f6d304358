"""5 Alive as a player would tell it: cards, the log and the prompt."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardmath.activity.felt.look import Look
from cardmath.five_alive import Card, View
from cardmath.five_alive.rules.actions import BUST
from cardmath.five_alive.rules.events import Event, Kind
from cardmath.language import say

# What one move can lead to, in the order in which it is told.
_CONSEQUENCES = (
    *(Kind.RESHUFFLE, Kind.DRAW, Kind.REDEAL, Kind.PAY_BOMB, Kind.HIT_BY_BOMB),
    *(Kind.GO_OUT, Kind.CAUGHT, Kind.NO_LIVES, Kind.DEAL),
)


def card_name(card: Card) -> str:
    return card.spoken_name().capitalize()


def action_name(notation: str, view: View, look: Look) -> str:
    return say("page.bust") if notation == BUST else card_name(Card(notation))


def story(view: View, look: Look) -> Iterator[list[str]]:
    after: list[Event] = []
    for event in reversed(view.history):
        if event.kind not in (Kind.PLAY, Kind.BUST):
            after.insert(0, event)
            continue
        name, card = look.who(event.seat), card_name(event.card) if event.card else ""
        move = say(f"play.five_alive.event.{event.kind}", name=name, card=card, total=event.total)
        yield [move, *_consequences(after, look)]
        after = []
    yield list(_consequences(after, look))


def _consequences(events: Sequence[Event], look: Look) -> Iterator[str]:
    """One sentence for all the players to whom the same thing happened."""
    for kind in _CONSEQUENCES if events else ():
        times = Counter(event.seat for event in events if event.kind is kind)
        for cards in sorted(set(times.values())):
            seats = [seat for seat in times if times[seat] == cards]
            key = f"play.five_alive.event.{kind}"
            yield say(key, name=look.who(*seats), count=len(seats), cards=cards)


def prompt(view: View, look: Look) -> str:
    if view.is_over:
        return look.result(view.winners)
    if view.legal_actions == (BUST,):
        return say("play.five_alive.must_bust", total=view.total)
    if view.legal_actions:
        return say("play.five_alive.your_turn", total=view.total)
    return say("play.waiting", name=look.names[view.to_act or 0])
