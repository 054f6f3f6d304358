"""The blocks that a form's scene is made of: sentences, pictures, fields and buttons.

A block is plain data, and the page's `blocks.js` draws it. A button sends a message whose type is
its `press`, with its details and with what is in all of the form's fields, under "values".
"""

import base64
import binascii
from collections.abc import Sequence
from typing import TypeAlias

from cardmath.activity.messages import Fields, Json, Scene, bad_field
from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.present.markup import Written, escape
from cardmath.present.own_text import other_way

Block: TypeAlias = dict[str, Json]
Blocks: TypeAlias = list[Block | None]  # None stands for a block that is not shown now
NO_CHOICE = -1  # and not None, which does not survive the trip to the page on the site


def form(title: str, blocks: Sequence[Block | None]) -> Scene:
    return {"kind": "form", "title": title, "blocks": [block for block in blocks if block]}


def text(words: str, look: str = "") -> Block | None:
    return {"kind": "text", "text": words, "look": look, **_way(words)} if words else None


def reply(words: str, look: str, number: int = 0) -> Block:
    """A screen reader reads it out when it changes. A new `number` shows the same words as news."""
    return {"kind": "reply", "text": words, "look": look, "number": number, **_way(words)}


def markup(html: str, name: str, direction: str = "") -> Block | None:
    """Only for what the library has already escaped. It may run the other way from the page."""
    way = {"dir": direction} if direction else {}
    return {"kind": "markup", "html": html, "name": name, **way} if html else None


def row(*blocks: Block | None, look: str = "") -> Block | None:
    shown = [block for block in blocks if block]
    return {"kind": "row", "blocks": shown, "look": look} if shown else None


def panel(name: str, *blocks: Block | None, label: str = "") -> Block:
    """Blocks that the page's CSS lays out together, by this name."""
    return {"kind": "panel", "name": name, "label": label, "blocks": [b for b in blocks if b]}


def note(name: str, hint: str, refusal: str) -> Block:
    """It describes the fields that have its name as their `note`."""
    return {"kind": "note", "name": name, "hint": hint, "refusal": refusal}


def button(label: str, press: str, *, is_main: bool = False, **details: Json) -> Block:
    block: Block = {"kind": "button", "label": label, "press": press}
    return block | {"is_main": is_main, "details": details}


def field(kind: str, name: str, label: str, value: Json = "", **more: Json) -> Block:
    """What was typed stays in the page until `value` or `stamp` changes. Enter sends `press`."""
    block: Block = {"kind": kind, "name": name, "label": label, "value": value, "is_field": True}
    options = more.get("options")
    if isinstance(options, list) and any(isinstance(option, Written) for option in options):
        block["htmls"] = list(map(escape, options))
    return block | _way(label) | more


def copy(label: str, words: str, done: str) -> Block:
    """A button that puts `words` on the clipboard, and then says `done`."""
    return {"kind": "copy", "label": label, "text": words, "done": done}


def download(label: str, name: str, content: bytes, stamp: int) -> Block:
    """A link. With each new `stamp`, the page that asked for it also starts the download."""
    data = base64.b64encode(content).decode()
    return {"kind": "download", "label": label, "name": name, "data": data, "stamp": stamp}


def uploads(press: Fields, most: int) -> list[tuple[str, bytes | SaveFileError]]:
    """Each file's name and contents. The page leaves out the contents of one past the limit."""
    too_large = SaveFileError(say("file.too_large", most=f"{most:,}"))
    try:
        return [
            (
                file.text("name"),
                base64.b64decode(file.text("data")) if "data" in file else too_large,
            )
            for file in press.records("files")
        ]
    except binascii.Error:
        raise bad_field("data") from None


def _way(words: str) -> Block:
    """Words that run the other way from the page also start at its other side.

    A teacher's words bring their HTML along, if they have any.
    """
    shown: Block = {"html": words.html} if isinstance(words, Written) else {}
    return shown | ({"dir": way} if (way := other_way(words)) else {})
