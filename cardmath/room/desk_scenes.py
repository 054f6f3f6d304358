"""A student's desk in a room: the step that they are on, and their place among the steps."""

from typing import TypeAlias

from cardmath.activity.drill_scenes import LessonDrillScene
from cardmath.activity.form_scenes import FormScene
from cardmath.activity.lesson.scenes import PartsScene, Steps


class FormStep(FormScene, Steps):
    pass


class DrillStep(LessonDrillScene, Steps):
    pass


class QuestionStep(PartsScene, Steps):
    pass


DeskScene: TypeAlias = FormStep | DrillStep | QuestionStep
