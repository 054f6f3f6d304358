"""Find the numbers that each game's planner plays by. The planner is you, in the coach's playouts.

python -m benchmarks.train_planner five_alive    # rewrites cardmath/five_alive/kernel/planner.json
python -m benchmarks.train_planner cambio        # prints PLANNER, for cardmath/cambio/thresholds.py
python -m benchmarks.train_planner sharp         # prints the 5 Alive style that is most like it

Its opponents are the styles of the reading and itself, and never those of `benchmarks/styles.py`.
"""

import json
import sys
from dataclasses import fields as fields_of, replace

import numba
import numpy as np

from cardmath import cambio, five_alive
from cardmath.cambio import kernel as cambio_kernel, thresholds
from cardmath.cambio.kernel import setup as cambio_setup
from cardmath.five_alive import kernel
from cardmath.five_alive.kernel import setup
from cardmath.five_alive.kernel.bots import choose
from cardmath.five_alive.kernel.planner import describe, size_up
from cardmath.five_alive.kernel.rules import deal_round, legal_moves, play
from cardmath.five_alive.kernel.state import FEATURES, KINDS, WEIGHTS
from cardmath.five_alive.odds.evidence import chance_of_plays, counted
from cardmath.five_alive.rules.events import Event, Kind
from cardmath.play.kernels.running import runner_for
from cardmath.play.kernels.streams import FIRST_STYLE, PLANNER, seed_streams
from cardmath.play.search.playouts import share_of
from cardmath.play.shuffle import derive

SCALE = 100  # weights are stored in hundredths
STARTING_IS_WORTH = 0.15  # lives, between two players
STEPS, ROUNDS_IN_A_STEP = 500, 8_000
ITSELF = 0.4  # the share of opponents that are the planner too


def play_round(s, seed, decision, card, features):
    """Seat 0 plays `card` at its numbered decision. Gives the lives gained, and what was legal."""
    seed_streams(s.streams, seed, s.players)
    for seat in range(s.players):
        s.lives[seat] = 9
    s.turn, s.round, s.winners, s.alive = np.int64(seed % np.uint64(s.players)), 1, 0, s.players
    deal_round(s)
    is_over, legal = False, 0
    while not is_over:
        move = choose(s)
        if s.turn == 0 and decision == 0:
            legal = legal_moves(s)
            if card >= 0:
                size_up(s)
                describe(s, card)
                features[card], move = s.features, card
        decision -= s.turn == 0
        is_over = play(s, move)
    gain = s.lives[0] - s.lives[1 : s.players].mean()
    return gain + STARTING_IS_WORTH * (s.players == 2) * (1 if s.turn == 0 else -1), legal


def gradient(s, weights, seeds, decisions, opponents, play_round):
    """Try every card at one decision of each round, and lean towards those that did better."""
    slope, gains, features = (
        np.zeros(WEIGHTS),
        np.zeros(KINDS),
        np.zeros((KINDS, FEATURES), np.int64),
    )
    whole = 0.0
    for index in range(len(seeds)):
        s.bots[0], s.bots[1 : s.players] = PLANNER, opponents[index, : s.players - 1]
        gain, legal = play_round(s, seeds[index], decisions[index], -1, features)
        whole += gain
        cards = np.array([card for card in range(KINDS) if legal >> card & 1])
        if len(cards) > 1:
            for card in cards:
                gains[card] = play_round(s, seeds[index], decisions[index], card, features)[0]
            odds = np.array([weights[features[card]].sum() for card in cards])
            odds = np.exp(odds - odds.max())
            odds /= odds.sum()
            mean = (odds * gains[cards]).sum()
            for card, chance in zip(cards, odds):  # noqa: B905
                for feature in features[card]:
                    slope[feature] += chance * (gains[card] - mean)
    return slope / len(seeds), whole / len(seeds)


def train_five_alive():
    runner, rng, tables = runner_for(kernel), np.random.default_rng(1), []
    compiled, compiled_round = numba.njit(gradient), numba.njit(play_round)
    shares = np.array([style.share for style in five_alive.STYLES])
    seats = [PLANNER, *range(FIRST_STYLE, FIRST_STYLE + len(shares))]
    shares = [ITSELF, *shares / shares.sum() * (1 - ITSELF)]
    for table, counts in enumerate(((2,), (3, 4, 3, 5))):
        fields = setup.playout_fields(five_alive.STYLES)
        states = [
            runner.state(**setup.rules_fields(five_alive.Rules(), n), **fields) for n in counts
        ]
        weights = tables[0] / SCALE / 2 if tables else np.zeros(WEIGHTS)
        drift, spread, steps = 0, 0, STEPS // (1 + table)
        for step in range(1, steps + 1):
            state, size = states[step % len(states)], ROUNDS_IN_A_STEP
            state.weights[table * WEIGHTS :][:WEIGHTS] = np.round(weights * SCALE)
            seeds, decisions = (
                rng.integers(2**63, size=size, dtype=np.uint64),
                rng.integers(11, size=size),
            )
            opponents = rng.choice(seats, (size, 5), p=shares)
            slope, gain = compiled(state, weights, seeds, decisions, opponents, compiled_round)
            # Adam, with a floor that keeps rarely met weights from wandering.
            drift, spread = 0.9 * drift + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
            pace = 0.12 * (1.05 - step / steps)
            weights += pace * (drift / (np.sqrt(spread / (1 - 0.99**step)) + 1e-5) - 0.02 * weights)
            if step % 25 == 0:
                print(
                    f"{state.players} players, step {step}: {gain:+.3f} lives a round", flush=True
                )
        tables.append(np.round(weights * SCALE).astype(int))
    rows = (json.dumps(table.tolist(), separators=(",", ":")) for table in tables)
    setup.WEIGHTS_FILE.write_text("[\n{},\n{}\n]\n".format(*rows))


def fit_sharp_style(games=150):
    """The style under which the planner's own plays are likeliest."""
    rules, runner, plays, hands = five_alive.Rules(), runner_for(kernel), [], []
    for number in range(games):
        players = (2, 2, 3, 4)[number % 4]
        fields = setup.rules_fields(rules, players) | {"weights": setup.planner_weights()}
        job = [[PLANNER] * players, [number] * players]
        record = runner.run("record_game", runner.state(**fields, seed=1), job, 120)
        game = five_alive.Game(players, seed=derive(1, number))
        for move in record[: min(record[-1], 60)].tolist():
            action, view = setup.MOVES[move & 255], game.view(game.to_act)
            if len(view.legal_actions) > 1:
                plays.append(Event(Kind.PLAY, view.seat, action, view.total, sizes=view.sizes))
                hands.append(counted(view.hand))
            game.play(action)

    def fit(style):
        return np.log(chance_of_plays(plays, np.array(hands)[:, :, None], (style,), rules)).mean()

    style = five_alive.Style("sharp", one=1, step=1, slip=0.05, brakes=1, evens_out=1)
    names = [field.name for field in fields_of(style)][2:]
    for factor in (4, 4, 2, 2, 1.4, 1.4, 1.2):
        for name in names:
            values = (getattr(style, name) * f for f in (1, factor, 1 / factor))
            tried = (replace(style, **{name: v}) for v in values if name != "slip" or v < 1)
            style = max(tried, key=fit)
    print(style, f"{np.exp(fit(style)):.2f}")


CAMBIO_STEPS = {
    **dict.fromkeys(("call_lead", "worth_knowing", "worth_a_power", "worth_a_trade"), 8),
    **dict.fromkeys(("doubt_per_own_card", "doubt_per_opponent", "doubt_per_other_card"), 5),
    **dict.fromkeys(("trusts", "sticks_weight", "pair_weight", "trade_weight"), 2),
    **dict.fromkeys(("patience", "own_sum_weight"), 1),
}


def cambio_win_rate(planner, rules, players, games=24_000):
    """Beside a fair share, on the same deals each time."""
    runner, rng = runner_for(cambio_kernel), np.random.default_rng(players)
    styles = [cambio_setup.thresholds_of(style, rules) for style in cambio.STYLES]
    fields = cambio_setup.rules_fields(rules, players) | cambio_setup.bot_fields(styles, planner)
    state, wins = runner.state(**fields, seed=1, shuffles_late=1), []
    shares = np.array([style.share for style in cambio.STYLES])
    for start in range(0, games, 200):
        others = FIRST_STYLE + rng.choice(len(styles), players - 1, p=shares / shares.sum())
        results = runner.run("play_games", state, [[PLANNER, *others], [start] * players], 200)
        wins.append(share_of(results & 0xFFFF, np.arange(start, start + 200) % players))
    return np.mean(wins)


def climb(planner, steps, measure):
    best = measure(planner)
    for _ in range(3):
        for name, step in steps.items():
            for change in (step, -step):
                while (
                    rate := measure(
                        tried := planner._replace(**{name: getattr(planner, name) + change})
                    )
                ) > best + 0.0005:
                    planner, best = tried, rate
        print(f"{best:.1%}", planner, flush=True)
    return planner


def train_cambio():
    def usual(planner):
        rules = cambio.Rules()
        return (
            2 * cambio_win_rate(planner, rules, 2) + cambio_win_rate(planner, rules, 4, 8_000)
        ) / 3

    planner = climb(thresholds.PLANNER, CAMBIO_STEPS, usual)
    for option, name in (("last_round", "last_round_lead"), ("draw_from_discard", "worth_taking")):
        rules = cambio.Rules(**{option: True})
        planner = climb(planner, {name: 8}, lambda p, rules=rules: cambio_win_rate(p, rules, 2))


if __name__ == "__main__":
    jobs = {"five_alive": train_five_alive, "cambio": train_cambio, "sharp": fit_sharp_style}
    jobs[sys.argv[1]]()
