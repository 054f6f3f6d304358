"""Advice on one decision: the legal actions, best first."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardmath.chance import Estimate, naming
from cardmath.language import listed, say
from cardmath.play.search.reasons import Figure, Reason
from cardmath.present import markup, numerals, plain_text

if TYPE_CHECKING:
    import plotly.graph_objects as plotly

MOST_SHOWN, MOST_NAMED = 8, 2


@dataclass(frozen=True)
class Option:
    """`chance` is to win the game after `action`. A solved or certain one has no interval."""

    action: Any
    chance: Estimate
    is_close: bool  # no mistake: too close to tell from the best, or from the best plain move
    is_certain: bool  # it wins whatever the others hold or do
    is_bluff: bool  # it leads only if an opponent is fooled
    score: float  # the chance, less what a penalty is expected to cost. Options are ranked by it.
    _reason: Callable[[], Reason] = field(repr=False, compare=False)

    @property
    def reason(self) -> str:
        """What speaks for this action beside the best other one, in one line."""
        return str(self._because)

    @property
    def reason_parts(self) -> tuple[str | Figure, ...]:
        """The same line in pieces. Each number is a `Figure`, which can `explain()` itself."""
        return tuple(self._because.parts())

    @property
    def figures(self) -> list[Figure]:
        return [part for part in self.reason_parts if isinstance(part, Figure)]

    @cached_property
    def _because(self) -> Reason:
        return self._reason()


class Advice(Sequence[Option]):
    """The options, best first."""

    def __init__(self, options: Iterable[Option]) -> None:
        self._options = tuple(options)

    @property
    def best(self) -> Option:
        return self._options[0]

    @property
    def is_clear(self) -> bool:
        """Whether the best option stands apart from all the others."""
        return not any(option.is_close for option in self._options[1:])

    @property
    def reason(self) -> str:
        return self.best.reason

    def plot(self) -> "plotly.Figure":
        from cardmath.present.plots.style import as_text, figure, intervals

        shown = self._options[: 2 * MOST_SHOWN]
        axes = {
            "xaxis_type": "category",
            "yaxis": {"title": say("coach.to_win"), "tickformat": "~%"},
        }
        result = figure(self.verdict, self.reason, **axes)
        names, chances = [as_text(naming.label(o.action)) for o in shown], [o.chance for o in shown]
        return result.add_trace(intervals(names, chances, say("coach.to_win")))

    def __getitem__(self, index: Any) -> Any:
        return self._options[index]

    def __len__(self) -> int:
        return len(self._options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Advice) and self._options == other._options

    def __hash__(self) -> int:
        return hash(self._options)

    def __repr__(self) -> str:
        return f"{self.verdict} {self.reason}\n{plain_text.text_table(*self._table())}"

    def _repr_html_(self) -> str:
        header, rows = self._table()
        bars = [markup.bar(option.chance.value) for option in self._options[:MOST_SHOWN]] + [""]
        table = markup.table((*header, ""), [(*r, b) for r, b in zip(rows, bars, strict=False)])
        parts = markup.heading(self.verdict), markup.line(self.reason), table
        return markup.panel(*parts, markup.small(say("coach.method")))

    @property
    def verdict(self) -> str:
        """The best action, and how sure that is."""
        best, close = self.best, [option for option in self._options[1:] if option.is_close]
        if best.is_certain:
            return say("coach.certain", action=best.action)
        if best.is_bluff:
            plain = next(option for option in self._options if not option.is_bluff)
            return say("coach.bluff", action=best.action, plain=plain.action)
        if len(close) > MOST_NAMED:
            return say("coach.among_many", action=best.action, count=len(close))
        others = listed(say("coach.one_action", action=option.action) for option in close)
        return say("coach.too_close" if close else "coach.best", action=best.action, others=others)

    def _table(self) -> tuple[list[str], list[tuple[object, ...]]]:
        has_penalty = any(abs(o.score - o.chance.value) > 1e-9 for o in self._options)
        rows: list[tuple[object, ...]] = [
            (naming.label(o.action), _shown(o), *[numerals.signed(o.score, 2)] * has_penalty)
            for o in self[:MOST_SHOWN]
        ]
        header = [say("coach.action"), say("coach.chance"), *[say("coach.score")] * has_penalty]
        if len(self) > MOST_SHOWN:
            rows.append((say("show.more", count=len(self) - MOST_SHOWN), *[""] * (len(header) - 1)))
        return header, rows


def _shown(option: Option) -> str:
    chance = option.chance
    if option.is_certain:
        return say("coach.sure")
    if chance.low == chance.high:
        return say("coach.solved", chance=numerals.percent(min(chance.value, 1 - 1e-12)))
    return say("coach.as_a_bluff", chance=chance) if option.is_bluff else str(chance)
