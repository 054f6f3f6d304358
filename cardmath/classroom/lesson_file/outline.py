"""What a lesson file is made of: sections, which have prose and `- Key: text` items."""

import re
from dataclasses import dataclass, field

# Items with no key: a choice's option, a tree's branch, a table's row, and code among the prose.
OPTION, BRANCH, ROW, CODE = "option", "branch", "row", "code"


@dataclass
class Item:
    """`text` is Markdown. Its first paragraph is on one line."""

    key: str
    text: str
    line: int
    indent: int = 0
    is_ticked: bool = False
    language: str = ""  # of fenced code
    rows: list[tuple[int, str]] = field(default_factory=list)  # bare lines, with their numbers

    def parts(self) -> tuple[str, str]:
        """Its words, and the formula in backticks that ends it or its first paragraph."""
        found = re.fullmatch(r"(.*)(?<!`)`([^`\n]*)`()", self.text, re.DOTALL)
        found = found or re.fullmatch(r"(.*)`([^`\n]*)`(\n(?s:.*))", self.text)
        return ((found[1].strip() + found[3]), found[2].strip()) if found else (self.text, "")

    @property
    def notation(self) -> str:
        """Its lines without their bullets. A table's cells have tabs between them."""
        return "\n".join(text for _, text in self.rows)

    def line_of(self, row: int) -> int:
        """The file's line for a line of `notation`. Both count from 1."""
        return self.rows[row - 1][0] if 0 < row <= len(self.rows) else self.line

    @property
    def code(self) -> str:
        return "\n".join(self.text.split("\n")[1:-1])


@dataclass
class Section:
    kind: str
    title: str
    line: int
    items: list[Item] = field(default_factory=list)
    prose: list[Item] = field(default_factory=list)  # runs of Markdown, and fenced code
    parts: list["Section"] = field(default_factory=list)

    def all(self, *keys: str) -> list[Item]:
        return [item for item in self.items if item.key in keys]

    def get(self, key: str) -> Item | None:
        return next(iter(self.all(key)), None)


def cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in row.removeprefix("|").removesuffix("|").split("|")]
