"""What a page that stays open is sent, when it has not pressed anything itself."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from cardmath.room import switchboard
from cardmath.room.switchboard import Switchboard, Visitor
from cardmath.room.tournament import Entry, Tournament
from tests.room.school import IDS, AtOnce

TOMORROW = "2030-01-03 08:00"


class Page(Visitor):
    def __init__(self, board, person):
        self.group, self.viewer, self.streams = person.group, person.viewer, {}
        self.board, self.scenes = board, {}
        board.enter(self)

    def show(self, place, scene):
        self.scenes[place] = json.loads(scene)

    def welcome(self):
        pass

    async def press(self, place, kind, **fields):
        await self.board.press(self, place, {"type": kind, "id": str(next(IDS)), **fields}, 0)

    async def until(self, holds):
        async with asyncio.timeout(30):
            while not ("room" in self.scenes and holds(self.scenes)):
                await asyncio.sleep(0.01)


def visit(story, *people):
    async def run():
        board = Switchboard(people[0].school.office, AtOnce())
        try:
            await story(*(Page(board, person) for person in people))
        finally:
            board.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one
        thread.submit(asyncio.run, run()).result()


def test_a_page_that_is_left_open_overnight_asks_who_is_at_it(teacher, monkeypatch):
    monkeypatch.setattr(switchboard, "SAVING_SECONDS", 0.01)

    async def story(page, console):
        await page.until(lambda scenes: scenes.get("lesson"))
        teacher.school.today = TOMORROW
        await page.until(lambda scenes: scenes["room"]["kind"] == "returning")
        assert page.scenes["lesson"] is None
        await console.until(lambda scenes: not scenes["room"]["students"][0]["is_here"])
        await page.press("room", "confirm")
        await page.until(lambda scenes: scenes["lesson"] and scenes["room"]["kind"] == "student")

    visit(story, teacher.guest("Noa"), teacher)


def test_the_first_press_of_a_new_day_is_not_saved_as_yesterdays_student(teacher):
    noa = teacher.guest("Noa")

    async def story(page):
        await page.until(lambda scenes: scenes.get("lesson"))
        teacher.school.today = TOMORROW
        values = {"prediction": "30%", "choice": 0}
        await page.press("lesson", "predict", part="predict", values=values)
        await page.until(lambda scenes: scenes["room"]["kind"] == "returning")

    visit(story, noa)
    assert noa.work.prediction is None


def test_a_students_podium_comes_and_goes_with_the_boards(school):
    teacher = school.open(10)
    noa = teacher.guest("Noa")
    entries = [Entry(noa.id, {}, 120, 200), Entry("", {}, 80, 200)]
    teacher.group.record.tournaments.append(Tournament("cambio", entries))

    async def story(page, console):
        await page.until(lambda scenes: scenes.get("lesson"))
        for what, on_podium in (("tournament", 2), ("invite", 0)):
            await console.press("room", "show", what=what)
            assert len(page.scenes["room"]["tournament"]["podium"]) == on_podium

    visit(story, noa, teacher)
