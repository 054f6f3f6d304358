"""Who sits where, and the set-up screen that says so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardmath.activity.felt.look import COLOURS
from cardmath.activity.felt.screen import AnyGame, AnyScreen
from cardmath.activity.messages import Fields, Viewer
from cardmath.activity.table.scenes import SetupForm
from cardmath.arguments import several, whole
from cardmath.errors import SettingError
from cardmath.language import LANGUAGES, listed, quoted, say, speaking

HOST: Viewer = "host"  # sits in every person's seat that no guest has
HUMAN = "human"
KINDS = (HUMAN, "random", "steady", "expert")
LONGEST_NAME = 24
MOST_SEATS = 12
SEEDS = 2**64


@dataclass(frozen=True)
class Seat:
    name: str
    kind: str
    colour: str


def seat_players(
    players: int,
    names: Sequence[str] | None = None,
    bots: str | Sequence[str] = "steady",
    colours: Sequence[str] = (),
) -> list[Seat]:
    """`bots` is one level for every seat but the first, or a level or "human" for each seat."""
    if isinstance(bots, str):
        bots = [HUMAN] + [bots] * (players - 1)
    kinds = several("bots", bots, players, players)
    for kind in kinds:
        if kind not in KINDS:
            raise SettingError(say("game.no_such_bot", name=quoted(kind), known=listed(KINDS)))
    if HUMAN not in kinds:
        raise SettingError(say("play.needs_a_person"))
    given = several("names", names or (), 0, players) + [""] * players
    colours = [*colours, *COLOURS * 2][:players]
    seats: list[Seat] = []
    for seat, (kind, colour) in enumerate(zip(kinds, colours, strict=True)):
        name = " ".join(str(given[seat]).split())[:LONGEST_NAME] or _usual_name(seat, kinds)
        if any(name == other.name for other in seats):
            name += f" {seat + 1}"
        seats.append(Seat(name, kind, colour if colour in COLOURS else COLOURS[0]))
    return seats


def _usual_name(seat: int, kinds: Sequence[str]) -> str:
    if kinds[seat] != HUMAN:
        return say("play.bot_names").split()[seat - 1]
    return say("play.you") if kinds.count(HUMAN) == 1 else say("play.player", number=seat + 1)


def translated(seats: Sequence[Seat], language: str) -> list[Seat]:
    """Seats that were named in `language`, with each name that nobody chose in the current one."""
    with speaking(language if language in LANGUAGES else None):
        names = [seat.name for seat in as_typed(seats)]
    kinds, colours = [seat.kind for seat in seats], [seat.colour for seat in seats]
    return seat_players(len(seats), names, kinds, colours)


def as_typed(seats: Sequence[Seat]) -> list[Seat]:
    """The seats, with no name for those that nobody named."""
    kinds = [seat.kind for seat in seats]
    return [
        replace(seat, name="") if seat.name == _usual_name(number, kinds) else seat
        for number, seat in enumerate(seats)
    ]


def person_at(seats: Sequence[Seat], seat: int) -> str:
    """Who sits there, in any language: a name, or "" if alone and unnamed, or else "#2"."""
    is_alone = sum(each.kind == HUMAN for each in seats) == 1
    return as_typed(seats)[seat].name or ("" if is_alone else f"#{seat + 1}")


def read_seats(fields: Fields) -> list[Seat]:
    entries = several("seats", fields.records("seats"), 2, MOST_SEATS)
    names, kinds, colours = ([e.text(f, "") for e in entries] for f in ("name", "kind", "colour"))
    return seat_players(len(entries), names, kinds, colours)


def setup_form(screen: AnyScreen, game: AnyGame, seats: Sequence[Seat]) -> SetupForm:
    """What the set-up screen starts from. It never holds the seed."""
    return {
        "seats": [{"name": s.name, "kind": s.kind, "colour": s.colour} for s in as_typed(seats)],
        "most": screen.spec.most_players,
        "first": game.setup["first"],
        "rules": {name: rule for name, rule in vars(game.rules).items() if isinstance(rule, int)},
        "colours": list(COLOURS) if screen.has_colours else [],
        "seed": "",
    }


def from_form(screen: AnyScreen, form: Fields, before: AnyGame) -> tuple[AnyGame, list[Seat]]:
    """A new game. Rules that the screen has no field for carry over from the one before.

    A refusal names a field by its label on the screen.
    """
    seats, typed, rules = read_seats(form), form.record("rules"), dict(vars(before.rules))
    for name in rules.keys() & typed.data.keys():
        if name in screen.rule_limits:
            label = say(f"page.rule_{name}")
            rules[name] = whole(label, typed.data[name], *screen.rule_limits[name])
        else:
            rules[name] = typed.flag(name)
    first = whole(say("page.starts"), form.data.get("first"), 0, len(seats) - 1)
    game = screen.spec.game(
        len(seats), seed=_seed(form), first=first, rules=screen.spec.rules(**rules)
    )
    return game, seats


def _seed(form: Fields) -> int | None:
    """A seed comes as text, because JavaScript would round a number of 64 bits."""
    text = form.text("seed", "")
    typed = "".join(c for c in text if c.isalnum() or c in "-.")
    if typed and not (typed.isdecimal() and len(typed) <= 20 and int(typed) < SEEDS):
        raise SettingError(say("play.bad_seed", value=quoted(text), most=f"{SEEDS - 1:,}"))
    return int(typed) if typed else None
