"""A lesson from top to bottom, as its notebook and its page on the site both show it."""

import ast
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.lesson.parts.ends import FURTHER, PROSE_OF
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.prose import parser
from cardmath.language import say, section


class Piece(NamedTuple):
    kind: Literal["prose", "box", "code", "copy"]
    source: str  # Markdown, the name of a part, or Python


def layout_of(topic: Topic) -> Iterator[Piece]:
    """The course's prose stands above its boxes.

    A teacher's own may give the answer away, so it stays in the boxes, which wait for a prediction.
    """
    title = f"# {topic.title}"
    if not topic.number:
        yield Piece("prose", title)
    for part in LessonActivity(topic, MemoryStore()).in_order():
        if part == FURTHER:
            continue
        if topic.number:
            yield from _prose_and_code(_with_directions(topic, part, title))
        yield Piece("box", part)
        yield from _code_in_the_box(topic, part)
    if topic.file.has("further"):
        yield from _further(topic)


def _with_directions(topic: Topic, part: str, title: str) -> str:
    """Add the headings, and the directions that a room must not show, such as to hand in."""
    prose, headings = topic.opening(part), section("notebook.heading")
    if part == "predict":
        return f"{title}\n\n{prose}"
    if part == "pool":
        prose = f"{say('notebook.pool')}\n\n{prose}"
    if part == EXIT:
        prose += (" " if prose.endswith(".") else "\n\n") + say("notebook.exit")
    return f"## {headings[part]}\n\n{prose}" if part in headings else prose


def _code_in_the_box(topic: Topic, part: str) -> list[Piece]:
    """A box only shows its code, so in a notebook a copy that can be run follows it."""
    shown = [] if topic.number else [topic.opening(PROSE_OF.get(part, part))]
    if recipe := topic.file.recipes.get(part):
        stem, parts = recipe.question.stem, recipe.question.parts
        shown += [item.text for items in (stem, *(each.shown for each in parts)) for item in items]
    return [
        Piece("copy", code)
        for text in shown
        for kind, code in _prose_and_code(text)
        if kind == "code"
    ]


def _further(topic: Topic) -> Iterator[Piece]:
    title = topic.file.section("further").title or word_for("further")
    first, *rest = _prose_and_code(f"## {title}\n\n{topic.opening('further')}")
    yield Piece("prose", f"{first.source}\n\n{say('notebook.code')}") if rest else first
    yield from rest


def _prose_and_code(markdown: str) -> list[Piece]:
    """Split Markdown into its prose and its blocks of Python."""
    lines, done, pieces = markdown.split("\n"), 0, []
    for token in parser().parse(markdown):
        is_fence = token.type == "fence" and token.level == 0
        if is_fence and token.map and _is_python(token.info, token.content):
            pieces.append(Piece("prose", "\n".join(lines[done : token.map[0]]).strip()))
            pieces.append(Piece("code", token.content.rstrip()))
            done = token.map[1]
    pieces.append(Piece("prose", "\n".join(lines[done:]).strip()))
    return [piece for piece in pieces if piece.source]


def _is_python(label: str, code: str) -> bool:
    """A block with no label may be a drawing, which would stop the notebook with an error."""
    if label.strip():
        return label.split()[0].lower() in ("python", "python3", "py")
    try:
        return any(isinstance(node, ast.Call | ast.Assign) for node in ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
