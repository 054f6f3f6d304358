"""The blocks that a form's scene is made of: sentences, pictures, fields and buttons.

A block is plain data, and the page's `blocks.js` draws it. A button sends a message whose type is
its `press`, with its details and with what is in all of the form's fields, under "values".
"""

import base64
import binascii
from collections.abc import Sequence
from typing import TypeAlias, Unpack

from cardmath.activity import form_scenes as scenes
from cardmath.activity.form_scenes import FieldKind, FieldSettings, FormScene, Value, Worded
from cardmath.activity.messages import Fields, Json, bad_field
from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.present.markup import Written, escape
from cardmath.present.own_text import other_way

Block: TypeAlias = scenes.Block
Blocks: TypeAlias = list[Block | None]  # None stands for a block that is not shown now
NO_CHOICE = -1  # and not None, which does not survive the trip to the page on the site


def form(title: str, blocks: Sequence[Block | None]) -> FormScene:
    return {"kind": "form", "title": title, "blocks": [block for block in blocks if block]}


def text(words: str, look: str = "") -> scenes.Text | None:
    return {"kind": "text", "text": words, "look": look, **_way(words)} if words else None


def reply(words: str, look: str, number: int = 0) -> scenes.Reply:
    """A screen reader reads it out when it changes. A new `number` shows the same words as news."""
    block = scenes.Reply(kind="reply", text=words, look=look, number=number)
    return {**block, **_way(words)}


def markup(html: str, name: str, direction: str = "") -> scenes.Markup | None:
    """Only for what the library has already escaped. It may run the other way from the page."""
    block: scenes.Markup = {"kind": "markup", "html": html, "name": name}
    if direction:
        block["dir"] = direction
    return block if html else None


def row(*blocks: Block | None, look: str = "") -> scenes.Row | None:
    shown = [block for block in blocks if block]
    return {"kind": "row", "blocks": shown, "look": look} if shown else None


def panel(name: str, *blocks: Block | None, label: str = "") -> scenes.Panel:
    """Blocks that the page's CSS lays out together, by this name."""
    return {"kind": "panel", "name": name, "label": label, "blocks": [b for b in blocks if b]}


def note(name: str, hint: str, refusal: str) -> scenes.Note:
    """It describes the fields that have its name as their `note`."""
    return {"kind": "note", "name": name, "hint": hint, "refusal": refusal}


def button(label: str, press: str, *, is_main: bool = False, **details: Json) -> scenes.Button:
    return scenes.Button(kind="button", label=label, press=press, is_main=is_main, details=details)


def field(
    kind: FieldKind, name: str, label: str, value: Value = "", **settings: Unpack[FieldSettings]
) -> scenes.Field:
    """What was typed stays in the page until `value` or `stamp` changes. Enter sends `press`."""
    block = scenes.Field(kind=kind, name=name, label=label, value=value, is_field=True)
    options = settings.get("options", ())
    if any(isinstance(option, Written) for option in options):
        block["htmls"] = list(map(escape, options))
    return {**block, **_way(label), **settings}


def copy(label: str, words: str, done: str) -> scenes.Copy:
    """A button that puts `words` on the clipboard, and then says `done`."""
    return {"kind": "copy", "label": label, "text": words, "done": done}


def download(label: str, name: str, content: bytes, stamp: int) -> scenes.Download:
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


def _way(words: str) -> Worded:
    """Words that run the other way from the page also start at its other side.

    A teacher's words bring their HTML along, if they have any.
    """
    shown: Worded = {"html": words.html} if isinstance(words, Written) else {}
    if way := other_way(words):
        shown["dir"] = way
    return shown
