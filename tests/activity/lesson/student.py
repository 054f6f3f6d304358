"""A student at a page that shows a whole lesson. It presses only what the scene offers."""

import json

from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course import topic_of

PAGE = "page"


class Student:
    def __init__(self, lesson=1, store=None, **options):
        self.topic, self.store, self.options = topic_of(lesson), store or MemoryStore(), options
        self.reload()

    def reload(self):
        self.activity = LessonActivity(self.topic, self.store, **self.options)
        self.options.pop("seed", None)  # it is the first student's, and a reload is anybody's
        return self

    @property
    def work(self):
        return self.activity.progress.work

    def scene(self, part):
        self.activity.watch(part, part)
        return self.activity.scene(part)

    def parts(self):
        return self.activity.scene(PAGE)["parts"]

    def shown(self, *parts):
        scenes = [self.scene(part) for part in parts] or self.parts()
        return json.dumps(scenes, ensure_ascii=False)

    def blocks(self, part, kind=None):
        blocks = self.scene(part).get("blocks", [])
        flat = [inner for block in blocks for inner in block.get("blocks", [block])]
        return [block for block in flat if kind in (None, block["kind"])]

    def values(self, part):
        if "blocks" not in self.scene(part):
            return {}
        return {block["name"]: block["value"] for block in self.blocks(part) if "is_field" in block}

    def send(self, part, kind, typed=(), finish=True, **details):
        """Gives the refusal or the notice, if there is one."""
        message = {"type": kind, "part": part, "stamp": self.scene(part)["stamp"]}
        message |= {"values": self.values(part) | dict(typed), "edited": list(typed)}
        self.activity.handle(PAGE, message | details, 0)
        while finish and self.activity.is_working:
            self.activity.work()
        scene = self.activity.scene(PAGE)
        return scene["error"] or scene["notice"]

    def press(self, part, label, **typed):
        (button,) = (block for block in self.blocks(part, "button") if label in block["label"])
        return self.send(part, button["press"], typed, **button["details"])

    def predict(self, name="Noa", prediction="1 in 2"):
        return self.send(
            "predict", "predict", {"name": name, "prediction": prediction, "choice": 0}
        )

    def hand_in(self, label="Hand in", **typed):
        """However unfinished the work is."""
        self.press("hand_in", label, **typed)
        if any(button["press"] == "anyway" for button in self.blocks("hand_in", "button")):
            self.send("hand_in", "anyway")

    def answer(self, part, *answers):
        return [self.send(part, "check", {"answer": str(answer)}) for answer in answers]

    def exercise(self, part):
        return self.activity.parts[part].exercise()

    def reply(self, part):
        return self.blocks(part, "reply")[0]
