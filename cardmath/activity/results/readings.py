"""Ask how an uploaded file is to be read, when its bytes cannot settle it."""

from collections.abc import Iterable

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.language import say


def question(examples: Iterable[str]) -> Blocks:
    """Each button presses "upload" again, with its words as "reading"."""
    buttons = [forms.button(example, "upload", reading=example) for example in examples]
    if not buttons:
        return []
    return [forms.text(say("kit.which_reading"), "question"), forms.row(*buttons)]
