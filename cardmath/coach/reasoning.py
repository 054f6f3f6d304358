"""Put what the search found about a move into words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardmath.language import Text
from cardmath.play.search.reasons import Figure, Force, Reason, Sequenced, winning_figure

if TYPE_CHECKING:
    from cardmath.play.search.coaching import Study
    from cardmath.play.search.trial import Trial
    from cardmath.play.view import View

LEVEL = 0.01  # two chances to win that are nearer than this are told as much the same


def reason_for(study: Study[View[str], str], trial: Trial[str], rival: Trial[str] | None) -> Reason:
    """What speaks for one action, beside another."""
    line = study.forced_line(trial.action)
    if len(line) > 1:
        return Reason("coach.reason.forced_line", line=Sequenced(line))
    reason = study.reason(trial.action, rival.action if rival else None)
    support = reason if reason and reason.force is not Force.AGAINST else None
    if trial.is_certain:
        return Reason("coach.reason.certain").then(support)
    if rival is None:
        return support or Reason("coach.reason.only")
    chance, other = _figure(trial), _figure(rival)
    figures = {"chance": chance, "other": other, "rival": rival.action}
    if trial.unfooled:
        unfooled = _figure(trial.unfooled, "unfooled")
        if unfooled.value < other.value and unfooled.text != other.text:
            return Reason("coach.reason.bluff", unfooled=unfooled, **figures)
    lead = chance.value - other.value
    if abs(lead) >= LEVEL and lead * (trial.score - rival.score) < 0:
        return Reason("coach.reason.penalty").then(support if lead < 0 else None)
    if lead <= -LEVEL and not trial.is_close_to(rival):
        trails = Reason("coach.reason.but_trails" if support else "coach.reason.trails", **figures)
        return support.then(trails) if support else trails.then(reason)
    if lead < LEVEL:
        return support or Reason("coach.reason.level", **figures)
    leads = Reason("coach.reason.leads", **figures)
    return support.then(leads if support.force is Force.PARTIAL else None) if support else leads


def _figure(trial: Trial[str], title: str = "wins") -> Figure:
    name = Text(f"coach.steps.{title}", action=trial.action)
    return winning_figure(name, trial.chance(), trial.solution is not None)
