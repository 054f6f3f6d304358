"""Can the coach be trusted? Forced wins, solved endings, claimed leads and the review's mistakes.

python -m benchmarks.coach [forced|endings|leads|mistakes ...]
"""

import copy
import itertools
import random
import statistics
import sys

import cardmath as cm
from benchmarks.styles import KEPT_OUT, STYLES
from cardmath import cambio, five_alive
from cardmath.coach.coach import Coach
from cardmath.games import GAMES
from cardmath.play.kernels.running import runner_for
from tests.coach import plain_solver

SEED = 3_000_000  # not used while tuning


def forced():
    """Skips and then a last card, against a player who would go out next."""
    found = 0
    cases = list(itertools.product((1, 2, 3), ("3", "7", "pass", "=21"), (5, 14)))
    for skips, last, total in cases:
        position = {
            "total": total,
            "hand": "skip " * skips + last,
            "opponents": [1],
            "lives": [1, 1],
        }
        best = cm.advise(five_alive.Position(**position), seed=1).best
        found += best.action == "skip" and best.is_certain
    print(f"Forced wins found, of {len(cases)}: {found}")


def endings(count=60):
    """The truth is against an opponent that the coach is not told of: `steady`, or any move.

    The Cambio caller calls on any card, whereas the coach takes a call as a sign of a low one.
    """
    dice, kinds = random.Random(SEED), [str(card) for card in five_alive.Card if card != "redeal"]
    opponents = {
        "steady": plain_solver.as_bot(five_alive.bot("steady")),
        "random": plain_solver.any_move,
    }
    misses = {name: [] for name in (*opponents, "cambio")}
    while len(misses["steady"]) < count:
        mine, unseen = dice.choices(kinds, k=dice.randint(2, 4)), dice.sample(kinds, 6)
        if sum(int(card) for card in (*mine, *unseen) if card[0] == "+") <= 1:
            games = plain_solver.five_alive_ending(
                " ".join(mine), dice.randint(12, 21), dice.randint(1, 2), " ".join(unseen)
            )
            truths = {name: plain_solver.values(games, play) for name, play in opponents.items()}
            if len(set(truths["steady"].values())) > 1:
                best = cm.advise(games[0].view(0), seed=1).best.action
                for name, truth in truths.items():
                    misses[name].append(max(truth.values()) - truth[best])
    while len(misses["cambio"]) < count:
        one, other, drawn, *unseen = dice.sample(
            [c for c in cambio.deck() if c.value < 9 and c != "joker"], 7
        )
        games = plain_solver.cambio_ending(f"{one} {other} ?", " ".join(unseen), drawn)
        truth = plain_solver.values(games, plain_solver.any_move)
        if len(set(truth.values())) > 1:
            misses["cambio"].append(
                max(truth.values()) - truth[cm.advise(games[0].view(0), seed=1).best.action]
            )
    for name, gaps in misses.items():
        print(
            f"Endings, {name}: within 1 point in {sum(gap <= 0.01 for gap in gaps)} of {len(gaps)}",
            flush=True,
        )


def played_out(game, action, style, seed):
    """Seat 0 goes on as `steady`, with the stock shuffled afresh."""
    game = copy.deepcopy(game, {id(game.rules): game.rules})
    random.Random(seed).shuffle(game._table.stock)
    game._shuffler.state = seed
    bots = [GAMES[game.name].bots.make("steady"), style(seed)]
    game.play(action)
    while not game.is_over:
        game.play(bots[game.to_act](game.view(game.to_act)))
    return float(game.scores()[0])


def disagreements(name):
    """Decisions in games against kept-out styles, where the coach would not play as `steady`."""
    spec, styles = GAMES[name], list(STYLES[name].values())
    rules = five_alive.Rules(lives=2) if name == "five_alive" else None
    for seed in itertools.count(SEED):
        style, dice, game = (
            styles[seed % len(styles)],
            random.Random(seed),
            spec.game(2, seed=seed, rules=rules),
        )
        bots = [spec.bots.make("steady"), style(seed)]
        while not game.is_over:
            view = game.view(game.to_act)
            plain = bots[view.seat](view)
            if view.seat == 0 and getattr(view, "phase", "") != "race" and dice.random() < 0.15:
                options = {option.action: option for option in cm.advise(view, seed=seed)}
                if not options[plain].is_close:
                    yield game, next(iter(options.values())), options[plain], style
            game.play(plain)


def report_leads(label, rows):
    claimed, earned = zip(*rows, strict=True)
    reach = 196 * statistics.stdev(c - e for c, e in rows) / len(rows) ** 0.5
    claim, earn = 100 * statistics.mean(claimed), 100 * statistics.mean(earned)
    print(
        f"{label}: claimed {claim:.1f}, earned {earn:.1f}, over {claim - earn:.1f} ± {reach:.1f}",
        flush=True,
    )


def leads(positions=240, games=10):
    """The best action's lead over the plain one, as claimed and as earned on the plain engine."""
    for name in reversed(GAMES):
        rows = []
        for game, best, plain, style in itertools.islice(disagreements(name), positions):
            gaps = (
                played_out(game, best.action, style, n) - played_out(game, plain.action, style, n)
                for n in range(games)
            )
            rows.append((best.chance.value - plain.chance.value, statistics.mean(gaps)))
        report_leads(name, rows)


def mistakes(count=150):
    """Each mistake in the reviews of middling players, played out against styles kept out."""
    for name, spec in GAMES.items():
        learners, leads = list(STYLES[name].values()), []
        rules = five_alive.Rules(lives=2) if name == "five_alive" else None
        for seed in itertools.count(SEED):
            game = spec.game(2, seed=seed, rules=rules)
            bots = [
                learners[seed % len(learners)](seed),
                learners[seed // 5 % len(learners)](seed + 1),
            ]
            while not game.is_over:
                game.play(bots[game.to_act](game.view(game.to_act)))
            for mistake in cm.review(game, progress=False).mistakes:
                coach = Coach(game.rewound(mistake.move).view(0), KEPT_OUT[name])
                trials = {
                    t.action: t
                    for t in coach.trials([mistake.played, mistake.better], seed, None, 0.25)
                }
                leads.append(trials[mistake.played].behind(trials[mistake.better])[0])
            if len(leads) >= count:
                break
        wrong = sum(lead <= 0 for lead in leads)
        print(
            f"{name}: {wrong} of {len(leads)} mistakes in {seed - SEED + 1} games were not worse",
            flush=True,
        )


if __name__ == "__main__":
    for spec in GAMES.values():
        runner_for(spec.coaching().kernel)  # advice does not wait for the compiler
    for part in sys.argv[1:] or ("forced", "endings", "leads", "mistakes"):
        globals()[part]()
