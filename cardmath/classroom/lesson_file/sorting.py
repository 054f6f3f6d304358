"""Sort a lesson file's blocks into sections, and a section's into items, parts and prose."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from cardmath.classroom.lesson_file.blocks import FENCE, HEADING, TABLE, WORDS, Block, blocks_of
from cardmath.classroom.lesson_file.faults import MOST_SHOWN, Faults, fault, unknown
from cardmath.classroom.lesson_file.keys import (
    HAVE_PARTS,
    HEADINGS,
    KEYS,
    NOTATION,
    SOURCES,
    TAKE_LINES,
    later_keys,
)
from cardmath.classroom.lesson_file.keywords import keyword, word_for
from cardmath.classroom.lesson_file.near_keys import near_bullet, near_line
from cardmath.classroom.lesson_file.outline import (
    BRANCH,
    CODE,
    OPTION,
    ROW,
    Item,
    Section,
    cells_of,
)
from cardmath.classroom.lesson_file.tidying import lines_of, plain

# The lines under these are for the teacher or come after the answer, so any words may stand there.
_FREE = ("why", "teach", "mistake", "hint", "step", "by_hand", *TAKE_LINES)

_BOX = re.compile(r"\[ ?([xX✓]?) ?\](?!\() ?(?:~~(.*)~~|(.*))")
_PART = re.compile(r"(\(?[a-hא-ח]\)|[a-hא-ח]['׳]?\.) (.*)")
_RULE = re.compile(r"[|: ]*-[|: -]*")
_OTHER_TABLE = re.compile(r"(\+[-=:]{3,})+\+|<table\b[^<>]*>")
_FOLD = re.compile(r"^###+ (.+)|\[!(\w+)\]|<summary>([^<]+)")  # meant to hide what follows
_FIGURE = re.compile(r"!\[.*\)|\$\$.*\$\$|\\\[.*\\\]")


def sections_of(source: str, faults: Faults) -> list[Section]:
    sections: list[Section] = []
    for heading, blocks in _under_headings(list(blocks_of(lines_of(source, faults), faults))):
        with faults.at(heading.line if heading else 1):
            if sections and heading:
                sections.append(_section(heading))
            else:
                title = _unwrapped(heading.text) if heading else ""
                sections.append(Section("top", title, (heading or blocks[0]).line))
                if not title:
                    faults.add(sections[0].line, "no_title")
            _Sorter(sections[-1], blocks, faults).sort()
    return sections


def _under_headings(blocks: Sequence[Block]) -> Iterator[tuple[Block | None, Sequence[Block]]]:
    starts = [at for at, block in enumerate(blocks) if _opens_section(block, at)]
    if blocks and blocks[0].marker != "#":
        yield None, blocks[: max(starts[0], 1) if starts else None]
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        yield blocks[start], blocks[start + 1 : end]


def _opens_section(block: Block, at: int) -> bool:
    """An underlined heading that names no section is a heading inside the prose."""
    is_underlined = len(block.lines) > 1
    return block.marker in ("#", "##") and not (at and is_underlined and not _named(block.text))


def _section(heading: Block) -> Section:
    if named := _named(heading.text):
        return Section(*named, heading.line)
    if heading.marker == "#":
        raise fault("second_title")
    raise unknown("section", _unwrapped(heading.text).partition(":")[0], map(word_for, HEADINGS))


def _named(heading: str) -> tuple[str, str] | None:
    """A section's kind and its title. A question may have a number or marks before its colon."""
    text = _unwrapped(heading)
    name, _, title = text.partition(":")
    if kind := keyword(name, HEADINGS):
        return kind, title.strip()
    name = re.split(r"[\d[(]", text, maxsplit=1)[0]
    return (kind, text[len(name) :]) if (kind := keyword(name, HAVE_PARTS)) else None


def _unwrapped(text: str) -> str:
    """Without the emphasis that a word processor puts around a heading or a key."""
    return re.sub(r"^(\*{1,3}|_{1,3})(?=\S)(.+?)\1", r"\2", plain(text)).strip()


class _Sorter:
    """Gives each block of a section to an item, to a part or to the prose."""

    def __init__(self, section: Section, blocks: Sequence[Block], faults: Faults) -> None:
        self._whole = self._section = section
        self._blocks, self._faults = blocks, faults
        self._open: Item | None = None  # the item that the next block may belong to
        self._first_paragraph = False  # whether that item's first paragraph may still run on
        self._has_bullets = any(block.is_bullet for block in blocks)
        labels = (_unwrapped(block.text).partition(":")[0] for block in blocks)
        self._given = {key for label in labels if (key := keyword(label, KEYS[section.kind]))}

    def sort(self) -> None:
        for at, block in enumerate(self._blocks):
            owner, item = self._open if self._is_owned(at) else None, self._item(at)
            is_beside = owner and item and item.key != ROW and block.indent <= owner.indent
            if owner and owner.key in TAKE_LINES and not is_beside:
                self._extend(owner, block)
            elif item:
                self._add(item)
            elif not self._begins_part(at):
                if len(self._faults.doubts) <= MOST_SHOWN:  # looking for more would only take time
                    self._doubt(at)
                if self._open and (owner or self._is_after_why):
                    self._extend(self._open, block)
                else:
                    self._add_prose(block)
        for section in (self._whole, *self._whole.parts):
            for item in section.items:
                first, _, rest = item.text.partition("\n")
                item.text = plain(f"{first}\n{dedent(rest)}")
            for item in section.prose:
                item.text = dedent(item.text)
        if self._whole.kind == "teacher" and self._whole.prose:
            self._join_notes()

    def _join_notes(self) -> None:
        """Prose under For the teacher is part of its Teach item."""
        section = self._whole
        notes = sorted([*section.all("teach")[:1], *section.prose], key=lambda item: item.line)
        teach = Item("teach", "\n\n".join(note.text for note in notes), notes[0].line)
        section.items = [*(item for item in section.items if item not in notes), teach]
        section.prose = []

    @property
    def _is_after_why(self) -> bool:
        """Whatever follows Why may tell the answer, however it is indented."""
        return self._open is not None and self._open.key == "why"

    def _add(self, item: Item) -> None:
        item.rows = [(item.line, item.text)] if item.text else []
        self._section.items.append(item)
        self._open, self._first_paragraph = None if item.key == ROW else item, True

    def _is_owned(self, at: int) -> bool:
        """Whether it is indented under the open item, or runs on from it."""
        item, block = self._open, self._blocks[at]
        if item is None or block.kind == HEADING:
            return False
        if block.indent > item.indent or not (block.is_apart or block.is_bullet):
            return True
        if item.key in TAKE_LINES:
            return not item.rows and block.kind in (TABLE, FENCE)
        is_figure = block.kind == FENCE or bool(_FIGURE.fullmatch(block.text))
        return item.key == "question" and is_figure

    def _item(self, at: int) -> Item | None:
        block, section = self._blocks[at], self._section
        text = _unwrapped(block.text)

        def item(key: str, words: str, is_ticked: bool = False) -> Item:
            return Item(key, words.strip(), block.line, block.indent, is_ticked)

        if block.kind == TABLE and not _RULE.fullmatch(text) and self._is_working(at):
            return item(ROW, block.text)
        if block.kind != WORDS:
            return None
        if box := _BOX.fullmatch(plain(block.text)):
            return item(OPTION, box[2] or box[3], bool(box[1]))
        above = next((each for each in reversed(section.items) if each.key != BRANCH), None)
        if block.is_bullet and above and above.key == "tree" and block.indent > above.indent:
            return item(BRANCH, block.text)
        label, colon, words = text.partition(":")
        if colon and (key := keyword(label, self._keys_for(at))):
            return item(key, words)
        is_label = colon and block.is_bullet and section.kind == "labels"
        return item(label.strip(), words) if is_label else None

    def _keys_for(self, at: int) -> list[str]:
        """Where the notation has no use for them, "Given:", "Price:" and "Ask:" are only words."""
        kind, block = self._section.kind, self._blocks[at]
        words: list[str] = []
        is_owned, is_counted = self._is_owned(at), bool(self._given & {"success", "cards"})
        if self._whole.kind in HAVE_PARTS and self._given.isdisjoint(SOURCES) and is_owned:
            words += NOTATION
        if kind == "experiment" and is_counted and not block.marker:
            words += ["ask", "find"]
        is_prose = is_owned if kind in HAVE_PARTS else is_counted and not self._section.items
        if is_prose and self._has_bullets and not block.marker:
            words += later_keys(kind)
        return [key for key in KEYS[kind] if key not in words]

    def _is_working(self, at: int) -> bool:
        """Whether a table is part of the worked steps, and not of the question or the prose."""
        section, blocks = self._section, self._blocks
        if "step" not in KEYS[section.kind]:
            return False
        if at and blocks[at - 1].kind == TABLE and not blocks[at].is_apart:
            return bool(section.items) and section.items[-1].key == ROW and not self._open
        end = next((i for i in range(at, len(blocks)) if blocks[i].kind != TABLE), len(blocks))
        cells = [cell for row in blocks[at + 1 : end] for cell in cells_of(row.text)[1:]]
        if section.kind == "derive":
            return bool(self._given) and (
                bool(section.items) or all(re.search(r"\d", cell) for cell in cells[1:] if cell)
            )
        names = {let.text.partition("=")[0].strip() for let in self._whole.all("let")}
        if any(("?" in cell and cell != "?") or cell in names for cell in cells):
            return True
        is_under = self._open and blocks[at].indent > self._open.indent
        return bool(section.items) and not (is_under and self._open and self._open.key != "step")

    def _begins_part(self, at: int) -> bool:
        block = self._blocks[at]
        if self._whole.kind not in HAVE_PARTS:
            return False
        listed = _PART.fullmatch(_unwrapped(block.text)) if block.kind == WORDS else None
        if block.marker != "###" and not (listed and not self._is_owned(at)):
            return False
        if not listed and (named := _named(block.text)):
            self._faults.add(block.line, "small_heading", key=word_for(named[0]))
        self._section = Section("part", listed[1] if listed else _unwrapped(block.text), block.line)
        self._whole.parts.append(self._section)
        self._open = None
        if listed:
            self._add(Item("question", listed[2], block.line, block.indent))
        return True

    def _doubt(self, at: int) -> None:
        """Note a block that was probably meant as an item or as a section."""
        block, kind, is_owned = self._blocks[at], self._section.kind, self._is_owned(at)
        text, found = _unwrapped(block.text.lstrip("> ")), None
        if block.kind == FENCE:
            if any(line.text.startswith("## ") and _named(line.text[3:]) for line in block.lines):
                self._faults.add(block.line, "open_fence")
        elif keyword(text.partition(":")[0], ["teacher"]) and kind != "teacher":
            found = fault("small_heading", key=word_for("teacher"))
        elif (
            kind == "predict"
            and not self._is_after_why
            and (fold := _FOLD.search(block.lines[0].text))
        ):
            found = near_line(f"{fold[1] or fold[2] or fold[3]}:", kind, [])
        elif _OTHER_TABLE.fullmatch(text):
            self._faults.blemishes.setdefault(block.line, str(fault("other_table")))
        elif block.is_bullet and not is_owned:
            after = at + 1 < len(self._blocks) and self._item(at + 1)
            # Above the items, "- Draw two marbles" is an instruction if Draws follows.
            given = set() if self._section.items or kind in HAVE_PARTS else self._given - {"why"}
            found = near_bullet(text, kind, bool(self._open or after), given)
            if kind == "experiment" and self._open and not block.is_apart:
                found = found or unknown("key", text, map(word_for, KEYS[kind]))
        elif not (self._open and self._open.key in _FREE and (is_owned or self._is_after_why)):
            found = near_line(text, kind, self._keys_for(at))
        if found:
            self._faults.doubts.setdefault(block.line, str(found))

    def _extend(self, item: Item, block: Block) -> None:
        self._first_paragraph &= block.kind == WORDS and not (block.marker or block.is_apart)
        if self._first_paragraph and item.key not in TAKE_LINES:
            item.text += f" {block.text}"
        else:
            item.text += "\n" + _markdown(block)
        if block.kind == FENCE:
            item.rows += [(n, text.strip()) for n, text in block.lines[1:-1] if text.strip()]
        elif block.kind != TABLE:
            item.rows.append((block.line, plain(block.text)))
        elif not _RULE.fullmatch(block.text):
            item.rows.append((block.line, "\t".join(map(_unwrapped, cells_of(block.text)))))

    def _add_prose(self, block: Block) -> None:
        items, prose = self._section.items, self._section.prose
        if block.kind == TABLE and items and items[-1].key == ROW and _RULE.fullmatch(block.text):
            return
        goes_on = (
            prose and prose[-1].key != CODE and not (items and items[-1].line > prose[-1].line)
        )
        if goes_on and block.kind != FENCE and (block.indent or block.marker or not block.is_apart):
            prose[-1].text += "\n" + _markdown(block)
        else:
            key, language = (CODE, block.text) if block.kind == FENCE else ("", "")
            prose.append(Item(key, _markdown(block).lstrip("\n"), block.line, language=language))
        self._open = None


def _markdown(block: Block) -> str:
    text = "\n".join(line.text for line in block.lines)
    return f"\n{text}" if block.is_apart else text
