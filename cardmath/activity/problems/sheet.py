"""A solved problem on a projector, a step at a time."""

from cardmath.activity.steps_sheet import on_a_sheet
from cardmath.present import markup
from cardmath.present.worked.steps import Steps

PROJECTED = 1.6


def projected(steps: Steps, shown: int) -> str:
    """Before the first step comes the tree by itself, for the class to work from."""
    html = on_a_sheet(Steps(steps.title, steps[:shown]), PROJECTED)
    is_drawn = any(step.tree for step in steps[:shown])
    tree = steps.tree.picture(PROJECTED) if steps.tree and not is_drawn else ""
    return markup.line(markup.Html(html + tree), "font-size:clamp(1em, 2.2vw, 1.5em)")
