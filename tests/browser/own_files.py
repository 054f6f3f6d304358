"""A teacher's folder for the site. It is written at the start, since each build is slow."""

import gzip
import io
import zipfile

import nbformat

from cardmath import cli
from cardmath.classroom.course import topic_of
from tests.helpers import DATA

CLASS = "כיתה ח"
HIDDEN = "only-for-the-teacher"
TREE = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"><circle r="50"/></svg>'
OWN_LESSON = rf"""# Two socks

Half of $\frac{{4}}{{10}}$ costs $5. ![A tree](tree.svg) <!-- {HIDDEN} -->

## Predict

- Situation: A drawer has 4 red socks and 6 blue ones.
- Decision: Do you bet on two reds?
  - [ ] Yes
  - [x] No
- Ask: What is the probability of two reds?
- Why: It is only {{chance}}.

## Experiment

- Bag: 4 red, 6 blue
- Draws: 2
- Success: both red

## Derive

So we multiply: $\sqrt{{x}}$.

## For the teacher

- Teach: {HIDDEN} ![](key.svg)
"""
LIMITS = """
import json, time
import cardmath as cm
from cardmath import cambio, five_alive

bust = five_alive.Position(total=19, opponents=[2]).bust()
sample = bust.sample(100_000_000, seed=1)
games = cm.simulate(cambio, ["steady", "random"], games=10**9, seed=1, progress=False)
call = cambio.Position(hand="AH 2C 3D joker", opponents=["? ? ? ?"] * 3).call().exact()["win"]
"""
REPORT = """
is_near = abs(sample.value - bust.exact()) < 2 * (sample.high - sample.low)
print(json.dumps([sample.trials, is_near, games.games, games.win_rate(0).low, str(call)]))
"""
VISITS = """
from pathlib import Path
visits = Path('visits.txt')
visits.write_text(visits.read_text() + 'ו' if visits.exists() else 'ו')
print('visits', len(visits.read_text()), Path('marks.csv').read_text())
"""


def write_notebook(path, title, *code):
    cells = [nbformat.v4.new_markdown_cell(f"# {title}"), *map(nbformat.v4.new_code_cell, code)]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def write_own_lesson(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(OWN_LESSON, encoding="utf-8")
    path.with_name("tree.svg").write_text(TREE)
    path.with_name("key.svg").write_text(TREE.replace("circle", HIDDEN))
    return path


def write_edition(own):
    """Lesson 4, as a teacher has reworded it."""
    text = topic_of(4).source.replace("Today", "On Monday").replace("Maya", "Dana")
    path = own / "lessons/en/04_no_replacement.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("- Teach:", f"- Teach: {HIDDEN}") + f"<!-- {HIDDEN} -->", "utf-8")
    return path


def everything_in(site):
    """Each file's name and content, and those of each file inside an archive."""
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        name, content = path.relative_to(site).as_posix(), path.read_bytes()
        if path.suffix == ".pack":
            content = gzip.decompress(content)
        if path.suffix in (".pack", ".zip", ".whl"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                yield from ((f"{name}/{each}", archive.read(each)) for each in archive.namelist())
        else:
            yield name, content


def write_own_files(own):
    write_own_lesson(own / "socks.md")
    write_edition(own)
    (own / "בוחן.md").write_bytes((DATA / "quiz-he.md").read_bytes())
    write_notebook(own / "limits.ipynb", "Limits", LIMITS + REPORT)
    write_notebook(own / "old.ipynb", "Old")
    write_notebook(own / CLASS / "quiz 1.ipynb", "Quiz <b>one</b> & more", VISITS, "print('typo')")
    write_notebook(own / "teacher" / "answers.ipynb", "Key", "print(open('key.txt').read())")
    (own / "teacher" / "key.txt").write_text("forty-two")
    (own / CLASS / "marks.csv").write_text("published")
    (own / CLASS / "handed-in.json").write_text("private")
    cli.main(["lesson", "new", str(own / "marbles")])
