"""What the lessons ask about, counted in the games that a class really plays."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from cardmath import cambio, five_alive
from cardmath.activity.felt.screen import AnyGame
from cardmath.cambio.rules.events import Kind as InCambio
from cardmath.five_alive.rules.events import Kind as InFiveAlive

Counts: TypeAlias = dict[str, tuple[int, int]]  # each question's successes and trials
Trial: TypeAlias = tuple[str, bool]
QUESTIONS = ("stick", "call", "swap", "bust", "bomb")


def could_be_counted(counts: Counts) -> bool:
    return all(name in QUESTIONS and 0 <= hits <= n > 0 for name, (hits, n) in counts.items())


def counts_of(game: AnyGame) -> Counts:
    """Until a game is over, only what everyone at its table has seen is counted."""
    return summed({question: (int(is_success), 1)} for question, is_success in _trials(game))


def summed(games: Iterable[Counts]) -> Counts:
    totals: Counts = {}
    for counts in games:
        for question, (successes, trials) in counts.items():
            before = totals.get(question, (0, 0))
            totals[question] = before[0] + successes, before[1] + trials
    return totals


def _trials(game: AnyGame) -> Iterator[Trial]:
    if isinstance(game, cambio.Game):
        yield from _in_cambio(game)
    if isinstance(game, five_alive.Game):
        yield from _in_five_alive(game)


def _in_cambio(game: cambio.Game) -> Iterator[Trial]:
    for event in game.view(0).history:
        if event.kind in (InCambio.STICK, InCambio.WRONG_STICK):
            yield "stick", event.kind is InCambio.STICK
        if event.kind is InCambio.CALL and game.is_over:
            yield "call", game.winners == [event.seat]
    for seat in range(game.players) if game.is_over else ():
        held = None
        for event in game.view(seat).history:
            if event.seat == seat and event.kind in (InCambio.DRAW, InCambio.TAKE):
                held = event.card
            elif event.seat == seat and event.kind is InCambio.SWAP and held and event.card:
                yield "swap", game.rules.value(held) < game.rules.value(event.card)


def _in_five_alive(game: five_alive.Game) -> Iterator[Trial]:
    for event in game.view(0).history:
        if event.kind in (InFiveAlive.PLAY, InFiveAlive.BUST) and event.total == game.rules.limit:
            yield "bust", event.kind is InFiveAlive.BUST
        if event.kind in (InFiveAlive.PAY_BOMB, InFiveAlive.HIT_BY_BOMB):
            yield "bomb", event.kind is InFiveAlive.HIT_BY_BOMB
