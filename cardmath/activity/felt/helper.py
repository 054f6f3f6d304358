"""The odds, the coach's hint and the worked steps for one position, worked out in slices."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from cardmath.activity.base import Activity, Job
from cardmath.activity.felt.look import Look
from cardmath.activity.felt.odds import TRIALS, TRIALS_IF_SLOW, Question, figure
from cardmath.activity.felt.scenes import (
    Help,
    HintOption,
    Made,
    Odds,
    OddsFigure,
    OddsRow,
    ReasonPiece,
)
from cardmath.activity.felt.screen import PASS, AnyPosition, AnyScreen, AnyView, OddsGroup
from cardmath.activity.messages import Press, Viewer
from cardmath.coach.advice import ABOUT_AS_GOOD, Advice, Option
from cardmath.coach.coach import HINT_SEED, Coach
from cardmath.language import say
from cardmath.play.search.reasons import Figure, Force
from cardmath.present import numerals

if TYPE_CHECKING:
    from cardmath.chance import Estimate

OPTIONS_SHOWN = 3
JOBS = ("odds", "slow_odds", "hint", "steps")


def _nothing_made() -> Made:
    return {"odds": None, "slow_odds": None, "hint": None, "steps": None}


class Helper:
    """The help for one viewer's position. A new position gets a new one."""

    def __init__(
        self, screen: AnyScreen, view: AnyView, look: Look, position: AnyPosition | None = None
    ) -> None:
        self.screen, self.view, self.look = screen, view, look
        self.made = _nothing_made()
        self.explainers: list[Callable[[], str]] = []  # a figure's id is its place in this list
        self._position = position

    def odds(self, is_slow: bool) -> Job:
        """Each question is answered twice: by counting, and by reading."""
        groups: list[Odds] = []
        asked = [pair for pair in self._groups if pair[0].is_slow == is_slow]
        trials = TRIALS_IF_SLOW if is_slow else TRIALS
        for done, pair in enumerate(asked):
            rows: list[OddsRow] = []
            for label in pair[0].questions:
                figures: list[OddsFigure] = []
                for question in (group.questions[label] for group in pair):
                    yield done / len(asked)
                    number = self._numbered(partial(_worked_steps, question, trials))
                    figures.append(figure(question, trials, number))
                rows.append({"label": label, "figures": figures})
            groups.append({"title": pair[0].title, "rows": rows})
        self.made["slow_odds" if is_slow else "odds"] = groups

    def hint(self, subjects: Sequence[AnyView | AnyPosition]) -> Job:
        """Advice on the first subject. If that is to stay out of a race, advice on the next."""
        for done, subject in enumerate(subjects):
            yield done / len(subjects)
            coach = Coach(subject, wait=False)  # a table never waits for the compiler
            advice = coach.advise(HINT_SEED)
            if advice.best.action != PASS:
                break
        self.show(coach, advice, {})

    def show(
        self,
        coach: Coach,
        advice: Advice,
        marks: Mapping[str, Sequence[str]],
        rival: str | None = None,
    ) -> None:
        """Make the hint's panel. An action with `marks` is listed, however far down it is.

        The reason sets the recommended move against `rival`, if one thing tells the two apart.
        """
        best = advice.best
        groups = [
            alike
            for place, alike in enumerate(_grouped(advice, coach, marks))
            if place < OPTIONS_SHOWN or alike[0].action in marks
        ]
        with self.screen.naming(coach.view, self.look):
            parts = best.reason_parts
            if rival and not (best.is_certain or best.is_bluff):
                reason = coach.study.reason(best.action, advice[rival].action)
                if reason and reason.force is not Force.AGAINST:
                    parts = tuple(reason.parts())
            self.made["hint"] = {
                "action": str(best.action),
                "options": [self._row(alike, best, marks, coach.view) for alike in groups],
                "verdict": advice.verdict,
                "reason": [self._piece(part) for part in parts],
                "note": _why_first(best, [alike[0] for alike in groups]),
            }

    def _row(
        self,
        alike: Sequence[Option],
        best: Option,
        marks: Mapping[str, Sequence[str]],
        view: AnyView,
    ) -> HintOption:
        option = alike[0]
        chance, tags = option.chance, list(marks.get(option.action, ()))
        if option is best:
            tags.insert(0, say("hint.recommended"))
        elif option.is_close:
            is_level = best.score - option.score <= ABOUT_AS_GOOD
            tags.insert(0, say("hint.as_good" if is_level else "hint.no_mistake"))
        if len(alike) > 1:
            tags.append(say("hint.alike", count=len(alike) - 1))
        spread = " – ".join(map(numerals.percent, (chance.low, chance.high)))
        if chance.low == chance.high:
            spread = say("play.certain" if option.is_certain else "play.solved")
        label = self.screen.action_name(option.action, view, self.look)
        return {
            "label": say("play.bluff", action=label) if option.is_bluff else label,
            "text": "100%" if option.is_certain else whole_percent(chance),
            "range": spread,
            "tags": tags,
            "is_good": option is best or option.is_close,
        }

    def _piece(self, part: str | Figure) -> ReasonPiece:
        """A number in a reason gets an id, which opens its steps."""
        if isinstance(part, str):
            return {"text": part}
        return {"text": part.text, "id": self._numbered(partial(_figures_steps, part))}

    def steps(self, number: int) -> Job:
        yield 0.5
        with self.screen.naming(self.view, self.look):
            self.made["steps"] = {"figure": number, "markup": self.explainers[number]()}

    @cached_property
    def _groups(self) -> list[tuple[OddsGroup, ...]]:
        if self.screen.odds is None:
            return []
        counting = self._position or self.view.position()
        columns = (
            self.screen.odds(self.view, p, self.look) for p in (counting, counting.reading())
        )
        with self.screen.naming(self.view, self.look):
            return list(zip(*columns, strict=True))

    def _numbered(self, explainer: Callable[[], str]) -> int:
        self.explainers.append(explainer)
        return len(self.explainers) - 1


def _grouped(advice: Advice, coach: Coach, apart: Container[str]) -> list[list[Option]]:
    """The options in order. Each joins the first one that it is like, unless it is kept apart."""
    groups: list[list[Option]] = []
    for option in advice:
        alike = [g for g in groups if coach.study.are_alike(g[0].action, option.action)]
        if alike and option.action not in apart:
            alike[0].append(option)
        else:
            groups.append([option])
    return groups


def _why_first(best: Option, shown: Sequence[Option]) -> str | None:
    """Explain why a move that shows a higher chance is not the recommended one."""
    text = whole_percent(best.chance)
    ahead = [
        each
        for each in shown
        if each.chance.value > best.chance.value and whole_percent(each.chance) != text
    ]
    if any(each.score < best.score for each in ahead):
        return say("hint.penalty")
    return say("hint.near_tie") if ahead else None


def whole_percent(chance: "Estimate") -> str:
    """A whole percentage that never rounds to a certainty."""
    text = numerals.percent(chance.value, places=0)
    is_impossible = chance.high < 1e-12  # a solved loss may be left with a rounding error
    return text if is_impossible else {"0%": "<1%", "100%": ">99%"}.get(text, text)


def _worked_steps(question: Question, trials: int) -> str:
    from cardmath.activity.steps_sheet import worked_steps  # which loads sympy

    return worked_steps(question, trials)


def _figures_steps(number: Figure) -> str:
    from cardmath.present.worked.steps import on_a_sheet

    return on_a_sheet(number.explain())


class HelpedActivity(Activity):
    """An activity with a `Helper` for each viewer who has asked for one."""

    ONLY_LOOKS: ClassVar[frozenset[str]] = frozenset({*JOBS, "stop"})
    SENT_BY_THE_PAGE = frozenset({"odds"})

    def __init__(self, language: str | None) -> None:
        super().__init__(language)
        self._helpers: dict[Viewer, Helper] = {}
        self._earlier_odds: dict[Viewer, list[Odds]] = {}

    def on_steps(self, press: Press) -> None:
        helper = self._helpers.get(press.viewer)
        if helper and helper.explainers and self.is_current(press):
            number = press.whole("figure", 0, len(helper.explainers) - 1)
            self.start(press.viewer, "steps", helper.steps(number), goes_first=True)
        else:
            self.tell(press.viewer, say("activity.moved_on"))

    def _help_scene(self, viewer: Viewer) -> Help:
        made = self._helpers[viewer].made if viewer in self._helpers else _nothing_made()
        return {**made, "earlier_odds": [] if made["odds"] else self._earlier_odds.get(viewer, [])}

    def _start_once(self, viewer: Viewer, name: str, job: Job, goes_first: bool = False) -> None:
        if self._helpers[viewer].made.get(name) is None and not self.is_running(viewer, name):
            self.start(viewer, name, job, goes_first)

    def _drop_helper(self, viewer: Viewer, keeps_odds: bool = False) -> None:
        """Keep the odds only if the same person will be looking at the next position."""
        helper = self._helpers.pop(viewer, None)
        if not keeps_odds:
            self._earlier_odds.pop(viewer, None)
        elif helper and (odds := helper.made["odds"]):
            self._earlier_odds[viewer] = odds + (helper.made["slow_odds"] or [])
        for job in JOBS:
            self.stop(viewer, job)
