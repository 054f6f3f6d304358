"""A teacher's folder for the site. It is written at the start, since each build is slow."""

import nbformat

from cardmath import cli

CLASS = "כיתה ח"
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


def write_own_files(own):
    write_notebook(own / "limits.ipynb", "Limits", LIMITS + REPORT)
    write_notebook(own / "old.ipynb", "Old")
    write_notebook(own / CLASS / "quiz 1.ipynb", "Quiz <b>one</b> & more", VISITS, "print('typo')")
    write_notebook(own / "teacher" / "answers.ipynb", "Key", "print(open('key.txt').read())")
    (own / "teacher" / "key.txt").write_text("forty-two")
    (own / CLASS / "marks.csv").write_text("published")
    (own / CLASS / "handed-in.json").write_text("private")
    cli.main(["lesson", "new", str(own / "marbles")])
