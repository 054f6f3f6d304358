"""The tables that the learner sits at: all sizes, the usual rules and house rules.

Each game gives the same few moves of its kernel, so that one teaching loop serves both.
"""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from cardmath import cambio, five_alive
from cardmath.cambio import kernel as cambio_kernel
from cardmath.cambio.kernel import (
    at_random,
    facts as cambio_facts,
    games as cambio_games,
    hunches as cambio_hunches,
    learnt as cambio_learnt,
    playouts as cambio_playouts,
    rules as cambio_rules,
    setup as cambio_setup,
)
from cardmath.cambio.kernel.state import SLOTS
from cardmath.cambio.rules.cards import VALUES
from cardmath.five_alive import kernel as five_alive_kernel
from cardmath.five_alive.kernel import bots, facts, games, hunches, learnt, playouts, rules, setup
from cardmath.five_alive.rules.cards import BOX
from cardmath.play.kernels.streams import RACE, below

jitable = register_jitable(error_model="numpy", _nrt=False)


class Game(NamedTuple):
    kernel: ModuleType
    styles: tuple
    any_table: Callable  # from a generator to rules and a number of players
    fields: Callable  # from those to the fields of a state
    horizons: tuple[int, ...]
    share_taught: float  # of the learner's decisions
    bytes_in_play: Callable  # how much of a state a playout changes
    describe_view: Callable
    deal: Callable
    to_act: Callable
    list_options: Callable
    weigh: Callable
    any_choice: Callable
    any_move: Callable
    play: Callable
    play_on: Callable


def any_cambio_table(rng):
    players = rng.choice(range(2, 13), p=np.array([52, 19, 12, 5, 6, 1, 1, 1, 1, 1, 1]) / 100)
    if rng.random() < 0.66:
        return cambio.Rules(), int(players)
    switches = ("last_round", "draw_from_discard", "black_king_only", "caller_loses_ties")
    options = {name: bool(rng.random() < 0.45) for name in switches}
    if rng.random() < 0.3:
        options["failed_call_penalty"] = int(rng.choice([1, 1, 1, 2, 3, 5]))
    if rng.random() < 0.15:
        options["decks"] = int(rng.integers(2, 5))
    if rng.random() < 0.3:
        odd_ones = ("joker", "red K", "J", "Q", "black K")
        options["values"] = {kind: VALUES[kind] + int(rng.integers(-3, 3)) for kind in odd_ones}
    elif rng.random() < 0.08:
        options["values"] = {kind: int(rng.integers(-3, 21)) for kind in rng.choice([*VALUES], 5)}
    return cambio.Rules(**options), int(players)


def any_five_alive_table(rng):
    players = int(rng.choice(range(2, 7), p=[0.48, 0.18, 0.16, 0.08, 0.1]))
    if rng.random() < 0.75:
        return five_alive.Rules(), players
    deck = BOX
    if rng.random() < 0.4:
        deck = {card: int(rng.binomial(2 * copies, 0.5)) for card, copies in BOX.items()}
    hand_size = min(int(rng.choice([10, rng.integers(3, 15)])), sum(deck.values()) // players - 1)
    limit, lives = int(rng.choice([21, rng.integers(10, 41)])), int(rng.integers(1, 11))
    return five_alive.Rules(deck=deck, lives=lives, hand_size=hand_size, limit=limit), players


@jitable
def deal_cambio(s, number, seats, is_teaching):
    cambio_games.new_game(s, number, seats)


@jitable
def deal_five_alive(s, number, seats, is_teaching):
    games.new_game(s, number, seats)
    # Late and lopsided standings decide games, and are rare if every game starts level.
    for seat in range(s.players if is_teaching and number % 2 else 0):
        s.lives[seat] = 1 + below(s.streams, RACE, s.first_lives)
    playouts.start_round(s)


@jitable
def play_five_alive(s, seat, move):
    if hunches.play_in_sight(s, move) and not s.winners:
        playouts.start_round(s)
    # A typed position says nothing of the cards that a player chose, so the learner meets that too.
    if not below(s.streams, RACE, 40):
        for other in range(s.players):
            s.wild_under[other] = s.last_number[other] = 0


CAMBIO = Game(
    cambio_kernel,
    cambio.STYLES,
    any_cambio_table,
    lambda house_rules, players: (
        cambio_setup.rules_fields(house_rules, players)
        | cambio_setup.playout_fields(cambio.STYLES, house_rules)
    ),
    horizons=(1, 2, 2, 3),
    share_taught=0.5,
    bytes_in_play=lambda kind, players: kind.fields["table"][1] + 4 * SLOTS * players,
    describe_view=cambio_facts.describe_view,
    deal=deal_cambio,
    to_act=cambio_rules.to_act,
    list_options=cambio_learnt.list_options,
    weigh=cambio_learnt.weigh,
    any_choice=cambio_learnt.any_choice,
    any_move=at_random.random_choice,
    play=cambio_hunches.play_in_sight,
    play_on=cambio_playouts.play_on,
)
FIVE_ALIVE = Game(
    five_alive_kernel,
    five_alive.STYLES,
    any_five_alive_table,
    lambda house_rules, players: (
        setup.rules_fields(house_rules, players) | setup.playout_fields(five_alive.STYLES)
    ),
    horizons=(2, 3, 4, 8),
    share_taught=0.35,
    bytes_in_play=lambda kind, players: kind.fields["seed"][1],
    describe_view=jitable(lambda s, seat: facts.describe_view(s)),
    deal=deal_five_alive,
    to_act=jitable(lambda s: s.turn),
    list_options=jitable(lambda s, seat: learnt.list_options(s)),
    weigh=jitable(lambda s, seat, move: learnt.weigh(s, move)),
    any_choice=jitable(lambda s, seat: learnt.any_choice(s)),
    any_move=jitable(lambda s, seat: bots.random_choice(s, rules.legal_moves(s))),
    play=play_five_alive,
    play_on=playouts.play_on,
)
GAMES = {"cambio": CAMBIO, "five_alive": FIVE_ALIVE}
