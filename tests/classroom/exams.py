"""The exam questions, worked out afresh from the numbers in their words, mostly by listing cases.

Each gives the answer, what each mistake leads to in the file's order, and the blanks to fill in.
"""

from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod


def share(cases, holds):
    cases = list(cases)
    return Fraction(sum(map(holds, cases)), len(cases))


def chance_of(holds, *chances):
    """Over every run of hits and misses, with these chances of a hit."""
    runs = product((True, False), repeat=len(chances))
    weight = lambda run: prod(p if hit else 1 - p for hit, p in zip(run, chances, strict=True))  # noqa: E731
    return sum(weight(run) for run in runs if holds(run))


def things(*counts):
    return [kind for kind, count in enumerate(counts) for _ in range(int(count))]


def mean(values):
    return Fraction(sum(values), len(values))


def bus(everyone, girls, girls_walk, boys_walk):
    walk, boys = girls_walk + boys_walk, everyone - girls
    ride = everyone - walk
    blanks = [girls - girls_walk, boys - boys_walk, boys, walk, ride]
    return ride / everyone, [Fraction(1, 2), walk / everyone, ride / walk], blanks


def dice(sides, _one, _sides, wanted):
    pairs = list(product(range(1, int(sides) + 1), repeat=2))
    one_order = share(pairs, lambda pair: sum(pair) == wanted and pair[0] <= pair[1])
    sums = {sum(pair) for pair in pairs}
    return share(pairs, lambda pair: sum(pair) == wanted), [Fraction(1, len(sums)), one_order], []


def bulbs(few, few_bad, many, many_bad, order):
    bad, good = few_bad + many_bad, few + many - few_bad - many_bad
    wrong = [mean([few_bad / few, many_bad / many]), few_bad / few, good / (few + many)]
    blanks = [few - few_bad, many - many_bad, bad, good, few + many]
    return order * bad / (few + many), [order * each for each in wrong], blanks


def wheel(parts, prizes, _streak):
    return prizes / parts, [1, 0, (parts - prizes) / parts], []


def lights(a, b):
    wrong = [chance_of(lambda run: run == (True, False), a, b), chance_of(any, a, b), a + b]
    return chance_of(lambda run: sum(run) == 1, a, b), wrong, [1 - b, 1 - a, b, 1 - b]


def boxes(a, b, c, d):
    pairs = list(product(things(a, b), things(c, d)))
    same = share(pairs, lambda pair: pair[0] == pair[1])
    return same, [share(pairs, (0, 0).__eq__), 1 - same, a / (a + b) + c / (c + d)], []


def committee(girls, boys):
    club, rest = things(girls, boys), girls + boys - 1
    mixed = share(combinations(club, 2), lambda pair: sum(pair) == 1)
    put_back = share(product(club, repeat=2), lambda pair: sum(pair) == 1)
    wrong = [put_back, share(permutations(club, 2), (0, 1).__eq__), 1 - mixed]
    blanks = [(girls - 1) / rest, boys / rest, boys / (rest + 1), girls / rest, (boys - 1) / rest]
    return mixed, wrong, blanks


def batteries(count, flat, taken):
    some = share(combinations(things(count - flat, flat), int(taken)), any)
    return some, [chance_of(any, *[flat / count] * int(taken)), 1 - some, taken * flat / count], []


def raffle(tickets, price, top, smalls, small):
    prizes = [top, *[small] * int(smalls), *[0] * int(tickets - smalls - 1)]
    wrong = [mean(prizes), mean(set(prizes)) - price, -price]
    return (
        mean(prizes) - price,
        wrong,
        [share(prizes, lambda x, p=p: x == p) for p in (top, small, 0)],
    )


def insurance(price, risk, repair):
    profit = risk * (price - repair) + (1 - risk) * price
    return profit, [price, risk * repair, mean([price, price - repair])], []


def survey(sport, music, both):
    only_music, only_sport = music - both, sport - both
    neither = 1 - both - only_music - only_sport
    blanks = [only_sport, only_music, neither, only_music + neither, only_sport + neither]
    return only_music / (only_music + neither), [only_music, only_music / music, music], blanks


def late(days, rainy, lates, both):
    return both / lates, [both / rainy, both / days, rainy / days], []


def medical_test(ill, found, alarm):
    odds = ill / (1 - ill) * found / alarm
    blanks = [ill, found, 1 - found, 1 - ill, alarm, 1 - alarm]
    return odds / (1 + odds), [found, ill * found, ill], blanks


def machines(old, old_bad, new_bad):
    odds = (1 - old) / old * new_bad / old_bad
    return odds / (1 + odds), [new_bad, (1 - old) * new_bad, 1 - old, 1 / (1 + odds)], []


def alarms(a, b):
    one, none = (chance_of(lambda run, n=n: sum(run) == n, a, b) for n in (1, 0))
    return chance_of(any, a, b), [a + b, chance_of(all, a, b), one, none], [1 - b, 1 - a, b, 1 - b]


def penalties(p, kicks, goals):
    chances, goals = [p] * int(kicks), int(goals)
    in_order = chance_of(lambda run: all(run[:goals]) and not any(run[goals:]), *chances)
    no_misses = sum(p**goals for _ in combinations(chances, goals))
    or_more = chance_of(lambda run: sum(run) >= goals, *chances)
    return chance_of(lambda run: sum(run) == goals, *chances), [in_order, no_misses, or_more], []


def route(quick, slow, jam):
    times = [slow] * int(10 * jam) + [quick] * int(10 - 10 * jam)
    gaps = [abs(time - mean(times)) for time in times]
    wrong = [mean(gaps), mean([time**2 for time in times]), mean(times)]
    return mean([gap**2 for gap in gaps]), wrong, [1 - jam, gaps[-1], gaps[0]]


def forecast(gain, loss, rain):
    days = [-loss] * int(10 * rain) + [gain] * int(10 - 10 * rain)
    knowing, blind = mean([max(day, 0) for day in days]), max(mean(days), 0)
    return knowing - blind, [blind, knowing, loss], []


def taster(rounds, brands, right):
    counts = range(int(right), int(rounds) + 1)
    each = [chance_of(lambda run, n=n: sum(run) == n, *[1 / brands] * int(rounds)) for n in counts]
    return sum(each), [each[0], right / rounds, 1 - sum(each)], each


def poll(_level, _one, asked, reach):
    root = next(root for root in range(1, 1_000) if Fraction(1, root) <= reach)
    return root * root - asked, [root * root, root], []


EXAMS = {
    solver.__name__.removeprefix("medical_"): solver
    for solver in (
        *(bus, dice, bulbs, wheel, lights, boxes, committee, batteries, raffle, insurance),
        *(survey, late, medical_test, machines, alarms, penalties, route, forecast, taster, poll),
    )
}
