"""One round of practice, in which each of a person's puzzles comes up once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from cardmath.activity.base import Job
from cardmath.activity.felt.helper import Helper
from cardmath.activity.felt.look import Look
from cardmath.activity.table.mistakes import Mistake, MistakeBook
from cardmath.activity.table.past_games import BACK, PastGame, Puzzle
from cardmath.activity.table.scenes import PracticePanel
from cardmath.activity.table.seating import HUMAN
from cardmath.coach.advice import Advice
from cardmath.coach.coach import HINT_SEED, Coach
from cardmath.errors import IllegalMoveError
from cardmath.language import say
from cardmath.present import numerals


@dataclass
class Posed:
    """The puzzle on the felt. Other moves may be tried after the first, which alone counts."""

    past: PastGame
    puzzle: Puzzle
    mistake: Mistake
    coach: Coach
    advice: Advice
    verdict: str | None = None  # the key of the words on the last move that was tried
    fate: str | None = None  # and of those on what becomes of the puzzle


class Practice:
    """`helper` holds what the felt shows. Until `person` is known, there are no puzzles."""

    def __init__(self, book: MistakeBook, person: str | None, helper: Helper) -> None:
        self._book, self.person, self.helper = book, person, helper
        self.posed: Posed | None = None
        self._offered: set[tuple[str, int]] = set()
        self._results: list[bool] = []
        self._posings = 0
        # It outlasts each call of `work`, so that no game is judged twice.
        self._judging: Job = iter(()) if person is None else book.judge(person)
        self._judged = 0.0
        self.clear()

    def clear(self) -> None:
        """Take the puzzle off the felt, so that `work` poses the next."""
        self.posed, look = None, self.helper.look._replace(is_private=False)
        self.helper = Helper(self._book.screen, replace(self.helper.view, legal_actions=()), look)

    def work(self, when_posed: Callable[[], None]) -> Job:
        """Pose a puzzle as soon as there is one, and judge the other games while it is solved."""
        while True:
            yield self._judged
            if not self.posed and (waiting := self._waiting()):
                self._pose(*waiting[0])
                when_posed()
            elif (judged := next(self._judging, None)) is not None:
                self._judged = judged
            elif self.posed or not self._waiting():
                return

    def answer(self, action: str) -> None:
        posed = self.posed
        if posed is None or action not in self.helper.view.legal_actions:
            raise IllegalMoveError(say("play.not_now"))
        option, best, played = posed.advice[action], posed.advice.best, posed.mistake.played
        is_solved = option is best or option.is_close
        marks = {played: [say("mistakes.played")]}
        marks.setdefault(action, []).append(say("mistakes.chosen"))
        self.helper.show(posed.coach, posed.advice, marks, rival=played if is_solved else action)
        if is_solved:
            posed.verdict = "best" if option is best else "close"
        elif action == played:
            posed.verdict = "again"
        else:
            is_nearer = best.score - option.score < option.score - posed.advice[played].score
            posed.verdict = "nearer" if is_nearer else "missed"
        if posed.fate is None:
            if_solved = "retired" if posed.puzzle.stage == BACK else "comes_back"
            posed.fate = if_solved if is_solved else "stays"
            self._results.append(is_solved)
            self._book.mark(posed.past, posed.puzzle, is_solved)

    def panel(self, is_working: bool) -> tuple[str | None, PracticePanel]:
        """The prompt, unless the game's own will do, and what the panel beside the felt says."""
        panel: PracticePanel = {
            "people": [],
            "heading": None,
            "lines": [],
            "is_answered": False,
            "can_go_on": False,
        }
        if self.person is None:
            return say("mistakes.whose"), panel
        if posed := self.posed:
            total = self._posings + len(self._waiting())
            panel["heading"] = say("mistakes.number", number=self._posings, total=total)
            panel["lines"], panel["is_answered"] = self._lines(posed), bool(posed.verdict)
            return posed.verdict and say(f"mistakes.{posed.verdict}"), panel
        if is_working:
            return say("mistakes.reading", done=numerals.percent(self._judged, places=0)), panel
        left, tried = len(self._book.due_for(self.person)), len(self._results)
        lines = [say("mistakes.tally", solved=sum(self._results), tried=tried)] if tried else []
        was_stopped = bool(self._book.unjudged(self.person))
        if left or not was_stopped:
            lines.append(say("mistakes.left" if left else "mistakes.none", count=left))
        panel["can_go_on"] = bool(left) or was_stopped
        return " ".join(lines), panel

    def _lines(self, posed: Posed) -> list[str]:
        if not posed.verdict:
            return [say("mistakes.task")]
        helper, played = self.helper, posed.mistake.played
        name = helper.screen.action_name(played, helper.view, helper.look)
        points = round(100 * (posed.advice.best.score - posed.advice[played].score))
        then = say("mistakes.then", played=name, points=max(points, 1))
        return [then, say(f"mistakes.{posed.fate}")]

    def _waiting(self) -> list[tuple[PastGame, Puzzle]]:
        due = [] if self.person is None else self._book.due_for(self.person)
        return [(past, each) for past, each in due if (past.key, each.move) not in self._offered]

    def _pose(self, past: PastGame, puzzle: Puzzle) -> None:
        self._offered.add((past.key, puzzle.move))
        if (sitting := self._book.open(past)) is None:
            return
        mistake = Mistake.of(sitting.game, past.seat, puzzle)
        coach = Coach(mistake.view, wait=False)
        advice = coach.advise(HINT_SEED)
        if advice[mistake.played].is_close:  # today's coach finds no fault with it
            self._book.mark(past, puzzle, is_solved=True)
            return
        look = Look(
            names=[seat.name for seat in sitting.seats],
            bots=[number for number, seat in enumerate(sitting.seats) if seat.kind != HUMAN],
            colours=[seat.colour for seat in sitting.seats],
            reminds=True,  # nobody remembers the cards of an old game
            me=past.seat,
        )
        self.helper = Helper(self._book.screen, mistake.view, look)
        self.posed = Posed(past, puzzle, mistake, coach, advice)
        self._posings += 1
