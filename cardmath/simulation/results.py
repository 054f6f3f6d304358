"""What a simulation found."""

from typing import TYPE_CHECKING, Any

from cardmath.arguments import whole
from cardmath.chance import Distribution, Estimate
from cardmath.language import say
from cardmath.present import colours, markup, numerals, plain_text
from cardmath.simulation.batches import WHOLE_WIN, Job, Score, name_of, play_game

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Results:
    """Players are numbered as they were listed, whichever seats they had."""

    def __init__(self, job: Job, score: Score, games_asked: int) -> None:
        self._job, self._score = job, score
        self.seed = job.seed
        self.names = [name_of(player) for player in job.players]
        self.games = score.lengths.total()
        self.moves = sum(moves * games for moves, games in score.lengths.items())
        self.was_interrupted = self.games < games_asked

    def win_rate(self, player: int) -> Estimate:
        """A win shared by k players counts 1/k."""
        wins = self._score.wins[whole("player", player, 0, len(self.names) - 1)]
        return Estimate.of_chance(wins / (WHOLE_WIN * self.games), self.games)

    def seat_win_rate(self, seat: int) -> Estimate:
        """Whoever sat there. Seat 0 goes first, so this shows what going first is worth."""
        wins = self._score.seat_wins[whole("seat", seat, 0, len(self.names) - 1)]
        return Estimate.of_chance(wins / (WHOLE_WIN * self.games), self.games)

    @property
    def lengths(self) -> Distribution:
        """The share of the games that took each number of moves."""
        return Distribution(dict(sorted(self._score.lengths.items())))

    def game(self, number: int) -> Any:
        """One of the games, played again in full."""
        return play_game(self._job, whole("number", number, 0, self.games - 1))

    def plot(self) -> "Figure":
        """The win rates beside a fair share, and the lengths of the games."""
        from cardmath.present.plots.style import as_text, figure, intervals, rounded

        result = figure(
            self._title(),
            showlegend=False,
            xaxis={"domain": [0, 0.45], "type": "category"},
            yaxis={"title": say("simulate.win_rate"), "tickformat": "~%", "rangemode": "tozero"},
            xaxis2={"domain": [0.58, 1], "anchor": "y2", "title": say("simulate.length")},
            yaxis2={"anchor": "x2", "title": say("simulate.games")},
        )
        names, rates = zip(*((as_text(name), rate) for name, rate in self._rows()), strict=True)
        colour = {"marker_color": colours.ACCENT, "opacity": 0.6}
        result.add_bar(x=names, y=rounded(rates), name=say("simulate.win_rate"), **colour)
        result.add_trace(intervals(names, rates, say("simulate.win_rate")))
        result.add_hline(1 / len(names), line={"dash": "dot", "color": "grey"})
        moves, games = zip(*sorted(self._score.lengths.items()), strict=True)
        panel = {"xaxis": "x2", "yaxis": "y2", "name": say("simulate.games")}
        result.add_histogram(x=moves, y=games, histfunc="sum", nbinsx=40, **panel, **colour)
        return result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Results) and self._score == other._score

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"{self._title()}\n{plain_text.text_table(self._header(), self._rows())}"

    def _repr_html_(self) -> str:
        rows = [(name, rate, markup.bar(rate.value)) for name, rate in self._rows()]
        return markup.panel(
            markup.heading(self._title()), markup.table((*self._header(), ""), rows)
        )

    def _title(self) -> str:
        numbers = {
            "games": f"{self.games:,}",
            "moves": numerals.decimal(self.moves / self.games, 1),
        }
        return say("simulate.title", game=say(f"{self._job.game}.name"), **numbers)

    def _header(self) -> tuple[str, str]:
        return say("simulate.player"), say("simulate.rate_heading")

    def _rows(self) -> list[tuple[str, Estimate]]:
        return [(f"{n}: {name}", self.win_rate(n)) for n, name in enumerate(self.names)]
