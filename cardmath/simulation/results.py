"""Many games among the same players, and what came of them."""

from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import islice
from typing import TYPE_CHECKING, Any

from cardmath.arguments import several, whole
from cardmath.chance import Distribution, Estimate
from cardmath.chance.values import Columns
from cardmath.games import spec_of
from cardmath.language import language, say
from cardmath.play.shuffle import seed_or_random
from cardmath.present import colours, markup, numerals, plain_text
from cardmath.simulation.batches import WHOLE_WIN
from cardmath.simulation.jobs import SimulationJob, checked_players, name_of
from cardmath.simulation.one_game import dealt, play_game
from cardmath.simulation.running import MOST_GAMES, Run
from cardmath.simulation.table import table_of

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def simulate(
    game: object,
    players: Sequence[object],
    games: int = 10_000,
    *,
    seed: int | None = None,
    rules: object = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> "Results":
    """Play many games of `cambio` or `five_alive`, moving the players one seat on each time.

    A player is a built-in bot's name, a function from a view to an action, or an object with
    `choose(view)` and, if it likes, `on_start(view)` and `on_end(view)`. A seed gives the same
    results however the work is split: over `workers` threads (one for each core by default), or by
    any `executor`. An interrupted run keeps the games that it has finished.
    """
    spec = spec_of(game)
    bots = checked_players(spec, several("players", players, 2, spec.most_players))
    rules = spec.game(len(bots), rules=rules).rules
    job = SimulationJob(spec.name, bots, len(bots), rules, seed_or_random(seed), language())
    run = Run(job, whole("games", games, 1, MOST_GAMES))
    run.finish(executor, workers, progress)
    return Results(run)


class Results:
    """Players are numbered as they were listed, whichever seats they had."""

    def __init__(self, run: Run) -> None:
        self._run, self._job, self._score = run, run.job, run.score
        self._labels: Sequence[object] = list(range(len(run.job.players)))
        self.seed = run.job.seed
        self.names = [name_of(player) for player in run.job.players]
        self.games, self.deals = run.games, run.games // run.job.games_a_deal
        self.moves = sum(moves * games for moves, games in run.score.lengths.items())
        self.was_interrupted = run.games < run.games_asked

    def win_rate(self, player: object) -> Estimate:
        """A win shared by k players counts 1/k."""
        wins = self._score.wins[whole("player", player, 0, len(self.names) - 1)]
        return Estimate.of_chance(wins / (WHOLE_WIN * self.games), self.games)

    def seat_win_rate(self, seat: int) -> Estimate:
        """Whoever sat there. Seat 0 goes first, so this shows what going first is worth."""
        wins = self._score.seat_wins[whole("seat", seat, 0, self._job.seats - 1)]
        return Estimate.of_chance(wins / (WHOLE_WIN * self.games), self.games, self.deals)

    @property
    def lengths(self) -> Distribution:
        """The share of the games that took each number of moves."""
        return Distribution(dict(sorted(self._score.lengths.items())))

    def table(self) -> Columns:
        """A row for each game, as columns for `pandas.DataFrame()`.

        They are `deal`, `winner` (None for a shared win), `turns`, `moves`, `ending` and Cambio's
        `caller`. Each player has a `score_` less any penalty, a final `sum_` or `lives_`, and
        a `seat_`.
        """
        return table_of(self._run, self._labels)

    def game(self, number: int) -> Any:
        """One of the games in full, just as it was played."""
        job, number = self._job, whole("number", number, 0, self.games - 1)
        deal, place = divmod(number, job.games_a_deal)
        if job.kernel_bots():
            return play_game(job, deal, job.seatings(range(deal, deal + 1))[place].tolist())
        game, kept = (
            dealt(job, deal),
            (each for played in self._run.played() for each in played.moves),
        )
        for move in next(islice(kept, number, None)).splitlines():
            game.replay(move)
        return game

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
        names, rates = zip(*((as_text(row[0]), row[1]) for row in self._rows()), strict=True)
        colour = {"marker_color": colours.ACCENT, "opacity": 0.6}
        result.add_bar(x=names, y=rounded(rates), name=say("simulate.win_rate"), **colour)
        result.add_trace(intervals(names, rates, say("simulate.win_rate")))
        result.add_hline(1 / self._job.seats, line={"dash": "dot", "color": "grey"})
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
        rows = [(*row, markup.bar(row[1].value)) for row in self._rows()]
        return markup.panel(
            markup.heading(self._title()), markup.table((*self._header(), ""), rows)
        )

    def _title(self) -> str:
        numbers = {
            "games": f"{self.games:,}",
            "moves": numerals.decimal(self.moves / self.games, 1),
        }
        return say("simulate.title", game=say(f"{self._job.game}.name"), **numbers)

    def _header(self) -> tuple[str, ...]:
        return say("simulate.player"), say("simulate.rate_heading")

    def _rows(self) -> Sequence[tuple[str, Estimate, *tuple[object, ...]]]:
        return [(f"{n}: {name}", self.win_rate(n)) for n, name in enumerate(self.names)]
