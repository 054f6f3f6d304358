"""Moves a second on one core, beside OpenSpiel's Crazy Eights.

python -m benchmarks.simulation [kernel] [habits] [functions] [memory]
"""

import random
import resource
import statistics
import sys
import time

import pyspiel

import cardmath as cm

ROUNDS = 5
GAMES = (cm.five_alive, cm.cambio)


def open_spiel():
    """Its moves a second, counting the dealing of each card as a move, and not counting it."""
    game = pyspiel.load_game("crazy_eights", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    states, start = [], time.perf_counter()
    for seed in range(3_000):
        states.append(game.new_initial_state())
        pyspiel.evaluate_bots(states[-1], bots, seed)
    seconds = time.perf_counter() - start
    movers = [move.player for state in states for move in state.full_history()]
    return len(movers) / seconds, sum(player >= 0 for player in movers) / seconds


def ours(game, workers=1, games=50_000):
    start = time.perf_counter()
    result = cm.simulate(game, ["steady"] * 4, games, seed=1, workers=workers, progress=False)
    return result.moves / (time.perf_counter() - start)


def kernel():
    """Four `steady` bots, against random play that never leaves OpenSpiel's C++."""
    for game, target in zip(GAMES, (6, 3), strict=True):
        ours(game, games=10)
        runs = [(ours(game), ours(game, None), *open_spiel()) for _ in range(ROUNDS)]
        one, every, with_deals, choices = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{game.Game.name}: {one / 1e6:.1f}M moves/s, {one / choices:.1f}x the peer's choices, "
            f"{one / with_deals:.1f}x with its deals (target {target}x); "
            f"all cores {every / one:.1f}x one"
        )


def timed(game, players, games):
    """The result, and its moves in a second of the processor's time."""
    start = time.process_time()
    result = cm.simulate(game, players, games, seed=1, workers=1, progress=False)
    return result, result.moves / (time.process_time() - start)


def habits():
    for game in GAMES:
        timed(game, ["steady"] * 4, 10)
        speeds, tables = [], []
        for _ in range(ROUNDS):
            result, steady = timed(game, ["steady"] * 4, 20_000)
            speeds.append(timed(game, ["habits"] * 4, 20_000)[1] / steady)
            start = time.process_time()
            result.table()
            tables.append((time.process_time() - start) / (result.moves / steady))
        print(
            f"{game.Game.name}: habits {statistics.median(speeds):.2f}x steady's moves/s "
            f"(target 0.5x); a table takes {statistics.median(tables):.2f}x its games' time"
        )


def open_spiel_from_python(players):
    """Random choices a second, with an observation for each. Dealing is not counted as moves."""
    game, moves = pyspiel.load_game("crazy_eights", {"players": players}), 0
    start = time.process_time()
    for _ in range(200):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(random.choice(state.chance_outcomes())[0])
            else:
                state.observation_tensor()
                state.apply_action(random.choice(state.legal_actions()))
                moves += 1
    return moves / (time.process_time() - start)


def at_random(view):
    return random.choice(view.legal_actions)


def calls_in_round_8(view):
    """A random player calls at once, so its games of Cambio are mostly dealing."""
    if view.phase == "turn":
        return "draw" if view.turns < 8 * view.players else "call"
    return "pass" if view.phase == "race" else random.choice(view.legal_actions)


def functions():
    random.seed(1)
    bots = (
        (cm.five_alive, at_random, 100),
        (cm.cambio, calls_in_round_8, 100),
        (cm.cambio, at_random, 1_000),
    )
    for game, bot, games in bots:
        for players in (2, 4):
            runs = [
                (*timed(game, [bot] * players, games), open_spiel_from_python(players))
                for _ in range(ROUNDS)
            ]
            result, speed, _ = max(runs, key=lambda run: run[1])  # the least disturbed of each
            ratio = speed / max(peer for *_, peer in runs)
            print(
                f"{game.Game.name}, {players} x {bot.__name__}: {speed / 1e3:.0f}k moves/s, "
                f"{ratio:.2f}x the peer (target 0.7x), {result.moves / games:.0f} moves a game"
            )


def memory():
    for games in (100_000, 3_000_000):
        ours(cm.cambio, None, games)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        print(f"peak after {games:,} games: {peak} MB")


if __name__ == "__main__":
    for part in (kernel, habits, functions, memory):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
