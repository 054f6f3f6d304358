"""A simulated class of 36 in mid-lesson, each with numbers and mistakes of their own."""

from random import Random

from cardmath.language import speaking

FIRST = {
    "en": "Ada Ben Chen Dana Eli Farah Gil Hana Ivan Jo Kim Leo Maya Noor Omar Priya "
    "Quinn Alexandra",
    "he": "נועה איתי מאיה יונתן תמר אורי שירה דניאל יעל עומר רוני אביגיל ליאור גיא "
    "מיכל עידו הילה אלכסנדרה",
}
LAST = {"en": ("Levi", "Abramovich"), "he": ("לוי", "אברמוביץ")}
REASON = {
    "en": "The outcomes are only equally likely if we tell the two apart, so I counted ordered "
    "pairs and not sums. A sum in the middle can be made in many more ways than one at either end.",
    "he": "התוצאות שוות סיכוי רק אם מבחינים בין השתיים, ולכן ספרתי זוגות סדורים ולא סכומים. סכום "
    "שבאמצע אפשר לקבל בהרבה יותר דרכים מסכום שבקצה, ולכן הוא סביר יותר ממנו.",
}


def crowd(teacher, language="en"):
    names = [f"{first} {last}" for last in LAST[language] for first in FIRST[language].split()]
    dice, students = Random(1), [teacher.guest(name) for name in names]
    for number, student in enumerate(students):
        student.work.seed = number
        student.streams["lesson"].activity.join(student.id, language)
        with speaking(language):
            _work(student, dice, REASON[language])
    students[3].send("room", "hand", on=True)
    return students


def _work(student, dice, reason):
    desk = student.streams["lesson"].activity
    topic = desk.topic
    if topic.has_prediction:
        student.predict(
            f"{dice.choice([5, 10, 20, 25, 50, dice.randint(1, 90)])}%", dice.randrange(2)
        )
        student.send("lesson", "repeat", part="play", times=dice.choice([3, 10]))
        student.scene()
    names = list(topic.exercises)
    for name in names[: dice.randint(len(names) // 2, len(names))]:
        exercise = desk.parts[name].exercise()
        slips = [*map(str, exercise.mistakes.values()), "0.987"]
        wrong = dice.sample(slips, min(len(slips), dice.choice([0, 0, 0, 1, 1, 2])))
        student.send("lesson", "go", part=topic.question_of(name))
        student.answer(name, *wrong, *[str(exercise.answer)] * (dice.random() < 0.8))
        if arguments := exercise.extras.arguments:
            values = {"argument": dice.randrange(len(arguments))}
            student.send("lesson", "argue", part=name, values=values)
        if exercise.extras.explain:
            student.send("lesson", "reason", part=name, values={"reason": reason})
