"""Random problems, written out in varied ways, against a count of every trial."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath.notation import read_problem

# Each colour's forms: in English, and in Hebrew for one and for several.
COLOURS = [
    ("red", "אדום", "אדומים"),
    ("blue", "כחול", "כחולים"),
    ("orange", "ורוד", "ורודים"),
    ("white", "לבן", "לבנים"),
]
NUMBERS = [("no", "אפס"), ("one", "אחד"), ("two", "שני"), ("three", "שלושה"), ("four", "ארבעה")]
BAGS = {
    "en": ["{n} {x}", "{x} {n}", "{x}: {n}", "{X} = {n}", "{w} {x} balls", "{n} {x}s", "{x} ({n})"],
    "he": ["{n} {xs}", "{x} {n}", "{xs}: {n}", "{n} כדורים {xs}", "{x} = {n}"],
}
JOINTS = {"en": [", ", "; ", "\n", " and ", ", and "], "he": [", ", "; ", "\n", " וגם "]}
# What is asked of the colours drawn, `t`, about the colours `x` and `y` and the number `k`.
ASKS = [
    (
        lambda t, x, y, k: t.count(x) == k,
        [
            "exactly {k} {x}",
            "{X} = {k}",
            "exactly {w} of the balls are {x}",
            "number of {x}s is {k}",
        ],
        ["בדיוק {k} {xs}", "{x} בדיוק {k} פעמים", "מספר ה{xs} הוא {k}"],
    ),
    (
        lambda t, x, y, k: t.count(x) >= k,
        ["at least {w} {x}", "{k} or more {x} balls", "{x} >= {k}", "no fewer than {k} are {x}"],
        ["לפחות {k} {xs}", "{k} {xs} לפחות", "{k} כדורים {xs} או יותר", "לא פחות מ-{k} {xs}"],
    ),
    (
        lambda t, x, y, k: t.count(x) < k,
        ["fewer than {w} {x}s", "{x} < {k}", "not at least {k} {x}", "less than {k} are {x}."],
        ["פחות מ-{k} {xs}", "מספר ה{xs} קטן מ־{k}"],
    ),
    (
        lambda t, x, y, k: x not in t,
        ["no {x}", "none of them is {x}", "no ball is {x}", "she does not get any {x} balls"],
        ["אין {xs}", "אף כדור אינו {x}", "לא יצא אף {x}", "אף אחד מהם לא {x}", "כולם לא {xs}"],
    ),
    (
        lambda t, x, y, k: x not in t and y not in t,
        ["neither {x} nor {y}", "no {x} or {y}", "no {x} and no {y}", "0 {x}, 0 {y}"],
        ["אין {xs} ואין {ys}", "אף כדור אינו {x} או {y}"],
    ),
    (
        lambda t, x, y, k: set(t) == {x},
        ["all {x}", "they are all {x}", "every ball is {x}", "only {x} balls", "{x} every time"],
        ["כולם {xs}", "כל הכדורים {xs}", "רק {xs}"],
    ),
    (
        lambda t, x, y, k: len(set(t)) > 1,
        ["not all the same", "not all of the same colour"],
        ["לא כולם באותו צבע", "לא כל הכדורים זהים"],
    ),
    (
        lambda t, x, y, k: t[0] == x and t[1] != y,
        ["first {x} and second not {y}", "the 1st is {x}, but the 2nd isn't {y}"],
        ["הראשון {x} והשני לא {y}", "הכדור הראשון {x} אבל הכדור השני אינו {y}"],
    ),
    (
        lambda t, x, y, k: t[-1] in (x, y),
        ["the last is {x} or {y}", "last {x} or last {y}", "{x} or {y} on the final draw"],
        ["האחרון {x} או {y}", "בשליפה האחרונה יצא {x} או {y}"],
    ),
    (
        lambda t, x, y, k: t.count(x) > t.count(y),
        ["more {x} than {y}", "{x} > {y}", "fewer {y} balls than {x} ones"],
        ["יותר {xs} מ{ys}", "פחות {ys} מאשר {xs}"],
    ),
]
DICE = [
    (
        lambda t, k: sum(t) >= k + 4,
        [
            "total at least {t}",
            "the sum is {t} or more",
            "a total of no less than {t}",
            "sum ≥ {t}",
        ],
        ["הסכום לפחות {t}", "סכום המספרים הוא {t} או יותר", "הסכום גדול או שווה ל-{t}"],
    ),
    (
        lambda t, k: sum(t) in (k + 4, 7),
        ["total {t} or 7", "total 7 or total {t}", "the scores add up to {t} or 7"],
        ["סכום {t} או 7", "הסכום הוא 7 או שהסכום הוא {t}"],
    ),
    (
        lambda t, k: k in t,
        ["at least one {k}", "{k} at least once", "at least one die shows a {k}", "{k} >= 1"],
        ["לפחות פעם אחת {k}", "{k} לפחות פעם אחת", "לפחות באחת הקוביות יצא {k}"],
    ),
    (
        lambda t, k: min(t) > k,
        ["all more than {k}", "every die is greater than {k}", "the lowest is above {k}"],
        ["כל המספרים גדולים מ-{k}", "המספר הקטן ביותר גדול מ-{k}"],
    ),
    (
        lambda t, k: t[0] % 2 == 0 and t[1] <= k,
        [
            "first even and second at most {k}",
            "the first is an even number, the second {k} or less",
        ],
        ["הראשון זוגי והשני לכל היותר {k}", "בהטלה הראשונה מספר זוגי ובשנייה {k} או פחות"],
    ),
]


def forms(colour, language, letter="x"):
    english, single, plural = COLOURS[colour]
    name = english if language == "en" else single
    return {letter: name, letter.upper(): name.title(), f"{letter}s": plural}


def listing(counts, language, dice):
    style = dice.choice(BAGS[language])
    items = [
        style.format(n=n, w=NUMBERS[n][0], **forms(colour, language))
        for colour, n in enumerate(counts)
    ]
    return dice.choice(JOINTS[language]).join(items) + dice.choice(["", ".", " "])


def share(trials, test, given=lambda trial: True):
    kept = {trial: weight for trial, weight in trials.items() if given(trial)}
    return Fraction(sum(w for trial, w in kept.items() if test(trial)), sum(kept.values()))


def draws_from(counts, draws, put_back):
    balls = [colour for colour, n in enumerate(counts) for _ in range(n)]
    return Counter(product(balls, repeat=draws) if put_back else permutations(balls, draws))


def asked_of_colours(kinds, draws, language, dice):
    (x, y), k = dice.sample(range(kinds), 2), dice.randint(1, draws)
    test, english, hebrew = dice.choice(ASKS)
    values = forms(x, language) | forms(y, language, "y") | {"k": k, "w": NUMBERS[k][0]}
    text = dice.choice(english if language == "en" else hebrew).format(**values)
    return text, lambda trial: test(trial, x, y, k)


def a_bag(language, dice):
    counts = [dice.randint(1, 4) for _ in range(dice.randint(3, 4))]
    draws, put_back = dice.randint(2, 3), dice.random() < 0.4
    ask, test = asked_of_colours(len(counts), draws, language, dice)
    typed = {"bag": listing(counts, language, dice), "draws": draws, "put_back": put_back}
    trials = draws_from(counts, draws, put_back)
    condition, is_met = asked_of_colours(len(counts), draws, language, dice)
    if dice.random() < 0.3 and any(map(is_met, trials)):
        return typed | {"ask": ask, "given": condition}, share(trials, test, is_met)
    return typed | {"ask": ask}, share(trials, test)


def two_urns(language, dice):
    """Each urn is listed in its own style, so the spellings of a colour differ."""
    urns, chance = [[dice.randint(1, 4) for _ in range(3)] for _ in "AB"], dice.randint(1, 4)
    lists = [listing(urn, language, dice).replace("\n", ", ") for urn in urns]
    if language == "en":
        head = dice.choice(["ball if {}", "Ball from urn {}", "urn {}", "if {}"])
        lines = [f"urn: A {chance}/5, B rest", *map("{}: {}".format, map(head.format, "AB"), lists)]
    else:
        head = dice.choice(["כדור אם {}", "כד {}", "אם {}"])
        lines = [f"כד: א {chance * 20}%, ב השאר"]
        lines += map("{}: {}".format, map(head.format, "אב"), lists)
    ask, test = asked_of_colours(3, 2, language, dice)
    shares = [share(draws_from(urn, 2, False), test) for urn in urns]
    typed = {"stages": "\n".join(lines), "draws": 2, "ask": ask}
    return typed, (chance * shares[0] + (5 - chance) * shares[1]) / 5


def some_dice(language, dice):
    draws, k = dice.randint(2, 3), dice.randint(1, 5)
    test, english, hebrew = dice.choice(DICE)
    faces = ["1 to 6", "a fair die"] if language == "en" else ["1 עד 6", "קובייה"]
    typed = {"spinner": dice.choice([*faces, "1-6", "1,2,3,4,5,6"]), "draws": draws}
    ask = dice.choice(english if language == "en" else hebrew).format(k=k, t=k + 4)
    return typed | {"ask": ask}, share(
        Counter(product(range(1, 7), repeat=draws)), lambda t: test(t, k)
    )


FACTS = {
    "en": (
        ["total = {t}\nchess = {a}\ngolf = {b}\nboth = {ab}"],
        ["There are {t} students. {a} play chess, {b} play golf and {none} play neither."],
        ["{t} pupils\nchess only: {a_only}\nonly golf: {b_only}\nChess and golf: {ab}"],
    ),
    "he": (
        ["סך הכול = {t}\nשחמט = {a}\nגולף = {b}\nשניהם = {ab}"],
        ["בכיתה {t} תלמידים. {a} משחקים שחמט, {b} משחקים גולף ו-{none} לא משחקים באף אחד מהם."],
    ),
}
ASKED_OF_FACTS = [
    (
        lambda a, b: not (a or b),
        "neither|neither chess or golf|not (chess or golf)",
        "לא שחמט ולא גולף",
    ),
    (lambda a, b: a and not b, "only chess|plays chess but not golf|chess ∩ golf'", "שחמט בלבד"),
    (lambda a, b: a != b, "exactly one|chess or golf but not both", "בדיוק אחד מהם"),
    (lambda a, b: a or b, "at least one|either chess or golf|P(chess ∪ golf)", "שחמט או גולף"),
]


def some_facts(language, dice):
    people = {cell: dice.randint(2, 9) for cell in product([True, False], repeat=2)}
    ab, a_only, b_only, none = people.values()
    numbers = {"t": sum(people.values()), "a": ab + a_only, "b": ab + b_only, "ab": ab}
    [facts] = dice.choice(FACTS[language])
    test, english, hebrew = dice.choice(ASKED_OF_FACTS)
    typed = {
        "facts": facts.format(**numbers, a_only=a_only, b_only=b_only, none=none),
        "ask": dice.choice((english if language == "en" else hebrew).split("|")),
    }
    return typed, share(people, lambda cell: test(*cell))


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("make", [a_bag, two_urns, some_dice, some_facts])
def test_any_wording_gives_the_same_answer_or_a_refusal(make, language):
    refused = []
    for seed in range(120):
        typed, answer = make(language, Random(seed))
        try:
            question = cm.problem(**typed)
        except cm.WordingError as refusal:
            refused.append((typed, str(refusal)))
        else:
            assert question.exact() == answer, typed
    assert len(refused) <= 6, refused


@pytest.mark.parametrize("make", [a_bag, two_urns, some_dice, some_facts])
def test_trials_played_by_hand_and_sampled_agree_with_the_answer(make):
    for seed in range(3):
        typed, answer = make("en", Random(seed))
        problem, dice = read_problem(**typed), Random(seed)
        played = sum(problem.trial(dice)[1] for _ in range(1_500)) / 1_500
        assert played == pytest.approx(answer, abs=0.05), typed
        assert problem.question().sample(5_000, seed).value == pytest.approx(answer, abs=0.05)


NOISE = [*"012,:=\n()-/%.npx|'\"\t¼² וה", "אף", "שני", "red", "A", "if", "and", "or", "not", "rest"]
NOISE += ["total", "first", "both", "same", "than", "of", "the", "only", "then", "stop", "1e9"]


@settings(max_examples=300)
@given(st.sampled_from([a_bag, two_urns, some_dice, some_facts]), st.randoms(), st.data())
def test_damaged_text_gives_an_answer_or_a_refusal(make, dice, data):
    typed, _ = make(dice.choice(["en", "he"]), dice)
    field = dice.choice([name for name, value in typed.items() if isinstance(value, str)])
    words = typed[field].split(" ")
    start = dice.randrange(len(words))
    words[start : start + dice.randint(0, 2)] = data.draw(
        st.lists(st.sampled_from(NOISE), max_size=3)
    )
    try:
        answer = cm.problem(**typed | {field: " ".join(words)}).exact()
    except cm.CardmathError as refusal:
        answer = str(refusal)
    assert 0 <= answer <= 1 if isinstance(answer, Fraction) else answer is not None
