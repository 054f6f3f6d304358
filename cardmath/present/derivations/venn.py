"""The derivations from stated facts: by the few rules that give the answer, or by the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import permutations
from string import ascii_lowercase

import sympy

from cardmath.chance.problems.cells import Region
from cardmath.chance.problems.fact_questions import Independence
from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.phrases import Asked, Phrase, all_of
from cardmath.chance.problems.stated import in_a_row, told_of
from cardmath.chance.questions.calculation import Methods
from cardmath.chance.values import Formula
from cardmath.language import listed, say
from cardmath.present import markup
from cardmath.present.derivations import fact_rules
from cardmath.present.derivations.deductions import Deductions
from cardmath.present.derivations.fact_equations import cell_equations, formula_of, letter_steps
from cardmath.present.worked.diagram import Diagram
from cardmath.present.worked.formulas import all_known, chance, number, over, plus, times
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Cases, Step

NOWHERE: Region = frozenset()
MOST_LINES = 5
Layout = tuple[Sequence[Phrase], Sequence[Phrase]]


def methods(known: Knowledge, asked: Asked) -> Methods:
    """The rules come first, unless they take many lines or the facts are a table already."""
    table = partial(to_chance, known, asked)
    if (found := fact_rules.to_chance(known, asked)) is None:
        return {"table": table}
    steps, lines = found
    offers = {"rule": lambda: [*opening(known), *_pictured(known, asked, steps)]}
    if not known.layout():
        return offers
    if known.stated.told_relations() or len(known.names) == 1:
        return {**offers, "table": table}
    is_short = lines <= MOST_LINES and not known.stated.groups
    return {**offers, "table": table} if is_short else {"table": table, **offers}


def _pictured(known: Knowledge, asked: Asked, steps: list[Step]) -> list[Step]:
    hits = known.region(all_of([asked.event, asked.given]) if asked.given else asked.event)
    circles = diagram(known, hits, known.region(asked.given) if asked.given else NOWHERE)
    if circles is None or len(known.names) == 1 or "?" in circles.numbers:
        return steps
    return [*steps[:-1], replace(steps[-1], diagram=circles)]


def to_chance(known: Knowledge, asked: Asked) -> list[Step]:
    wanted = [all_of([asked.event, asked.given]), asked.given] if asked.given else [asked.event]
    hits, within = known.region(wanted[0]), known.region(asked.given)
    deductions, layout = Deductions(known, wanted), known.layout()
    steps = _filling_in(known, deductions, [hits, within])
    given = within if asked.given else NOWHERE
    if layout:
        text = say("venn.table_given" if asked.given else "venn.table")
        grid = _table(known, layout, hits, given)
        steps.append(Step(text, cases=grid, diagram=diagram(known, hits, given)))
    top, bottom = _sum_over(known, hits), _amount(known, within)
    if (union := _by_totals(known, asked)) is not None and bottom is not None:
        text = say("venn.by_totals", asked=asked)
        return [*steps, Step(text, over(union, bottom) if known.has_counts else union)]
    if top is None or bottom is None or not layout:
        answer = chance(known.chance(asked), known.in_decimals)
        last = Step(say("venn.settled" if layout else "venn.together", asked=asked), answer)
    elif asked.given is not None:
        last = Step(say("venn.divide", asked=asked, given=asked.given), over(top, bottom))
    elif known.has_counts:
        last = Step(say("venn.of_total", asked=asked), over(top, bottom))
    else:
        last = Step(say("venn.add_up", asked=asked), top)
    return [*steps, last]


def to_table(known: Knowledge, sides: Sequence[list[Phrase]], cells: list[Phrase]) -> list[Step]:
    chances = sympy.Tuple(*(chance(known.chance(Asked(cell)), False) for cell in cells))
    grid = _table(known, (sides[0] if sides[1:] else [], sides[-1]))
    steps = _filling_in(known, Deductions(known, cells), list(map(known.region, cells)))
    return [*steps, Step(say("venn.completed"), chances, grid, diagram=diagram(known))]


def to_letter(known: Knowledge, letter: str, values: Sequence[Fraction]) -> list[Step]:
    """The result is a tuple of all the letter's values."""
    found = listed(f"{letter} = {known.written(value)}" for value in values)
    result = sympy.Tuple(*map(number, values))
    steps = [step for step in opening(known) if step.text != say("venn.solve_for", letter=letter)]
    return [*steps, Step(say("venn.solutions", count=len(values), found=found), result)]


def independence(question: Independence) -> list[Step]:
    known, checks = question.known, question.checks
    unsettled = [events for events in checks if not question.is_settled(events)]
    if unsettled:
        return [*opening(known), *(s for each in unsettled for s in _without_table(question, each))]
    wanted = [each for events in checks for each in (*events, all_of(events))]
    deductions, regions = Deductions(known, wanted), list(map(known.region, wanted))
    if len(checks) == 1 and (stated := _stated_pair(known, checks[0])):
        return [*opening(known), *_compared(known, stated)]
    if not known.stated.groups and deductions.reaches(regions):
        steps = [
            *opening(known),
            *fact_rules.leading_up(deductions, deductions.leading_to(regions)),
        ]
    else:
        steps = _filling_in(known, deductions, regions)
        if layout := known.layout():
            steps.append(Step(say("venn.completed"), cases=_table(known, layout)))

    def chance_of(event: Phrase) -> Formula:
        sizes = all_known(_amount(known, each) for each in (known.region(event), known.everything))
        if known.has_counts and sizes:
            return over(*sizes)
        return chance(known.chance(Asked(event)), known.in_decimals and not known.has_counts)

    rows = [(Asked(all_of(e)), times(map(chance_of, e)), chance_of(all_of(e))) for e in checks]
    if len(rows) > 1:
        header = (say("venn.sought"), say("venn.product_heading"), say("show.chance"))
        return [*steps, Step(say("venn.all_multiply"), cases=Cases(header, rows))]
    both, product, value = rows[0]
    verdict = "venn.so_independent" if question.exact() else "venn.so_dependent"
    steps.append(Step(told_of("venn.product", checks[0]), product))
    return [*steps, Step(say(verdict, both=both), value)]


def _stated_pair(known: Knowledge, events: tuple[Phrase, ...]) -> list[tuple[Asked, Fraction]]:
    """P(A) and P(A given B), if both are among the facts."""
    stated = {(fact.region, fact.within) for fact in known.facts}
    for event, other in permutations(events) if len(events) == 2 else ():
        region, within = known.region(event), known.region(other)
        if {(region, None), (region & within, within)} <= stated:
            return [(each, known.chance(each)) for each in (Asked(event), Asked(event, other))]
    return []


def _compared(known: Knowledge, pair: Sequence[tuple[Asked, Fraction]]) -> list[Step]:
    (one, value), (other, same) = pair
    verdict = "venn.same_chance" if known.are_equal(value, same) else "venn.other_chance"
    return [
        Step(say("venn.start_from", asked=one), chance(value, known.in_decimals)),
        Step(say(verdict, one=one, other=other), chance(same, known.in_decimals)),
    ]


def _without_table(question: Independence, events: tuple[Phrase, ...]) -> list[Step]:
    known = question.known
    if pair := question.comparable(events):
        return _compared(known, pair)
    if sure := question.sure_event(events):
        size = chance(known.chance(Asked(sure)), known.in_decimals)
        return [Step(say("venn.sure_event", asked=Asked(sure)), size)]
    return [Step(told_of("venn.as_stated", events))]


def diagram(known: Knowledge, hits: Region = NOWHERE, given: Region = NOWHERE) -> Diagram | None:
    """Circles suit up to three events, and not the rows of a table."""
    if known.stated.groups or len(known.names) > 3:
        return None
    places = [sum(1 << known.names.index(name) for name in kind) for kind in known.kinds]
    numbers = ["0"] * 2 ** len(known.names)
    for cell, place in enumerate(places):
        amount = _amount(known, frozenset({cell}))
        numbers[place] = "?" if amount is None else write(amount, TEXT)
    return Diagram(known.names, numbers, *({places[c] for c in each} for each in (hits, given)))


def panel(known: Knowledge) -> str:
    parts = [markup.heading(in_a_row(_not_in_table(known)))]
    if layout := known.layout():
        grid = _table(known, layout)
        parts.append(markup.table(grid.header, replace(grid, is_bare=True).written(TEXT)))
    if circles := diagram(known):
        parts.append(circles.picture())
    return markup.panel(*parts, markup.small(say("venn.ask")))


def opening(known: Knowledge) -> list[Step]:
    """What we are told, and the letters that follow from it."""
    steps = []
    if known.stated.groups and known.layout():
        header, *rows = known.stated_table()
        lines = [[markup.RowHeading(name), *(each or "?" for each in row)] for name, *row in rows]
        steps.append(Step(say("venn.stated_table"), cases=Cases(header, lines)))
    if told := _not_in_table(known):
        steps.append(Step(say("venn.stated", facts=in_a_row(told))))
    return [*steps, *letter_steps(known)]


def _not_in_table(known: Knowledge) -> list[str]:
    if not known.stated.groups or (layout := known.layout()) is None:
        return known.stated.told()
    rows, columns = ([known.region(each) for each in (*side, None)] for side in layout)
    shown = {row & column for row in rows for column in columns}
    facts = (f for f in known.facts if f.region not in shown or (f.asked and f.asked.given))
    return [*map(known.told, facts), *known.stated.told_relations()]


def _amount(known: Knowledge, region: Region) -> Formula | None:
    value = known.amount(region)
    return None if value is None else chance(value, known.in_decimals)


def _sum_over(known: Knowledge, region: Region) -> Formula | None:
    cells = all_known(_amount(known, frozenset({cell})) for cell in sorted(region))
    return plus(cells) if len(cells) == len(region) else _amount(known, region)


def _by_totals(known: Knowledge, asked: Asked) -> Formula | None:
    """A row or a column, by the addition rule, where they have many cells."""
    if asked.given or asked.event.kind != "or" or len(asked.event.parts) != 2:
        return None
    one, other = map(known.region, asked.event.parts)
    sizes = all_known(_amount(known, each) for each in (one, other, one & other))
    is_worth_it = one & other and len(one | other) > 3 and sizes
    return plus([*sizes[:2], times([-1, sizes[2]])]) if is_worth_it and known.layout() else None


def _filling_in(known: Knowledge, deductions: Deductions, wanted: Sequence[Region]) -> list[Step]:
    steps, layout = opening(known), known.layout()
    cells = [frozenset({cell}) for cell in sorted(known.everything) if layout]
    stated = {f.region: f.amount for f in known.facts if f.within is None}
    if known.stated.groups and cells and not known.stated.letters and stated.keys() >= {*cells}:
        del steps[0]  # the given table is full, and the next step shows it with its totals
    settled = [cell for cell in cells if known.amount(cell) is not None]
    sought = settled + [region for region in wanted if not region <= NOWHERE.union(*settled)]
    if deductions.reaches(sought):
        return steps + fact_rules.working(deductions, deductions.leading_to(sought), "venn.fill_in")
    letters = [each for each in ascii_lowercase if each not in known.stated.letters]
    if not layout or len(set(cells) - stated.keys()) > len(letters):
        return steps
    names = {
        min(cell): formula_of(stated[cell], known)
        if cell in stated
        else sympy.Symbol(letters.pop(0))
        for cell in cells
    }
    lettered = Step(say("venn.letters"), cases=_table(known, layout, names=names))
    return [*steps, lettered, cell_equations(known, names)]


def _table(
    known: Knowledge,
    layout: Layout,
    hits: Region = NOWHERE,
    given: Region = NOWHERE,
    names: Mapping[int, Formula] | None = None,
) -> Cases:
    """With `names`, each cell shows what it is called, and not what it holds."""
    rows, columns = layout

    def cell(region: Region, is_inner: bool) -> object:
        if names:
            return plus(names[each] for each in region) if is_inner else ""
        content = "?" if (amount := _amount(known, region)) is None else amount
        is_marked = is_inner and region and (region <= hits or region <= given)
        return markup.Marked(content, region <= hits) if is_marked else content

    def line(name: str, region: Region, is_inner: bool) -> list[object]:
        inner = (cell(region & known.region(column), is_inner) for column in columns)
        return [markup.RowHeading(name), *inner, cell(region, False)]

    lines = [line(str(row), known.region(row), True) for row in rows]
    header = ("", *map(str, columns), say("show.sum"))
    return Cases(header, [*lines, line(say("show.sum"), known.everything, not rows)])
