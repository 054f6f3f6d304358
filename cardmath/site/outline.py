"""What a page with no Jupyter shows: its prose, its boxes, and the plan that starts them."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from nbformat import NotebookNode

from cardmath.activity.pages import GAME_PAGES, TEACHERS_PAGES, Plan
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.copies import pictures_in
from cardmath.language import LANGUAGES, language, say, speaking
from cardmath.launch.jupyter_prose import for_a_page
from cardmath.launch.layout import Piece, layout_of
from cardmath.site.addresses import TEACHER

TEACHERS_NOTEBOOKS = {
    f"{TEACHER}{code}/{name}.ipynb": (kind, parts, code)
    for code in LANGUAGES
    for name, (kind, parts) in TEACHERS_PAGES.items()
}


@dataclass(frozen=True)
class Outline:
    plan: Plan
    pieces: list[Piece]  # their prose is HTML


def one_box_pages(with_problems: bool) -> Iterator[tuple[str, str, Outline]]:
    """Each one's title, widget and outline, in the language of the moment."""
    code, box = language(), [Piece("box", "")]
    for page in GAME_PAGES:
        plan = Plan(page.kind, page.game, [], code, f"tables/{code}/{page.name}.ipynb")
        yield page.title, page.widget, Outline(plan, box)
    if with_problems:  # it would solve a student's exercises too
        plan = Plan("problems", "", [], code, f"problems/{code}/form.ipynb")
        yield say("problem.title"), "ProblemForm", Outline(plan, box)


def lesson_outline(topic: Topic, notebook: str, file_name: str, source: str) -> Outline:
    """`source` is the copy of its file that the page may hold."""
    pictures = pictures_in(source)
    with speaking(topic.language):
        pieces = [
            Piece(kind, for_a_page(text, pictures) if kind == "prose" else text)
            for kind, text in layout_of(topic)
            if kind != "copy"
        ]
        speech = language()
    parts = [piece.source for piece in pieces if piece.kind == "box"]
    addresses = {name: picture.address for name, picture in pictures.items()}
    for name, address in addresses.items():
        source = source.replace(address, name)
    subject, source = (str(topic.number), "") if topic.number else (file_name, source)
    return Outline(Plan("lesson", subject, parts, speech, notebook, source, addresses), pieces)


def teachers_outline(name: str, notebook: NotebookNode) -> Outline:
    """Its first cells of code are its boxes. A notebook that it links to has a page beside it."""
    kind, parts, code = TEACHERS_NOTEBOOKS[name]
    boxes, pieces = iter(parts), []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            html = MarkdownIt().render(cell.source).replace('.ipynb"', '.html"')
            pieces.append(Piece("prose", html))
        elif part := next(boxes, None):
            pieces.append(Piece("box", part))
        else:
            pieces.append(Piece("code", cell.source))
    return Outline(Plan(kind, "", parts, code, name), pieces)
