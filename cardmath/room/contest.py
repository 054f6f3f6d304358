"""A class's tournaments: the race while one is played, and then its podium."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from cardmath.activity.base import Job
from cardmath.activity.messages import Press, bad_field
from cardmath.classroom.course.slider_bots import SLIDERS
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.present.numerals import percent
from cardmath.room import limits, tournament
from cardmath.room.group import TEACHER, Group
from cardmath.room.hosted import apart
from cardmath.room.record import Member, Record
from cardmath.room.tournament import STARTING_BOT, Entry, Tournament
from cardmath.room.tournament_scenes import OwnPlace, Ranked, TournamentBoard

JOB, PODIUM = "tournament", 3


class Contest(Group):
    """A group whose members build bots."""

    _playing: tuple[str, list[Entry]]  # the game and the entries, while the job runs
    _done = 0.0

    def _bots(self) -> Mapping[str, Mapping[str, str | int]]:
        """Each student's sliders."""
        raise NotImplementedError

    def on_tournament(self, press: Press) -> None:
        game, most = press.text("game"), limits.MOST_TOURNAMENTS
        if game not in SLIDERS:
            raise bad_field("game")
        if len(self.record.tournaments) >= most:
            raise SettingError(say("room.too_many_tournaments", most=most))
        entries = tournament.entries_for(game, self._bots())
        if len(entries) < 2:
            raise SettingError(say("room.no_bots", game=say(f"{game}.name")))
        self.record.showing, self._playing, self._done = "tournament", (game, entries), 0.0
        self.start(TEACHER, JOB, self._holding(game, entries))

    def _holding(self, game: str, entries: list[Entry]) -> Job:
        for done in apart(tournament.play(game, entries, secrets.randbits(64)), self._workers):
            self._done = done
            yield done
        self.record.tournaments.append(Tournament(game, self._still_here(entries)))
        self.changed()

    def _still_here(self, entries: list[Entry]) -> list[Entry]:
        known = {STARTING_BOT, *(member.id for member in self.record.members)}
        return tournament.ranked([replace(each) for each in entries if each.student in known])

    def _latest(self) -> tuple[str, list[Entry], float | None]:
        """Its title, its entries with the best first, and how far it is if it is being played."""
        if self.is_running(TEACHER, JOB):
            game, entries = self._playing
            return _title(game), self._still_here(entries), self._done
        for held in self.record.tournaments[-1:]:
            return _title(held.game), held.entries, None
        return say("contest.title"), [], None

    def tournament_board(self) -> TournamentBoard:
        title, entries, done = self._latest()
        rows = standings(self.record, entries)
        bots = self._bots()
        entered = {game: len(tournament.entries_for(game, bots)) - 1 for game in SLIDERS}
        if done is not None:
            note = say("contest.playing", count=len(self._playing[1]), done=f"{done:.0%}")
        elif rows:
            note = _verdict(rows)
        else:
            note = say("contest.waiting", count=max(entered.values()), all=len(bots))
        offers = [
            (game, say("contest.hold", game=say(f"{game}.name"), count=count))
            for game, count in entered.items()
        ]
        return {
            "kind": "tournament",
            "title": title,
            "done": done,
            "rows": rows,
            "note": note,
            "offers": offers,
        }

    def own_place(self, member: Member) -> OwnPlace | None:
        """Of the others, it names only those on the podium, as the board names them."""
        title, entries, done = self._latest()
        if not entries and done is None:
            return None
        rows = standings(self.record, entries)
        own = next((r for r, e in zip(rows, entries, strict=True) if e.student == member.id), None)
        if own is None:
            lines = [say("contest.no_bot")] if entries else []
        else:
            level = sum(row["place"] == own["place"] for row in rows) - 1
            key = "contest.your_place" if done is None else "contest.so_far"
            lines = [say(key, place=own["place"], all=len(rows))]
            lines += [say("contest.shared_with", count=level)] if level else []
            lines.append(say("contest.your_share", share=own["share"], range=own["range"]))
        is_on_board = done is None and self.record.showing == "tournament"
        podium = [row for row in rows if row["place"] <= PODIUM and is_on_board]
        lines += [say("contest.starred")] if any(row["is_close"] for row in podium) else []
        return {"title": title, "done": done, "lines": lines, "podium": podium}


def standings(record: Record, entries: list[Entry]) -> list[Ranked]:
    """Shares that are written alike get one place, so no bot wins on a digit that is not shown."""
    numbers = {member.id: member.number for member in record.members}
    estimates = [entry.estimate for entry in entries]
    shares = [percent(each.value) for each in estimates]
    return [
        {
            "key": numbers.get(entry.student, 0),
            "name": record.shown_name(entry.student) if entry.student else say("room.starting_bot"),
            "place": shares.index(share) + 1,
            "value": round(estimate.value, 4),
            "is_close": share != shares[0] and estimate.high >= estimates[0].low,
            "share": share,
            "range": f"{percent(estimate.low)} – {percent(estimate.high)}",
        }
        for entry, estimate, share in zip(entries, estimates, shares, strict=True)
    ]


def _title(game: str) -> str:
    return say("contest.of", game=say(f"{game}.name"))


def _verdict(rows: list[Ranked]) -> str:
    close = sum(row["is_close"] for row in rows)
    words = say("contest.close", count=close) if close else say("contest.clear")
    return f"{say('contest.about', range=rows[0]['range'])} {words}"
