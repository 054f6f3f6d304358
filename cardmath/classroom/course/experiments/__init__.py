"""The staged tables of the ten lessons. A lesson file names one with `Cards:`."""

from cardmath.classroom.course.experiment import CardExperiment
from cardmath.classroom.course.experiments.and_or import AndOr
from cardmath.classroom.course.experiments.bayes import Bayes
from cardmath.classroom.course.experiments.conditional import Conditional
from cardmath.classroom.course.experiments.equally_likely import EquallyLikely
from cardmath.classroom.course.experiments.expected_value import ExpectedValue
from cardmath.classroom.course.experiments.independence import Independence
from cardmath.classroom.course.experiments.information import Information
from cardmath.classroom.course.experiments.long_run import LongRun
from cardmath.classroom.course.experiments.no_replacement import NoReplacement
from cardmath.classroom.course.experiments.significance import Significance

# In the order of the course.
TABLES: dict[str, type[CardExperiment]] = {
    "equally_likely": EquallyLikely,
    "long_run": LongRun,
    "and_or": AndOr,
    "no_replacement": NoReplacement,
    "expected_value": ExpectedValue,
    "conditional": Conditional,
    "bayes": Bayes,
    "independence": Independence,
    "information": Information,
    "significance": Significance,
}
