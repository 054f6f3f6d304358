"""Every different deal with its outcome, where there are few enough to look at."""

from collections import defaultdict
from copy import copy
from itertools import accumulate, pairwise

from cardmath.chance.decks.layout import Group, Layout
from cardmath.chance.values import Outcome
from cardmath.present.derivations.draws.groups import Deal

MOST_DEALS, MOST_HANDS = 7_000, 25_000  # the second is for a user's function

Outcomes = dict[Deal, tuple[Outcome, ...]]


def listed_deals(layout: Layout) -> tuple[Layout, Outcomes]:
    """There are none if there would be too many. The deals are of the layout that is returned."""
    most = MOST_HANDS if layout.has_function else MOST_DEALS
    if layout.number_of_deals() > most:
        return layout, {}
    deals = [deal for deal, _ in layout.deals()]
    outcomes = dict(zip(deals, layout.outcomes_of_deals(deals), strict=True))
    return _merged(layout, outcomes) if layout.has_function else (layout, outcomes)


def _merged(layout: Layout, outcomes: Outcomes) -> tuple[Layout, Outcomes]:
    """Join the cards that a function turns out not to tell apart, such as all the hearts."""
    spans = list(pairwise(accumulate(map(len, layout.parts), initial=0)))
    beside: dict[int, dict[object, object]] = defaultdict(dict)
    for deal, outcome in outcomes.items():
        for start, stop in spans:
            for at in range(start, stop):
                beside[deal[at]][start, deal[:at] + deal[at + 1 :]] = outcome
    classes: list[list[int]] = []
    for card in range(len(layout.groups)):
        mine = beside[card].items()
        alike = (c for c in classes if all(beside[c[0]].get(rest, o) == o for rest, o in mine))
        if found := next(alike, None):
            found.append(card)
        else:
            classes.append([card])
    classes.sort(key=len)
    class_of = {card: index for index, cards in enumerate(classes) for card in cards}
    merged: Outcomes = {}
    for deal, outcome in outcomes.items():
        key = tuple(n for a, b in spans for n in sorted(class_of[card] for card in deal[a:b]))
        if merged.setdefault(key, outcome) != outcome:
            return layout, outcomes
    coarse = copy(layout)
    coarse.groups = [
        Group(
            tuple(card for index in cards for card in layout.groups[index].cards),
            sum(layout.groups[index].copies for index in cards),
        )
        for cards in classes
    ]
    return coarse, dict(sorted(merged.items()))
