"""`cardmath notebook`: write the notebook of a lesson file, beside it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath.language import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help=say("cli.lesson_file"))


def run(options: Namespace) -> None:
    from cardmath.classroom.course import topic_of
    from cardmath.launch.lesson_notebooks import write_notebook

    for path in options.files:
        topic, notebook = topic_of(path), path.with_suffix(".ipynb")
        write_notebook(topic, notebook, path.name)
        print(say("cli.wrote", path=notebook))
