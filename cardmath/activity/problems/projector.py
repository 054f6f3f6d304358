"""A solved problem on a projector, a step at a time."""

from cardmath.activity import forms
from cardmath.activity.forms import Block
from cardmath.language import say
from cardmath.present.worked import tree as trees
from cardmath.present.worked.steps import Steps, on_a_sheet

SCALE = 1.8


def projector(steps: Steps, shown: int, reading: Block, has_unknown: bool) -> Block:
    """Every button is always there, so that none moves into the place of another."""
    buttons = forms.row(
        forms.button(say("problem.next"), "step", is_main=True, by=1)
        | {"is_off": shown >= len(steps)},
        forms.button(say("problem.previous"), "step", by=-1) | {"is_off": not shown},
        forms.button(say("problem.edit"), "edit"),
        forms.reply(say("problem.place", shown=shown, steps=len(steps)), "place"),
    )
    sheet = forms.markup(_sheet(steps, shown, has_unknown), "steps")
    stage = forms.panel("stage", sheet, label=say("problem.steps"))
    blocks = [block for block in (buttons, reading, stage) if block]
    return {"kind": "projector", "shown": shown, "blocks": blocks}


def _sheet(steps: Steps, shown: int, has_unknown: bool) -> str:
    html = on_a_sheet(Steps(steps.title, steps[:shown]), SCALE)
    if steps.tree is None:
        return html
    # The tree that checks an unknown has the solution on its branches.
    if not has_unknown and not any(step.tree for step in steps[:shown]):
        html += steps.tree.bare().picture(SCALE)
    return f'<div style="--least:{len(steps.tree.paths) * trees.ROW}px">{html}</div>'
