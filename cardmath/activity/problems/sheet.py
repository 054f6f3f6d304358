"""A solved problem as the page shows it: all at once, or a step at a time on a projector."""

from cardmath.activity.steps_sheet import HTML
from cardmath.present import markup
from cardmath.present.worked.steps import Steps, as_html

FORMULA = '<span class="cm-formula" dir="ltr">{}</span>'
PROJECTED = 1.6


def whole(steps: Steps) -> str:
    return as_html(steps, HTML, FORMULA)


def projected(steps: Steps, shown: int) -> str:
    """Before the first step comes the tree by itself, for the class to work from."""
    html = as_html(Steps(steps.title, steps[:shown]), HTML, FORMULA, PROJECTED)
    is_drawn = any(step.tree for step in steps[:shown])
    tree = steps.tree.picture(PROJECTED) if steps.tree and not is_drawn else ""
    return markup.line(markup.Html(html + tree), "font-size:clamp(1em, 2.2vw, 1.5em)")
