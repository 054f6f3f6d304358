"""A chance from stated facts, by just the rules that lead to it."""

from itertools import permutations

from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.phrases import Asked, all_of, negated
from cardmath.language import say
from cardmath.present.derivations.deductions import Deductions, Line
from cardmath.present.worked.formulas import chance, over
from cardmath.present.worked.steps import Cases, Step

LAWS = {"overlap": "addition", "union": "addition", "product": "independent", "times": "product"}


def to_chance(known: Knowledge, asked: Asked) -> tuple[list[Step], int] | None:
    """The steps and the number of rules that they use, unless the rules do not reach it."""
    if asked.given and _are_independent(known, asked):
        alone = Asked(asked.event)
        if found := to_chance(known, alone):
            (*steps, last), used = found
            same = Step(say("venn.unchanged", asked=asked, alone=alone), last.formula)
            return [*steps, last, same] if used or known.has_counts else [same], used
    wanted = [all_of([asked.event, asked.given]), asked.given] if asked.given else [asked.event]
    hits, within = known.region(wanted[0]), known.region(asked.given)
    if any(fact.region == hits and fact.within == within for fact in known.facts):
        share = chance(known.chance(asked), known.in_decimals)
        return [Step(say("venn.start_from", asked=asked), share)], 0
    deductions = Deductions(known, wanted)
    if not deductions.reaches([hits, within]):
        return None
    lines = deductions.leading_to([hits, within])
    start = [Step(say("venn.exclusive_adds"))] if known.stated.exclusive else []
    if any(line.rule in ("quotient", "same") for line in lines) or (
        len(lines) > 2 and any(line.rule == "product" for line in lines)
    ):
        start.append(Step(say("venn.by_independence")))
    if asked.given or known.has_counts:
        text = say("venn.quotient", asked=asked, a=deductions.name(hits), b=deductions.name(within))
        last = Step(text, over(deductions.amount(hits), deductions.amount(within)))
    elif lines and lines[-1].rule != "mix":
        last = _step(deductions, lines[-1], asked)
        return [*start, *leading_up(deductions, lines[:-1]), last], len(lines)
    else:
        last = Step(say("venn.start_from", asked=asked), deductions.amount(hits))
    return [*start, *leading_up(deductions, lines), last], len(lines)


def _are_independent(known: Knowledge, asked: Asked) -> bool:
    """Whether the facts say so, of the event and its condition or of their opposites."""
    event, given = known.region(asked.event), known.region(asked.given)
    return any(
        event in map(known.region, (one, negated(one)))
        and given in map(known.region, (other, negated(other)))
        for events in known.stated.independent
        for one, other in permutations(events, 2)
    )


def leading_up(deductions: Deductions, lines: list[Line]) -> list[Step]:
    if len(lines) == 1 and lines[0].rule != "mix":
        return [_step(deductions, lines[0], deductions.name(lines[0].region))]
    return working(deductions, lines, "venn.work_out")


def _step(deductions: Deductions, line: Line, name: object) -> Step:
    law = LAWS.get(line.rule, "other")
    text = say(f"venn.laws.{law}", asked=name, rule=deductions.reason(line))
    return Step(text, deductions.formula(line), is_chance=isinstance(name, Asked))


def working(deductions: Deductions, lines: list[Line], key: str) -> list[Step]:
    rows = [
        (
            deductions.name(line.region) + (" = x" if line.rule == "mix" else ""),
            deductions.reason(line),
            deductions.formula(line),
        )
        for line in lines
    ]
    header = (say("venn.sought"), say("venn.rule"), say("venn.working"))
    return [Step(say(key), cases=Cases(header, rows))] if rows else []
