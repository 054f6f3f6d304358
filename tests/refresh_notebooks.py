"""Write the lessons' notebooks from their files. Run every notebook, and store its outputs.

python -m tests.refresh_notebooks [NOTEBOOK ...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import cardmath as cm
from cardmath.games import GAMES
from cardmath.language import speaking
from cardmath.launch.lesson_notebooks import marked, notebook_of
from cardmath.site.lesson_files import course_lessons
from tests.helpers import ROOT, notebooks

WIDGET = "application/vnd.jupyter.widget-view+json"
LESSONS = {ROOT / "notebooks" / f"{stem}.ipynb": each for stem, each in course_lessons().items()}


def as_it_should_be(path):
    if path not in LESSONS:
        return nbformat.read(path, 4)
    topic, language = LESSONS[path]
    with speaking(language):
        return notebook_of(topic, path.name)


def refresh(path):
    notebook = as_it_should_be(path)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if WIDGET in output.get("data", ()):
            output.data[WIDGET]["model_id"] = ""  # or it would open with "model not found"
    nbformat.write(marked(notebook, path.name), path)


if __name__ == "__main__":
    for game in GAMES:  # compile first, or an output would gain the line that says so
        cm.simulate(game, ["steady", "steady"], games=1)
    for path in sys.argv[1:] or sorted({*notebooks(), *LESSONS}):
        refresh(Path(path).resolve())
