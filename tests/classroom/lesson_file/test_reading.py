"""A teacher's file: as people save it, with each kind of fault, and past each limit."""

import html
import re
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

import cardmath as cm
from cardmath import classroom
from cardmath.classroom.course import TOPICS, topic_from, topic_of
from cardmath.classroom.course.shipped import EXAMPLE, shipped_source
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.cli import main
from cardmath.language import LANGUAGES, speaking
from tests.helpers import ROOT

SMALL = """# Socks

## Predict
- Situation: A drawer.
- Decision: Bet?
  - [ ] Yes
  - [x] No
- Ask: How likely?
- Why: It is {chance}.

## Experiment
- Bag: red = 3, blue = 5
- Draws: 2
- Success: red = 2

## Exercise: Sweets
- Let: green = 3 to 7
- Let: all = green + 4
- Question: {green} of {all}?
- Answer: `green/all`
- Mistake: Odds: Divide by all. `green/4`
"""


def changed(old, new, source=SMALL):
    assert source.count(old) == 1
    return source.replace(old, new)


def faults_of(source):
    with pytest.raises(cm.CardmathError) as refusal:
        topic_from(source, "my.md")
    found = re.findall(r"^my\.md, line (\d+): (.*)", str(refusal.value), re.MULTILINE)
    return {int(line): cause for line, cause in found}


def essence(topic):
    made = [topic.exercise(name, 1) for name in topic.exercises]
    exercises = [(e.question, e.answer, e.mistakes, e.extras, e.lines) for e in made]
    return topic.bare_title, topic.chance(), topic.choices(), topic.best, exercises


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("course", TOPICS, ids=lambda topic: topic.key)
def test_a_copy_of_one_of_the_ten_has_no_fault_and_is_that_lesson(course, language):
    cm.set_language(language)
    main(["lesson", "new", course.name, "--from", str(course.number), "--language", language])
    copy = topic_of(f"{course.name}.md")
    assert essence(copy) == essence(course)
    assert (copy.language, copy.name) == (language, f"my-{course.name}")


def test_a_copys_words_ranges_and_labels_can_be_changed():
    source = changed("unseen = 30 to 67", "unseen = 1000", TOPICS[3].source)
    copy = topic_from(changed("- axis: Her cards,", "- axis: <i>Dealt</i>", source), "mine.md")
    assert copy.exercise("next_card", 3).question.startswith("1000 cards are unseen")
    assert "&lt;i&gt;Dealt" in copy.experiment.picture(1, {"cards": 2, "unseen": 20}).markup
    assert "&lt;i&gt;" not in TOPICS[3].experiment.picture(1, {"cards": 2, "unseen": 20}).markup
    faults = faults_of(changed("which ends at {right}", "which ends at {left}", source))
    assert [cause[:28] for cause in faults.values()] == ["'left' has no value here. Ch"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: re.sub("(?m)^( *)- ", r"\1* ", text).replace("  ", "\t"),
        lambda text: re.sub("(?m)^- ([^:]*):", r"- **\1:**", text),
        lambda text: re.sub("(?m)^- (?!Tree|עץ)", "", text),
        lambda text: re.sub("(?m)^(?=.)", "\u200f", text).replace("\n", "  \n"),
        lambda text: text.replace("[", "\\[").replace("]", "\\]").replace("[x", "[X"),
        lambda text: re.sub(r"(?m)^(- [^`\n]{40}[^ `\n]*) (?=[^`\n]*$)", "\\1\n  ", text),
        lambda text: "\n\n" + text.replace("\n## ", "\n---\n\n## ").replace(" = ", "\xa0= "),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(language, save):
    with speaking(language):
        source = shipped_source(EXAMPLE)
    assert save(source) != source
    assert essence(topic_from(save(source), "a.md")) == essence(topic_from(source, "a.md"))


def test_hebrew_may_be_saved_by_an_old_windows_and_may_name_its_numbers():
    source = changed("# Socks", "# שני גרביים בחושך, והסתברות של הוצאה ללא החזרה")
    topic = topic_from(source.replace("green", "ירוקות").encode("cp1255"), "a.md")
    assert topic.language == "he"
    assert "שני גרביים" in topic.title
    assert topic.exercise("Sweets", 1).answer == topic_from(SMALL, "a").exercise("Sweets", 1).answer


TREE = "- Tree:\n  - A `1/2`\n  - B `1/3`\n"
TABLE = "\n| | A | B | Total |\n|-|-|-|-|\n| x | 1 | ? 2 | 4 |\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("# Socks", "Socks", 1, "begins with its title"),
        ("## Exercise:", "## Exersise:", 16, "Did you mean Exercise?"),
        ("## Exercise:", "# Practice:", 16, "Only the title"),
        ("## Exercise: Sweets", "## Exercise: play", 16, "is taken"),
        ("- Mistake:", "- Mistaek:", 21, "Did you mean Mistake?"),
        ("- Ask: How likely?\n", "", 3, "lacks: Ask"),
        ("[x]", "[ ]", 5, "the right one"),
        ("A drawer.", "It is {chance}.", 4, "'chance' has no value"),
        ("A drawer.", "A {drawer.", 4, "curly bracket"),
        ("- Draws: 2", "- Draws: 9", 13, "At most 8"),
        ("- Draws: 2", "- Draws: 2\n- Draws: 3", 14, "twice"),
        ("- Draws: 2", "- Put back: maybe", 13, "not a clear answer"),
        ("- Draws: 2", "- Given: red = 5", 13, "never"),
        ("Bag: red = 3, blue = 5", "Spinner: red = 30%, blue = 60%", 12, "add up to 0.9"),
        ("- Bag: red = 3, blue = 5\n", "", 11, "just one of"),
        ("Bag: red = 3, blue = 5", "Cards: bays", 12, "Did you mean bayes?"),
        ("Success: red", "Success: rde", 14, 'Did you mean "red"?'),
        ("3 to 7", "7 to 3", 17, "No numbers run"),
        ("3 to 7", "0.1 to 0.5", 17, "needs its step"),
        ("3 to 7", "1 to 10^12", 17, "at most"),
        ("all = green + 4", "green = 4", 18, "already has"),
        ("all = green + 4", "all = 2green", 18, "sign is missing"),
        ("all = green + 4", "all = 9 + 0/(green - 5)", 18, "divides by zero"),
        ("all = green + 4", "all = 9\n- Require: green > 7", 19, "hardly ever"),
        ("all = green + 4", "all = 7^2000", 18, "190 digits"),
        ("all = green + 4", "all = at_least(1, 100, 1/3^99)", 18, "190 digits"),
        ("all = green + 4", "all = C(green)", 18, "takes 2 numbers"),
        ("{green} of", "{gren} of", 19, "Did you mean green?"),
        ("`green/all`", "`all/green`", 20, "write Amount"),
        ("`green/all`", "`green/all/2`", 20, "two ways"),
        ("`green/all`", "`9^9^9^9`", 20, "two ways"),
        ("`green/all`", "`2000^2000`", 20, "too large"),
        ("`green/all`", f"`{'(' * 30}1{')' * 30}`", 20, "too large"),
        ("`green/all`", f"`{'0+' * 200}0`", 20, "at most 200"),
        ("`green/all`", "`__import__('os').mkdir('ran')`", 20, "has no value"),
        ("{green} of", "{green.__class__} of", 19, "sign is missing"),
        (" `green/4`", "", 21, "formula is missing"),
        ("`green/4`", "`1 - 4/all`", 21, "always gives the right answer"),
        ("`green/4`\n", "`green/4`\n- Step: Divide. `green/9`\n", 22, "does not come to"),
        ("`green/4`\n", f"`green/4`\n{TREE}", 24, "add up to 5/6"),
        ("`green/4`\n", f"`green/4`\n{TABLE}", 25, "not the sums"),
        ("`green/4`\n", f"`green/4`\n{TABLE[:-4]}\n", 25, "needs 4 cells"),
        ("`green/4`\n", "`green/4`\n\nA thought.\n", 23, "among the answers"),
    ],
)
def test_a_fault_is_reported_with_its_line(old, new, line, cause, tmp_path):
    faults = faults_of(changed(old, new))
    assert list(faults) == [line]
    assert cause in faults[line]
    assert not (tmp_path / "ran").exists()


def test_one_check_reports_the_faults_of_every_section():
    source = changed("{green} of", "{gren} of", changed("green/4", "gren/4"))
    assert list(faults_of(changed("It is {chance}", "{luck}", source))) == [9, 19, 21]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (SMALL + " " * 100_000, "100,000"),
        (SMALL + "- Hint: " + "{1}" * 2_000, "30,000"),
        (SMALL + "".join(f"## Exercise: {n}\n" for n in range(30)), "at most 20 exercises"),
        (b"PK\x03\x04" + bytes(range(256)), "not a text file|begins with its title"),
        (b" ", "empty"),
    ],
    ids=["bytes", "formulas", "exercises", "zip", "empty"],
)
def test_a_file_past_a_limit_is_refused(source, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        topic_from(source, "a.md")


def still_opening(source, seed, tries):
    """Damage two lines at a time. Each copy either opens, or is refused with a line."""
    dice, lines = Random(seed), source.splitlines()
    for _ in range(tries):
        damaged = list(lines)
        for at in dice.sample(range(len(lines)), 2):
            cut = dice.randint(0, len(lines[at]))
            damaged[at] = dice.choice(["", lines[at][:cut], lines[at][cut:], dice.choice(lines)])
        try:
            topic = topic_from("\n".join(damaged), "a.md")
        except cm.CardmathError as refusal:
            assert str(refusal).startswith("a.md, line")  # noqa: PT017
        else:
            yield topic


def test_any_damage_gives_a_lesson_that_works_or_a_refusal():
    working = sum(
        bool(classroom.plan(topic).html and classroom.worksheet(topic).key.html)
        for topic in still_opening(shipped_source(EXAMPLE), seed=1, tries=40)
    )
    assert 0 < working < 40


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("10% to 30% by 10%", {"10%", "20%", "30%"}),
        ("0.1 to 0.35 by 0.1", {"0.1", "0.2", "0.3"}),
        ("1/3 or -2 to -1", {"1/3", "−2", "−1"}),
        ("200 × 35%", {"70"}),
        ("1 - 35%", {"65%"}),
        ("P(5, 2) + min(1, abs(-3)) + floor(7/2) + sqrt(16) + 2²", {"32"}),
        ("at_least(1, 10, 1/2)", {"1023/1024"}),
    ],
)
def test_a_number_is_drawn_and_written_as_it_was_typed(text, shown):
    source = changed("{green} of {all}?", "{x}", SMALL + f"- Let: x = {text}\n")
    topic = topic_from(source, "a.md")
    assert {topic.exercise("Sweets", seed).question for seed in range(40)} == shown


def share(cases, holds):
    return Fraction(sum(map(holds, cases)), len(cases))


HANDS, DICE = list(combinations("rrrbbbbb", 3)), list(product(range(1, 7), repeat=2))
WITH_A_RED = [hand for hand in HANDS if "r" in hand]


@pytest.mark.parametrize(
    ("experiment", "expected"),
    [
        (
            "Bag: r = 3, b = 5; Draws: 3; Success: r = 1 or b = 0",
            share(HANDS, lambda h: h.count("r") % 2),
        ),
        (
            "Bag: r = 3, b = 5; Draws: 3; Success: r >= 2; Given: r > 0",
            share(WITH_A_RED, lambda h: h.count("r") > 1),
        ),
        ("Bag: r = 3, b = 5; Draws: 2; Put back: yes; Success: r ≠ 0", 1 - Fraction(5, 8) ** 2),
        ("Spinner: on goal = 70%, wide = 0.3; Draws: 3; Success: on goal = 2", Fraction(441, 1000)),
        (
            "Spinner: 1, 2, 3, 4, 5, 6; Draws: 2; Success: total >= 9 and 6 = 0",
            share(DICE, lambda d: sum(d) > 8 and 6 not in d),
        ),
    ],
)
def test_an_experiments_answer_its_steps_and_its_trials_agree_with_a_count(experiment, expected):
    lines = "".join(f"- {line}\n" for line in experiment.split("; "))
    topic = topic_from(re.sub(r"- Bag.*\n.*\n.*\n", lines, SMALL), "a.md")
    assert topic.chance() == expected == Fraction(str(topic.explain().result))
    dice = Random(1)
    hits = sum(topic.experiment.trial(dice)[1] for _ in range(4_000))
    assert abs(hits / 4_000 - expected) < 0.027


def test_a_teachers_html_stays_text_everywhere():
    tag = "<img src=x onerror=alert(1)>"
    source = re.sub(
        r"(?m)^(#.*: .*|# .*|- (Situation|Why|Question|Hint|Teach): .*|  - \[.\] [^`\n]*)$",
        rf"\1 {tag}",
        shipped_source(EXAMPLE),
    )
    topic = topic_from(
        source.replace("- Green `", f"- {tag} `").replace("| Boys", f"| {tag}"), "a.md"
    )
    pages = [classroom.plan(topic).html, *(page.html for page in classroom.worksheet(topic))]
    pages.append(as_html(f"**Bold** {tag} [link](javascript:alert(1)) ![a](http://b/c.png) $x$"))
    for page in pages:
        assert html.escape(tag) in page
        assert not re.search("<img src=x|<a |<img alt=.a", page)
    assert "<strong>Bold</strong>" in pages[-1]


def test_the_commands_write_check_and_print_a_lesson(capsys, tmp_path):
    main(["lesson", "new", "socks"])
    main(["lesson", "check", "socks.md"])
    assert "13/28" in capsys.readouterr().out
    for command in ("plan", "worksheet"):
        main([command, "socks.md", "--language", "he"])
    made = sorted(path.name for path in tmp_path.glob("*.html"))
    assert made == [f"socks-{kind}-en.html" for kind in ("key", "plan", "worksheet")]
    (tmp_path / "socks.md").write_text(changed("green/all", "gren/all"), encoding="utf-8")
    for refused in (["new", "socks"], ["check", "socks.md"], ["check", "shoes.md"]):
        with pytest.raises(SystemExit, match="1"):
            main(["lesson", *refused])
    exists, fault, missing = capsys.readouterr().err.splitlines()
    assert "left as it is" in exists
    assert fault == "socks.md, line 20: 'gren' has no value here. Did you mean green?"
    assert missing.startswith("shoes.md: ")


def test_the_lesson_in_the_manual_works():
    manual = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    lesson, *others = re.findall("```markdown\n(.*?)```", manual, re.DOTALL)
    figures = next(each for each in others if each.startswith("- Tree"))
    assert topic_from(lesson, "a.md").chance() == Fraction(343, 1000)
    names = "".join(f"- Let: {name} = 3\n" for name in ("red", "blue", "walk", "girls"))
    for figure, blanks in zip(figures.split("\n\n"), (3, 1), strict=True):
        topic = topic_from(f"{lesson}{names}- Let: all = 6\n{figure}", "a.md")
        assert len(topic.exercise("Two kicks", 0).extras.fill_in.blanks) == blanks
