"""A form's scene and its blocks. `forms.py` makes them, and the page's `form/` draws them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from cardmath.activity.run_scenes import Run

Value: TypeAlias = str | int
FieldKind: TypeAlias = Literal[
    "phrase", "line", "sum", "number", "area", "grid", "select", "choice", "slider", "files"
]


class Worded(TypedDict, total=False):
    """A teacher's words may have markup, and may run the other way from the page."""

    html: str
    dir: str


class Text(Worded):
    kind: Literal["text"]
    text: str
    look: str


class Reply(Worded):
    kind: Literal["reply"]
    text: str
    look: str
    number: int
    is_fault: NotRequired[bool]  # the part could not be drawn, and this says why


class Markup(TypedDict):
    kind: Literal["markup"]
    html: str
    name: str
    dir: NotRequired[str]


class Note(TypedDict):
    kind: Literal["note"]
    name: str
    hint: str
    refusal: str


class Button(TypedDict):
    kind: Literal["button"]
    label: str
    press: str
    is_main: bool
    details: Mapping[str, object]
    is_off: NotRequired[bool]


class Copy(TypedDict):
    kind: Literal["copy"]
    label: str
    text: str
    done: str


class Download(TypedDict):
    kind: Literal["download"]
    label: str
    name: str
    data: str  # in base64
    stamp: int


class Page(TypedDict):
    """A whole document, to print or to save."""

    kind: Literal["page"]
    label: str
    save: str
    title: str
    name: str
    html: str


class FieldSettings(TypedDict, total=False):
    press: str  # the message that Enter, or a new choice, sends
    stamp: int  # a new one puts the value back, whatever has been typed
    is_fixed: bool
    is_draft: bool  # the value is what this page typed, come back from the activity
    is_refused: bool
    note: str  # the name of the note that describes it
    look: str
    verdict: str  # "right", "wrong" or "again", once what it holds has been marked
    options: Sequence[str]  # of a choice or a select
    low: int  # of a number or a slider
    high: int
    step: int
    names: Sequence[str]  # what a slider calls its values
    lines: int  # of an area
    example: str
    labels: Mapping[str, str]  # of a grid's controls
    most: int  # bytes in a file
    most_files: int


class Field(FieldSettings, Worded):
    kind: FieldKind
    name: str
    label: str
    value: Value
    is_field: Literal[True]
    htmls: NotRequired[list[str]]  # the options, if they have markup


class Row(TypedDict):
    kind: Literal["row"]
    blocks: list["Block"]
    look: str


class Panel(TypedDict):
    kind: Literal["panel"]
    blocks: list["Block"]
    name: str
    label: str


class Projector(TypedDict):
    kind: Literal["projector"]
    blocks: list["Block"]
    shown: int


class Slide(TypedDict):
    """Blocks that a button, with this `label`, gives the whole screen."""

    kind: Literal["slide"]
    blocks: list["Block"]
    label: str


class Twig(TypedDict):
    """A branch of a tree, with those that grow from its end."""

    html: str
    chance: str | int  # as it is given, or the place of its field among the tree's blocks
    twigs: list["Twig"]


class Tree(TypedDict):
    kind: Literal["tree"]
    label: str
    blocks: list[Field]
    twigs: list[Twig]


class FillInTable(TypedDict):
    """The headings are markup. A cell is given, or is the place of its field among the blocks."""

    kind: Literal["table"]
    label: str
    blocks: list[Field]
    dir: str
    columns: list[str]
    rows: list[tuple[str, list[str | int]]]


Plain: TypeAlias = Text | Reply | Markup | Note | Button | Copy | Download | Page
Block: TypeAlias = Plain | Field | Row | Panel | Projector | Slide | Tree | FillInTable | Run


class FormScene(TypedDict):
    kind: Literal["form"]
    title: str
    blocks: list[Block]
    # With a stamp, drafts are sent as they are typed. A new stamp resets every field.
    stamp: NotRequired[str]
    part: NotRequired[str]  # its name in a lesson
    student: NotRequired[str]  # whose work it shows
    whose: NotRequired[str]  # who is at this computer, whatever the lesson
