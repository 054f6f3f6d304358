"""Where a student is in a lesson: all that a reload must bring back, but that is not handed in."""

import json
from dataclasses import asdict, dataclass, field

from cardmath import files
from cardmath.activity.messages import Fields
from cardmath.language import say

FORMAT, VERSION = "cardmath-bookmark", 1
MOST_BYTES, LARGEST = 10_000_000, 10**9


@dataclass
class BotTest:
    """One run of games by one bot. Bots and each bot's tests are numbered from 1."""

    game: str
    habits: dict[str, int]
    bot: int
    number: int
    wins: int = 0
    games: int = 0


@dataclass
class Bookmark:
    """`notes` holds each part's own: what is typed, where its sliders are and what is open."""

    notes: dict[str, dict[str, str | int]] = field(default_factory=dict)
    bot_tests: list[BotTest] = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION} | asdict(self), ensure_ascii=False)


def read_bookmark(data: bytes) -> Bookmark:
    content = Fields(files.parse_json(data, FORMAT, VERSION, say("work.foreign")))
    notes = content.record("notes")
    return Bookmark(
        {part: _notes(notes.record(part)) for part in notes.data},
        [_bot_test(test) for test in content.records("bot_tests")],
    )


def _notes(notes: Fields) -> dict[str, str | int]:
    return {
        name: note if isinstance(note, str) else notes.whole(name, -LARGEST, LARGEST)
        for name, note in notes.data.items()
    }


def _bot_test(test: Fields) -> BotTest:
    habits, games = test.record("habits"), test.whole("games", 0, 10_000)
    return BotTest(
        test.text("game"),
        {name: habits.whole(name, -LARGEST, LARGEST) for name in habits.data},
        test.whole("bot", 1, LARGEST),
        test.whole("number", 1, LARGEST),
        test.whole("wins", 0, games),
        games,
    )
