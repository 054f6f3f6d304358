"""Run the notebooks and store their outputs, which nbval then holds them to.

python -m tests.refresh_notebooks [NOTEBOOK ...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import cardmath as cm
from cardmath.games import GAMES
from tests.helpers import notebooks

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path):
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if WIDGET in output.get("data", ()):
            output.data[WIDGET]["model_id"] = ""  # or it would open with "model not found"
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for game in GAMES:  # compile first, or an output would gain the line that says so
        cm.simulate(game, ["steady", "steady"], games=1)
    for path in map(Path, sys.argv[1:] or notebooks()):
        refresh(path)
