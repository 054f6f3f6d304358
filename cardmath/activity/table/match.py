"""One game among people and bots: who may act, who may look, and when the bots move."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardmath.activity.felt.screen import PASS, AnyGame, AnyScreen, AnyView
from cardmath.activity.messages import Viewer
from cardmath.activity.table.curtain import Curtain
from cardmath.activity.table.race import LENGTH, Answer, Race
from cardmath.activity.table.seating import HOST, HUMAN, Seat
from cardmath.errors import IllegalMoveError
from cardmath.language import say
from cardmath.play.game import seat_in_move

STAND_IN = "steady"
PACE_WHEN_OUT = 0.3  # of the usual, once no person is left in the game


@dataclass
class House:
    """What stays the same at a table from one game to the next."""

    pace: float
    lag: float
    timed: bool
    is_strict: bool = False  # even a person who plays alone may not undo, or set up another game
    guests: dict[int, Viewer] = field(default_factory=dict)
    away: set[int] = field(default_factory=set)  # people's seats that a bot plays for now


class Match:
    def __init__(
        self,
        screen: AnyScreen,
        house: House,
        game: AnyGame,
        seats: Sequence[Seat],
        script: Sequence[str] = (),
    ) -> None:
        self.screen, self.house, self.game = screen, house, game
        self.seats, self.script = list(seats), script
        self.race: Race | None = None
        self.curtains: dict[Viewer, Curtain] = {}
        self.beaten: list[int] = []  # people whose held answer came second
        self._since, self._moment = 0.0, (-1, False)
        self._choice: tuple[tuple[int, int], str] | None = None
        self.reseat()
        for curtain in self.curtains.values():
            if curtain.is_shared and screen.starts_with_a_look and not game.moves:
                curtain.owed_a_look = list(curtain.seats)

    # Who is here

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def holders(self) -> Mapping[int, Viewer]:
        people = (number for number, seat in enumerate(self.seats) if seat.kind == HUMAN)
        return {seat: self.house.guests.get(seat, HOST) for seat in people}

    @property
    def people(self) -> list[int]:
        """The seats that a person is playing right now."""
        return [seat for seat in self.holders if seat not in self.house.away]

    @property
    def are_people_out(self) -> bool:
        view = self.game.view(0)
        return all(self.screen.is_out(view, seat) for seat in self.holders)

    def is_alone(self, viewer: Viewer) -> bool:
        """Whether everyone who is playing sits at this viewer's screen, and may do as they like."""
        return list(self.curtains) == [viewer] and not self.house.is_strict

    def curtain(self, viewer: Viewer) -> Curtain:
        return self.curtains.get(viewer) or Curtain([])

    def reseat(self) -> None:
        """Take up a change of guests."""
        holders, before = self.holders, self.curtains
        seats = {who: [s for s in holders if holders[s] == who] for who in holders.values()}
        self.curtains = {
            who: before[who] if who in before and before[who].seats == mine else Curtain(mine)
            for who, mine in seats.items()
        }

    def actors(self, viewer: Viewer) -> list[int]:
        """The seats that this viewer may play for now. Only in a race can there be several."""
        curtain, racers = self.curtain(viewer), self._racers()
        waiting = self._yet_to_answer() if racers else [self.game.to_act]
        seats = [seat for seat in curtain.seats if seat in waiting and seat in self.people]
        return [] if curtain.is_in_the_way else seats

    def view(self, viewer: Viewer) -> AnyView:
        """The view from the viewer's side of the table, with the actions that they may play."""
        view, legal = self.game.view(self.curtain(viewer).seat), tuple[str, ...]()
        for actor in self.actors(viewer)[:1]:
            legal = (view if actor == view.seat else self.game.view(actor)).legal_actions
            legal = tuple(each for each in legal if self._scripted() in (None, f"{actor}: {each}"))
        return replace(view, legal_actions=legal)

    # Play

    def play(self, viewer: Viewer, seat: int, action: str, reaction: float) -> None:
        """A pass in a race is for everyone at that screen. Call `settle` afterwards."""
        actors, curtain = self.actors(viewer), self.curtain(viewer)
        if seat not in actors or action not in self.view(viewer).legal_actions:
            raise IllegalMoveError(say("play.not_now"))
        if self.race and action != PASS:
            self.race.add(Answer(reaction, seat, action))
            return
        for each in actors:
            self.game.play(action, seat=each)
        if curtain.is_shared and self.screen.shows_a_card(action) and self._racers():
            curtain.owed_a_look = [seat]

    def due(self) -> float | None:
        """When `step` should next be called, or None while people are awaited."""
        if self._is_paused() or self.game.is_over:
            return None
        if self.race and (due := self.race.due()) is not None:
            return due
        if self._bot_to_move() is None:
            return None
        return self._since + self.house.pace * (PACE_WHEN_OUT if self.are_people_out else 1)

    def step(self) -> None:
        """Play the next answer in a race, or end the race, or make a bot's move."""
        race = self.race
        if race and race.answers and (not race.is_timed or race.answers[0].reaction <= LENGTH):
            _, seat, action = race.answers.pop(0)
            self.game.play(action or self._choose(seat), seat=seat)
        elif race and race.is_timed:
            for seat in self._yet_to_answer():
                self.game.play(PASS, seat=seat)
            race.stop_clock()
        elif (bot := self._bot_to_move()) is not None:
            self.game.play(self._choose(bot), seat=bot)

    def settle(self, now: float, version: int, starts_clock: bool = True) -> None:
        """After any change: make the moves that nobody needs to watch, and draw the curtains."""
        if self._racers() and not self.race and not self._is_looking():
            self.race = Race(now, version, self.house.lag)
            if starts_clock:
                self._start_clock(self.race)
        is_for_one_screen = len(self.curtains) == 1 and not self.house.is_strict
        if not is_for_one_screen:  # there, a stopped clock would let one person hold up the rest
            self.restart_clock(now, version)
        while self.race and self._racers() and self._hurry(self.race, now):
            pass
        if self.race and not self._racers():
            self.beaten += [answer.seat for answer in self.race.answers if answer.action]
            self.race = None
        is_open, to_act = self.screen.is_played_openly(self.game.view(0)), self.game.to_act
        for curtain in self.curtains.values():
            curtain.follow(to_act if to_act in self.people else None, is_open)
            if is_open and not self._racers() and to_act in curtain.seats:
                curtain.seat = to_act
        if (moment := (len(self.game.moves), self._is_paused())) != self._moment:
            self._since, self._moment = now, moment

    def restart_clock(self, now: float, version: int) -> None:
        """Give a race whose clock was stopped its full time again."""
        if self.race and not self.race.is_timed and self.house.timed and self._yet_to_answer():
            self.race = self.race.anew(now, version)
            self._start_clock(self.race)

    def last_choice(self) -> int | None:
        """The number of the move that undo goes back to."""
        for number, move in reversed(list(enumerate(self.game.moves))):
            is_a_persons = seat_in_move(move) in self.holders
            action = move.partition(": ")[2]
            if action == "foul" or (is_a_persons and self.screen.is_a_choice(action)):
                return number
        return None

    def _start_clock(self, race: Race) -> None:
        if self.house.timed and not self._scripted():
            race.start_clock(set(self._racers()) - set(self.people), len(self.game.moves))

    def _hurry(self, race: Race, now: float) -> bool:
        """Play one answer that need not wait, if there is one."""
        racers, waiting = self._racers(), self._yet_to_answer()
        race.answers = [
            each
            for each in race.answers
            if each.seat in racers and (each.action or each.seat not in waiting)
        ]
        if held := [answer for answer in race.answers if answer.action]:
            rivals = {self.holders[seat] for seat in waiting} - {self.holders.get(held[0].seat)}
            if rivals and now < race.opened + held[0].reaction + race.lag:
                return False
            self.step()
            return True
        if not waiting:
            race.stop_clock()
        bot = None if race.is_timed else self._bot_to_move()
        if bot is None or self._choose(bot) != PASS:
            return False
        self.game.play(PASS, seat=bot)
        return True

    def _racers(self) -> Collection[int]:
        return self.screen.racers(self.game.view(0))

    def _yet_to_answer(self) -> list[int]:
        racers = [seat for seat in self._racers() if seat in self.people]
        return [seat for seat in racers if not (self.race and self.race.has_answered(seat))]

    def _is_looking(self) -> bool:
        return any(curtain.owed_a_look for curtain in self.curtains.values())

    def _is_paused(self) -> bool:
        return any(curtain.is_in_the_way for curtain in self.curtains.values())

    def _scripted(self) -> str | None:
        done = len(self.game.moves)
        return self.script[done] if done < len(self.script) else None

    def _bot_to_move(self) -> int | None:
        move = self._scripted()
        seat = seat_in_move(move) if move else self.game.to_act
        return None if seat in self.people else seat

    def _choose(self, seat: int) -> str:
        if move := self._scripted():
            return move.partition(": ")[2]
        moment, kind = (len(self.game.moves), seat), self.seats[seat].kind
        if not self._choice or self._choice[0] != moment:
            self._choice = (
                moment,
                self.screen.bot_move(self.game, seat, STAND_IN if kind == HUMAN else kind),
            )
        return self._choice[1]
