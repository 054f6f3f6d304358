"""Put what the search found about a move into words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardmath.language import Text
from cardmath.play.search.reasons import Figure, Reason, Sequenced, playouts_figure

if TYPE_CHECKING:
    from cardmath.play.search.coaching import Study
    from cardmath.play.search.trial import Trial


def reason_for(study: Study[Any, Any], trial: Trial[Any], rival: Trial[Any] | None) -> Reason:
    """What speaks for one action, beside another."""
    line = study.forced_line(trial.action)
    if len(line) > 1:
        return Reason("coach.reason.forced_line", line=Sequenced(line))
    if trial.unfooled and rival:
        figures = {"unfooled": _figure(trial.unfooled, "unfooled"), "plain": _figure(rival)}
        return Reason("coach.reason.bluff", rival=rival.action, **figures)
    reason = study.reason(trial.action, rival and rival.action)
    if trial.is_certain:
        return Reason("coach.reason.certain").then(reason)
    if reason or not rival:
        return reason or Reason("coach.reason.only")
    figures = {"chance": _figure(trial), "other": _figure(rival)}
    return Reason("coach.reason.no_one_cause", rival=rival.action, **figures)


def _figure(trial: Trial[Any], title: str = "wins") -> Figure:
    name = Text(f"coach.steps.{title}", action=trial.action)
    return playouts_figure(name, trial.chance(), trial.solution is not None)
