"""Pasted tables of any size, with blank cells and letters, against the people that they count."""

import random
import re
import subprocess
import sys
from fractions import Fraction as F
from itertools import product

import pytest

import cardmath as cm
from cardmath.chance.problems.fact_letters import solutions_of
from cardmath.chance.problems.fact_questions import Independence, chance_of, table_of
from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.phrases import Asked, Phrase, all_of, negated
from cardmath.chance.problems.stated import Stated
from cardmath.errors import WordingError
from cardmath.notation.facts.grids import cells_of
from cardmath.notation.facts.tables import table_in
from cardmath.notation.text.amounts import read_amount
from tests.helpers import assert_four_ways, is_near

CLASS = "\tglasses\tno glasses\nboys\t12\t18\ngirls\t8\t22"


def named(*names):
    return all_of([Phrase("name", name) for name in names])


def known_from(text):
    stated, rest = table_in(text)
    assert rest == "\n" * (len(text.splitlines()) - 1)
    return Knowledge(stated)


def with_totals(counts):
    rows = [[*row, sum(row)] for row in counts]
    return [*rows, list(map(sum, zip(*rows, strict=True)))]


def typed(rows):
    """A table whose last row and column are totals."""
    lines = [["", *(f"c{j}" for j in range(len(rows[0]) - 1)), "Total"]]
    lines += [[f"r{i}" if i < len(rows) - 1 else "Total", *row] for i, row in enumerate(rows)]
    return "\n".join("\t".join(map(str, line)) for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        CLASS,
        CLASS.removeprefix("\t"),
        "Class 7" + CLASS,
        CLASS.replace("\n", "\t\r\n\r\n"),
        CLASS.replace("\t", ","),
        CLASS.replace("\t", "; "),
        CLASS.replace("\t", "    "),
        '"sex, by eyes",glasses,"no glasses"\n"boys",12,18\ngirls,8,22',
        "| | **glasses** | no glasses |\n|---|:-:|--:|\n| boys | 12 | 18 |\n| girls | 8 | 22 |",
        "x | glasses | no glasses\n--- | --- | ---\nboys | 12 | 18\ngirls | 8 | 22",
        "glasses none\nboys 12 18\ngirls 8 22",
        "\tglasses\tno glasses\tTotal\nboys\t12\t?\t30\ngirls\t\t22\nTOTAL:\t20\t-\t60",
        "\tglasses\tno glasses\nboys\t20%\t30%\ngirls\t2/15\t",
        "\tglasses\tno glasses\tTotal\nboys\t0.2\t\t0.5\ngirls\t\nTotal\t1/3\t\t100%",
        "\tglasses\tno glasses\tTotal\nboys\t3x\t18\t30\ngirls\t2x\t22",
        "\tglasses\tno glasses\tTotal\nboys\t12\t18\t30\nTotal\t20\t40\t60",
        "\tglasses\tno glasses\tסה״כ\n\u200fboys\t12\t\t30\ngirls\t\t\t\nסך הכל\t20\t\t60",
    ],
)
def test_a_table_is_read_however_it_is_pasted(text):
    question = chance_of(known_from(text), Asked(named("boys"), named("glasses")))
    assert question.exact() == question.explain().result == F(3, 5)


def test_the_lines_around_a_table_keep_their_numbers():
    stated, rest = table_in(f"total = 60\n{CLASS}\nP(boys | glasses) = 0.6\ntall = 7")
    assert rest == "total = 60\n\n\n\nP(boys | glasses) = 0.6\ntall = 7"
    assert stated.groups == [("boys", "girls"), ("glasses", "no glasses")]
    assert "N(girls and no glasses) = 22" in stated.told()


@pytest.mark.parametrize(
    "text",
    [
        "P(A) = 0.3, P(B) = 0.4\nP(C) = 0.1, P(D) = 0.2",
        "dog\t18\ncat\t10\nboth\t6",
        "dog\tx\ncat\t2x",
        "dog, 18\ncat, 10",
        "dog 18, cat 10\nboth 6, neither 8",
        "dog = 18\t\t\ncat = 10\t\t",
        "dog:  18\ncat:  10",
        "A, B are independent\nA, 0.5\nB, 0.4",
        "A independent\nA 0.5\nB 0.4",
        "A 0,5\nB 0,4",
        "dog\t=\t18\ncat\t=\t10",
        "P(A | B) = 0.3\nP(B | A) = 0.4",
        "A and B are independent\nA and B 0.2",
        "",
    ],
)
def test_ordinary_lines_are_no_table(text):
    assert table_in(text) == (None, text)


@pytest.mark.parametrize(
    "text",
    [
        "red\tblue\tgreen\n5\t3\t2",
        "colour,red,blue,green,Total\ncount,5,3,?,10",
        "colour\tcount\nred\t5\nblue\t3\ngreen\t2",
        "red | blue | green\n0.5 | 0.3 | x",
    ],
)
def test_a_table_may_have_one_way(text):
    table = table_of(known_from(text))
    assert table.exact() == {"red": F(1, 2), "blue": F(3, 10), "green": F(1, 5)}
    assert list(table.explain().result) == [F(1, 2), F(3, 10), F(1, 5)]


def test_a_lone_row_is_an_event_unless_it_is_a_caption():
    with pytest.raises(cm.TooFewFactsError):
        chance_of(known_from(CLASS.rpartition("\n")[0]), Asked(named("glasses")))
    marks = known_from("ציון\t7\t8\t9\nמספר התלמידים\t5\t3\t2")
    assert chance_of(marks, Asked(named("8"))).exact() == F(3, 10)


def test_a_letter_may_be_a_chance_with_a_condition():
    a, b = named("A"), named("B")
    facts = {Asked(a): "0.4", Asked(b, a): "p", Asked(b, negated(a)): "2p", Asked(b): "0.32"}
    found = solutions_of(Stated([(k, read_amount(text)) for k, text in facts.items()]), "p")
    assert found == [F(1, 5)]
    assert "p × 0.4 + 2p × (1 − 0.4) = 0.32" in repr(found.explain())


def test_headings_that_overlap_are_facts_and_no_group():
    assert table_in("dog\tcat\tboth\n18\t10\t6") == (None, "\ndog = 18, cat = 10, both = 6")
    listed = "Event\tChance\nA\t0.5\nB\t0.4\nA or B\t0.7"
    assert table_in(listed) == (None, "\nA = 0.5\nB = 0.4\nA or B = 0.7")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (CLASS.replace("22", "2 2 o"), 3, "'girls / no glasses' holds '2 2 o'"),
        ("\tYes\tNo\nYes\t1\t2\nNo\t3\t4", 2, "'Yes' heads two"),
        (CLASS.replace("22", "2 (40%)"), 3, r"holds '2 \(40%\)'"),
        (CLASS.replace("22", "0,5"), 3, "head counts, and also '0.5'"),
        (CLASS.replace("girls", "Boys"), 3, "'Boys' heads two"),
        (CLASS.replace("girls", ""), 3, "no name"),
        (CLASS + "\t7", 3, "3 cells after its name, and the table has 2"),
        (CLASS + "\ntotal\t60", 4, "1 cell after"),
        ("    glasses    none\nboys    12    18\ngirls        22", 3, r"Write \?"),
        ("boys\t12\t18\ngirls\t8\t22", 1, "names of its columns"),
        ("sex\tglasses\tnone\nboys\t12\t18\t\ngirls\t8\t22\t", 1, "empty cell"),
        (f"{CLASS}\n\n{CLASS}", 5, "second table"),
        (typed([[1] * 30] * 30), 1, "too large"),
    ],
)
def test_a_refusal_names_the_line(text, line, cause):
    with pytest.raises(WordingError, match=cause) as refusal:
        table_in(text)
    assert refusal.value.line == line


def test_pasted_text_fills_a_grid():
    rows = [["", "glasses", "no glasses"], ["boys", "12", "18"], ["girls", "8", "22"]]
    assert cells_of(CLASS.removeprefix("\t")) == cells_of(CLASS.replace("\t", ",")) == rows
    assert cells_of("12\t18\r\n8\t\r\n") == [["12", "18"], ["8", ""]]
    assert cells_of("12") is None


@pytest.mark.parametrize("seed", range(30))
def test_a_table_with_gaps_gives_the_truth_or_a_range_around_it(seed):
    dice = random.Random(seed)
    height, width = (10, 10) if seed < 3 else (dice.randint(2, 6), dice.randint(2, 6))
    full = with_totals([[dice.randint(0, 9) for _ in range(width)] for _ in range(height)])
    hidden = dice.choice([0.1, 0.3, 0.6])
    known = known_from(typed([["?" if dice.random() < hidden else n for n in r] for r in full]))
    for _ in range(3):
        i, j = dice.randrange(height), dice.randrange(width)
        asked, truth = Asked(named(f"r{i}", f"c{j}")), F(full[i][j], full[-1][-1])
        if full[-1][j] and dice.random() < 0.5:
            asked, truth = Asked(named(f"r{i}"), named(f"c{j}")), F(full[i][j], full[-1][j])
        try:
            found = (chance_of(known, asked).explain().result,) * 2
        except cm.TooFewFactsError as refusal:
            found = refusal.low, refusal.high
        assert found[0] <= truth <= found[1]


@pytest.mark.parametrize("seed", range(10))
def test_the_range_is_that_of_every_table_with_those_totals(seed):
    dice = random.Random(seed)
    full = with_totals([[dice.randint(1, 4) for _ in range(3)] for _ in range(2)])
    tops = product(*(range(total + 1) for total in full[-1][:3]))
    chances = [F(top[0] + top[1], full[0][-1]) for top in tops if sum(top) == full[0][-1]]
    known = known_from(typed([["", "", "", row[-1]] for row in full[:2]] + full[2:]))
    with pytest.raises(cm.TooFewFactsError) as refusal:
        chance_of(known, Asked(Phrase("or", parts=(named("c0"), named("c1"))), named("r0")))
    assert (refusal.value.low, refusal.value.high) == (min(chances), max(chances))


def test_the_whole_table_and_its_independence():
    counts = [[a * b for b in (1, 2, 4)] for a in (1, 3, 5)]
    known = known_from(typed(with_totals(counts)))
    cells = {(f"r{i}", f"c{j}"): F(counts[i][j], 63) for i in range(3) for j in range(3)}
    table = table_of(known)
    assert table.exact() == cells
    assert all(is_near(table.sample(seed=1)[cell], chance) for cell, chance in cells.items())
    assert "events are independent" in repr(Independence(known).explain())
    counts[2][2] += 1
    assert Independence(known_from(typed(with_totals(counts)))).exact() is False


def test_a_wrong_total_is_named_with_its_row_alone():
    rows = with_totals([[1, 2], [3, 4], [5, 6]])
    rows[1][-1] = 8
    with pytest.raises(cm.ImpossibleError) as refusal:
        known_from(typed(rows))
    facts = "N(r1 and c0) = 3, N(r1 and c1) = 4, N(r1) = 8. By the others, N(r1) must be 7."
    assert str(refusal.value).endswith(f"true: {facts}")


def test_a_total_that_is_too_small_says_how_large_it_must_be():
    with pytest.raises(cm.ImpossibleError, match="the total must be at least 52"):
        cm.problem(facts=f"{CLASS}\ntotal = 50", ask="boys")


def test_a_head_count_is_whole_and_not_negative():
    with pytest.raises(cm.ImpossibleError, match=r"comes to 3\.5"):
        known_from(typed([["x", "x", 7], [1, 2, ""], ["", "", ""]]))
    with pytest.raises(cm.ImpossibleError, match="clash"):
        known_from(typed([["x", "x - 9", 7], [1, 2, ""], ["", "", ""]]))


@pytest.mark.parametrize(
    ("rows", "letter", "solutions", "equation"),
    [
        ([["x", "2x", 30], [8, 22, ""], ["", "", ""]], "x", [10], "x + 2x = 30"),
        ([["x", "x + 3", ""], [8, "y", 30], ["", "", 61]], "x", [14], "8 + y = 30"),
        ([["p", "2p", ""], [0.3, 0.1, ""], ["", "", ""]], "p", [F(1, 5)], "p + 2p + 0.3 + 0.1 = 1"),
        ([["x + 5", 4, 7], [8, 22, ""], ["", "", ""]], "x", [-2], "+ 4 = 7"),
        ([[12, 18, "40%"], ["", "", ""], ["", "", "n"]], "n", [75], "(12 + 18)/n = 0.4"),
    ],
)
def test_the_facts_settle_a_letter(rows, letter, solutions, equation):
    found = solutions_of(table_in(typed(rows))[0], letter)
    assert found == solutions == list(found.explain().result)
    assert equation in repr(found.explain())
    assert list(found.sample(100, seed=1)) == solutions
    cm.set_language("he")
    assert all(re.search("[א-ת]", step.text) for step in found.explain())


def test_a_stated_answer_or_independence_settles_a_letter():
    stated, _ = table_in(CLASS.replace("12", "x"))
    with pytest.raises(cm.TooFewFactsError, match="find x"):
        solutions_of(stated, "x")
    found = solutions_of(stated, "x", Asked(named("boys"), named("glasses")), read_amount("3/5"))
    assert found == [12]
    assert "x/(x + 8) = 3/5" in repr(found.explain())
    assert is_near(found.sample(seed=1)[12], F(3, 5))
    assert found.plot().data
    stated, _ = table_in(CLASS.replace("12", "x").replace("22", "24"))
    stated.independent.append((named("boys"), named("glasses")))
    assert solutions_of(stated, "x") == [6]
    assert_four_ways(chance_of(Knowledge(stated), Asked(named("boys"))), F(3, 7))


@pytest.mark.parametrize(
    ("names", "answer", "chance"),
    [("AB", "0.64", 0.4), ("ABC", "0.488", 0.2), ("AB", "0.5", 1 - 0.5**0.5)],
)
def test_independent_events_may_share_an_unknown_chance(names, answer, chance):
    events = tuple(map(named, names))
    stated = Stated([(Asked(each), read_amount("p")) for each in events], independent=[events])
    found = solutions_of(stated, "p", Asked(Phrase("or", parts=events)), read_amount(answer))
    assert list(map(float, found)) == pytest.approx([chance])
    assert float(found.explain().result[0]) == pytest.approx(chance)


def test_a_letter_that_the_facts_leave_open_is_refused():
    with pytest.raises(cm.TooFewFactsError, match="independence"):
        cm.problem(facts="P(A) = p\nA, B and C are independent", ask="A or B or C", answer="0.5")


def test_a_table_shows_only_what_was_stated_and_loads_nothing_heavy():
    program = f"""
import sys, cardmath as cm
from cardmath.notation.facts.tables import table_in
print(cm.Venn(table_in({CLASS!r})[0]).stated_table()[1:], {{"numpy", "sympy"}} & set(sys.modules))
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    rows = [["boys", "12", "18", ""], ["girls", "8", "22", ""], ["Total", "", "", ""]]
    assert printed == f"{rows} set()\n"
