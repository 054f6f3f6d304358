"""A row for each game, and bots that are objects."""

import pickle
import random
import tempfile
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.simulation import log, table
from cardmath.simulation.batches import Played


class Diarist:
    """Plays at random, so no replay would be the same, and keeps what it is told."""

    def __init__(self):
        self.dice, self.starts, self.ends = random.Random(1), [], []

    def on_start(self, view):
        self.starts.append(view)

    def choose(self, view):
        assert len(self.starts) == len(self.ends) + 1
        return self.dice.choice(view.legal_actions)

    def on_end(self, view):
        self.ends.append(view)


def test_each_row_is_its_game_penalty_included():
    rules = cambio.Rules(failed_call_penalty=2, last_round=True)
    result = cm.simulate(cambio, ["steady", "random", "habits"], 150, seed=1, rules=rules)
    rows = result.table()
    for number in range(150):
        game, row = result.game(number), {name: rows[name][number] for name in rows}
        end, seats = game.view(0), [(player + number) % 3 for player in range(3)]
        assert row == {
            "deal": number,
            "winner": seats.index(game.winners[0]) if len(game.winners) == 1 else None,
            "turns": end.turns,
            "moves": len(game.moves),
            "ending": game.ending,
            "caller": None if end.caller is None else seats.index(end.caller),
            **{f"score_{n}": float(game.scores()[seat]) for n, seat in enumerate(seats)},
            **{f"sum_{n}": game.sums()[seat] for n, seat in enumerate(seats)},
            **{f"seat_{n}": seat for n, seat in enumerate(seats)},
        }
    assert None in rows["winner"]
    assert -2 in rows["score_1"]
    assert pd.DataFrame(rows).shape == (150, 15)


@pytest.mark.parametrize(
    ("module", "players", "rules", "games", "ending"),
    [
        (cambio, ["steady", "random"], {"values": {"joker": -9}}, 40, "call"),
        (cambio, ["steady"] * 2, {"values": dict.fromkeys("23456", 0), "decks": 8}, 9, "call"),
        (five_alive, ["habits", "random", "steady"], {"lives": 2}, 20, "last_alive"),
        (
            five_alive,
            ["steady"] * 2,
            {"deck": "0 0", "hand_size": 1, "lives": 99},
            2,
            "round_limit",
        ),
    ],
)
def test_both_engines_give_the_same_table(module, players, rules, games, ending):
    options = {"games": games, "seed": 2, "rules": module.Rules(**rules)}
    quick = cm.simulate(module, players, **options).table()
    plain = cm.simulate(module, [module.bot(players[0]).choose, *players[1:]], **options).table()
    assert quick == plain
    assert ending in quick["ending"]


def test_a_long_table_adds_up_to_the_win_rates():
    result = cm.simulate(five_alive, ["steady", "habits", "random"], 25_001, seed=1)
    frame = pd.DataFrame(result.table())
    assert frame.moves.sum() == result.moves
    assert frame.score_1.mean() == pytest.approx(result.win_rate(1).value)
    assert ((frame.lives_2 > 0) == (frame.winner == 2)).all()


@pytest.fixture
def small_log(monkeypatch):
    monkeypatch.setattr(log, "PART_BYTES", 2_000)
    monkeypatch.setattr(log, "PARTS_IN_MEMORY", 2)


@pytest.mark.parametrize("has_disk", [True, False])
@pytest.mark.usefixtures("small_log")
def test_a_bot_with_dice_gets_the_games_that_it_played(has_disk, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / ("" if has_disk else "missing")))
    bot = Diarist()
    result = cm.simulate(cambio, [bot, "steady"], 205, seed=1)
    for kept in (result, pickle.loads(pickle.dumps(result))):
        rows = kept.table()
        assert rows["score_0"] == [(v.seat in v.winners) / len(v.winners) for v in bot.ends]
        assert rows["turns"] == [view.turns for view in bot.ends]
        for number in (0, 77, 150, 204):
            game = kept.game(number)
            assert game.view(number % 2) == bot.ends[number]
            assert game.rewound(0).view(number % 2) == bot.starts[number]
    assert len(bot.starts) == 205


def test_a_long_log_is_kept_out_of_memory():
    kept, rng, used = log.Log(), np.random.default_rng(1), []
    tracemalloc.start()
    for _ in range(2):
        for _ in range(50):  # 4 MB that cannot be compressed
            kept.add(Played(rng.integers(2**63, size=10_000), []))
        used.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert used[1] - used[0] < 200_000
    assert sum(len(played.rows) for played in kept) == 1_000_000


def test_a_table_that_would_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr(table, "MOST_CELLS", 1_100)
    with pytest.raises(cm.SettingError, match="at most 100 games"):
        cm.simulate(cambio, ["steady"] * 2, 101).table()


def test_a_fault_in_a_notice_names_the_method():
    bot = Diarist()
    bot.on_end = lambda view: 1 / 0
    with pytest.raises(cm.BotError, match=r"Diarist.*on_end.*ZeroDivision") as caught:
        cm.simulate(cambio, [bot, "steady"], 3, seed=1)
    assert caught.value.game.is_over


def test_bots_that_cannot_play_as_given_are_refused():
    with pytest.raises(cm.SettingError, match=r"Diarist\(\)"):
        cm.simulate(cambio, [Diarist, "steady"])
    with pytest.raises(cm.SettingError, match="attacks"):
        cm.simulate(cambio, [five_alive.bot("habits"), "steady"])
    with ThreadPoolExecutor(2) as threads, pytest.raises(cm.SettingError, match="one game at a"):
        cm.simulate(cambio, [Diarist(), "steady"], executor=threads)
