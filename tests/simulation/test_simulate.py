import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import cardmath as cm
from cardmath import cambio, five_alive


def first_legal(view):
    return str(view.legal_actions[0])


def test_the_results_add_up_to_the_games_played_one_by_one():
    result = cm.simulate(cambio, ["steady", "random", "steady"], 90, seed=4)
    games = [result.game(number) for number in range(90)]
    for player in range(3):
        shares = [
            ((player + n) % 3 in game.winners) / len(game.winners) for n, game in enumerate(games)
        ]
        assert result.win_rate(player).value == pytest.approx(sum(shares) / 90)
    assert result.moves == sum(len(game.moves) for game in games) == result.lengths.mean * 90
    assert len(result.plot().data) == 3
    assert "steady" in result._repr_html_()


def test_rotating_seats_makes_equal_players_equal():
    result = cm.simulate(five_alive, ["steady"] * 4, 20_000, seed=1)
    assert all(abs(result.win_rate(player).value - 0.25) < 0.012 for player in range(4))


@pytest.mark.parametrize("module", [cambio, five_alive])
def test_a_seed_gives_one_result_however_the_work_is_split(module):
    options = {"players": ["steady", "random"], "games": 9_001, "seed": 3}
    alone = cm.simulate(module, **options, workers=1)
    with ThreadPoolExecutor(3) as threads:
        assert (
            alone
            == cm.simulate(module, **options)
            == cm.simulate(module, **options, executor=threads)
        )
    assert alone != cm.simulate(module, **options | {"seed": 4})


def test_a_users_function_meets_the_same_deals_as_the_kernel():
    steady = five_alive.bot("steady")
    results = [
        cm.simulate(five_alive, [bot, "random"], 30, seed=1)
        for bot in ("steady", lambda v: steady(v))
    ]
    assert results[0] == results[1]


def test_a_real_dask_cluster():
    from distributed import Client

    def mine(view):
        return view.legal_actions[-1]

    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        executor = client.get_executor()
        for module, players, games in (
            (cambio, ["steady"] * 3, 9_000),
            (five_alive, [mine, "steady"], 45),
        ):
            here = cm.simulate(module, players, games, seed=1)
            assert cm.simulate(module, players, games, seed=1, executor=executor) == here
        with pytest.raises(cm.BotError, match="seed"):
            cm.simulate(five_alive, [lambda view: "bust", "steady"], 5, executor=executor)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: "bust", "'bust'"),
        (lambda view: None, "None"),
    ],
)
def test_a_faulty_bot_is_reported_with_the_seed_and_the_move(bot, cause):
    with pytest.raises(cm.BotError, match=cause) as caught:
        cm.simulate(five_alive, ["steady", bot], 5, seed=1)
    game = caught.value.game
    assert f"move 2 of the game with seed {game.seed}" in str(caught.value)
    assert five_alive.Game(seed=game.seed).hand(1) == game.hand(1)


def test_an_interrupted_run_keeps_what_is_done(capsys):
    calls = iter(range(1_500))

    def impatient(view):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return first_legal(view)

    result = cm.simulate(five_alive, [impatient, "steady"], 10**9, seed=1)
    assert result.was_interrupted
    assert result == cm.simulate(five_alive, [first_legal, "steady"], result.games, seed=1)
    assert "Interrupted" in capsys.readouterr().err


def test_only_a_long_run_shows_progress(capsys, monkeypatch):
    cm.simulate(cambio, [first_legal, "steady"], 5)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("cardmath.play.progress.QUIET_SECONDS", 0)
    cm.simulate(cambio, [first_legal, "steady"], 5)
    assert "/5" in capsys.readouterr().err


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        cm.simulate(cambio, ["steady"] * 2, games, seed=1, workers=1, progress=False)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(10)
    assert peak(300_000) < 1.5 * peak(10_000)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("poker", ["steady"] * 2), "not one of the games"),
        ((cambio, ["steady"]), "2 to 12"),
        ((cambio, ["steady", "clever"]), "no bot"),
        ((cambio, ["steady"] * 2, 0), "games"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(cm.SettingError, match=cause):
        cm.simulate(*arguments)


def test_win_rates_by_seat_show_what_going_first_is_worth():
    result = cm.simulate(five_alive, ["steady", "steady"], 60, seed=2)
    firsts = sum(0 in result.game(number).winners for number in range(60))
    assert result.seat_win_rate(0).value == pytest.approx(firsts / 60)
    many = cm.simulate(five_alive, ["steady"] * 2, 20_000, seed=1, rules=five_alive.Rules(lives=1))
    assert many.seat_win_rate(0).low > 0.52 > many.win_rate(0).high


def test_a_bot_that_cannot_reach_another_process_is_named():
    with ProcessPoolExecutor(1) as pool, pytest.raises(cm.SettingError, match=r"lambda.*def"):
        cm.simulate(cambio, [lambda view: view.legal_actions[0], "steady"], 5, executor=pool)


def test_a_bots_habits_are_arguments_and_go_with_it_into_a_simulation():
    sound, rash = (
        cambio.bot("habits", keeps=5, calls=7, sticks=True),
        cambio.bot("habits", calls=30),
    )
    with ProcessPoolExecutor(1) as pool:
        result = cm.simulate(cambio, [sound, rash], 100, seed=1, executor=pool)
    assert result == cm.simulate(cambio, [sound, rash], 100, seed=1)
    assert result.names[0] == "keeps=5, calls=7, sticks=1"
    assert result.game(1).moves == ["0: call"]
    view = five_alive.Game(hands=["1 5 +2 pass", "3 3"], total=10).view(0)
    habits = ({}, {"high_first": True}, {"attacks": 2}, {"wilds_from": 10})
    assert [five_alive.bot("habits", **each)(view) for each in habits] == ["1", "5", "+2", "pass"]


@pytest.mark.parametrize(
    ("name", "habits", "cause"),
    [
        ("steady", {"keeps": 3}, "'habits'"),
        ("habits", {"keep": 3}, "keeps"),
        ("habits", {"keeps": 14}, "13"),
    ],
)
def test_a_wrong_habit_is_named(name, habits, cause):
    with pytest.raises(cm.SettingError, match=cause):
        cambio.bot(name, **habits)
