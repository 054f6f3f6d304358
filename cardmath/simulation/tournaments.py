"""Bots compared on the same cards, which takes most of the luck of the deal out of a lead."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import TypeVar

from cardmath.arguments import whole
from cardmath.chance import Estimate
from cardmath.chance.answers.estimate import Z
from cardmath.errors import SettingError
from cardmath.games import spec_of
from cardmath.language import language, listed, quoted, say
from cardmath.play.shuffle import seed_or_random
from cardmath.present import markup, numerals
from cardmath.simulation.batches import WHOLE_WIN
from cardmath.simulation.jobs import PairedJob, checked_players
from cardmath.simulation.results import Results
from cardmath.simulation.running import MOST_GAMES, Run

Name = TypeVar("Name")
MOST_ENTRANTS = 200
# A deal is played in every order of seating, unless that is too many or leaves too few deals.
MOST_ORDERS, FEWEST_DEALS = 120, 100


def tournament(
    game: object,
    entrants: Mapping[Name, object],
    games: int = 1_000,
    *,
    seed: int | None = None,
    rules: object = None,
    players: int = 2,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> "Tournament":
    """Compare bots on paired deals: on each deal, every entrant plays every seat.

    `entrants` maps names to bots, of any kind that `simulate` takes. They meet at tables of
    `players`, and each plays `games` games, or a few more so that all have the same seats.
    """
    run = paired_run(game, entrants, games, seed, rules, players)
    run.finish(executor, workers, progress)
    return Tournament(run, list(entrants))


def paired_run(
    game: object, entrants: object, games: object, seed: object, rules: object, players: object
) -> Run:
    """A tournament that is checked, and yet to be played."""
    spec, games = spec_of(game), whole("games", games, 1, MOST_GAMES)
    if not isinstance(entrants, Mapping) or not 2 <= len(entrants) <= MOST_ENTRANTS:
        raise SettingError(say("studies.entrants", most=MOST_ENTRANTS))
    count, seats = len(entrants), whole("players", players, 2, spec.most_players)
    if len(set(map(str, entrants))) < count or None in entrants:
        raise SettingError(say("studies.same_name"))
    if seats > count:
        raise SettingError(say("studies.empty_seats", seats=seats, entrants=count))
    bots, rules = checked_players(spec, entrants.values()), spec.game(seats, rules=rules).rules
    job = PairedJob(spec.name, bots, seats, rules, seed_or_random(seed), language(), True)
    deals = math.ceil(games / (job.games_a_deal * seats // count))
    if job.games_a_deal <= MOST_ORDERS and deals >= FEWEST_DEALS:
        return Run(job, deals)
    cycles = math.ceil(games / (seats * (count - 1)))  # in each, everyone meets everyone
    return Run(replace(job, in_every_order=False), cycles * (count - 1))


class Lead(Estimate):
    """One win rate less another, which is shown in percentage points."""

    def __str__(self) -> str:
        figures = {
            name: numerals.signed(100 * getattr(self, name), 1) for name in ("value", "low", "high")
        }
        return say("studies.lead", **figures)

    def _repr_html_(self) -> str:
        return markup.panel(
            markup.headline(self),
            markup.small(say("studies.lead_interval", games=f"{self.trials:,}")),
        )


class Tournament(Results):
    """Entrants go by their names. `games` counts all the games, whoever played in them."""

    def __init__(self, run: Run, names: Sequence[object]) -> None:
        super().__init__(run)
        self._labels, self.names = names, [str(name) for name in names]
        self._games_each = self.games * run.job.seats // len(names)

    def win_rate(self, player: object) -> Estimate:
        """An entrant's share of wins in its own games. A win shared by k players counts 1/k."""
        index = self._index(player)
        wins, squares = self._score.wins[index], self._score.products[index, index]
        return Estimate(*self._interval(wins, squares, lowest=0), self._games_each)

    def lead(self, one: object, other: object) -> Estimate:
        """The win rate of `one` less that of `other`. If its interval holds 0, it may be luck."""
        a, b, products = self._index(one), self._index(other), self._score.products
        gap = self._score.wins[a] - self._score.wins[b]
        squares = products[a, a] + products[b, b] - 2 * products[a, b]
        figures = (0.0, 0.0, 0.0) if a == b else self._interval(gap, squares, lowest=-1)
        return Lead(*figures, self._games_each, is_chance=False)

    def _interval(self, total: int, squares: int, lowest: int) -> tuple[float, float, float]:
        """The mean over the deals, and its 95% interval. The games of one deal count as one trial.

        Two made-up deals, at `lowest` and at 1, keep it honest when the real ones are few or alike.
        """
        most, count = WHOLE_WIN * self._games_each // self.deals, self.deals + 2
        value, centre = total / (most * self.deals), (total / most + lowest + 1) / count
        variance = (squares / most**2 + lowest**2 + 1) / count - centre**2
        reach = Z * math.sqrt(variance / (count - 1))
        return value, max(float(lowest), centre - reach), min(1.0, centre + reach)

    def _index(self, name: object) -> int:
        if str(name) not in self.names:
            raise SettingError(
                say("studies.no_entrant", name=quoted(name), known=listed(self.names, 12))
            )
        return self.names.index(str(name))

    def _title(self) -> str:
        numbers = {
            "games": f"{self._games_each:,}",
            "deals": self.deals,
            "seats": self._job.seats,
        }
        return say("studies.title", game=say(f"{self._job.game}.name"), **numbers)

    def _header(self) -> tuple[str, ...]:
        return *super()._header(), say("studies.lead_heading")

    def _rows(self) -> list[tuple[str, Estimate, object]]:
        """The best first, each with its lead over the next."""
        ranked = sorted(self.names, key=lambda name: -self.win_rate(name).value)
        leads = [*map(self.lead, ranked, ranked[1:]), ""]
        return [(name, self.win_rate(name), lead) for name, lead in zip(ranked, leads, strict=True)]
