"""The review of a finished game: each decision, the mistakes, and luck beside skill."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cardmath.chance import Estimate, naming
from cardmath.language import say
from cardmath.play.game import AnyView, Game
from cardmath.play.search.reasons import Figure, Reason
from cardmath.play.view import Action
from cardmath.present import colours, markup, numerals, plain_text

if TYPE_CHECKING:
    import plotly.graph_objects as plotly

EVEN_LUCK = 0.15
MOST_SHOWN = 5


@dataclass(frozen=True)
class Decision:
    """`game.rewound(move)` is the game just before it. `cost` is 0 unless `better` clearly was."""

    move: int
    played: str
    chance: Estimate  # to win, after what was played
    better: str | None = None
    cost: float = 0.0
    _reason: Reason | None = field(default=None, repr=False, compare=False)

    @property
    def reason(self) -> str:
        """What speaks for `better` and not for what was played."""
        return str(self._reason or "")

    @property
    def reason_parts(self) -> tuple[str | Figure, ...]:
        return tuple(self._reason.parts()) if self._reason else ()


class Review:
    """`fair_share + luck + skill == result`. Skill is 0 at best: it is what the mistakes cost."""

    def __init__(
        self, game: Game[Action, AnyView], seat: int, decisions: Iterable[Decision]
    ) -> None:
        self.seat, self.decisions = seat, list(decisions)
        self.fair_share: float = 1 / game.players
        self.result: float = (seat in game.winners) / len(game.winners)
        self._moves = len(game.moves)

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        return sorted((each for each in self.decisions if each.cost), key=lambda each: -each.cost)

    @property
    def skill(self) -> float:
        return 0.0 - sum(each.cost for each in self.decisions)

    @property
    def luck(self) -> float:
        """All the rest: the cards, and how the others played."""
        return self.result - self.fair_share - self.skill

    def plot(self) -> "plotly.Figure":
        """The chance to win through the game, with the mistakes marked."""
        from cardmath.present.plots.style import figure, rounded

        up = {"title": say("coach.to_win"), "tickformat": ".0%", "range": [-0.03, 1.03]}
        result = figure(
            say("coach.review", seat=self.seat),
            self.summary,
            xaxis_title=say("coach.move"),
            yaxis=up,
        )
        moves, chances = zip(*self.curve, strict=True)
        result.add_scatter(
            x=moves, y=rounded(chances), name=say("coach.to_win"), line_color=colours.ACCENT
        )
        _, lows, highs = zip(*self.band, strict=True)
        result.add_scatter(
            x=moves + moves[::-1],
            y=rounded(highs + lows[::-1]),
            name=say("review.band"),
            mode="none",
            fill="toself",
            fillcolor=colours.ACCENT,
            opacity=0.2,
            hoverinfo="skip",
        )
        return result.add_scatter(
            x=[each.move + 1 for each in self.mistakes],
            y=rounded([each.chance for each in self.mistakes]),
            text=[say("coach.instead", played=m.played, better=m.better) for m in self.mistakes],
            mode="markers",
            marker={"color": colours.SAMPLE_COLOUR, "size": 11, "symbol": "x"},
            name=say("coach.mistakes"),
        )

    def __repr__(self) -> str:
        table = plain_text.text_table(*self._table()) if self.mistakes else say("coach.no_mistakes")
        return f"{say('coach.review', seat=self.seat)}\n{self.summary}\n{table}"

    def _repr_html_(self) -> str:
        table = (
            markup.table(*self._table()) if self.mistakes else markup.line(say("coach.no_mistakes"))
        )
        title = markup.heading(say("coach.review", seat=self.seat))
        return markup.panel(
            title, markup.line(self.summary), table, markup.small(say("coach.ask_plot"))
        )

    @property
    def curve(self) -> list[tuple[int, float]]:
        """The chance to win, after each move of this seat's."""
        points = [(each.move + 1, each.chance.value) for each in self.decisions]
        return [(0, self.fair_share), *points, (self._moves, self.result)]

    @property
    def band(self) -> list[tuple[int, float, float]]:
        """The 95% interval around each point of the curve, as the move, the low and the high."""
        spans = [(each.move + 1, each.chance.low, each.chance.high) for each in self.decisions]
        fair, result = self.fair_share, self.result
        return [(0, fair, fair), *spans, (self._moves, result, result)]

    @property
    def summary(self) -> str:
        """Mistakes can add up to more than the whole game, so luck is told in words."""
        outcome = "won" if self.result == 1 else "shared" if self.result else "lost"
        cost = {"count": len(self.mistakes), "points": int(numerals.rounded(-100 * self.skill, 0))}
        luck = "even" if abs(self.luck) < EVEN_LUCK else "good" if self.luck > 0 else "bad"
        if any(each.chance.low == 1 for each in self.decisions) and self.result == 1:
            luck = "forced"
        sentences = [say(f"coach.summary.{outcome}", fair=numerals.percent(self.fair_share, 0))]
        if self.mistakes:
            sentences.append(say("coach.summary.mistakes", **cost))
        return " ".join([*sentences, say(f"coach.summary.{luck}")])

    def _table(self) -> tuple[list[str], list[tuple[object, ...]]]:
        header = [say(f"coach.{name}") for name in ("move", "played", "better", "cost", "why")]
        worst = self.mistakes[:MOST_SHOWN]
        return header, [
            (
                m.move + 1,
                naming.label(m.played),
                naming.label(m.better),
                numerals.percent(m.cost, 1),
                m.reason,
            )
            for m in worst
        ]
