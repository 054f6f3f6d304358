"""Tournaments on paired deals."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pandas as pd
import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from tests.simulation.test_table import Diarist

ONE_LIFE = five_alive.Rules(lives=1)
CALLERS = {calls: cambio.bot("habits", keeps=5, calls=calls) for calls in (4, 8, 12, 16, 20)}


def test_a_lead_is_the_gap_between_the_wins_in_the_games_themselves():
    bot = Diarist()
    result = cm.tournament(
        five_alive, {"mine": bot, "steady": "steady"}, 40, seed=1, rules=ONE_LIFE
    )
    wins = sum(view.seat in view.winners for view in bot.ends)
    assert (result.games, result.deals, result.win_rate("mine").value) == (40, 20, wins / 40)
    lead, reverse = result.lead("mine", "steady"), result.lead("steady", "mine")
    assert isinstance(lead, cm.Estimate)
    assert lead.value == pytest.approx((2 * wins - 40) / 40)
    assert (lead.value, lead.low) == pytest.approx((-reverse.value, -reverse.high))
    assert str(lead).startswith(f"{100 * lead.value:+.1f} points")
    assert result.game(7).view(bot.ends[7].seat) == bot.ends[7]
    first, second = (result.game(number).rewound(0) for number in (6, 7))
    assert first.hand(0) == second.hand(0) != result.game(8).rewound(0).hand(0)
    assert {bot.starts[6].seat, bot.starts[7].seat} == {0, 1}


@pytest.mark.parametrize("seats", [2, 3])
def test_twins_are_level_and_still_have_an_interval(seats):
    entrants = {"a": "steady", "b": "steady", "c": "random"}
    lead = cm.tournament(cambio, entrants, 600, seed=1, players=seats).lead("a", "b")
    assert -0.03 < lead.low < lead.value == 0 < lead.high < 0.03


@pytest.mark.parametrize(("seats", "games"), [(2, 30), (2, 800), (3, 50), (5, 45)])
def test_everyone_has_every_seat_on_every_deal(seats, games):
    result = cm.tournament(cambio, CALLERS, games, seed=1, players=seats)
    frame = pd.DataFrame(result.table())
    for calls in CALLERS:
        assert pd.crosstab(frame.deal, frame[f"seat_{calls}"]).stack().nunique() == 1
        assert games <= frame[f"seat_{calls}"].count() == result.win_rate(calls).trials < games + 20
        assert frame[f"score_{calls}"].mean() == pytest.approx(result.win_rate(calls).value)
    met = Counter(
        ((frame[f"seat_{a}"] == 0) & (frame[f"seat_{b}"] == 1)).sum()
        for a, b in permutations(CALLERS, 2)
    )
    assert len(met) == 1


@pytest.mark.parametrize(
    ("entrants", "games", "seats"),
    [({n: CALLERS[n] for n in (8, 12)}, 200, 2), (CALLERS, 240, 3)],
)
def test_the_interval_holds_the_truth_about_95_times_in_100(entrants, games, seats):
    truth = cm.tournament(cambio, entrants, 200_000, seed=0, players=seats).lead(8, 12).value
    leads = [
        cm.tournament(cambio, entrants, games, seed=seed, players=seats, workers=1).lead(8, 12)
        for seed in range(1, 401)
    ]
    assert 0.93 < sum(truth in lead for lead in leads) / 400 < 0.995


def test_pairing_narrows_the_interval_and_agrees_with_a_simulation():
    bots = {n: five_alive.bot("habits", high_first=True, wilds_from=n) for n in (17, 19)}
    paired = cm.tournament(five_alive, bots, 20_000, seed=1, rules=ONE_LIFE).win_rate(17)
    unpaired = cm.simulate(five_alive, [*bots.values()], 20_000, seed=2, rules=ONE_LIFE).win_rate(0)
    assert paired.value == pytest.approx(unpaired.value, abs=0.012)
    assert paired.high - paired.low < 0.7 * (unpaired.high - unpaired.low)


def test_a_seed_gives_one_result_however_the_work_is_split():
    alone = cm.tournament(cambio, CALLERS, 3_000, seed=1, players=5, workers=1)
    with ThreadPoolExecutor(2) as threads:
        shared = cm.tournament(cambio, CALLERS, 3_000, seed=1, players=5, executor=threads)
    assert (alone, alone.lead(4, 8)) == (shared, shared.lead(4, 8))


def test_it_shows_the_best_first_and_names_stay_text():
    result = cm.tournament(cambio, {"<b>rash</b>": "random", "calm": "steady"}, 200, seed=1)
    assert [line.split()[0] for line in repr(result).splitlines()[2:]] == ["calm", "<b>rash</b>"]
    assert "&lt;b&gt;rash" in result._repr_html_()
    assert result.plot().data[0].x == ("calm", "&lt;b&gt;rash&lt;/b&gt;")
    with pytest.raises(cm.SettingError, match="No entrant is named 'clam'"):
        result.lead("clam", "calm")


@pytest.mark.parametrize(
    ("entrants", "options", "cause"),
    [
        (["steady", "random"], {}, "names to bots"),
        ({"a": "steady"}, {}, "2 to 200"),
        ({1: "steady", "1": "random"}, {}, "alike"),
        ({"a": "steady", "b": 5}, {}, "5 is not a bot"),
        (CALLERS, {"players": 6}, "several names"),
        (CALLERS, {"games": 0}, "games"),
        (CALLERS, {"rules": ONE_LIFE}, "cambio"),
    ],
)
def test_bad_input_names_its_cause(entrants, options, cause):
    with pytest.raises(cm.SettingError, match=cause):
        cm.tournament(cambio, entrants, **options)
