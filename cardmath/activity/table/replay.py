"""Step back through a game, with the coach's review of one seat once it is over."""

from dataclasses import replace

from cardmath.activity.base import Job
from cardmath.activity.felt.look import Look
from cardmath.activity.felt.screen import AnyGame, AnyScreen, AnyView
from cardmath.activity.table.scenes import ReviewPanel
from cardmath.coach import Decision, Review
from cardmath.coach.judging import judge
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.svg import charts


class Replay:
    def __init__(self, game: AnyGame, seat: int, at: int) -> None:
        self.game, self.seat = game, seat
        self.decisions: list[Decision] = []
        self._is_judged = False
        self.go_to(at)

    def go_to(self, move: int) -> None:
        self.at = max(0, min(move, len(self.game.moves)))
        self.view: AnyView = replace(self.game.rewound(self.at).view(self.seat), legal_actions=())

    def go_to_next_mistake(self) -> None:
        moves = [each.move for each in self.decisions if each.cost]
        self.go_to(next((move for move in moves if move > self.at), moves[0] if moves else self.at))

    def judge(self) -> Job:
        for decision in judge(self.game, self.seat, seed=0, wait=False):
            self.decisions.append(decision)
            yield self._share_judged()
        self._is_judged = True

    def _share_judged(self) -> float:
        return self.decisions[-1].move / len(self.game.moves) if self.decisions else 0

    def review(self, screen: AnyScreen, look: Look) -> ReviewPanel:
        review, is_judged = Review(self.game, self.seat, self.decisions), self._is_judged
        if here := next((each for each in review.mistakes if each.move == self.at), None):
            played, better = (
                screen.action_name(a, self.view, look)
                for a in (here.played, here.better or here.played)
            )
            cost = numerals.percent(here.cost, places=0)
            note = say("play.mistake", played=played, better=better, cost=cost, reason=here.reason)
        elif review.mistakes or not is_judged:
            note = say("play.mistakes", count=len(review.mistakes))
        else:
            note = say("coach.no_mistakes")
        progress = say("play.reviewing", done=numerals.percent(self._share_judged(), places=0))
        shown = None if is_judged else -1  # the last point is the result
        summary = review.summary if is_judged else progress
        chart = charts.game_review(
            review.curve[:shown],
            review.band[:shown],
            [(each.move + 1, each.chance.value) for each in review.mistakes],
            summary,
            at=self.at,
            moves=len(self.game.moves),
            caption=say("play.chance_and_band"),
        )
        return {
            "title": say("play.review_of", name=look.names[self.seat]),
            "chart": chart,
            "mistakes": [each.move for each in review.mistakes],
            "summary": summary,
            "note": note,
        }
