"""A lesson file as markdown-it cuts it: headings, paragraphs, rows of tables and fenced code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.prose import parser
from cardmath.classroom.lesson_file.tidying import Line

HEADING, WORDS, TABLE, FENCE, QUOTE = "heading", "words", "table", "fence", "quote"
_MARKER = re.compile(r" *(?:(?:[-*+]|\d{1,9}[.)])(?: +|$))*")


@dataclass
class Block:
    """`text` is its first line, without the marks of a list or a heading."""

    kind: str
    lines: list[Line]
    text: str
    marker: str = ""  # of the list's entry that it begins, or a heading's #
    is_apart: bool = True  # an empty line stands above it

    @property
    def line(self) -> int:
        return self.lines[0].number

    @property
    def indent(self) -> int:
        return self.lines[0].indent

    @property
    def is_bullet(self) -> bool:
        return self.marker in ("-", "*", "+")


def blocks_of(lines: Sequence[Line], faults: Faults) -> Iterator[Block]:
    """A paragraph comes a line at a time, since any line of it may begin with a key."""
    tokens = parser().block.parse("\n".join(line.text for line in lines), parser(), {}, []) or []
    markers = {t.map[0]: t.markup for t in tokens if t.type == "list_item_open" and t.map}
    done = 0
    for place, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if start < done or start == end:
            continue
        own, is_apart = list(lines[start:end]), not (start and lines[start - 1].text)
        if token.type == "fence":
            if len(own) < 2 or not own[-1].text.lstrip().startswith(token.markup):
                faults.add(own[0].number, "open_fence")
            yield Block(FENCE, own, token.info.strip(), is_apart=is_apart)
        elif token.type == "blockquote_open":
            yield Block(QUOTE, own, own[0].text.strip(), is_apart=is_apart)
        elif token.type == "heading_open" and (token.markup != "-" or _is_underlined(own)):
            yield Block(HEADING, own, tokens[place + 1].content, "#" * int(token.tag[1]))
        elif token.type in ("paragraph_open", "table_open", "heading_open"):
            for at, line in enumerate(own[:-1] if token.type == "heading_open" else own, start):
                is_row = token.type == "table_open" and "|" in line.text
                marker, text = markers.get(at, ""), " ".join(line.text.split())
                if text[:2] in ("- ", "* ", "+ "):  # in a list that is indented by four or more
                    marker = text[0]
                kind = TABLE if is_row or text.startswith("|") else WORDS
                text = _MARKER.sub("", text, count=1) if marker else text
                yield Block(kind, [line], text, marker, is_apart and at == start)
        else:
            continue
        done = end


def _is_underlined(lines: Sequence[Line]) -> bool:
    """Three dashes under a line of words are a rule. A heading's underline is as long as it is."""
    words, dashes = (line.text.strip() for line in lines[-2:])
    return len(lines) == 2 and len(dashes) == len(words) > 3
