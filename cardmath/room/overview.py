"""What the teacher is shown of a class's work, and what of it goes on the board."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from cardmath.activity.messages import Scene
from cardmath.classroom.course.experiment import both_ways, unbroken
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import name_of_mistake
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.classroom.results import shares
from cardmath.classroom.results.measures import CHANCE, Measure, Score, measure_of, ticks_around
from cardmath.classroom.student_work import StudentWork
from cardmath.classroom.table_export import as_cell
from cardmath.language import say
from cardmath.present.markup import Written
from cardmath.present.own_text import direction_of
from cardmath.room import quiz_view
from cardmath.room.desk import POOL, Standing
from cardmath.room.real_games import Counts
from cardmath.room.record import Record
from cardmath.room.tournament import STARTING_BOT, Entry

PREDICTIONS, TRIALS, EXACT = 1, 2, 3  # the teacher reveals them in this order
MOST_MISTAKES, MOST_REASONS = 5, 200
SETTLED = 30  # trials. The intervals before that may run off the chart.
QUARTERS = [0, 0.25, 0.5, 0.75, 1]
# For a lesson, the question about real games that is nearest to its own.
KINDRED = {1: "stick", 2: "bust", 4: "bomb", 5: "swap", 8: "bomb", 9: "call"}


def boards_for(topic: Topic) -> list[str]:
    is_offered = {
        "results": topic.has_experiment,
        "questions": topic.is_quiz or bool(topic.total_marks),
        "tournament": topic.builds_bots,
    }
    every = ("invite", "results", "questions", "mistakes", "reasons", "real", "tournament")
    return [name for name in every if is_offered.get(name, True)]


@dataclass
class Overview:
    record: Record
    topic: Topic
    standings: Mapping[str, Standing]  # by student
    real: Counts

    def copy(self) -> "Overview":
        """For a worker to read while the class goes on. A report always has the real names."""
        return replace(self, record=replace(deepcopy(self.record), hides_names=False))

    @property
    def works(self) -> dict[str, StudentWork]:
        return {student: standing.work for student, standing in self.standings.items()}

    @property
    def trail(self) -> list[tuple[float, int]]:
        return self.record.mean_trail if self.topic.is_mean else self.record.trail

    def totals(self) -> tuple[Score, int]:
        """The class's successes, or total, and its trials, with no student's share over the cap."""
        return shares.pooled(((w.score, w.trials) for w in self.works.values()), self.topic.budget)

    def mistakes(self, is_public: bool = False) -> list[Scene]:
        """The commonest first. A student counts once for each.

        The class is not told of those in answers that can still be changed for marks.
        """
        is_sealed = is_public and not self.record.is_quiz_over
        makers: dict[str, dict[str, None]] = defaultdict(dict)
        for student, standing in self.standings.items():
            for problem in standing.work.problems:
                for mistake in [] if is_sealed and problem.worth else problem.mistakes:
                    makers[mistake][student] = None
        commonest = sorted(makers.items(), key=lambda item: -len(item[1]))[:MOST_MISTAKES]
        return [
            {
                "text": name_of_mistake(mistake),
                "count": say("room.students", count=len(students)),
                "share": len(students) / len(self.standings),
                "who": [] if is_public else list(map(self.record.shown_name, students)),
            }
            for mistake, students in commonest
        ]

    def reasons(self) -> list[Scene]:
        """Each student's latest for each exercise, the last exercises first."""
        rows: list[Scene] = []
        for exercise in reversed(self.topic.exercises):
            for student, standing in self.standings.items():
                written = [p.reason for p in standing.work.problems_of(exercise) if p.reason]
                rows += (self._reason(student, exercise, text) for text in written[-1:])
        return rows[:MOST_REASONS]

    def board(self) -> Scene:
        """Only what the teacher has chosen to show. The class can see this."""
        kind = self.record.showing.split()[0]
        quoted = (each for each in self.record.quoted if each[1] in self.topic.exercises)
        makers: dict[str, Callable[[], Scene]] = {
            "results": self._results,
            "mistakes": lambda: {"rows": self.mistakes(is_public=True)},
            "questions": lambda: quiz_view.questions_board(self.topic, self.record, self.works),
            "reasons": lambda: {"rows": [self._reason(*each) for each in quoted]},
            "real": lambda: {"rows": self._real_rows()},
            "tournament": self._tournament,
        }
        return {"kind": kind, **(makers[kind]() if kind in makers else {})}

    def bot_name(self, entry: Entry) -> str:
        is_nobodys = entry.student == STARTING_BOT
        return say("room.starting_bot") if is_nobodys else self.record.shown_name(entry.student)

    def _reason(self, student: str, exercise: str, text: str) -> Scene:
        return {
            "student": student,
            "exercise": exercise,
            "text": text,
            "name": self.record.shown_name(student),
            "idea": self.topic.idea_of(exercise),
            "is_quoted": any(each[:2] == (student, exercise) for each in self.record.quoted),
        }

    def _results(self) -> Scene:
        topic, stage = self.topic, self.record.revealed
        works = self.works.values()
        predictions = sorted(float(w.prediction) for w in works if w.prediction is not None)
        begun = len(predictions) if topic.has_prediction else sum(w.trials > 0 for w in works)
        waiting = "room.predicted" if topic.has_prediction else "room.have_trials"
        scene: Scene = {
            "ask": _words(topic.text("ask") or topic.text("counted")),
            "predicted": say(waiting, count=begun, all=len(works)),
            "is_mean": topic.is_mean,
            "share_predicted": begun / max(len(works), 1),
        }
        exact = []
        if stage >= EXACT:
            exact = [float(value := _exact(topic))]
            text = unbroken(topic.shown_answer()) if topic.is_mean else both_ways(value)
            scene["exact"] = {"value": exact[0], "text": text}
        if stage >= PREDICTIONS and topic.has_prediction:
            ticks = ticks_around([*predictions, *exact]) if topic.is_mean else QUARTERS
            scene |= {"predictions": predictions, "ticks": ticks, **self._decisions()}
        if stage >= TRIALS:
            scene |= self._pooled(exact)
        return scene

    def _decisions(self) -> Scene:
        """A student who has not decided again still holds their first choice."""
        made = [each.work.choices for each in self.standings.values() if each.work.choices]
        before, now = (Counter(choices[end] for choices in made) for end in (0, -1))
        again = sum(len(choices) > 1 for choices in made)
        return {
            "choices": [
                _words(text) | {"before": before[number], "after": now[number] if again else None}
                for number, text in enumerate(self.topic.choices())
            ],
            "decided_again": say("room.decided_again", count=again, all=len(made))
            if again
            else None,
        }

    def _pooled(self, exact: list[float]) -> Scene:
        (score, trials), real, measure = self.totals(), self.real, measure_of(self.topic)
        trail = [*(point for point in self.trail if point[1] < trials), (float(score), trials)]
        points = [measure.estimate(*point) for point in trail if point[1]]
        settled = [p for p in points if p.trials >= SETTLED] or points
        ends = [end for point in settled for end in (point.low, point.high)]
        question = KINDRED.get(self.topic.number, "")
        cap = shares.cap_for(self.topic.budget)
        is_capped = any(each.work.trials > cap for each in self.standings.values())
        return {
            "capped": say("room.capped", most=f"{cap:,}") if is_capped else None,
            "trail": [[p.trials, *(round(x, 4) for x in (p.value, p.low, p.high))] for p in points],
            "levels": ticks_around([*ends, *exact]) if ends or measure.is_mean else QUARTERS,
            "pooled": _row(self.topic.text("counted"), score, trials, measure) if trials else None,
            "prose": {
                "markup": as_html(self.topic.opening(POOL)),
                "dir": direction_of(self.topic.language),
            },
            "real": _row(say(f"room.real.{question}"), *real[question])
            if question in real
            else None,
        }

    def _real_rows(self) -> list[Scene]:
        totals = sorted(self.real.items())
        return [_row(say(f"room.real.{question}"), *counts) for question, counts in totals]

    def _tournament(self) -> Scene:
        if not self.record.tournaments:
            return {"rows": [], "game": None}
        latest = self.record.tournaments[-1]
        rows = [_row(self.bot_name(entry), entry.wins, entry.games) for entry in latest.entries]
        return {"rows": rows, "game": say(f"{latest.game}.name")}


def _words(text: str) -> Scene:
    return {"text": text, "html": text.html if isinstance(text, Written) else None}


def _row(label: str, score: Score, trials: int, measure: Measure = CHANCE) -> Scene:
    estimate = measure.estimate(score, trials)
    low, high = map(measure.write, (estimate.low, estimate.high))
    count = "room.total_in" if measure.is_mean else "room.out_of"
    return {
        "label": label,
        "value": estimate.value,
        "low": estimate.low,
        "high": estimate.high,
        "text": measure.write(estimate.value),
        "range": f"{low} – {high}",
        "count": say(count, successes=f"{as_cell(score):,}", trials=f"{trials:,}"),
    }


@lru_cache(maxsize=64)
def _exact(topic: Topic) -> Fraction:
    return topic.exact()
