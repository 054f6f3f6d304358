"""Build a bot with sliders, and find out whether it beats the one that you started from."""

from fractions import Fraction
from functools import lru_cache

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.bookmark import BotTest
from cardmath.activity.lesson.parts.base import JobWithReply, TopicPart, slider
from cardmath.activity.lesson.progress import MATCHES
from cardmath.activity.messages import Press
from cardmath.chance import Estimate
from cardmath.classroom.course import binomial, slider_bots
from cardmath.classroom.course.experiment import Slider
from cardmath.classroom.course.slider_bots import SLIDERS
from cardmath.classroom.results.pictures import estimates_picture
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.present import numerals

BATCHES, AT_ONCE, MOST_GAMES, MOST_KEPT, MOST_SHOWN = (20, 100), 10, 2_000, 200, 8
FAIR, GAMES = Fraction(1, 2), list(SLIDERS)


class BotBuilder(TopicPart):
    """Each setting of the sliders is a bot of its own, and each test of it has its own games."""

    name, heading = "bot", "bot.title"

    def blocks(self) -> Blocks:
        game, habits, test = self._game(), self._habits(), self._test()
        names = [say(f"{name}.name") for name in GAMES]
        sliders = (
            slider(s, say(f"bot.{s.name}"), habits[s.name], _names(s)) for s in SLIDERS[game]
        )
        label = "bot.play_more" if test.games else "bot.play"
        buttons = (
            forms.button(say(label, games=n), "match", is_main=True, games=n) for n in BATCHES
        )
        return [
            forms.field(
                "choice", "game", say("bot.game"), GAMES.index(game), options=names, press="game"
            ),
            forms.row(*sliders),
            forms.row(
                *buttons, forms.button(say("bot.new_test"), "new_test") if test.games else None
            ),
            forms.reply(_verdict(test) if test.games else say("bot.untried"), "note"),
            *self._comparison(test),
        ]

    def _comparison(self, current: BotTest) -> Blocks:
        tests = [test for test in self._tests if test.game == current.game and test.games]
        tests = sorted(tests, key=lambda test: test is current)[-MOST_SHOWN:]
        if not tests:
            return []
        rows = [(_name(test), _estimate(test)) for test in tests]
        bots = {test.bot: test for test in sorted(tests, key=lambda test: test.bot)}
        return [
            forms.markup(estimates_picture(rows, FAIR, say("bot.axis")), "bots"),
            *(forms.text(_described(test), "fine") for test in bots.values()),
        ]

    def on_game(self, press: Press) -> None:
        self.note(game=GAMES[press.record("values").whole("game", 0, len(GAMES) - 1)])

    def on_move(self, press: Press) -> None:
        self.move_sliders(SLIDERS[self._game()], press)

    def on_new_test(self, _press: Press) -> None:
        last = self._test()
        if last.games:
            self._keep(BotTest(last.game, last.habits, last.bot, last.number + 1))

    def on_match(self, press: Press) -> JobWithReply:
        games = press.whole("games", 1, max(BATCHES))
        self.on_move(press)  # the sliders' last move may not have been sent yet
        test = self._test()
        if test.games + games > MOST_GAMES:
            raise SettingError(say("bot.full", most=f"{MOST_GAMES:,}"))
        if test not in self._tests:
            self._keep(test)
        return self._playing(test.bot, test.number, games)

    def _playing(self, bot: int, number: int, games: int) -> JobWithReply:
        for played in range(0, games, AT_ONCE):
            # Found anew each time, since another tab may have replaced the bookmark.
            for test in (test for test in self._tests if (test.bot, test.number) == (bot, number)):
                first, seed = self.noted("dealt"), self.progress.seed_for(MATCHES)
                deals = range(first, first + min(AT_ONCE, games - played, MOST_GAMES - test.games))
                wins = list(slider_bots.wins(test.game, test.habits, seed, deals))
                test.wins, test.games = test.wins + sum(wins), test.games + len(wins)
                self.note(dealt=first + len(deals))
            yield min(1, (played + AT_ONCE) / games)
        return ""

    @property
    def _tests(self) -> list[BotTest]:
        return self.progress.bookmark.bot_tests

    def _game(self) -> str:
        return self.noted_text("game") if self.noted_text("game") in GAMES else GAMES[0]

    def _habits(self) -> dict[str, int]:
        return self.sliders(SLIDERS[self._game()])

    def _test(self) -> BotTest:
        """The latest test of the bot that the sliders make, or its first, which is not kept yet."""
        game, habits = self._game(), self._habits()
        earlier = [test for test in self._tests if (test.game, test.habits) == (game, habits)]
        newest = max((test.bot for test in self._tests), default=0)
        return earlier[-1] if earlier else BotTest(game, habits, newest + 1, 1)

    def _keep(self, test: BotTest) -> None:
        self._tests.append(test)
        del self._tests[:-MOST_KEPT]


def _names(habit: Slider) -> list[str]:
    return [say("show.no"), say("show.yes")] if habit.high == 1 else []


def _name(test: BotTest) -> str:
    if test.number == 1:
        return say("bot.name", bot=test.bot)
    return say("bot.name_and_test", bot=test.bot, test=test.number)


def _described(test: BotTest) -> str:
    habits = []
    for habit in SLIDERS[test.game]:
        value = test.habits.get(habit.name, habit.start)
        habits.append(
            f"{say(f'bot.{habit.name}')}: {_names(habit)[value] if _names(habit) else value}."
        )
    return " ".join([f"{say('bot.name', bot=test.bot)}.", *habits])


def _estimate(test: BotTest) -> Estimate:
    return Estimate.of_chance(test.wins / test.games, test.games)


def _verdict(test: BotTest) -> str:
    facts = {"name": _name(test), "wins": test.wins, "games": test.games}
    record = say("bot.record", estimate=_estimate(test), **facts)
    side = "better" if 2 * test.wins >= test.games else "worse"
    luck = _luck(max(test.wins, test.games - test.wins), test.games)
    if luck > binomial.LEVEL:
        conclusion = say("bot.unconvincing")
    elif test.habits == slider_bots.starting_habits(test.game):
        conclusion = say("bot.fluke")
    else:
        conclusion = say(f"bot.{side}")
    return f"{record} {say(f'bot.luck_{side}', luck=numerals.percent(luck))} {conclusion}"


@lru_cache(maxsize=1_024)
def _luck(hits: int, games: int) -> Fraction:
    return binomial.at_least(hits, games, FAIR)
