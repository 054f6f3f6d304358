"""One student's long run does not become the class's estimate."""

import random
from fractions import Fraction

import pytest

import cardmath as cm
from cardmath import classroom, cli
from cardmath.classroom.course import TOPICS
from cardmath.classroom.results.pooling import LARGEST_AIM
from cardmath.classroom.results.shares import pooled
from cardmath.classroom.student_work import StudentWork


def copied(*runs):
    works = (StudentWork("", n, f"Student {n}", None, [], *run) for n, run in enumerate(runs))
    return "".join(work.row() for work in works)


def test_a_share_counts_in_full_up_to_three_times_the_aim():
    assert [pooled([share], 100) for share in ((0, 0), (7, 300))] == [(0, 0), (7, 300)]
    assert [pooled([(wins, 11_620)], 100) for wins in (0, 581, 11_620)] == [
        (0, 300),
        (15, 300),
        (300, 300),
    ]


@pytest.mark.parametrize("chance", [0.02, 0.3])
def test_capping_neither_biases_the_estimate_nor_narrows_its_interval(chance):
    dice, runs, classes = random.Random(1), [10] * 4 + [36] * 20 + [400], 1_500
    estimates = []
    for _ in range(classes):
        shares = [(sum(dice.random() < chance for _ in range(run)), run) for run in runs]
        successes, trials = pooled(shares, 10)
        estimates.append(cm.Estimate.of_chance(successes / trials, trials))
    error = (chance * (1 - chance) / trials / classes) ** 0.5
    assert trials == 670
    assert sum(each.value for each in estimates) / classes == pytest.approx(chance, abs=3 * error)
    assert sum(chance in each for each in estimates) >= 0.95 * classes


def test_a_named_lesson_caps_every_row_and_says_so(tmp_path, capsys):
    rows = "Noa,100,7\nOmer,11620,581"
    pool = classroom.pool(text=rows, lesson=1)
    assert (pool.successes, pool.trials, pool.exact) == (22, 400, Fraction(1, 17))
    assert pool.groups[1].trials == 11_620
    (tmp_path / "class.csv").write_text(rows)
    cli.main(["pool", str(tmp_path / "class.csv"), "--lesson", "1"])
    assert "Omer ran 11,620 trials. They count as 300" in capsys.readouterr().out


def test_with_no_lesson_only_rows_copied_from_one_are_capped():
    assert max(topic.budget for topic in TOPICS) == LARGEST_AIM
    assert classroom.pool(text="Noa,100,7\nOmer,11620,581").trials == 11_720
    pool = classroom.pool(text=copied((100, 7), (11_620, 581)) + "Real cards, 1000, 60")
    assert (pool.successes, pool.trials, len(pool.warnings)) == (7 + 30 + 60, 1_700, 1)


def test_a_class_that_all_ran_long_or_a_student_alone_is_not_capped():
    assert classroom.pool(text=copied((5_000, 250), (5_000, 260), (9_000, 440))).trials == 19_000
    assert classroom.pool(text=copied((11_620, 581))).trials == 11_620
