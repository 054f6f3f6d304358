"""Cut a lesson file into sections, and each section into its prose and its `- Key: text` items."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardmath.classroom.lesson_file.faults import Faults, fault, unknown
from cardmath.classroom.lesson_file.keywords import keyword, word_for

_EXERCISE = (
    *("id", "deal", "let", "require", "question", "answer", "amount", "mistake", "hint"),
    *("step", "tree", "choose", "explain"),
)
# Each kind of section, and the keys that it takes. "top" is what stands under the title.
KEYS = {
    "top": ("idea", "standards", "let"),
    "predict": ("situation", "decision", "ask", "why"),
    "experiment": (
        *("cards", "bag", "spinner", "noun", "draws", "put_back", "success", "given", "trials"),
        *("prompt", "button", "if_success", "if_failure", "counted", "by_hand"),
    ),
    "pool": (),
    "picture": (),
    "derive": ("step", "tree"),
    "exercise": _EXERCISE,
    "exam": _EXERCISE,
    "exit": _EXERCISE,
    "teacher": ("mistake", "teach"),
    "labels": (),
}
_HEADINGS = [kind for kind in KEYS if kind != "top"]
# Items with no key: a choice's option, a tree's branch and a table's row.
OPTION, BRANCH, ROW = "option", "branch", "row"

_HEADING = re.compile(r"(#{1,2})(?!#) ?(.*)")
_BULLET = re.compile(r"[-*+•–] (.*)")
_BOX = re.compile(r"\[ ?([xX✓]?) ?\] ?(.*)")
_KEYED = re.compile(r"([^:`{]{1,40}):(?:\*\*|__)?(.*)")
_RULE = re.compile(r"[-*_ ]{3,}|[|: -]*-[|: -]*")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\x00-\x08\x0b-\x1f\x7f]")
_ESCAPED = re.compile(r"\\([][_*#+.()<>!=-])")


@dataclass
class Item:
    key: str
    text: str
    line: int
    indent: int = 0
    is_ticked: bool = False

    def parts(self) -> tuple[str, str]:
        """Its words, and the formula in backticks that ends it, if one does."""
        found = re.fullmatch("(.*)`([^`]*)`", self.text)
        return (found[1].strip(), found[2].strip()) if found else (self.text, "")


@dataclass
class Section:
    kind: str
    title: str
    line: int
    items: list[Item] = field(default_factory=list)
    prose: list[Item] = field(default_factory=list)  # a line each, the empty ones too

    def all(self, *keys: str) -> list[Item]:
        return [item for item in self.items if item.key in keys]

    def get(self, key: str) -> Item | None:
        return next(iter(self.all(key)), None)


def sections_of(source: str, faults: Faults) -> list[Section]:
    sections: list[Section] = []
    last: Item | None = None  # the item that an unmarked line would continue
    is_skipping = False
    for number, indent, text in _lines(source):
        with faults.at(number):
            heading = _HEADING.fullmatch(text)
            if text and not sections:
                title = _plain(heading[2].rstrip("# ")) if heading and heading[1] == "#" else ""
                sections.append(Section("top", title, number))
                if title:
                    continue
                faults.add(number, "no_title")
            if heading:
                last, is_skipping = None, True  # it stays so under a heading that is refused
                sections.append(_section(heading, number))
                is_skipping = False
            elif sections and not is_skipping:
                before, last = last, Item("", "", number)
                last = _take(sections[-1], Item("", text, number, indent), before)
    return sections


def _lines(source: str) -> Iterator[tuple[int, int, str]]:
    for number, raw in enumerate(re.split("\r\n?|\n", source), 1):
        line = _UNSEEN.sub("", raw).expandtabs(4)
        text = " ".join(line.split())
        if not (text.startswith("|") and _RULE.fullmatch(text)):
            yield number, len(line) - len(line.lstrip()), "" if _RULE.fullmatch(text) else text


def _section(heading: re.Match[str], line: int) -> Section:
    if heading[1] == "#":
        raise fault("second_title")
    name, _, title = _plain(heading[2].rstrip("# ")).partition(":")
    if kind := keyword(name, _HEADINGS):
        return Section(kind, title.strip(), line)
    raise unknown("section", name, map(word_for, _HEADINGS))


def _take(section: Section, line: Item, last: Item | None) -> Item | None:
    """Put a line where it belongs, and give the item that the next line may continue."""
    if item := _item(section, line):
        section.items.append(item)
        return None if item.key == ROW else item
    if last and line.text and not _BULLET.match(line.text):
        last.text = f"{last.text} {_plain(line.text)}".strip()
        return last
    section.prose.append(line)
    return None


def _item(section: Section, line: Item) -> Item | None:
    keys, bullet = KEYS[section.kind], _BULLET.fullmatch(line.text)
    text = bullet[1] if bullet else line.text

    def item(key: str, words: str, is_ticked: bool = False) -> Item:
        return Item(key, _plain(words), line.line, line.indent, is_ticked)

    if box := _BOX.fullmatch(_plain(text)):
        return item(OPTION, box[2], bool(box[1]))
    if text.startswith("|") and "step" in keys:
        return item(ROW, text)
    above = next((each for each in reversed(section.items) if each.key != BRANCH), None)
    if bullet and above and above.key == "tree" and line.indent > above.indent:
        return item(BRANCH, text)
    keyed = _KEYED.fullmatch(text)
    if keyed and (key := keyword(keyed[1], keys)):
        return item(key, keyed[2])
    if keyed and bullet and section.kind == "labels":
        return item(_plain(keyed[1]), keyed[2])
    if keyed and bullet and keys and len(keyed[1].split()) <= 2:
        raise unknown("key", keyed[1].strip("*_ "), map(word_for, keys))
    return None


def _plain(text: str) -> str:
    """Without the backslashes that a Markdown editor adds when it saves."""
    return _ESCAPED.sub(r"\1", text).strip()
