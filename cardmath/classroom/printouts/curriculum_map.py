"""The map of the course."""

from cardmath.classroom.course import BUILDS_ON, TOPICS
from cardmath.classroom.table_export import SheetRows, as_html
from cardmath.language import say
from cardmath.present import markup


class Curriculum:
    def __init__(self) -> None:
        columns = ("lesson", "idea", "needs", "standards")
        self.table: SheetRows = [[say(f"curriculum.{column}") for column in columns]]
        for topic in TOPICS:
            needs = ", ".join(map(str, BUILDS_ON.get(topic.number, ())))
            self.table.append([topic.title, topic.text("idea"), needs, topic.text("standards")])

    def __repr__(self) -> str:
        return "\n".join(" | ".join(map(str, row)) for row in self.table)

    def _repr_html_(self) -> str:
        return markup.panel(as_html(self.table))


def curriculum() -> Curriculum:
    """Each lesson's idea, the lessons that it builds on, and its Common Core standards."""
    return Curriculum()
