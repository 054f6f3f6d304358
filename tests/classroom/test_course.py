import itertools
import re
from fractions import Fraction
from math import comb
from xml.dom import minidom

import pytest

import cardmath as cm
from cardmath.classroom.course import TOPICS, binomial, slider_bots
from cardmath.classroom.course.experiments import information
from cardmath.language import LANGUAGES, say
from cardmath.present.svg.shapes import GRID_WIDTH, LOOKS

each_lesson = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.key)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def bayes_hands(holds):
    """Maya's hands of four from the 74 cards that I cannot see: 8 0s, 28 wilds and 38 others."""
    kinds = ((z, w) for z in range(5) for w in range(5 - z) if holds(z, w))
    return Fraction(sum(comb(8, z) * comb(28, w) * comb(38, 4 - z - w) for z, w in kinds))


WITH_A_ZERO = bayes_hands(lambda zeros, wilds: zeros and wilds) / 4
BOMB = Fraction(comb(59, 10), comb(67, 10))
ANSWERS = {
    1: Fraction(3, 51),
    2: Fraction(39, 77),
    3: Fraction(31, 1326),
    4: BOMB,
    5: Fraction(6 * 4 + 2, 51),
    6: Fraction(4, 7),
    7: WITH_A_ZERO / (WITH_A_ZERO + bayes_hands(lambda zeros, wilds: wilds and not zeros)),
    8: 1 - (1 - BOMB) ** 5,
    # Of the 46 unseen cards, these keep 1 + 2 under 11: jokers, red kings, and aces to 7s.
    9: Fraction(2 + 2 + 7 * 4 - 4, 46),
    10: Fraction(sum(comb(20, wins) for wins in range(14, 21)), 2**20),
}


@each_lesson
def test_the_answer_is_the_one_counted_without_the_library(topic):
    assert topic.chance() == ANSWERS[topic.number]


@pytest.mark.parametrize(
    ("lesson", "results"),
    [
        (1, ["1/17"]),
        (2, ["39/77"]),
        (3, ["31/1326"]),
        (4, ["25.3%", "28.0%"]),
        (5, ["325/51"]),
        (6, ["8/27", "4/7"]),
        (7, ["37.4%", "11.6%"]),
        (8, ["76.8%"]),
        (9, ["14/23"]),
        (10, ["5.8%", "620 games"]),
    ],
)
def test_the_results_that_were_worked_out_apart_from_the_library(lesson, results):
    assert all(result in TOPICS[lesson - 1].text("why") for result in results)


@each_lesson
def test_trials_on_real_cards_agree_with_the_answer(topic):
    trials, action = 400 if topic.number == 10 else 4_000, next(iter(topic.experiment.actions), "")
    hits = sum(topic.experiment.trial(seed, action).is_success for seed in range(trials))
    chance = ANSWERS[topic.number]
    assert abs(hits / trials - chance) < 3.3 * (chance * (1 - chance) / trials) ** 0.5


# Steps count from 1, and 0 is the last. Lessons 7 and 8 work with rounded numbers.
@pytest.mark.parametrize(
    ("lesson", "places", "rounding"),
    [
        (1, [0], 0),
        (2, [0], 0),
        (3, [2, 3], 0),
        (4, [2, 3], 0),
        (5, [1], 0),
        (6, [2, 3], 0),
        (7, [3], 1e-3),
        (8, [3], 1e-3),
        (9, [1], 0),
        (10, [2], 0),
    ],
)
def test_the_steps_that_should_arrive_at_the_answer_do(lesson, places, rounding):
    steps = TOPICS[lesson - 1].explain()
    for place in places:
        assert abs(Fraction(str(steps[place - 1].value)) - ANSWERS[lesson]) <= rounding


def test_lesson_7_counts_its_tree_as_the_hands_do():
    has_zero = bayes_hands(lambda zeros, wilds: zeros > 0)
    expected = [
        has_zero / bayes_hands(lambda zeros, wilds: True),
        bayes_hands(lambda zeros, wilds: zeros and wilds) / has_zero / 4,
        bayes_hands(lambda zeros, wilds: wilds and not zeros) / bayes_hands(lambda z, w: not z),
    ]
    assert [Fraction(str(step.value)) for step in TOPICS[6].explain()[3:]] == expected


@pytest.mark.parametrize("lesson", [1, 3, 4, 5, 9])
def test_a_lesson_recommends_what_the_coach_does(lesson):
    view, actions = TOPICS[lesson - 1].experiment.recommendation()
    assert actions
    assert all(action in view.legal_actions for action in actions)
    advice = cm.advise(view, seed=1)
    assert any(option.action in actions for option in advice if option.is_close)


def test_only_bets_and_judgements_recommend_no_move():
    assert [t.number for t in TOPICS if t.experiment.recommendation() is None] == [2, 6, 7, 8, 10]


@each_lesson
@each_language
def test_the_verdict_starts_from_the_choice_that_is_marked_right(topic, language):
    cm.set_language(language)
    why, choices = topic.text("why"), [re.split("[:,]", choice)[0] for choice in topic.choices()]
    if topic.number == 8:  # its verdict is in other words: likely, and not certain
        assert (topic.best, len(choices)) == (1, 3)
    else:
        opening = re.split("[.:]", why)[0]
        named = [choice for choice in choices if choice in opening]
        assert max(named, key=len) == choices[topic.best]


@each_lesson
def test_everyone_sees_the_same_cards_and_gets_hidden_ones_of_their_own(topic):
    games = [topic.experiment.deal(seed) for seed in range(20)]
    assert len({repr(game._piles()) for game in games}) == len(games)
    assert all(action in games[0].view(0).legal_actions for action in topic.experiment.actions)
    if topic.experiment.actions:
        assert len({str(game.view(0)) for game in games}) == 1


def test_the_coach_calls_with_the_sure_hand_and_draws_with_the_other():
    cm.simulate(cm.cambio, ["steady", "steady"], games=1)  # advice does not wait to compile
    sure = information.position(information.AVERAGE_CARD)
    assert sure.hand_value().exact().mean == information.my_sum().mean
    for subject, best in ((sure, "call"), (TOPICS[8].experiment.deal(1).view(0), "draw")):
        advice = cm.advise(subject, seed=1)
        assert (advice.best.action, advice.is_clear) == (best, True)


def test_the_binomial_agrees_with_a_deck_drawn_with_replacement():
    hits = cm.Deck({"hit": 2, "miss": 5}).draw(9, replace=True).count("hit").exact()
    assert binomial.at_least(4, 9, Fraction(2, 7)) == hits.at_least(4)
    assert binomial.exactly(4, 9, Fraction(2, 7)) == hits[4]


@each_lesson
@each_language
def test_every_exercise_marks_its_answer_its_working_and_its_mistakes(topic, language):
    cm.set_language(language)
    two_ways = say("exercise.two_ways")  # for a mistake that is also the answer, rounded
    for name in topic.exercises:
        exercises = [topic.exercise(name, seed) for seed in range(25)]
        assert exercises[0].question == topic.exercise(name, 0).question
        assert len({each.question for each in exercises}) > 10
        for each in exercises:
            assert each.explain().result == each.answer
            assert each.check(str(each.answer))
            assert all(each.reply_to(mistake) != mistake for mistake in each.mistakes)
            for mistake, wrong in each.mistakes.items():
                assert each.check(f"{wrong.numerator}/{wrong.denominator}").mistake == mistake
                as_a_decimal = each.check(f"{float(wrong):.12f}")
                assert as_a_decimal.mistake == mistake or as_a_decimal.message == two_ways


@each_lesson
@each_language
def test_a_picture_is_drawn_at_every_corner_of_its_sliders(topic, language):
    cm.set_language(language)
    names, drawn = [slider.name for slider in topic.experiment.sliders], set()
    for corner in itertools.product(*({s.low, s.start, s.high} for s in topic.experiment.sliders)):
        picture = topic.experiment.picture(1, dict(zip(names, corner, strict=True)))
        minidom.parseString(picture.markup.rpartition("</svg>")[0] + "</svg>")
        assert not re.search(r"\b(nan|inf)\b", picture.markup)
        for left, width in re.findall(r'<rect x="(\S+)" y="\S+" width="(\S+)"', picture.markup):
            room = 100 if "%" in left else GRID_WIDTH
            assert 0 <= float(left.rstrip("%")) <= room - float(width.rstrip("%")) + 0.1
        drawn.add(picture)
    assert len(drawn) > 1


@pytest.mark.parametrize(
    ("game", "better"),
    [
        ("cambio", {"keeps": 6, "calls": 12, "sticks": 1}),
        ("five_alive", {"high_first": 1, "wilds_from": 21, "attacks": 3}),
    ],
)
def test_the_sliders_can_make_a_better_bot_and_never_an_illegal_one(game, better):
    def rate(habits, games):
        wins = list(slider_bots.wins(game, habits, 1, range(games)))
        return cm.Estimate.of_chance(sum(wins) / len(wins), len(wins))

    assert abs(rate(slider_bots.starting_habits(game), 1_500).value - 0.5) < 0.045
    assert rate(better, 300).low > 0.5
    for corner in itertools.product(*((s.low, s.high) for s in slider_bots.SLIDERS[game])):
        assert rate(dict(zip(better, corner, strict=True)), 10).trials > 5


@pytest.mark.parametrize(
    ("lesson", "values", "results", "filled"),
    [
        (1, {"others": 10, "sevens": 2}, ["cards: 42", "in: 2", "1/21"], 2),
        (3, {"bound": 3}, ["62 of the 2652", "31/1326"], 14),
        (4, {"cards": 2, "unseen": 20}, [f"{12 * 11 / 20 / 19:.1%}", f"{0.6**2:.1%}"], 2),
        (5, {"drawn": 10}, ["10/51", "−63/17"], 3),
        (6, {"keeps": 2, "low": 4}, ["was 10/27", "is 100%", "is 3/5"], 12),
        (7, {"habit": 25, "cards": 4}, ["37.4%", "11.6%"], 1),
        (8, {"deals": 2}, [f"{float(1 - (1 - BOMB) ** 2):.1%}", f"{float(2 * BOMB):.1%}"], 2),
        (9, {"theirs": 9}, ["21/46", "mean 9", "probability 0%"], 7),
        (10, {"games": 20, "share": 70}, ["14 of 20", "5.8%"], 3),
    ],
)
def test_a_picture_fills_in_and_says_what_a_count_gives(lesson, values, results, filled):
    picture = TOPICS[lesson - 1].experiment.picture(1, values)
    assert [result for result in results if result not in picture.caption] == []
    assert picture.markup.count(LOOKS["hit"]) == filled


@each_lesson
def test_every_slider_starts_on_one_of_its_steps(topic):
    assert all(s.start in range(s.low, s.high + 1, s.step) for s in topic.experiment.sliders)


def test_lesson_9s_slider_runs_from_a_sure_loss_to_a_sure_win():
    (slider,) = TOPICS[8].experiment.sliders
    ends = [
        TOPICS[8].experiment.picture(1, {"theirs": end}).caption
        for end in (slider.low, slider.high)
    ]
    assert [re.search(r"outright with probability (\S+)\.", end)[1] for end in ends] == [
        "0%",
        "100%",
    ]


def test_counting_worths_in_place_of_cards_is_named_as_that_mistake():
    for exercise in (TOPICS[0].exercise("sample_space", seed) for seed in range(10)):
        ends = re.search(r"from (\S+) to (\d+), inclusive", exercise.question).groups()
        low, high = (int(end.replace("−", "-")) for end in ends)
        assert exercise.check(f"{len(range(low, high + 1))}/15").mistake == "kinds"


def test_nobody_sees_more_busts_than_trials():
    for seed in range(20):
        counts = re.findall(r"(\d+) of (\d+)", TOPICS[1].exercise("pooled", seed).question)
        assert [int(busts) < int(trials) for busts, trials in counts] == [True, True]
