"""A tree or a table as a block, with a box wherever the student has a number to type."""

from collections.abc import Mapping

from cardmath.activity.form_scenes import Field, FillInTable, Tree, Twig
from cardmath.classroom.fill_in import FillIn, forks_of
from cardmath.present.markup import escape
from cardmath.present.worked.tree import Branch


def figure_block(
    figure: FillIn, fields: list[Field], label: str, direction: str
) -> Tree | FillInTable:
    """`fields` are in the order of the figure's blanks."""
    places = {blank.label: place for place, blank in enumerate(figure.blanks)}
    if figure.tree:
        twigs = _twigs(forks_of(figure.tree), (), places)
        return {"kind": "tree", "label": label, "blocks": fields, "twigs": twigs}
    header, *rows = figure.table
    return {
        "kind": "table",
        "label": label,
        "blocks": fields,
        "dir": direction,
        "columns": list(map(escape, header)),
        "rows": [(escape(name), [places.get(c, c) for c in cells]) for name, *cells in rows],
    }


def _twigs(
    forks: Mapping[tuple[Branch, ...], list[Branch]],
    route: tuple[Branch, ...],
    places: Mapping[str, int],
) -> list[Twig]:
    return [
        {
            "html": escape(branch.name),
            "chance": places.get(str(branch), str(branch)),
            "twigs": _twigs(forks, (*route, branch), places),
        }
        for branch in forks.get(route, [])
    ]
