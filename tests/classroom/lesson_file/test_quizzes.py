"""Files with only questions, questions with parts and marks, and answers from the notation."""

import re
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, isclose

import pytest

import cardmath as cm
from cardmath.classroom.course import topic_from
from cardmath.classroom.course.shipped import shipped_source
from cardmath.classroom.exercises import drawn
from cardmath.language import LANGUAGES
from cardmath.present.markup import escape
from tests.classroom.lesson_file.test_reading import changed, faults_of, share, still_opening
from tests.helpers import ROOT

QUIZ = """# Quiz

## Question: Marbles
- Let: red = 3 to 6
- Question: A bag holds {red} red marbles and 5 blue. Two are taken.
- Bag: {red} red, 5 blue
- Draws: 2

### (a)
- Question: Both red?
- Ask: both red
- Marks: 2

### (b)
- Question: They go back. Both blue?
- Put back: yes
- Ask: both blue
- Marks: 3
"""


def numbers(text):
    return [Fraction(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def question(items):
    """The exercises of a file with one question, whose items have `;;` between them."""
    lines = (line if line[0] in "# " else f"- {line}" for line in items.split(";; "))
    topic = topic_from("# Quiz\n## Question\n- Question: Well?\n" + "\n".join(lines), "a.md")
    return [topic.exercise(name, 0) for name in topic.exercises]


def test_a_file_may_have_only_questions():
    topic = topic_from(changed("# Quiz\n", "# Quiz\n\nNo *talking*.\n", QUIZ), "a.md")
    assert (topic.is_quiz, topic.has_prediction, topic.is_mean) == (True, False, False)
    assert topic.opening("predict") == "No *talking*."
    assert topic.questions == {"Marbles": ["Marbles (a)", "Marbles (b)"]}
    assert [topic.marks_of(name) for name in ("Marbles", *topic.exercises)] == [5, 2, 3]
    with pytest.raises(cm.CardmathError, match="no experiment"):
        topic.chance()


def test_the_parts_share_their_numbers_and_override_what_they_inherit():
    topic, seen = topic_from(QUIZ, "a.md"), set()
    for seed in range(20):
        first, second = (topic.exercise(name, seed) for name in topic.exercises)
        red = int(numbers(first.stem)[0])
        assert first.stem == second.stem
        assert first.answer == Fraction(comb(red, 2), comb(red + 5, 2))
        assert second.answer == Fraction(5, red + 5) ** 2
        assert Fraction(str(second.explain().result)) == second.answer
        seen.add(red)
    assert seen == {3, 4, 5, 6}


def test_a_mistake_that_would_be_right_in_one_part_draws_the_numbers_of_all_again():
    topic = topic_from(QUIZ + "- Mistake: The red ones `(red/(red + 5))²`\n", "a.md")
    for seed in range(30):
        stems = {drawn(make, seed).stem for make in topic.exercises.values()}
        assert len(stems) == 1
        assert numbers(stems.pop())[0] != 5


@pytest.mark.parametrize(
    ("heading", "label", "marks"),
    [
        ("### a", "(a)", 0),
        ("### A.", "(a)", 0),
        ("### **(b)** [3]", "(b)", 3),
        ("### Part (a) [2 marks]", "(a)", 2),
        ("### Part B (1 mark)", "(b)", 1),
        ("### (ii) - 2.5 points", "(ii)", 2.5),
        ("### a) Think first. (4 pts)", "(a)", 4),
        ("### א.", "(א)", 0),
        ("### סעיף א", "(א)", 0),
        ("### סעיף ב׳ (5 נק')", "(ב)", 5),
        ("### (ג) [נקודה אחת]", "(ג)", 1),
        ("- (a) How likely? [2 marks]", "(a)", 2),
        ("- ב. מה הסיכוי? (3 נקודות)", "(ב)", 3),
    ],
)
def test_a_part_and_its_marks_are_read_as_teachers_type_them(heading, label, marks):
    indent = "  " if heading.startswith("-") else ""
    topic = topic_from(
        f"# Quiz\n## Question 3\nA coin.\n\n{heading}\n{indent}- Answer: 1/2\n", "a.md"
    )
    (name,) = topic.exercises
    assert (name, topic.label_of(name), topic.total_marks) == (f"Q3 {label}", label, marks)
    assert not numbers(topic.exercise(name, 0).question)


@pytest.mark.parametrize(
    ("heading", "name", "idea", "marks"),
    [
        ("Question", "Q1", "Question 1", 0),
        ("Question 7 [5 marks]", "Q7", "Question 7", 5),
        ("Question 2: Coins (4 marks)", "2: Coins", "Question 2: Coins", 4),
        ("Question: 3 coins", "3 coins", "3 coins", 0),
        ("Question: Turning points", "Turning points", "Turning points", 0),
        ("Exercise: Dice: 7 points", "Dice: 7 points", "Dice: 7 points", 0),
        ("Exam question: Coins [2 marks]", "Coins [2 marks]", "Coins [2 marks]", 0),
        ("Exercise: (200 points)", "(200 points)", "(200 points)", 0),
        ("Exercise: Coins [2 marks]\n- Precision: 2 d.p.", "Coins [2 marks]", "Coins", 2),
    ],
)
def test_a_questions_heading_gives_its_name_and_marks(heading, name, idea, marks):
    topic = topic_from(f"# Quiz\n## {heading}\n- Question: A coin?\n- Answer: 1/2\n", "a.md")
    assert (list(topic.exercises), topic.idea_of(name), topic.total_marks) == ([name], idea, marks)


HANDS = list(permutations("rrrbbbbb", 2))
DICE = list(product(range(1, 7), repeat=2))


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (
            "Let: n = 3;; Let: k = 1;; Bag: red = n, blue = n + 2;; Draws: k + 1;; Ask: red >= {k}",
            share(HANDS, lambda hand: "r" in hand),
        ),
        (
            "Let: red = 3;; Let: blue = 5;; Bag: {red} red, {blue} blue"
            ";; Draws: 2;; Find: red, then blue",
            share(HANDS, lambda hand: hand == ("r", "b")),
        ),
        (
            "Let: n = 3;; Bag: n red, 2n - 1 blue;; Draws: 2;; Ask: same colour",
            share(HANDS, lambda hand: hand[0] == hand[1]),
        ),
        ("Let: p = 1/3;; Spinner: hit {p}, miss 1 - {p};; Draws: 2;; Ask: no hits", Fraction(4, 9)),
        ("Let: p = 30;; Spinner: hit {p}%, miss rest;; Ask: hit", Fraction(3, 10)),
        (
            "Let: k = 9;; Spinner: two dice;; Ask: total at least {k};; Answer: `10/36`",
            share(DICE, lambda roll: sum(roll) >= 9),
        ),
        ("Spinner: a die;; Draws: 2;; Ask: mean total", Fraction(sum(map(sum, DICE)), 36)),
        ("Spinner: a die;; Until: 6", 6),
        ("Let: N = 2;; Bag: N red, 3 blue;; Ask: red;; Answer: 0.4", Fraction(2, 5)),
        ("Let: n = 2;; Bag: n red, 2n blue;; Draws: 3;; Ask: red >= {n}", Fraction(4, comb(6, 3))),
        (
            "Let: a = 2;; Spinner: a die;; Draws: a;; Ask: total > {a};; Answer: 0.972",
            Fraction(35, 36),
        ),
        ("Let: cost = 2;; Spinner: a die;; Prizes: 6: 9, 5: 1;; Price: cost", Fraction(-1, 3)),
        (
            "Let: r = 2;; Stages:;;   - urn: A 1/3, B rest;;   - ball if A: {r} red, 3 blue"
            ";;   - ball if B: 4 red, 1 blue;; Ask: A;; Given: red",
            Fraction(1, 5),
        ),
        (
            "Let: dog = 18;; Facts:;;   total = 30;;   dog = {dog};;   cat = 10"
            ";;   both = 6;; Ask: neither",
            Fraction(30 - 18 - 10 + 6, 30),
        ),
        (
            "Let: boys = 12;; Facts:;;   | | glasses | no glasses |;;   |-|-|-|"
            ";;   | boys | boys | 18 |;;   | girls | boys - 4 | 22 |;; Ask: boys;; Given: glasses",
            Fraction(12, 20),
        ),
        ("Let: k = 4;; Bag: {k} white, n black;; Draws: 2;; Ask: both white;; Answer: 2/15", 6),
        ("Bag: n red, 10 - n blue;; Draws: 2;; Ask: different;; Answer: 7/15;; Amount: 7", 7),
        (
            "Spinner: hit 30%, miss rest;; Draws: n;; Ask: at least one hit;; Answer: at least 0.9",
            7,
        ),
    ],
)
def test_the_answer_and_the_steps_come_from_the_notation(items, expected):
    (exercise,) = question(items)
    assert exercise.answer == expected
    assert exercise.check(str(expected))
    assert exercise.said()
    result = exercise.explain().result
    assert str(expected) in (map(str, result) if hasattr(result, "__len__") else [str(result)])


@pytest.mark.parametrize(
    "items",
    [
        "### a;; Ask: both white;; Answer: 2/15;; ### b;; Ask: both black;; ### c;; Amount: n + 4",
        "Ask: both white;; Answer: 2/15;; ### a;; ### b"
        ";; Ask: both black;; Answer: 1/3;; ### c;; Amount: n + 4",
    ],
)
def test_later_parts_use_the_unknown_that_was_found(items):
    parts = question(f"Bag: 4 white, n black;; Draws: 2;; {items}")
    both_black = share(list(combinations("wwwwbbbbbb", 2)), lambda hand: "w" not in hand)
    assert [part.answer for part in parts] == [6, both_black, 10]


def test_later_parts_use_the_letter_that_facts_settle():
    facts = "Facts:;;   A = x;;   B = 2x;;   A and B are independent"
    parts = question(f"{facts};; ### a;; Ask: A and B;; Answer: 0.18;; ### b;; Ask: A or B")
    assert [part.answer for part in parts] == [
        Fraction("0.3"),
        1 - Fraction("0.7") * Fraction("0.4"),
    ]


@pytest.mark.parametrize(("both", "right", "wrong"), [("0.2", "Yes.", "no"), ("0.1", "לא", "כן")])
def test_independence_is_answered_with_yes_or_no(both, right, wrong):
    facts = f"Facts:;;   A = 0.5;;   B = 0.4;;   A and B = {both}"
    (exercise,) = question(f"{facts};; Ask: are A and B independent?")
    verdicts = [exercise.check(typed).verdict for typed in (right, wrong, "1", exercise.shown())]
    assert verdicts == ["right", "wrong", "again", "right"]
    assert len(exercise.explain()) > 1


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("p²", 0.09),
        ("3 × p² - 2 × p³", 0.216),
        ("(1 - p)³", 0.343),
        ("√p", 0.3**0.5),
        ("1 - sqrt(p)", 1 - 0.3**0.5),
        ("√(p × (1 - p))", 0.21**0.5),
        ("√p²", 0.3),
        ("p^(1/3)", 0.3 ** (1 / 3)),
    ],
)
def test_a_power_or_a_root_may_be_the_answer_and_the_last_step(formula, expected):
    (exercise,) = question(f"Let: p = 0.3;; Answer: `{formula}`;; Step: So. `{formula}`")
    assert isclose(exercise.answer, expected)
    assert isclose(float(exercise.explain().result), expected)
    assert exercise.check(f"{expected:.3f}")


def test_prose_and_tables_in_a_question_are_shown_and_its_working_is_not():
    source = """# Quiz
## Question
- Let: boys = 12

The *table* counts a class.

| | Glasses | No glasses |
|---|---|---|
| Boys | boys | 18 |
| Girls | {boys - 4} | 22 |

- Question: How likely is a boy with glasses?
- Facts: the table
- Ask: boys and glasses
- Step: Add up.

| | All |
|---|---|
| Students | 60 |
"""
    exercise = topic_from(source, "a.md").exercise("Q1", 0)
    page = escape(exercise.question)
    assert re.search("<em>table</em>.*<table.*>12<.*>8<.*</table>.*How likely", page, re.DOTALL)
    assert "60" not in page
    assert exercise.answer == Fraction(12, 60)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("### (a)", "### First of all", 9, "### (a) [2 marks]"),
        ("### (b)", "### a", 14, "two parts called (a)"),
        ("- Marks: 3\n", "", 14, "its marks too"),
        ("- Marks: 3", "- Marks: many", 18, "not a number of marks"),
        ("### (b)", "### (b) [4 marks]", 18, "both 4 marks and 3 marks"),
        (": Marbles", ": Marbles [6 marks]", 3, "have 5 marks in all"),
        ("- Marks: 2", "- Marks: 2\n- Precision: roughly", 13, "not a precision"),
        ("- Marks: 2", "- Marks: 2\n- Answer: `red/(red + 5)`", 13, "as described gives"),
        ("- Marks: 2", "- Marks: 2\n- Step: So. `1/99`", 13, "does not come to"),
        ("- Marks: 2", "- Marks: 2\n- Success: red = 2", 13, "just one of"),
        ("- Ask: both red\n", "", 9, "needs its answer"),
        ("- Ask: both blue", "- Answer: 1/2", 14, "lacks: Find"),
        ("Ask: both red", "Ask: both rde", 11, "rde"),
        ("Ask: both red", "Ask: number of red", 11, "whole table"),
        ("{red} red, 5 blue", "red = red, blue = 5", 6, "curly brackets"),
        ("{red} red, 5 blue", "red crimson, red blue", 6, "curly brackets"),
        ("{red} red, 5 blue", "{rde} red, 5 blue", 6, "Did you mean red?"),
        ("{red} red, 5 blue", "1{red} red, 5 blue", 6, "sign is missing"),
        ("# Quiz\n", "# Quiz\n## Class\n", 2, "needs an experiment"),
    ],
)
def test_a_fault_of_a_question_is_reported_with_its_line(old, new, line, cause):
    faults = faults_of(changed(old, new, QUIZ))
    assert list(faults) == [line]
    assert cause in faults[line]


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ("Bag: n red, 10 - n blue;; Draws: 2;; Ask: different;; Answer: 7/15", "n can be 3, 7"),
        ("Bag: n red, 5 blue;; Ask: red;; Answer: 0.3", "No value of n"),
        ("Ask: both red", "something to ask about"),
        ("Let: k = 1;; Bag: 3 red, 5 blue;; Draws: 2;; Ask: red >= k", "curly brackets"),
        ("Stages:;;   urn: A 1/3, B rest;;   ball if Z: 2 red, 3 blue;; Ask: red", "line 6"),
        ("Facts: the table;; Ask: A", "one table"),
        ("".join(f"### {n};; " for n in range(11)) + "Answer: 1", "at most 10 parts"),
    ],
)
def test_a_question_with_no_one_answer_is_refused(items, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        question(items)


def test_a_file_with_nothing_to_do_is_refused():
    assert "## Question 1" in faults_of("# Quiz\n\nGood luck.\n")[1]


def test_text_opens_the_question_below_it():
    source = changed("## Question", "## Text: Part one\nRead well.\n## Question", QUIZ)
    topic = topic_from(source + "## Text\nThe end.\n", "a.md")
    assert topic.opening("Marbles") == "## Part one\n\nRead well."
    assert topic.opening("decide") == "The end."


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_quiz_agrees_with_its_own_words(language):
    cm.set_language(language)
    topic = topic_from(shipped_source("quiz"), "a.md")
    assert (topic.language, topic.total_marks) == (language, 15)
    for seed in range(6):
        parts = [topic.exercise(name, seed) for name in topic.exercises]
        red, (boys, _, girls, _) = int(numbers(parts[0].stem)[0]), numbers(parts[2].stem)
        p = next(n for n in map(Fraction, ("0.6", "0.7", "0.8")) if n**2 in numbers(parts[4].stem))
        assert [part.answer for part in parts] == [
            Fraction(comb(red, 2), comb(red + 5, 2)),
            Fraction(comb(red, 2), comb(red + 5, 2) - comb(5, 2)),
            boys / (boys + girls),
            boys * 22 == girls * 18,
            p,
            p**5 + 5 * p**4 * (1 - p),
            numbers(parts[6].question)[-1] ** 2,
        ]
        assert all(part.check(part.shown()) and part.explain() for part in parts)


def test_the_quizzes_in_the_manual_work():
    manual = (ROOT / "docs" / "quizzes.md").read_text(encoding="utf-8")
    topic = topic_from("\n".join(re.findall("```markdown\n(.*?)```", manual, re.DOTALL)), "a.md")
    answers = [topic.exercise(name, 0).answer for name in topic.exercises]
    assert (answers[3:], topic.total_marks) == ([6, Fraction(1, 3), Fraction(1, 6), 7], 12)


def test_the_steps_wait_until_they_are_asked_for():
    program = (
        "import sys; from cardmath.classroom.course import topic_from\n"
        "topic_from(sys.argv[1], 'a.md').exercise('Marbles (a)', 0).check('1/6')\n"
        "sys.exit('sympy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, QUIZ], check=True, cwd=ROOT)


def test_any_damage_gives_a_quiz_that_works_or_a_refusal():
    working = 0
    for topic in still_opening(shipped_source("quiz"), seed=2, tries=25):
        parts = [topic.exercise(name, 99) for name in topic.exercises]
        assert all(part.check(part.shown()) and part.explain() for part in parts)
        working += 1
    assert 0 < working < 25
