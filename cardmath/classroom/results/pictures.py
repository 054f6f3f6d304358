"""The class's predictions and results, drawn."""

from collections.abc import Sequence
from fractions import Fraction

from cardmath.chance import Estimate
from cardmath.classroom.results.measures import CHANCE, Measure
from cardmath.language import say
from cardmath.present import markup
from cardmath.present.svg import charts

MOST_DRAWN = 300
Named = tuple[str, Estimate]


def predictions_picture(
    predictions: Sequence[Fraction], exact: Fraction | None, measure: Measure
) -> markup.Html:
    caption = say("pool.predictions", count=len(predictions))
    return charts.predictions(
        predictions, caption, exact=exact, is_mean=measure.is_mean, caption=caption
    )


def estimates_picture(
    named: Sequence[Named], exact: Fraction | None, caption: str, measure: Measure = CHANCE
) -> markup.Html:
    """Each estimate with its interval. The last one is drawn bold."""
    rows = [charts.Row(*each) for each in named[-MOST_DRAWN:]]
    chart = charts.pooled(rows, exact=exact, is_mean=measure.is_mean)
    return markup.Html(markup.line(caption, "text-align:center;font-size:.87em") + chart)
