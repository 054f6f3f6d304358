"""The steps to a mean, a variance and a covariance. Each list of steps ends on its value."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.endless import UntilHits
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.exact_numbers import as_exact
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.poisson import PoissonDistribution
from cardmath.chance.chains.questions import Length
from cardmath.chance.decks.open_draw import OpenHits
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Expression
from cardmath.chance.problems.bets import Bet
from cardmath.chance.questions.algebra.exact import law
from cardmath.chance.questions.algebra.nodes import form_of
from cardmath.chance.questions.algebra.terms import Atom, linked_groups, worlds_in
from cardmath.chance.values import Formula, Outcome, Weight
from cardmath.chance.variables import moments
from cardmath.chance.variables.moments import CardSum, card_sum, covariance_of, mean_of, repeats_in
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.derivations.draws.groups import one_draw
from cardmath.present.derivations.variables.board import (
    DOTS,
    Board,
    amount,
    long_sum,
    shortened,
    signed_sum,
)
from cardmath.present.worked.formulas import (
    Known,
    carried,
    minus,
    over,
    plus,
    power,
    rounded,
    times,
)
from cardmath.present.worked.steps import Cases, Step, last_formula

MOST_WRITTEN = 8


def result_of(steps: list[Step]) -> Formula:
    return carried(last_formula(steps))


def sampled(estimate: Estimate) -> Step:
    """For a reading, which has no exact answer."""
    text = say("statistic.sampled", trials=f"{estimate.trials:,}", estimate=estimate)
    return Step(text, rounded(estimate.value), is_chance=estimate.is_chance)


def mean(board: Board, expression: Expression) -> list[Step]:
    form, name = form_of(expression), f"E({board.name(expression)})"
    if len(form.terms) == 1:
        term, factor = form.terms[0]
        steps = _mean_of_one(board, term)
        if factor == 1 and form.constant == 0:
            return steps
        values, key = [result_of(steps)], "statistic.mean_rule"
    else:
        values, key = (
            [board.number(mean_of(term)) for term, _ in form.terms],
            "statistic.mean_of_sum",
        )
        steps = _each(board, [term for term, _ in form.terms], "E", values)
    terms: list[tuple[Formula, Formula | None]] = [
        (board.value(factor), value) for (_, factor), value in zip(form.terms, values, strict=True)
    ]
    if form.constant != 0 or not terms:
        terms.append((board.value(form.constant), None))
    return [
        *steps,
        amount(say(key if form.terms else "statistic.constant"), name, signed_sum(terms)),
    ]


def variance(board: Board, expression: Expression) -> list[Step]:
    form, name = form_of(expression), f"Var({board.name(expression)})"
    if not form.terms:
        return [amount(say("statistic.constant"), name, plus([]))]
    if len(form.terms) == 1:
        term, factor = form.terms[0]
        steps = _variance_of_one(board, term)
        if factor == 1 and form.constant == 0:
            return steps
        scaled = times([power(board.value(factor), 2), result_of(steps)])
        return [*steps, amount(say("statistic.variance_rule"), name, scaled)]
    terms = [term for term, _ in form.terms]
    values = [board.number(covariance_of(term, term)) for term in terms]
    steps = _each(board, terms, "Var", values)
    parts = [
        value if factor == 1 else times([power(board.value(factor), 2), value])
        for (_, factor), value in zip(form.terms, values, strict=True)
    ]
    groups = linked_groups(form.terms, lambda term: term[0])
    pairs = [pair for group in groups for pair in combinations(group, 2)]
    if len(pairs) > MOST_WRITTEN**2:
        whole: Formula = Known(plus([*parts[:3], DOTS]), covariance_of(expression, expression))
        return [*steps, amount(say("statistic.with_covariances"), name, whole)]
    if not pairs:
        return [*steps, amount(say("statistic.variances_add"), name, plus(parts))]
    links = {board.name(x, y): board.number(covariance_of(x, y)) for (x, _), (y, _) in pairs}
    steps.append(Step(say("statistic.each_pair"), cases=sideways("Cov", links)))
    twice = [(board.value(2 * a * b), links[board.name(x, y)]) for (x, a), (y, b) in pairs]
    whole = signed_sum([*((board.value(1), part) for part in parts), *twice])
    return [*steps, amount(say("statistic.with_covariances"), name, whole)]


def _each(board: Board, terms: list[Expression], what: str, values: list[Formula]) -> list[Step]:
    cells = dict(zip(map(board.name, terms), values, strict=True))
    return [Step(say("statistic.each"), cases=sideways(what, cells))] if terms else []


def sideways(what: str, cells: dict[str, Formula]) -> Cases:
    names = shortened(list(cells), MOST_WRITTEN)
    row = ("…" if name is DOTS else cells[name] for name in names)
    return Cases(("", *map(str, names)), [(what, *row)])


def mean_from_table(board: Board, table: Distribution, name: str, text: str = "") -> Step:
    rows = {"x·P(x)": _times_chance(board, table, 1)}
    text = text or say("statistic.mean", of=name)
    return amount(text, f"E({name})", _weighted(board, table, 1), board.table(table, rows))


def variance_from_table(board: Board, table: Distribution, name: str, text: str = "") -> list[Step]:
    rows = {"x·P(x)": _times_chance(board, table, 1), "x²·P(x)": _times_chance(board, table, 2)}
    first = replace(mean_from_table(board, table, name, text), cases=board.table(table, rows))
    squared = f"({name})²" if " " in name else f"{name}²"
    second = amount(say("statistic.squares"), f"E({squared})", _weighted(board, table, 2))
    return [first, second, _from_squares(name, carried(second.formula), carried(first.formula))]


def _from_squares(name: str, squares: Formula, centre: Formula) -> Step:
    return amount(say("statistic.variance"), f"Var({name})", minus(squares, power(centre, 2)))


def _times_chance(board: Board, table: Distribution, degree: int) -> Callable[[Outcome], Formula]:
    return lambda x: board.number(as_exact(x) ** degree * table.share_of([x]))


def _weighted(board: Board, table: Distribution, degree: int) -> Formula:
    def term(x: Outcome) -> Formula:
        return times([power(board.value(x), degree), board.share(table, x)])

    return long_sum(list(table), term, table.mean_of(lambda x: x**degree))


def _mean_of_one(board: Board, term: Expression) -> list[Step]:
    of = board.name(term)
    name = f"E({of})"
    drawn = term.leaf.question.drawn if isinstance(term.leaf, Atom) else None
    if isinstance(term.leaf, Atom) and (
        (drawn and drawn.has_own_steps) or isinstance(term.leaf.question, Length)
    ):
        return list(term.leaf.question.explain())
    if (summed := card_sum(term)) and (size := len(summed.places)) != 1:
        if summed.is_a_count:
            key = "statistic.binomial_mean" if summed.draw.replace else "statistic.count_mean"
            text = say(key, of=of, single=summed.draw.noun.single)
            return [amount(text, name, times([size, _hit(summed)]))]
        one = mean_from_table(board, summed.one, "x", _one_card(summed))
        text = say("statistic.sum_mean", of=of, count=size)
        return [one, amount(text, name, times([size, carried(one.formula)]))]
    if repeats := repeats_in(term):
        text = say("statistic.sum_mean", of=of, count=repeats.times)
        each = board.number(repeats.one.exact().mean)
        one = amount(say("statistic.one_value"), "E(x)", each)
        return [one, amount(text, name, times([repeats.times, each]))]
    if (factors := moments.factors_of(term)) and (steps := _of_a_product(board, name, *factors)):
        return steps
    try:
        table = law(term)
    except NoExactAnswerError:
        if not isinstance(term.leaf, Atom):
            raise
        return list(term.leaf.question.explain())  # a reading's steps end on its mean
    if table.is_listed:
        return [mean_from_table(board, table, of)]
    if isinstance(table, PoissonDistribution | NormalDistribution):
        return [amount(_law_text(table), name, board.number(table.mean))]
    if isinstance(term.leaf, Atom):
        *steps, last = term.leaf.question.explain()
        return [*steps, replace(last, name=name)]
    return [amount(say("statistic.mean", of=of), name, board.number(table.mean))]


def _of_a_product(board: Board, name: str, left: Expression, right: Expression) -> list[Step]:
    """Nothing where the product's own table is the plainer way."""
    means = [board.number(mean_of(side)) for side in (left, right)]
    steps = _each(board, [left, right], "E", means)
    if not worlds_in(left) & worlds_in(right):
        return [*steps, amount(say("statistic.product_apart"), name, times(means))]
    try:
        if len(law(left)) * len(law(right)) <= 169:
            return []
    except NoExactAnswerError:
        pass
    link = board.number(covariance_of(left, right))
    if left is right:
        return [*steps, amount(say("statistic.square"), name, plus([link, power(means[0], 2)]))]
    return [*steps, amount(say("statistic.product"), name, plus([times(means), link]))]


def _variance_of_one(board: Board, term: Expression) -> list[Step]:
    of = board.name(term)
    name = f"Var({of})"
    if (summed := card_sum(term)) and (size := len(summed.places)) > 1:
        draw, steps = summed.draw, []
        if summed.is_a_count:
            key = "statistic.binomial_variance" if draw.replace else "statistic.count_variance"
            factors: list[Weight] = [size, _hit(summed), _hit(summed, False)]
        else:
            key = "statistic.sum_variance" if draw.replace else "statistic.sum_variance_without"
            first, squares, _ = variance_from_table(board, summed.one, "x", _one_card(summed))
            steps = [first, _from_squares("x", squares.formula, carried(first.formula))]
            factors = [size, result_of(steps)]
        factors += _fewer_left(board, draw, size)
        return [*steps, amount(say(key, of=of, count=size), name, times(factors))]
    if repeats := repeats_in(term):
        text = say("statistic.sum_variance", of=of, count=repeats.times)
        each = board.number(repeats.one.exact().variance)
        one = amount(say("statistic.one_value"), "Var(x)", each)
        return [one, amount(text, name, times([repeats.times, each]))]
    table = law(term)
    if isinstance(term.leaf, Atom) and isinstance(bet := term.leaf.question, Bet) and bet.drawn:
        first, *others = variance_from_table(board, table, of, say("statistic.mean_gain", of=of))
        return [bet.explain()[0], replace(first, cases=None), *others]
    if table.is_listed:
        return variance_from_table(board, table, of)
    if isinstance(table, NormalDistribution):
        return [amount(_law_text(table), name, power(board.number(table.spread), 2))]
    if isinstance(table, PoissonDistribution):
        return [amount(_law_text(table), name, board.number(table.rate))]
    if isinstance(table, OpenHits):
        key = "statistic.binomial_variance" if table.replace else "statistic.count_variance"
        factors = [board.number(each) for each in (table.tries, table.hit, table.miss)]
        return [
            amount(
                say(key, of=of), name, times([*factors, *_fewer_left(board, table, table.tries)])
            )
        ]
    if isinstance(table, UntilHits):
        hit = board.number(table.hit)
        top = minus(1, hit) if table.least == 1 else times([table.least, minus(1, hit)])
        return [
            amount(
                say("statistic.wait_variance", count=table.least), name, over(top, power(hit, 2))
            )
        ]
    steps, of_squares = _mean_of_one(board, term), board.number(table.variance + table.mean**2)
    second = amount(say("statistic.endless_squares", of=of), f"E({of}²)", of_squares)
    return [*steps, second, _from_squares(of, of_squares, result_of(steps))]


def _fewer_left(board: Board, draw: DrawSpec | OpenHits, size: Weight) -> list[Formula]:
    """The factor by which drawing without replacement narrows the spread."""
    if draw.replace:
        return []
    whole = board.number(draw.size if isinstance(draw, OpenHits) else draw.deck_size)
    return [over(minus(whole, size), minus(whole, 1))]


def _hit(summed: CardSum, is_hit: bool = True) -> Formula:
    pairs = zip(summed.worths, summed.draw.copies, strict=True)
    return one_draw(summed.draw, sum(copies for worth, copies in pairs if worth == is_hit))


def _one_card(summed: CardSum) -> str:
    return say("statistic.mean_of_one", single=summed.draw.noun.single)


def _law_text(table: Distribution) -> str:
    return say("statistic.normal" if isinstance(table, NormalDistribution) else "statistic.poisson")
