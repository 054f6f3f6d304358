"""A key is checked as a teacher would: by working each printed question out afresh."""

import base64
import html
import math
import re
from fractions import Fraction

import pytest

import cardmath as cm
from cardmath import classroom
from cardmath.classroom.course import TOPICS
from cardmath.classroom.exercises import name_of_mistake
from tests.classroom.exams import EXAMS

each_lesson = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.key)
CAMBIO = [-1, 0, 13] * 2 + list(range(1, 13)) * 4
FIVE_ALIVE = {1: 8, 2: 8, 3: 8, 4: 8, 5: 4, 6: 2, 7: 1}
CARD = r"(10|[2-9AJQK])([♠♥♦♣])"


def words(markup):
    plain = html.unescape(re.sub("<[^>]*>", " ", markup)).replace("−", "-")
    return " ".join(re.sub("[\u2066-\u2069\ufe0e]", "", plain).split())


def cards(question):
    found = re.findall(rf"{CARD}|(?<!two )\b([Jj]oker)\b", question)
    named = {"A": 1, "J": 11, "Q": 12}
    return [
        -1
        if joker
        else (0 if suit in "♥♦" else 13)
        if rank == "K"
        else named.get(rank) or int(rank)
        for rank, suit, joker in found
    ]


def numbers(question):
    found = re.findall(r"(-?\d+(?:[./]\d+)?)(%?)", re.sub(CARD, "", question))
    return [Fraction(number) / (100 if percent else 1) for number, percent in found]


def unseen(question):
    left = list(CAMBIO)
    for worth in cards(question):
        left.remove(worth)
    return left


def share(cases, holds):
    cases = list(cases)
    return Fraction(sum(map(holds, cases)), len(cases))


def mean(values):
    return Fraction(sum(values), len(values))


def pairs(left):
    return ((a, b) for i, a in enumerate(left) for j, b in enumerate(left) if i != j)


def stick(question):
    top, *seen = (rank for rank, _ in re.findall(CARD, question))
    return Fraction(3 - seen.count(top), 53 - len(seen))


def bust(total):
    return Fraction(sum(n for card, n in FIVE_ALIVE.items() if total + card > 21), 77)


def no_zero(left, zeros, held):
    return Fraction(math.comb(int(left - zeros), int(held)), math.comb(int(left), int(held)))


def binomial(trials, chance, hits):
    trials = int(trials)
    return sum(math.comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in hits)


def tail(wins, games, chance):
    return binomial(games, chance, range(int(wins), int(games) + 1))


def wild(n):
    """The paths to a wild, with a 0 and without."""
    return n[1] * n[3], (1 - n[1]) * n[4]


def kept(n):
    return [worth for worth in CAMBIO if worth <= n[0]]


def swap(question):
    *seen, _thrown = cards(question)
    return Fraction(sum(CAMBIO) - sum(seen), 54 - len(seen)) - seen[-1]


# For each lesson, its three answers from the question's text and the numbers in it.
SOLUTIONS = {
    1: (
        lambda q, n: share(CAMBIO, lambda worth: n[-2] <= worth <= n[-1]),
        lambda q, n: stick(q),
        lambda q, n: 1 - stick(q),
    ),
    2: (
        lambda q, n: (n[0] + n[2]) / (n[1] + n[3]),
        lambda q, n: n[-1] * bust(n[0]),
        lambda q, n: bust(n[0]),
    ),
    3: (
        lambda q, n: share(pairs(unseen(q)), lambda pair: list(pair) == n[-2:]),
        lambda q, n: share(pairs(unseen(q)), lambda pair: sorted(pair) == sorted(n[-2:])),
        lambda q, n: share(pairs(unseen(q)), lambda pair: sum(pair) + sum(cards(q)[:2]) < 3),
    ),
    4: (
        lambda q, n: no_zero(n[0] - n[3], n[1], 1),
        lambda q, n: no_zero(n[0], n[1], n[3]),
        lambda q, n: no_zero(n[0], n[1], n[3]),
    ),
    5: (lambda q, n: mean(n), lambda q, n: mean(unseen(q)), lambda q, n: swap(q)),
    6: (
        lambda q, n: share(kept(n), lambda worth: worth <= n[-1]),
        lambda q, n: n[3] / n[1],
        lambda q, n: share(kept(n), lambda worth: worth >= n[-1]),
    ),
    7: (
        lambda q, n: sum(wild(n)),
        lambda q, n: wild(n)[0] / sum(wild(n)),
        lambda q, n: wild(n)[1] / sum(wild(n)),
    ),
    8: (
        lambda q, n: (1 - n[0]) ** n[1],
        lambda q, n: binomial(n[1], n[0], [int(n[2])]),
        lambda q, n: tail(1, n[1], n[0]),
    ),
    9: (
        lambda q, n: mean([worth**2 for worth in n]) - mean(n) ** 2,
        lambda q, n: share(n[1:-2], lambda worth: n[0] + worth < n[-1]),
        lambda q, n: n[0] + (1 - n[0]) * n[1],
    ),
    10: (
        lambda q, n: tail(n[0], n[1], Fraction(1, 2)),
        lambda q, n: n[0] * n[-1] ** 2,
        lambda q, n: tail(n[1], n[2], 1 / n[0]),
    ),
}


def solution(topic, place, question):
    if place < 3:
        return SOLUTIONS[topic.number][place](question, numbers(question))
    return EXAMS[topic.practice[place - 1]](*numbers(question))[0]


def questions(sheets):
    return [words(found) for found in re.findall(r"<p><b>\d\.</b>(.*?)</p>", sheets.html)]


@each_lesson
def test_the_key_answers_the_questions_as_they_are_printed(topic):
    sheets, key = classroom.worksheet(topic.number, versions=8, seed=5)
    rows = [re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr>(.*?)</tr>", key.html)]
    assert [row[0] for row in rows] == ["1", "2", "3", "4", "5"] * 8
    for question, (number, shown, how) in zip(questions(sheets), rows, strict=True):
        expected = solution(topic, int(number) - 1, question)
        exact, rounded = numbers(words(shown))[0], numbers(words(shown))[-1]
        assert exact == expected or words(shown).startswith("≈"), question
        assert abs(rounded - expected) <= (0.0005 if "%" in shown else 0.005), question
        working, *mistakes = re.findall('class="sum">(.*?)</', how)
        assert classroom.read_answer(words(working)) == expected, question
        assert mistakes
        assert shown not in how


@each_lesson
def test_a_worksheet_gives_no_answer_and_its_seed_sets_its_numbers(topic):
    sheets, key = classroom.worksheet(topic.number, versions=3, seed=5)
    assert sheets.html.count("<section>") == 3
    assert "≈" not in sheets.html
    assert words(topic.text("why")) in words(key.html)
    assert words(topic.text("why")) not in words(sheets.html)
    asked = questions(sheets)
    assert all(len(set(asked[place::5])) == 3 for place in range(5))
    assert asked == questions(classroom.worksheet(topic.number, versions=3, seed=5).sheets)
    assert asked != questions(classroom.worksheet(topic.number, versions=3, seed=6).sheets)
    labels = [f"Version {number}, set 5" for number in (1, 2, 3)]
    assert re.findall(r"Version \d+, set \d+", key.html) == labels
    assert re.findall(r"Version \d+, set \d+", sheets.html) == sorted(labels * 2)
    assert re.search(
        r"<b>2\.</b>.*?Exit question</h2>.{0,30}<b>3\..*?Exam questions</h2>.{0,40}<b>4\.",
        sheets.html,
    )


def test_neighbouring_versions_have_different_answers():
    key = classroom.worksheet(1, versions=30).key.html
    answers = re.findall(r"<tr><td>1</td> <td>(.*?)</td>", key)
    assert all(len(set(answers[start : start + 4])) == 4 for start in range(27))


@each_lesson
def test_a_plan_fills_the_lesson_and_answers_its_example(topic):
    plan = classroom.plan(topic.number).html
    assert re.findall(r">(\d+–\d+)<", plan) == ["0–5", "5–15", "15–25", "25–37", "37–45"]
    question, shown = map(words, re.search("One exit question:(.*?)<b>(.*?)</b>", plan).groups())
    expected = SOLUTIONS[topic.number][2](question, numbers(question))
    assert abs(numbers(shown)[-1] - expected) <= 0.005
    trials, reach = re.search(r"([\d,]+) trials pin it to about ([\d.]+) points", plan).groups()
    assert trials == f"{30 * topic.budget:,}"
    error = math.sqrt(topic.chance() * (1 - topic.chance()) / (30 * topic.budget))
    assert float(reach) == pytest.approx(196 * error, abs=0.06)


@pytest.mark.parametrize("arguments", [(0,), (11,), ("one",), (1, 0), (1, 10**6), (1, 1, -1)])
def test_a_worksheet_past_the_limits_is_refused(arguments):
    with pytest.raises(cm.SettingError):
        classroom.worksheet(*arguments)


def test_a_plan_lists_the_lessons_own_mistakes_and_not_the_complement():
    listed = re.findall("<li><strong>(.*?)</strong>", classroom.plan(1).html)
    expected = ("fifty_fifty", "full_deck", "only_top", "only_bottom")
    assert list(map(words, listed)) == [words(f"{name_of_mistake(name)}.") for name in expected]


def test_lesson_7s_worksheet_has_trees_to_fill_in_and_its_key_has_their_numbers():
    sheets, key = classroom.worksheet(7, seed=5)
    trees = [base64.b64decode(each).decode() for each in re.findall('base64,(.*?)"', sheets.html)]
    assert len(trees) == 2
    assert all(f"({letter})" in tree and "%<" not in tree for tree in trees for letter in "abcdef")
    _, zero, _, wild_if_zero, wild_if_none = (n * 100 for n in numbers(questions(sheets)[0]))
    blanks = [zero, wild_if_zero, 100 - wild_if_zero, 100 - zero, wild_if_none, 100 - wild_if_none]
    assert " ".join(f"({c}) {n}%" for c, n in zip("abcdef", blanks, strict=True)) in words(key.html)
