"""The save format: a game's set-up and its moves, as versioned JSON."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardmath import files
from cardmath.errors import SaveFileError
from cardmath.files import json_field
from cardmath.language import say

FORMAT = "cardmath-game"
VERSION = 1
MOST_BYTES = 4_000_000  # the longest game that the rules allow takes about half of this
# Earlier saves leave these rules out. Filling them in makes two records of one game equal.
_LATER_RULES = {"cambio": {"failed_call_penalty": 0}}


@dataclass(frozen=True)
class Record:
    game: str
    seed: int
    rules: Mapping[str, object]
    setup: Mapping[str, object]
    moves: list[str]
    check: str
    table: Mapping[str, object] = field(default_factory=dict)  # who sat where, if a table saved it


def fingerprint(piles: Sequence[Sequence[str]]) -> str:
    """Where every card lies, in eight digits: proof that a replay reached the saved game."""
    return f"{zlib.crc32('|'.join(' '.join(pile) for pile in piles).encode()):08x}"


def to_json(record: Record, indent: int | None = 1) -> str:
    # The seed is text, because many JSON tools round whole numbers past 2**53.
    content = {"format": FORMAT, "version": VERSION, **vars(record), "seed": str(record.seed)}
    return json.dumps(content, indent=indent) + "\n"


def from_json(text: str | bytes) -> Record:
    content = files.parse_json(text, FORMAT, VERSION, say("save.foreign"))
    seed, moves = json_field(content, "seed", str), json_field(content, "moves", list)
    if not (seed.isascii() and seed.isdigit() and len(seed) <= 20):
        raise SaveFileError(say("file.field", name="seed"))
    if not all(isinstance(move, str) for move in moves):
        raise SaveFileError(say("file.field", name="moves"))
    game, check = json_field(content, "game", str), json_field(content, "check", str)
    rules, setup = json_field(content, "rules", dict), json_field(content, "setup", dict)
    table = json_field(content, "table", dict) if "table" in content else {}
    return Record(game, int(seed), _LATER_RULES.get(game, {}) | rules, setup, moves, check, table)


def read(path: object) -> Record:
    return from_json(files.read_bytes(path, MOST_BYTES))


def write(path: object, record: Record) -> None:
    files.write(path, to_json(record))
