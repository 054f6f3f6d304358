"""Exact answers for a draw: count the ways to each outcome, by the cheapest route that suits it."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import islice

from cardmath.chance.decks import symmetry
from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.routes import binomial, powers, presence, running
from cardmath.chance.decks.routes.route import Counted, Route
from cardmath.chance.values import Outcome
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import INSTANT_WORK, MOST_WORK, work_limit

MOST_HANDS = max(work_limit(500_000), 200_000)  # for a user's function, which must see each one
LISTED_AT_ONCE = 1_000_000  # cards, to bound the memory
SLIGHT_WORK = 2_000  # looking for a route that is quicker than this would not repay the time

Ways = Counter[tuple[Outcome, ...]]


def work(layout: Layout) -> float:
    return best_route(layout).work


def count_ways(layout: Layout) -> Ways:
    """The number of ways to each outcome, out of `layout.all_ways()`."""
    columns, counts = counted(layout)
    scale = 1 if layout.needs_order else layout.in_ring.all_ways() // sum(counts)
    ways: Ways = Counter()
    for outcome, count in zip(zip(*columns, strict=True), counts, strict=True):
        ways[outcome] += count
    return Counter({outcome: layout.as_usual(count * scale) for outcome, count in ways.items()})


def counted(layout: Layout, route: Route | None = None) -> Counted:
    if layout.has_function and layout.number_of_deals() > MOST_HANDS:
        raise NoExactAnswerError(say("draw.too_many_hands", most=f"{MOST_HANDS:,}"))
    route = route or best_route(layout)
    if route.work > MOST_WORK * (10 if layout.has_function else 1):
        raise NoExactAnswerError(say("draw.too_much_work"))
    return route.follow()


def best_route(layout: Layout) -> Route:
    offers: list[Callable[[Layout], Route | None]]
    offers = [powers.route, presence.extremes, symmetry.route, presence.route, binomial.route]
    offers += [running.route, _by_listing]
    if layout.needs_order and not layout.has_function:
        return _in_order(layout)
    if layout.has_function or not layout.watched:
        offers = [_by_listing]
    routes = []
    for offer in offers:
        if route := offer(layout.in_ring):
            routes.append(route)
            if route.work <= SLIGHT_WORK:
                break
    best = min(routes, key=lambda route: route.work)
    return Route(best.work * _formula_work(layout), best.follow) if layout.is_symbolic else best


def by_listing(layout: Layout) -> Ways:
    ways: Ways = Counter()
    deals = layout.deals()
    while chunk := list(islice(deals, 1 + LISTED_AT_ONCE // (layout.draw.size + 40))):
        outcomes = layout.outcomes_of_deals([deal for deal, _ in chunk])
        for outcome, (_, count) in zip(outcomes, chunk, strict=True):
            ways[outcome] += count
    return Counter({outcome: count for outcome, count in ways.items() if count})


def _by_listing(layout: Layout) -> Route:
    size, deals = layout.draw.size, layout.number_of_deals()
    dead_ends = min(deals * min(size, len(layout.groups)) ** 2 / 3, INSTANT_WORK / 2)
    steps = 200 + deals * ((5 if layout.has_function else 2) + size / 4 + size**2 / 5_000)
    return Route(steps + dead_ends, lambda: Counted.of(by_listing(layout)))


def _in_order(layout: Layout) -> Route:
    from cardmath.chance.decks import in_order

    return Route(in_order.work(layout), lambda: Counted.of(in_order.count_ways(layout)))


def _formula_work(layout: Layout) -> float:
    """How many times slower it is with polynomials than with numbers. It goes by their terms."""
    copies = [group.copies for group in layout.in_ring.groups]
    size, letters = layout.draw.size, copies[0].ring.ngens
    degree = size * max(sum(monomial) for each in copies for monomial in each)
    terms = min(math.comb(degree + letters, letters), 10**9)
    return 30 + terms * (3 + terms / 15) / (8 if layout.draw.replace else 1)
