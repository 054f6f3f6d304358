"""Which methods suit a question about a draw, and which of them a textbook would choose."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardmath.chance import nouns
from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.symmetry import is_symmetric
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.questions.calculation import Methods
from cardmath.present.derivations import streaks
from cardmath.present.derivations.draws import cases, distributions, pictures, repeats, scales
from cardmath.present.derivations.trees import CLEAR_LEAVES
from cardmath.present.worked.steps import MOST_DOWN, Step
from cardmath.present.worked.tree import MOST_LEAVES

Offers = dict[str, Callable[[], list[Step]]]
DEEPEST_CLEAR, DEEPEST, CLEAR_WITH_A_CONDITION = 4, 6, 9


def methods(draw: DrawSpec, asked: Sequence[Expression], given: Event | None) -> Methods:
    def told(derive: Callable[[], list[Step]]) -> list[Step]:
        with nouns.telling(draw.telling):
            return derive()

    if len(asked) == 1 and isinstance(asked[0], Event):
        offers = _for_a_chance(draw, asked[0], given)
    else:
        offers = {"table": partial(distributions.derive, draw, asked, given)}
    return {name: partial(told, derive) for name, derive in offers.items()}


def _for_a_chance(draw: DrawSpec, event: Event, given: Event | None) -> Offers:
    layout = Layout(draw, [event] if given is None else [event & given, given])
    looked_at = [hand for hand in draw.hands if hand.start < pictures.tree_depth(layout)]
    if 0 < len(looked_at) < len(draw.hands) and all(draw.hands):  # later hands change nothing
        return _for_a_chance(replace(draw, hands=looked_at), event, given)
    if layout.needs_order and (by_recurrence := streaks.offers(layout)):
        return dict(by_recurrence)
    if draw.size == 1 and not draw.is_spinner:
        offers: Offers = {"counting": partial(cases.one_card, layout)}
    elif is_symmetric(layout) and len(layout.groups) > 3 and given is None:
        offers = repeats.offers(layout)
    else:
        offers = {}
    chosen = next(iter(offers), None)
    listing = cases.Listing(layout)
    offers.setdefault("counting", listing.by_counting)
    if given is None and listing.has_few_misses:
        offers.setdefault("complement", listing.by_complement)
    if listing.is_binomial:
        offers["binomial"] = listing.by_binomial
    if pictures.has_grid(draw):
        offers["table"] = partial(pictures.by_grid, layout)
    depth = pictures.tree_depth(layout)
    if 0 < depth <= DEEPEST and len(layout.groups) ** depth <= MOST_LEAVES:
        offers["tree"] = partial(pictures.by_tree, listing)
    if "table" in offers and len(layout.groups) > 3 and set(draw.copies) == {1}:
        chosen = "table"  # two dice
    chosen = chosen or _usual_choice(listing, offers)
    return {chosen: offers[chosen], **offers}


def _usual_choice(listing: cases.Listing, offers: Offers) -> str:
    size, groups = listing.counted.draw.size, len(listing.counted.groups)
    is_easier_backwards = (
        0 < listing.misses < min(listing.hits, MOST_DOWN) and "complement" in offers
    )
    if size == 1:
        return "counting"
    if isinstance(listing.scale, scales.Tops) and groups > 2:
        return "counting"
    if is_easier_backwards and listing.misses == 1:  # "at least one"
        return "complement"
    if "binomial" in offers and size > 2:
        return "binomial"
    depth = pictures.tree_depth(listing.counted)
    most = CLEAR_LEAVES
    if len(listing.counted.expressions) > 1:  # a condition marks most paths of a deep tree
        most = CLEAR_WITH_A_CONDITION if depth < 3 or len(listing.counted.parts) > 1 else 0
    if "tree" in offers and depth <= DEEPEST_CLEAR and groups**depth <= most:
        return "tree"
    return "complement" if is_easier_backwards else "counting"
