"""A lesson file as Markdown: what editors make of it, what belongs to what, and near keys."""

import re
from fractions import Fraction

import pytest

import cardmath as cm
from cardmath.classroom.course import topic_from, topic_of
from cardmath.classroom.course.shipped import shipped_source
from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.first_format import migrated
from cardmath.classroom.lesson_file.outline import CODE
from cardmath.classroom.lesson_file.prose import as_html, written
from cardmath.classroom.lesson_file.sorting import sections_of
from cardmath.cli import main
from cardmath.present.markup import escape
from tests.classroom.lesson_file.test_reading import changed, essence, faults_of
from tests.helpers import ROOT

CASES = ROOT / "tests" / "data" / "lessons"
BASE = (CASES / "base.md").read_text(encoding="utf-8")
WHY, DRAWS = "- Why: It is only {chance}.\n", "- Draws: 2\n"


def case(name):
    topic = topic_of(CASES / f"{name}.md")
    assert topic.chance() == Fraction(4, 10) * Fraction(3, 9)
    return topic


def whole(topic):
    prose = [str(written(topic.prose(kind))) for kind in ("top", "predict", "experiment")]
    return essence(topic), prose, [topic.text(name) for name in ("situation", "ask", "why")]


def before_the_prediction(topic):
    texts = (topic.text(name) for name in ("situation", "decision", "ask"))
    return " ".join([topic.opening("predict"), *texts, *topic.choices()])


def line_of(text, source):
    return source[: source.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    "name",
    [
        *("escaped_backticks", "bold_headings", "bullets_round", "front_matter"),
        *("word_typed_via_pandoc", "comment_item", "comment_note"),
    ],
)
def test_a_case_is_the_same_lesson_and_so_is_its_students_copy(name):
    copy = case(name).students_source
    assert whole(case(name)) == whole(case("base")) == whole(topic_from(copy, "a.md"))
    assert not re.search("<!--|2/15|Given|title:", copy)


@pytest.mark.parametrize(
    ("name", "html"),
    [
        ("table_intro", "<tr><td>green</td><td>4</td></tr>"),
        ("indented_list", "<ul><li>one</li><li>two</li></ul>"),
        ("stars_in_prose", "There are 4*3*2 orders."),
    ],
)
def test_a_cases_prose(name, html):
    assert html in as_html(case(name).prose("top"))


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("situation_two_paragraphs", "white ones.\nYou take two."),
        ("set_of_two", "Let A = {2,4} and B = {6}."),
        ("powers_in_item", "Compare 2**3 with 3**2."),
        ("escaped_dollar", "You win $5."),
        ("latex_frac", "Is it \u20664/10\u2069?"),
    ],
)
def test_a_cases_situation(name, end):
    situation = case(name).text("situation")
    assert situation.endswith(end)
    assert ("<mfrac>" in escape(situation)) == (name == "latex_frac")


@pytest.mark.parametrize("name", ["why_two_paragraphs", "why_with_list"])
def test_all_of_a_cases_why_stays_hidden(name):
    assert "in 15" in case(name).text("why")
    assert "15" not in before_the_prediction(case(name))


@pytest.mark.parametrize(
    "more",
    [
        "\nIt is 2 in 15.\n",
        "- it is 2 in 15\n",
        "\n1. it is 2 in 15\n",
        "\n| Ways | All |\n|-|-|\n| 2 | 15 |\n",
        "\n### In short\n\n> 2 in 15\n",
        "\n```\n2/15\n```\n",
        "\n$$\n\\frac{2}{15}\n- 0\n$$\n",
    ],
)
def test_whatever_follows_why_is_part_of_it(more):
    topic = topic_from(changed(WHY, WHY + more, BASE), "a.md")
    assert "15" in topic.text("why").partition("%")[2]
    assert "15" not in before_the_prediction(topic)


@pytest.mark.parametrize(
    ("name", "line", "key"),
    [
        ("key_three_words", 18, "Put back"),
        ("key_no_colon", 18, "Put back"),
        ("key_number_of_draws", 17, "Draws"),
    ],
)
def test_a_case_with_a_near_key_is_a_fault(name, line, key):
    faults = faults_of((CASES / f"{name}.md").read_text(encoding="utf-8"))
    assert list(faults) == [line]
    assert key in faults[line]


@pytest.mark.parametrize(
    ("after", "typed", "meant"),
    [
        (DRAWS, "- Putback: yes", "Put back"),
        (DRAWS, "- Put-back = yes", "Put back"),
        (DRAWS, "- **Put it back:** yes", "Put back"),
        (DRAWS, "- With replacement", "Put back"),
        (DRAWS, "\n- The marbles are put back", "Put back"),
        (DRAWS, "\nPut them back: yes\n", "Put back"),
        (DRAWS, "- Given that one is green", "Given"),
        (DRAWS, "- מחזירים לשק: כן", "Put back"),
        (DRAWS, "- עם החזרה כן", "Put back"),
        (DRAWS, "- each time from a full jar", "Choose from"),
        (DRAWS, "- Hint: Multiply them.", "another section"),
        (WHY, "- Put back: yes", "## Experiment"),
        (WHY, "- Idea: Trees", "under the title"),
        ("marbles?\n", "- Answer: 2/15", "Why"),
        ("marbles?\n", "Answer: 2/15", "Why"),
        ("marbles?\n", "  - Solution: 2/15", "Why"),
        ("marbles?\n", "- The reason for it: 2/15", "Why"),
        ("marbles?\n", "\n> [!answer]- 2/15\n", "Why"),
        ("marbles?\n", "\n### Solution\n", "Why"),
        ("a jar.\n", "\nWhy: it is 2/15", "## Predict"),
        ("in a row?\n", "  - Hnit: Multiply", "Hint"),
        ("Multiply.\n", "\n### For the teacher", "## For the teacher"),
        ("a jar.\n", "\n**For the teacher:**", "## For the teacher"),
        ("a jar.\n", "\n<!-- it is 2/15", "never closed"),
        ("Multiply.\n", "\n```python\nx = 1\n## For the teacher\n```", "never closed"),
    ],
)
def test_a_line_that_would_be_misread_is_a_fault(after, typed, meant):
    source = changed(after, f"{after}{typed}\n", BASE)
    line = line_of(after, BASE) + 1 + typed.startswith("\n")
    assert meant in faults_of(source)[line]


@pytest.mark.parametrize(
    ("heading", "prose"),
    [
        ("# Marbles in a jar", "- Ideas matter more than sums\n- Let us see why"),
        ("## Predict", "- Ask your neighbour what she thinks\n\nRemember: nothing goes back."),
        ("## Experiment", "- Cards are not needed today\n- Work in pairs\n\nNote: count aloud."),
        ("## Experiment", "Ask: why do the results differ?"),
        ("## Experiment", "- Draw two marbles"),
        ("## Experiment", "Prizes: a sweet for the best guess"),
        ("## Predict", "- Ask a friend"),
        ("## Predict", "Think first\n-----------"),
    ],
)
def test_prose_that_only_mentions_a_key_is_prose(heading, prose):
    topic = topic_from(changed(heading, f"{heading}\n\n{prose}\n", BASE), "a.md")
    assert prose in "".join(map(topic.prose, ("top", "predict", "experiment")))


def as_google_docs(text):
    text = re.sub(r"(?m)^(#+) (.*)", r"\1 **\2** {#part}", re.sub(r"[=*`]", r"\\\g<0>", text))
    return re.sub(r"(?m)^- (.*)", r"* \1  ", text).replace("[x] No", "[x] ~~No~~")


@pytest.mark.parametrize(
    "save",
    [
        as_google_docs,
        lambda text: text.replace("## ", "# ").replace("  - [", "    - [").replace("] ", "]  "),
        lambda text: text.replace(
            "Two marbles come out of a jar.", "<aside>\n\nTwo marbles come out of a jar.\n</aside>"
        ),
        lambda text: (
            "---\ntags:\n  - maths\n---\n" + text.replace(DRAWS, "%%\n- Draws: 3\n%%\n" + DRAWS)
        ),
        lambda text: text.replace("You take", "<!-- a\n\nb -->You\n<!-- c -->\ntake"),
        lambda text: text.replace("\n", "\n\n").replace("- [ ]", "☐").replace("- [x]", "☒"),
        lambda text: text.replace("a jar.", r"a jar. \<!\-- 2/15 \--\> <!— 13% —>"),
        lambda text: re.sub(r"(?m)^- ", "1. ", text),
        lambda text: re.sub(r"(?m)^## (.*)", lambda m: f"{m[1]}\n{'-' * len(m[1])}", text),
        lambda text: re.sub(r"(?m)^(#+) ", r"\1", text),
        lambda text: re.sub(r"(?m)^(?=.)", "    ", text),
        lambda text: re.sub(r"(?m)^( *)- ", r"\1", text).replace("\n\n## ", "\n---\n## "),
        lambda text: re.sub(r"(?m)^( *)- ", r"\1• ", text).replace(" You take", "\nYou take"),
        lambda text: "---\n" + text.replace("\n## Predict", "---\n## Predict"),
    ],
)
def test_each_editors_habits_give_the_same_lesson(save):
    assert save(BASE) != BASE
    assert whole(topic_from(save(BASE), "a.md")) == whole(case("base"))


@pytest.mark.parametrize("form", ["markdown", "gfm", "typed_markdown"])
@pytest.mark.parametrize("language", ["en", "he"])
def test_a_word_file_that_pandoc_converted_is_the_same_lesson(language, form):
    """Each began as en.md or he.md. The typed one had its Markdown typed into Word as text."""
    first, saved = (topic_of(CASES / "word" / f"{language}{end}.md") for end in ("", f"_{form}"))
    assert whole(saved) == whole(first)
    assert saved.pictures == first.pictures != {}
    assert re.findall("<table|<math", as_html(saved.prose("top"))) == ["<math", "<table", "<math"]


def test_parts_lines_of_notation_and_code():
    source = """# Urns
Before.

```python
d = {1: 2}  # <!-- kept -->
```
## Question 1: Urns [3 marks]
- Stages: urn: A 1/3, B rest
  <!-- gone -->
  - ball if A: 2 red
  ball if B: 4 red
### (a)
Its prose.
- Facts:

| | dog | no dog |
|---|---|---|
| **cat** | 6 | ? |
- (b) Its question.
  - Answer: `1/2`
"""
    faults = Faults()
    top, question = sections_of(source, faults)
    assert not faults.report("a.md")
    assert [(block.key, block.language) for block in top.prose] == [("", ""), (CODE, "python")]
    assert top.prose[1].code == "d = {1: 2}  # <!-- kept -->"
    stages, (a, b) = question.get("stages"), question.parts
    assert stages.notation == "urn: A 1/3, B rest\nball if A: 2 red\nball if B: 4 red"
    assert [stages.line_of(row) for row in (1, 2, 3)] == [8, 10, 11]
    assert (question.title, a.title, a.prose[0].text) == ("1: Urns [3 marks]", "(a)", "Its prose.")
    assert a.get("facts").notation == "\tdog\tno dog\ncat\t6\t?"
    assert [(item.key, item.text) for item in b.items] == [
        ("question", "Its question."),
        ("answer", "`1/2`"),
    ]


def test_a_table_is_prose_in_a_derivation_with_no_steps_and_a_questions_when_under_it():
    table = "| Team | Wins |\n|-|-|\n| Ours | most |\n"
    under = "".join(f"  {row}\n" for row in table.splitlines())
    source = changed("in a row?\n", f"in a row?\n\n{under}", BASE) + f"\n## Derive\n\n{table}"
    topic = topic_from(source, "a.md")
    assert "<td>most</td>" in as_html(topic.prose("derive"))
    assert "<td>most</td>" in escape(topic.exercise("Two wins", 1).question)


@pytest.mark.parametrize("words", ["Find: two wins", "Points: 3", "Bag: 3 red", "Precision: any"])
def test_words_that_run_on_in_an_exercises_question_stay_its_words(words):
    topic = topic_from(changed("How likely are two wins", f"\n{words}", BASE), "a.md")
    assert topic.exercise("Two wins", 1).question.endswith(f"games. {words} in a row?")


@pytest.mark.parametrize("title", ["start", "further"])
def test_a_title_is_taken_only_where_the_lesson_has_a_part_of_that_name(title):
    source = changed("Two wins", title, BASE)
    assert list(topic_from(source, "a.md").exercises) == [title]
    exercise = source[source.index("## Exercise") :]
    assert "is taken" in faults_of(f"# A\n{exercise}## Further, in code\nBye.\n")[2]


def test_a_paragraph_for_the_teacher_is_part_of_teach_and_no_student_gets_it():
    notes = "## For the teacher\nA secret.\n\n- Teach: Go slowly.\n\nIt is {chance}.\n"
    topic = topic_from(BASE + notes, "a.md")
    assert topic.text("teach").startswith("A secret.\nGo slowly.\nIt is 2/15")
    assert "secret" not in topic.students_source


@pytest.mark.parametrize("signs", ["$a ", "!["])
def test_a_question_with_more_markup_than_can_be_checked_is_refused(signs):
    assert "Split it in two" in faults_of(changed("in a row?", signs * 4_000, BASE))[1]


def test_the_students_copy_has_nothing_for_the_teacher():
    teacher = "## For the teacher\n\n- Teach: A secret.\n\n  More secrets.\n\n"
    source = changed("## Experiment", f"{teacher}## Experiment", BASE)
    topic = topic_from(source, "a.md")
    assert topic.text("teach") == "A secret.\nMore secrets."
    assert not re.search("secret|teacher", topic.students_source)
    assert whole(topic_from(topic.students_source, "a.md")) == whole(topic)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (DRAWS, f"{DRAWS}- Put them back: yes\n"),
        ("a jar.\n", "a jar. ![A jar](jar.png) $\\nothing$\n"),
        ("a jar.\n", "a jar. <!-- and so\n"),
        ("a jar.\n", "a jar.\n```\n"),
        (DRAWS, f"{DRAWS}\nPrizes: a sweet for the best guess.\n\n"),
        (DRAWS, f"{DRAWS}\n  Work in pairs.\n\n"),
        (DRAWS, f"{DRAWS}  - one at a time\n"),
        ("## Experiment\n", "## Experiment\n1. Draws: five each\n"),
        ("in a row?\n", "in a row?\n### Note\n"),
        ("in a row?\n", "in a row? \\{p}\n"),
        (WHY, f"<!--\n{WHY}-->\n"),
        ("wins {p} of", "wins $2{p}$ of"),
    ],
)
def test_a_stored_lesson_outlives_a_fault_that_the_first_release_did_not_know(old, new):
    source = changed(old, new, BASE)
    assert faults_of(source)
    topic = topic_from(source, "my.md", is_stored=True)
    assert topic.doubts.startswith("my.md, line")
    assert (topic.chance(), list(topic.exercises)) == (Fraction(2, 15), ["Two wins"])
    assert topic.text("why").startswith("It is only 2/15")


@pytest.mark.parametrize(
    "prose", ["![A jar](https://example.test/a.png)", "$\\frac{1}$", "<table>"]
)
def test_a_file_that_only_looks_wrong_opens_from_its_folder_and_fails_the_check(prose, tmp_path):
    path = tmp_path / "my.md"
    path.write_text(changed("## Experiment", f"{prose}\n\n## Experiment", BASE), encoding="utf-8")
    assert topic_of(path).chance() == Fraction(2, 15)
    with pytest.raises(SystemExit):
        main(["lesson", "check", str(path)])


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_migration_keeps_trees_tables_and_options(language):
    cm.set_language(language)
    source = shipped_source("example")
    assert whole(topic_from(migrated(source), "a.md")) == whole(topic_from(source, "a.md"))


def test_a_stored_lesson_that_is_damaged_is_still_refused():
    assert not topic_from(BASE, "a.md", is_stored=True).doubts
    with pytest.raises(cm.CardmathError, match="lacks: Ask"):
        topic_from(
            BASE.replace("- Ask: How likely are two green marbles?", ""), "a", is_stored=True
        )


def test_the_check_says_back_the_experiment_and_each_question(capsys, tmp_path):
    question = (
        "## Question 2\n- Question: Both?\n- Bag: 5 red, 3 blue\n- Draws: 2\n- Find: both red\n"
    )
    (tmp_path / "jar.md").write_text(BASE + question, encoding="utf-8")
    main(["lesson", "check", "jar.md"])
    experiment, _, second = capsys.readouterr().out.split("\n\n")[1:]
    assert re.search("4 green, 6 white.*not put back.*2/15", experiment, re.DOTALL)
    assert re.search("5 red, 3 blue.*not put back.*5/14", second, re.DOTALL)
    main(["lesson", "new", "quiz", "--quiz"])
    main(["lesson", "check", "quiz.md"])
    assert "(a)" in capsys.readouterr().out
    main(["lesson", "new", "hebrew", "--quiz", "--language", "he"])
    main(["lesson", "check", "hebrew.md"])
    assert "אין תקלות" in capsys.readouterr().out
