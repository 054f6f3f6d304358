"""A picture of what a form read: the bag, the dice or coins, the spinner, the tree or the table."""

from contextlib import suppress

from cardmath import Deck, Spinner, Stages, Venn
from cardmath.activity.problems.reading import Reading
from cardmath.activity.problems.shapes import sketch_of
from cardmath.chance.naming import as_decimal, label
from cardmath.errors import CardmathError
from cardmath.language import say
from cardmath.notation.problems.variables import VariableProblem
from cardmath.notation.text.amounts import read_amount
from cardmath.present import markup
from cardmath.present.svg import shapes as svg
from cardmath.present.worked import things


def picture_of(reading: Reading) -> str:
    """There is none of a bag with an unknown, or of a tree that is too large to draw."""
    if reading.problem is None:
        return ""
    if isinstance(problem := reading.problem, VariableProblem):
        return "" if problem.unknown else _image(sketch_of(problem.stated), "variable")
    source, count = reading.form.source, 1
    with suppress(CardmathError):
        draws = read_amount(reading.typed.get("draws", ""))
        count = 1 if draws.factors else max(1, int(draws.constant))
    if source == "dice":
        return _image(things.dice(count, int(reading.typed["sides"])), source)
    if source == "coins":
        return _image(things.coins(count, say("problem.coin_faces").split(", ")), source)
    with suppress(CardmathError):
        match reading.problem.model():
            case Deck() as deck if deck.counts:
                counts = {label(thing): copies for thing, copies in deck.counts.items()}
                return _image(things.bag(counts), "bag")
            case Spinner() as spinner:
                return _image(_wheel(spinner), "spinner")
            case Stages() as stages:
                return _image(stages.tree().svg(), "tree")
            case Venn() as venn if rows := venn.stated_table():
                lines = [(markup.RowHeading(name), *cells) for name, *cells in rows[1:]]
                return markup.table(rows[0], lines)
    return ""


def _wheel(spinner: Spinner) -> str:
    chances = {label(outcome): chance for outcome, chance in spinner.chances.items() if chance}
    in_decimals = spinner.draw().spec.in_decimals
    are_alike = len(set(chances.values())) == 1
    captions = [
        name if are_alike else f"{name}: {(in_decimals and as_decimal(chance)) or label(chance)}"
        for name, chance in chances.items()
    ]
    return things.spinner(chances, captions)


def _image(drawing: str, name: str) -> str:
    return svg.image(drawing, say(f"problem.pictures.{name}"))
