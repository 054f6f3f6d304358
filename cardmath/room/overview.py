"""What the teacher is shown of a class's work, and what of it goes on the board."""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from cardmath.classroom.course.experiment import both_ways, unbroken
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.classroom.results import shares
from cardmath.classroom.results.measures import CHANCE, Measure, Score, measure_of
from cardmath.classroom.results.units import score_of
from cardmath.classroom.student_work import StudentWork
from cardmath.classroom.table_export import as_cell
from cardmath.language import say
from cardmath.present.own_text import direction_of
from cardmath.present.svg import charts
from cardmath.room.board_scenes import (
    Bar,
    Board,
    MistakesBoard,
    QuestionsBoard,
    RealBoard,
    ResultsBoard,
    Share,
)
from cardmath.room.console_scenes import Mistake, Reason
from cardmath.room.desk import POOL, Standing
from cardmath.room.problems import mistake_called, words
from cardmath.room.real_games import Counts
from cardmath.room.record import Record, Spotlight
from cardmath.room.spotlight import Made, bar, commonest, example_of, question_board

PREDICTIONS, TRIALS, EXACT = 1, 2, 3  # the teacher reveals them in this order
MOST_REASONS = 200
QUESTION = "question "  # and an exercise's name, as what the projector is showing
# For a lesson, the question about real games that is nearest to its own.
KINDRED = {1: "stick", 2: "bust", 4: "bomb", 5: "swap", 8: "bomb", 9: "call"}


def boards_for(topic: Topic) -> list[str]:
    is_offered = {"results": topic.has_experiment, "tournament": topic.builds_bots}
    every = ("invite", "results", "questions", "mistakes", "reasons", "real", "tournament")
    return [name for name in every if is_offered.get(name, True)]


def took_part(work: StudentWork) -> bool:
    return score_of(work, has_marks=False) is not None


@dataclass
class Overview:
    record: Record
    topic: Topic
    standings: Mapping[str, Standing]  # by student
    works: dict[str, StudentWork]  # likewise, without those who are absent
    real: Counts

    def copy(self) -> "Overview":
        """For a worker to read while the class goes on. A report always has the real names."""
        return replace(self, record=replace(deepcopy(self.record), hides_names=False))

    @property
    def trail(self) -> list[tuple[float, int]]:
        return self.record.mean_trail if self.topic.is_mean else self.record.trail

    def totals(self) -> tuple[Score, int]:
        """The class's successes, or total, and its trials, with no student's share over the cap."""
        return shares.pooled(((w.score, w.trials) for w in self.works.values()), self.topic.budget)

    def is_sealed(self, exercise: str) -> bool:
        """Whether its answers can still be changed for marks, so that the class is shown none."""
        return bool(self.topic.marks_of(exercise)) and not self.record.is_quiz_over

    # For the teacher alone

    def mistakes(self) -> list[Mistake]:
        return [
            {
                **self._mistake(made),
                "exercise": made.exercise,
                "mistake": made.mistake,
                "who": list(map(self.record.shown_name, made.makers)),
                "student": next(iter(made.makers)),
                "example": example_of(self.topic, made),
                "is_sealed": self.is_sealed(made.exercise),
            }
            for made in commonest(self.topic, self.works, is_sealed=False)
        ]

    def reasons(self) -> list[Reason]:
        """Each student's latest for each exercise, the last exercises first."""
        latest = {
            (problem.exercise, student): problem.reason
            for student, work in self.works.items()
            for problem in work.problems
            if problem.reason
        }
        quoted = {each[:2] for each in self.record.quoted}
        rows: list[Reason] = []
        for exercise in reversed(self.topic.exercises):
            written = [(who, text) for (name, who), text in latest.items() if name == exercise]
            idea = self.topic.idea_of(exercise) if written else ""
            rows += [
                {
                    "student": student,
                    "exercise": exercise,
                    "text": text,
                    "name": self.record.shown_name(student),
                    "idea": idea,
                    "is_quoted": (student, exercise) in quoted,
                }
                for student, text in written
            ]
        return rows[:MOST_REASONS]

    # For the class to see

    def board(self) -> Board | None:
        """What the teacher has chosen to show, if it is made of the students' work."""
        topic, (kind, _, name) = self.topic, self.record.showing.partition(" ")
        spotlight = self.record.spotlight
        match kind:
            case "results":
                return self._results()
            case "questions":
                return self._questions()
            case "question":
                works = list(self.works.values())
                return question_board(topic, name, works, spotlight, self.is_sealed(name))
            case "mistakes":
                return self._mistakes(spotlight)
            case "reasons":
                quoted = (each[1:] for each in self.record.quoted if each[1] in topic.exercises)
                return {
                    "kind": "reasons",
                    "rows": [{"text": text, "idea": topic.idea_of(name)} for name, text in quoted],
                }
            case "real":
                return self._real()
        return None

    def _mistake(self, made: Made) -> Bar:
        name = mistake_called(self.topic, made.exercise, made.mistake)
        row = bar(name, len(made.makers), len(self.works))
        return row | {"note": self.topic.idea_of(made.exercise)}

    def _mistakes(self, spotlight: Spotlight) -> MistakesBoard:
        found = commonest(self.topic, self.works, not self.record.is_quiz_over)
        picked = [made for made in found if made.is_in(spotlight, self.topic)] or found[:1]
        return {
            "kind": "mistakes",
            "rows": [self._mistake(made) | {"is_marked": made in picked} for made in found],
            "example": example_of(self.topic, picked[0], spotlight.student) if picked else None,
        }

    def _questions(self) -> QuestionsBoard:
        """While a part can still earn marks, it says how many have answered, and not how well."""
        rows, works = [], self.works.values()
        for name in self.topic.exercises:
            is_sealed = self.is_sealed(name)
            tries = (work.problems_of(name) for work in works)
            count = sum(any(p.was_tried if is_sealed else p.right for p in own) for own in tries)
            said = say(
                "room.answered" if is_sealed else "room.got_right", count=count, all=len(works)
            )
            rows.append(bar(self.topic.idea_of(name), count, len(works)) | {"count": said})
        return {"kind": "questions", "rows": rows}

    def _results(self) -> ResultsBoard:
        topic, stage, works = self.topic, self.record.revealed, self.works.values()
        predictions = [work.prediction for work in works if work.prediction is not None]
        begun = len(predictions) if topic.has_prediction else sum(w.trials > 0 for w in works)
        waiting = "room.predicted" if topic.has_prediction else "room.have_trials"
        board: ResultsBoard = {
            "kind": "results",
            "ask": words(topic.text("ask") or topic.text("counted")),
            "predicted": say(waiting, count=begun, all=len(works)),
            "share_predicted": begun / max(len(works), 1),
        }
        exact = _exact(topic) if stage >= EXACT else None
        if exact is not None:
            text = unbroken(topic.shown_answer()) if topic.is_mean else both_ways(exact)
            board["exact"] = {"value": float(exact), "text": text}
        if stage >= PREDICTIONS and topic.has_prediction:
            board["predictions"] = charts.predictions(
                predictions, board["predicted"], exact=exact, is_mean=topic.is_mean
            )
            self._add_decisions(board)
        if stage >= TRIALS:
            self._add_trials(board, exact)
        return board

    def _add_decisions(self, board: ResultsBoard) -> None:
        """A student who has not decided again still holds their first choice."""
        made = [work.choices for work in self.works.values() if work.choices]
        before, now = (Counter(choices[end] for choices in made) for end in (0, -1))
        again = sum(len(choices) > 1 for choices in made)
        board["choices"] = [
            {**words(text), "before": before[number], "after": now[number] if again else None}
            for number, text in enumerate(self.topic.choices())
        ]
        if again:
            board["decided_again"] = say("room.decided_again", count=again, all=len(made))

    def _add_trials(self, board: ResultsBoard, exact: Fraction | None) -> None:
        topic, (score, trials), measure = self.topic, self.totals(), measure_of(self.topic)
        trail = [*(point for point in self.trail if point[1] < trials), (float(score), trials)]
        points = [measure.estimate(*point) for point in trail if point[1]]
        label = say("room.page.trail")
        board["trail"] = charts.running(points, label, exact=exact, is_mean=topic.is_mean)
        if trials:
            board["pooled"] = _share(topic.text("counted"), score, trials, measure)
        if (question := KINDRED.get(topic.number, "")) in self.real:
            board["real"] = _share(say(f"room.real.{question}"), *self.real[question])
        cap = shares.cap_for(topic.budget)
        if any(work.trials > cap for work in self.works.values()):
            board["capped"] = say("room.capped", most=f"{cap:,}")
        if prose := topic.opening(POOL):
            board["prose"] = f'<div dir="{direction_of(topic.language)}">{as_html(prose)}</div>'

    def _real(self) -> RealBoard:
        rows = [
            charts.Row(say(f"room.real.{name}"), CHANCE.estimate(*counts), _count(*counts))
            for name, counts in sorted(self.real.items())
        ]
        return {"kind": "real", "chart": charts.intervals(rows, span=(0, 1)) if rows else ""}


def _share(label: str, score: Score, trials: int, measure: Measure = CHANCE) -> Share:
    estimate = measure.estimate(score, trials)
    low, high, text = map(measure.write, (estimate.low, estimate.high, estimate.value))
    count = _count(score, trials, measure.is_mean)
    return {"label": label, "text": text, "range": f"{low} – {high}", "count": count}


def _count(score: Score, trials: int, is_mean: bool = False) -> str:
    key = "room.total_in" if is_mean else "room.out_of"
    return say(key, successes=f"{as_cell(score):,}", trials=f"{trials:,}")


@lru_cache(maxsize=64)
def _exact(topic: Topic) -> Fraction:
    return topic.exact()
