"""Do the odds come true? Replay games, forecast from seat 0, and compare with what then happened.

python -m benchmarks.calibration [FORECASTS_PER_STYLE]
"""

import itertools
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import cardmath as cm
from benchmarks.styles import STYLES
from cardmath.present.colours import ACCENT, SAMPLE_COLOUR
from cardmath.present.plots.style import figure

FIRST_SEED = 1_000_000  # the habits were fitted against `steady`, on seeds below this
TRIALS, BINS = 1_000, 5
PLAYERS = (2, 2, 3, 4, 6)
PICTURE = Path(__file__).parent.parent / "docs" / "images" / "calibration.png"


def call_question(game):
    if game.to_act == 0 and game.phase == "turn":
        mine, *others = game.sums()
        return lambda odds: odds.call().chance("win"), mine < min(others)
    return None


def bust_question(game):
    seat = game.to_act
    if seat and game.lives[0] and game.total >= 18 and len(game.hand(seat)) <= 4:
        return lambda odds: odds.bust(seat), game.legal_actions == ("bust",)
    return None


QUESTIONS = {"cambio": call_question, "five_alive": bust_question}


def opponent(name, style, seed):
    if style == "rival":
        from benchmarks.rival.player import bot  # it needs numba

        return bot(name)
    return (
        STYLES[name][style](seed) if style in STYLES[name] else getattr(cm, name).bot(style, seed)
    )


def moments(name, style, first_seed):
    """Views with a question and its true answer. A third are kept, so that few share a game."""
    module = getattr(cm, name)
    for seed in itertools.count(first_seed):
        game, dice = module.Game(PLAYERS[seed % len(PLAYERS)], seed=seed), random.Random(seed)
        bots = [module.bot("steady")] + [opponent(name, style, seed)] * (game.players - 1)
        while not game.is_over:
            if (asked := QUESTIONS[name](game)) and dice.random() < 1 / 3:
                yield game.view(0), *asked
            game.play(bots[game.to_act](game.view(game.to_act)))


def forecasts(name, style, count):
    """Rows of counting's forecast, reading's forecast and the truth."""
    return np.array(
        [
            [
                *(
                    float(ask(odds).sample(TRIALS, seed))
                    for odds in (view.position(), view.reading())
                ),
                truth,
            ]
            for seed, (view, ask, truth) in zip(
                range(count), moments(name, style, FIRST_SEED), strict=False
            )
        ]
    )


def reliability(forecast, truth, bins=BINS):
    """The mean forecast, the frequency and the size of each band of forecasts."""
    bands = np.minimum((forecast * bins).astype(int), bins - 1)
    return np.array(
        [
            (forecast[bands == b].mean(), truth[bands == b].mean(), (bands == b).sum())
            for b in np.unique(bands)
        ]
    )


def scores(forecast, truth):
    """Forecast less frequency overall, the mean gap by band (both in points), and Brier skill."""
    said, happened, sizes = reliability(forecast, truth).T
    gap = np.average(abs(said - happened), weights=sizes)
    skill = 1 - np.mean((forecast - truth) ** 2) / truth.var()
    return 100 * (forecast.mean() - truth.mean()), 100 * gap, skill


def unfamiliar(results, name):
    return np.vstack(
        [rows for case, rows in results.items() if case[0] == name and case[1] != "steady"]
    )


def draw(results):
    from tests.browser.driving import chromium

    said, happened = (
        {"title": "Forecast", "tickformat": ".0%"},
        {"title": "Came true", "tickformat": ".0%"},
    )
    picture = figure(
        "Do the odds come true?",
        "Left: a Cambio call. Right: a 5 Alive bust. Solid: against steady. Dotted: other styles.",
        xaxis={"domain": [0, 0.44], **said},
        xaxis2={"domain": [0.56, 1], "anchor": "y2", **said},
        yaxis=happened,
        yaxis2={"anchor": "x2", **happened},
        height=460,
    )
    for name, panel in zip(QUESTIONS, ({}, {"xaxis": "x2", "yaxis": "y2"}), strict=True):
        picture.add_scatter(
            x=[0, 1], y=[0, 1], mode="lines", line_color="#ccc", showlegend=False, **panel
        )
        others = unfamiliar(results, name)
        for rows, dash in ((results[name, "steady"], "solid"), (others, "dot")):
            for column, label, colour in ((0, "Counting", SAMPLE_COLOUR), (1, "Reading", ACCENT)):
                bands = reliability(rows[:, column], rows[:, 2], 10)
                x, y, _ = bands[bands[:, 2] >= 30].T
                line, named = {"color": colour, "dash": dash}, not panel and dash == "solid"
                picture.add_scatter(x=x, y=y, name=label, line=line, showlegend=named, **panel)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 900, "height": 480})
        page.set_content(picture.to_html(config={"staticPlot": True}))
        page.wait_for_selector(".scatterlayer path")
        page.screenshot(path=PICTURE)


def main(count):
    cases = [(name, style) for name in QUESTIONS for style in ("steady", *STYLES[name])]
    cases.append(("five_alive", "rival"))  # Cambio's cannot play at the larger tables
    with ProcessPoolExecutor() as pool:
        tables = pool.map(
            forecasts,
            *zip(*cases, strict=True),
            [count * (4 if s == "steady" else 1) for _, s in cases],
        )
        results = dict(zip(cases, tables, strict=True))
    report(results)
    draw(results)


def report(results):
    print("| Game | Opponents | Came true | Counting: off, gap, skill | Reading: off, gap, skill |")
    for (name, style), rows in results.items():
        both = ("{:+.1f}, {:.1f}, {:.2f}".format(*scores(rows[:, c], rows[:, 2])) for c in (0, 1))
        print(f"| {name} | {style} | {rows[:, 2].mean():.1%} | {' | '.join(both)} |")
    print("| Game | Opponents | Each band: forecast, came true (forecasts) | 60% to 90% |")
    for name in QUESTIONS:
        others = unfamiliar(results, name)
        for label, rows in (("steady", results[name, "steady"]), ("the others", others)):
            bands = reliability(rows[:, 1], rows[:, 2])
            likely = rows[(rows[:, 1] >= 0.6) & (rows[:, 1] < 0.9)]
            bands = [*bands, (*likely[:, 1:].mean(axis=0), len(likely))]
            cells = (f"{said:.1%}, {happened:.1%} ({size:.0f})" for said, happened, size in bands)
            print(f"| {name} | {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2_000)
