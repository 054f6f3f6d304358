"""Cambio as a player would tell it: places, moves, the log and the prompt."""

from collections.abc import Callable, Iterator, Mapping

from cardmath.activity.felt.look import Look
from cardmath.cambio import Action, Card, Place, View
from cardmath.cambio.rules.actions import Verb, places_of
from cardmath.cambio.rules.cards import shown_name
from cardmath.cambio.rules.events import Event, Kind, Phase
from cardmath.language import say

_UNTOLD = (Kind.PEEK, Kind.NO_STICK, Kind.END_POWER)
_CONSEQUENCES = (Kind.PENALTY, Kind.REFILL, Kind.TURN_OVER)  # told with the move before them


def ordinal(slot: int, form: str = "ordinals") -> str:
    """People count from 1, and a bare number would read as the card's value."""
    known = say(f"play.cambio.{form}").split()
    return known[slot] if slot < len(known) else f"#{slot + 1}"


def place_name(place: Place, look: Look, actor: int | None = None) -> str:
    whose = "mine" if place.seat == look.me else "own" if place.seat == actor else "other"
    return say(f"play.cambio.place.{whose}", name=look.names[place.seat], nth=ordinal(place.slot))


def names(view: View, look: Look) -> Mapping[str, Callable[[object], str]]:
    look = look._replace(me=view.seat)
    return {
        "place": lambda place: place_name(Place(*map(int, str(place).split("."))), look),
        "slot": lambda slot: place_name(Place(view.seat, int(str(slot))), look),
        "card": lambda card: shown_name(card) if isinstance(card, Card) else str(card),
    }


def story(view: View, look: Look) -> Iterator[list[str]]:
    lines: list[str] = []
    for event in reversed(view.history):
        if event.kind not in _UNTOLD:
            lines.insert(0, _sentence(event, look))
            if event.kind not in _CONSEQUENCES:
                yield lines
                lines = []


def _sentence(event: Event, look: Look) -> str:
    """It never names a private card, since remembering is part of the game."""
    places = sorted(event.places[:2], key=lambda place: place.seat != event.seat)
    place, other = [*(place_name(each, look, event.seat) for each in places), "", ""][:2]
    if event.kind is Kind.GIVE:
        taker = places[1].seat
        other = say("play.to_you") if taker == look.me else say("play.to", name=look.names[taker])
    is_public = event.kind not in (Kind.DRAW, Kind.LOOK)
    card = shown_name(event.card) if event.card and is_public else ""
    name = look.who(event.seat)
    return say(f"play.cambio.event.{event.kind}", name=name, card=card, place=place, other=other)


def action_name(notation: str, view: View, look: Look) -> str:
    action, look = Action(notation), look._replace(me=view.seat)
    places = places_of(action, view.seat)
    place, other = [*(place_name(each, look) for each in places), "", ""][:2]
    verb = "no_stick" if action.verb is Verb.PASS and view.phase is Phase.RACE else action.verb
    return say(f"play.cambio.action.{verb}", place=place, other=other)


def prompt(view: View, look: Look, has_first_look: bool) -> str:
    if view.is_over:
        return f"{look.result(view.winners)} {say(f'play.cambio.ending.{view.ending}')}"
    if not view.legal_actions:
        name = look.names[view.turn if view.racing else view.to_act or 0]
        return say("play.cambio.prompt.first_look" if has_first_look else "play.waiting", name=name)
    if view.power:
        return say(f"play.cambio.prompt.{view.power.value}")
    if view.phase is Phase.TURN and view.caller is not None:
        return say("play.cambio.prompt.last_turn")
    if view.phase is Phase.TURN and has_first_look:
        return say("play.cambio.prompt.first_turn")
    return say(f"play.cambio.prompt.{view.phase}", card=shown_name(view.top) if view.top else "")
