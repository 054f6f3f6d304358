"""The steps to a statistic: a spread, a quantile, or the link between two variables."""

from fractions import Fraction
from operator import itemgetter

from cardmath.arguments import is_symbolic
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.exact_numbers import as_exact, nearly
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.events.expressions import Expression
from cardmath.chance.naming import label, written
from cardmath.chance.questions.algebra.exact import law
from cardmath.chance.questions.algebra.nodes import form_of, node
from cardmath.chance.questions.algebra.spelling import letters_for, spelt_term
from cardmath.chance.questions.question import TRIALS
from cardmath.chance.values import Formula, Outcome, Weight
from cardmath.chance.variables.moments import card_sum, covariance_of, linked_pairs
from cardmath.chance.variables.statistics import Statistic, middle_values
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.derivations.variables import moments
from cardmath.present.derivations.variables.board import Board, amount, long_sum, signed_sum
from cardmath.present.markup import Marked
from cardmath.present.worked.bell import Bell
from cardmath.present.worked.formulas import (
    carried,
    chance,
    minus,
    named,
    over,
    plus,
    root,
    rounded,
    times,
)
from cardmath.present.worked.steps import Cases, Step

NEIGHBOURS = 3


def of_statistic(statistic: Statistic) -> list[Step]:
    try:
        return _worked_out(statistic)
    except NoExactAnswerError:
        if not statistic.basis:
            raise
        return [moments.sampled(statistic.sample(TRIALS, 0))]


def _worked_out(statistic: Statistic) -> list[Step]:
    term, kind = statistic.of.term, statistic.kind
    board = Board(term, opens=kind not in ("median", "quantile"))
    name = statistic.name.format(spelt_term(term, letters_for(term.whole)))
    if kind in ("median", "quantile"):
        return _quantile(board, statistic, name)
    if kind in ("covariance", "correlation"):
        statistic.exact()  # refuses a variable that never varies
        return _link(board, statistic, name)
    if term.given is None:
        derive = moments.mean if kind == "mean" else moments.variance
        steps = [*board.opening, *derive(board, board.expression)]
    else:
        steps = given(board, statistic.of.exact(), kind == "mean")
    if kind == "std":
        last = steps.pop()
        text = f"{last.text} {say('statistic.std')}"
        steps.append(amount(text, name, root(last.formula), last.cases))
    return steps


def given(board: Board, table: Distribution, is_mean: bool) -> list[Step]:
    """The mean or the variance of a variable that has a condition."""
    of, kept = spelt_term(board.term, board.letters), say("statistic.kept")
    if not table.is_listed:
        name, value = (f"E({of})", table.mean) if is_mean else (f"Var({of})", table.variance)
        return [amount(kept, name, board.number(value))]
    text = f"{kept} {say('statistic.mean', of=board.name(board.expression))}"
    if is_mean:
        return [moments.mean_from_table(board, table, of, text)]
    return moments.variance_from_table(board, table, of, text)


def _link(board: Board, statistic: Statistic, name: str) -> list[Step]:
    first, second = board.expression.operands
    if board.term.given is None:
        steps = [*board.opening, *_covariance(board, first, second)]
        variances = [covariance_of(side, side) for side in (first, second)]
    else:
        pairs = statistic.of.exact()
        steps = [Step(say("statistic.kept")), *_from_pairs(board, pairs, first, second)]
        variances = [pairs.merged(itemgetter(side)).variance for side in (0, 1)]
    if statistic.kind == "covariance":
        return steps
    spreads = [root(board.number(each)) for each in variances]
    table = Cases(("", board.name(first), board.name(second)), [("σ", *spreads)])
    ratio = over(moments.result_of(steps), times(spreads))
    return [*steps, amount(say("statistic.correlation"), name, ratio, table)]


def _covariance(board: Board, first: Expression, second: Expression) -> list[Step]:
    name, pairs = f"Cov({board.name(first, second)})", list(linked_pairs(first, second))
    if not pairs:
        return [amount(say("statistic.independent"), name, plus([]))]
    ((left, a), (right, b)), *others = pairs
    is_bare = all(len(form_of(side).terms) == 1 for side in (first, second)) and a == b == 1
    if others or not is_bare:
        terms = [
            (board.value(a * b), board.number(covariance_of(x, y))) for (x, a), (y, b) in pairs
        ]
        names = [board.name(x, y) for (x, _), (y, _) in pairs]
        table = moments.sideways("Cov", dict(zip(names, (v for _, v in terms), strict=True)))
        return [amount(say("statistic.covariance_rule"), name, signed_sum(terms), table)]
    if (left.leaf or left) is (right.leaf or right):
        return moments.variance(board, left)
    if not ((one := card_sum(left)) and (other := card_sum(right))):
        return _from_pairs(board, law(node("tuple", left, right)), left, right)
    noun, shared, means = one.draw.noun, one.shared(other), [one.one.mean, other.one.mean]
    products = board.number(one.on_one_card(other) + means[0] * means[1])
    single = minus(products, times(map(board.number, means)))
    steps = [amount(say("statistic.on_one_card", single=noun.single), "", single)]
    weight: Weight = shared
    apart = len(one.places) * len(other.places) - shared
    if apart and not one.draw.replace:
        rest = minus(board.number(one.draw.deck_size), 1)
        weight = minus(shared, over(apart, rest)) if shared else over(-apart, rest)
    key = "statistic.shared" if one.draw.replace else "statistic.shared_without"
    text = say(key, single=noun.single, plural=noun.plural, count=shared)
    return [*steps, amount(text, name, times([weight, carried(single)]))]


def _from_pairs(board: Board, pairs: Distribution, *sides: Expression) -> list[Step]:
    def term(pair: tuple[Outcome, Outcome]) -> Formula:
        return times([*map(board.value, pair), board.share(pairs, pair)])

    mean = pairs.merged(lambda pair: as_exact(pair[0]) * as_exact(pair[1])).mean
    products = long_sum([pair for pair in pairs if 0 not in pair], term, mean)
    means = [board.number(pairs.merged(itemgetter(side)).mean) for side in (0, 1)]
    margins = moments.sideways("E", dict(zip(map(board.name, sides), means, strict=True)))
    link = minus(carried(products), times(means))
    return [
        amount(say("statistic.products"), f"E({board.name(node('×', *sides))})", products),
        amount(say("statistic.covariance"), f"Cov({board.name(*sides)})", link, margins),
    ]


def _quantile(board: Board, statistic: Statistic, name: str) -> list[Step]:
    table, share = statistic.of.exact(), statistic.share
    value, level = statistic.exact(), written(float(share))
    if isinstance(table, NormalDistribution):
        z = NormalDistribution(Fraction(), Fraction(1)).quantile(share)
        score = named(f"Φ⁻¹({level})", z)
        bell = None if is_symbolic(value) else Bell.of(table, [(None, value)])
        back = plus([board.number(table.mean), times([carried(score), board.number(table.spread)])])
        return [
            Step(
                say("statistic.z_for", share=level), score, is_chance=False, diagram=bell, name="z"
            ),
            amount(say("statistic.back_from_z"), name, back),
        ]
    ends = middle_values(table) if statistic.kind == "median" else (value, value)
    if table.is_listed:
        values = sorted(table, key=nearly)
        place = [as_exact(x) for x in values].index(ends[0])
        shown = values[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1]
        sums = [carried(plus([board.number(table.at_most(x)), 0])) for x in shown]
    elif isinstance(table, EndlessDistribution):
        shown = list(range(max(table.least, int(ends[0]) - 1), int(ends[0]) + 2))
        sums = [rounded(1 - table.beyond(x)) for x in shown]
    else:
        outcomes, chances = table.to_numpy()  # their exact sums may be a million digits long
        place = int(abs(outcomes - float(ends[0])).argmin())
        near = slice(max(0, place - 1), place + 2)
        shown, sums = outcomes[near].tolist(), list(map(rounded, chances.cumsum()[near].tolist()))
    header = [Marked(label(x), True) if as_exact(x) == ends[0] else label(x) for x in shown]
    cases = Cases(("x", *header), [(f"P({board.name(board.term.expression)} ≤ x)", *sums)])
    text = say("statistic.cumulative", share=level)
    if ends[0] == ends[1]:
        return [amount(text, name, chance(value, board.in_decimals), cases)]
    middle = over(plus(map(board.value, ends)), 2)
    halfway = say("statistic.halfway", low=label(ends[0]))
    return [Step(text, cases=cases), amount(halfway, name, middle)]
