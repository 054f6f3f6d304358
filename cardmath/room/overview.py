"""What the teacher is shown of a class's work, and what of it goes on the board."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from cardmath.activity.messages import Scene
from cardmath.chance import Estimate
from cardmath.classroom.course.experiment import both_ways
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import name_of_mistake
from cardmath.classroom.results import shares
from cardmath.language import say
from cardmath.present import numerals
from cardmath.room.desk import Standing
from cardmath.room.real_games import Counts
from cardmath.room.record import Record
from cardmath.room.tournament import STARTING_BOT, Entry

BOARDS = ("invite", "results", "mistakes", "reasons", "real", "tournament")
PREDICTIONS, TRIALS, EXACT = 1, 2, 3  # the teacher reveals them in this order
MOST_MISTAKES, MOST_REASONS = 5, 200
# For a lesson, the question about real games that is nearest to its own.
KINDRED = {1: "stick", 2: "bust", 4: "bomb", 5: "swap", 8: "bomb", 9: "call"}


@dataclass
class Overview:
    record: Record
    topic: Topic
    standings: Mapping[str, Standing]  # by student
    real: Counts

    def copy(self) -> "Overview":
        """For a worker to read while the class goes on. A report always has the real names."""
        return replace(self, record=replace(deepcopy(self.record), hides_names=False))

    def totals(self) -> tuple[int, int]:
        """The class's successes and trials, with no student's share over the cap."""
        works = (standing.work for standing in self.standings.values())
        return shares.pooled(((work.successes, work.trials) for work in works), self.topic.budget)

    def mistakes(self) -> list[Scene]:
        """The commonest first. A student counts once for each."""
        makers: dict[str, dict[str, None]] = defaultdict(dict)
        for student, standing in self.standings.items():
            for problem in standing.work.problems:
                for mistake in problem.mistakes:
                    makers[mistake][student] = None
        commonest = sorted(makers.items(), key=lambda item: -len(item[1]))[:MOST_MISTAKES]
        return [
            {
                "text": name_of_mistake(mistake),
                "count": say("room.students", count=len(students)),
                "share": len(students) / len(self.standings),
                "who": [self.record.shown_name(student) for student in students],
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
            "mistakes": lambda: {"rows": [row | {"who": []} for row in self.mistakes()]},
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
        works = [standing.work for standing in self.standings.values()]
        predictions = sorted(float(w.prediction) for w in works if w.prediction is not None)
        scene: Scene = {
            "ask": topic.text("ask"),
            "predicted": say("room.predicted", count=len(predictions), all=len(works)),
            "share_predicted": len(predictions) / max(len(works), 1),
        }
        if stage >= PREDICTIONS:
            scene |= {"predictions": predictions, **self._decisions()}
        if stage >= TRIALS:
            scene |= self._pooled()
        if stage >= EXACT:
            chance = _exact(topic)
            scene["exact"] = {"value": float(chance), "text": both_ways(chance)}
        return scene

    def _decisions(self) -> Scene:
        """A student who has not decided again still holds their first choice."""
        made = [each.work.choices for each in self.standings.values() if each.work.choices]
        before, now = (Counter(choices[end] for choices in made) for end in (0, -1))
        again = sum(len(choices) > 1 for choices in made)
        return {
            "choices": [
                {"text": text, "before": before[number], "after": now[number] if again else None}
                for number, text in enumerate(self.topic.choices())
            ],
            "decided_again": say("room.decided_again", count=again, all=len(made))
            if again
            else None,
        }

    def _pooled(self) -> Scene:
        (successes, trials), real = self.totals(), self.real
        trail = [point for point in self.record.trail if point[1] < trials]
        points = [estimate_of(*point) for point in [*trail, (successes, trials)] if point[1]]
        question = KINDRED.get(self.topic.number, "")
        cap = shares.cap_for(self.topic.budget)
        is_capped = any(each.work.trials > cap for each in self.standings.values())
        return {
            "capped": say("room.capped", most=f"{cap:,}") if is_capped else None,
            "trail": [[p.trials, *(round(x, 4) for x in (p.value, p.low, p.high))] for p in points],
            "pooled": _row(self.topic.text("counted"), successes, trials) if trials else None,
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


def estimate_of(successes: int, trials: int) -> Estimate:
    return Estimate.of_chance(successes / trials, trials)


def _row(label: str, successes: int, trials: int) -> Scene:
    estimate = estimate_of(successes, trials)
    low, high = map(numerals.percent, (estimate.low, estimate.high))
    return {
        "label": label,
        "value": estimate.value,
        "low": estimate.low,
        "high": estimate.high,
        "text": numerals.percent(estimate.value),
        "range": f"{low} – {high}",
        "count": say("room.out_of", successes=f"{successes:,}", trials=f"{trials:,}"),
    }


@lru_cache(maxsize=64)
def _exact(topic: Topic) -> Fraction:
    return topic.chance()
