"""The bag or the spinner of a problem, and whether things go back."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb
from random import Random

from cardmath.chance import Deck, Spinner, nouns
from cardmath.chance.decks.draw import MOST_DRAWN, MOST_REPLACED
from cardmath.chance.problems.amounts import Amount
from cardmath.language import Text, language, say, worded
from cardmath.notation.events.claims import Trial
from cardmath.notation.events.scope import MOST_TRIALS, Scope
from cardmath.notation.lists.contents import Contents
from cardmath.notation.lists.presets import read_contents
from cardmath.notation.problems.fields import Fields
from cardmath.notation.text.amounts import total_of, written_like
from cardmath.notation.text.names import Thing, keys_of
from cardmath.notation.text.spelling import is_hebrew
from cardmath.notation.text.vocabulary import singular
from cardmath.notation.text.words import in_field, lines_of, refusal, words_of


def said_taken(count: int | str, puts_back: bool) -> str:
    """Such as "Two are taken, and not put back"."""
    words = dict(enumerate(say("notation.said.counts").split("|"), 2))
    key = "put_back" if puts_back else "kept_out"
    return say(
        f"notation.said.{key}", count=words.get(count, count) if isinstance(count, int) else count
    )


# The form reads its problem afresh at every key, and 365 outcomes are most of that work.
@lru_cache(32)
def _contents_in(text: str, is_a_bag: bool, _language: str) -> Contents:
    return read_contents(lines_of(text), is_a_bag)


class Source:
    def __init__(self, fields: Fields) -> None:
        self.field = "bag" if "bag" in fields else "spinner"
        is_a_bag, put_back = self.field == "bag", fields.put_back
        with in_field(self.field, text := fields.texts[self.field]):
            contents = _contents_in(text, is_a_bag, language())
        self.contents = replace(contents, never_runs_out=contents.never_runs_out or not is_a_bag)
        if contents.is_a_list and len(contents.amounts) == 1:
            with in_field(self.field):
                raise refusal("unfinished.items", words_of(text))
        if put_back is False and self.contents.never_runs_out:
            raise fields.refuse("put_back", "never_runs_out")
        self.puts_back = bool(put_back) or self.contents.never_runs_out
        self._fields = fields
        self.noun = self._noun()
        self._made: dict[object, Deck | Spinner] = {}

    def _noun(self) -> tuple[str, ...] | None:
        if "noun" in self._fields:
            text = self._fields.texts["noun"].replace("/", ",")
            forms = tuple(filter(None, (" ".join(form.split()) for form in text.split(","))))
            with in_field("noun"):
                nouns.read_noun(forms)
            return forms
        noun = singular(self.contents.noun)
        if noun and is_hebrew(noun) == (language() == "he"):
            return (noun,)
        return None

    @property
    def telling_noun(self) -> nouns.Noun:
        if noun := nouns.read_noun(self.noun):
            return noun
        if self.contents.never_runs_out or self.contents.are_chances:
            return nouns.TRIAL
        return nouns.Noun(Text("notation.said.thing"), Text("notation.said.things"))

    def check_repeated(self) -> None:
        """Chances cannot say what is left in a bag after a draw."""
        if self.contents.are_chances and not self.puts_back:
            raise self._fields.refuse("bag", "chances_in_a_bag")

    def at(self, unknown: Fraction) -> Deck | Spinner:
        noun = self.telling_noun
        words = self.noun or (str(noun.single), str(noun.plural), "f" if noun.is_feminine else "m")
        key = (unknown if self.contents.letters else None, words)  # an unknown may be elsewhere
        if key not in self._made:
            self._made = {key: self.contents.at(unknown, words)}
        return self._made[key]

    @property
    def replaces(self) -> bool:
        return self.puts_back or self.contents.are_chances

    @property
    def most_draws(self) -> int:
        if self.replaces:
            return MOST_REPLACED
        size = total_of(list(self.contents.amounts.values()))
        return MOST_DRAWN if self.contents.letters else min(MOST_DRAWN, int(size.constant))

    @property
    def amounts(self) -> dict[str, list[Amount]]:
        """By the kind of unknown that they may hold."""
        return {
            "chance" if self.contents.are_chances else "count": [*self.contents.amounts.values()]
        }

    def said(self) -> str:
        contents = self.contents
        if contents.never_runs_out or contents.are_chances:
            is_even = contents.is_one_of_each
            key = "chances" if contents.are_chances else "equal_parts" if is_even else "parts"
            return say(f"notation.said.{key}", contents=contents.said())
        size = written_like(total_of(list(contents.amounts.values()))).text
        return say("notation.said.bag", size=worded(size), contents=contents.said())

    def scope(self, size: int | None) -> Scope:
        own = [*(self.noun or ())[:2], self.contents.noun]
        return Scope(
            [list(self.contents.amounts)],
            lambda in_order: self._trials(size or 3, in_order),
            size,
            own_nouns=[key for noun in own for key in keys_of(noun)],
            features=self.contents.features,
        )

    def _trials(self, size: int, in_order: bool) -> Iterable[Trial] | None:
        amounts = self.contents.amounts
        if size > 4 * MOST_TRIALS:
            return None
        count = len(amounts) ** size if in_order else comb(len(amounts) + size - 1, size)
        if count * size > 4 * MOST_TRIALS:
            return None
        trials: Iterable[tuple[Thing, ...]] = combinations_with_replacement(amounts, size)
        trials = product(amounts, repeat=size) if in_order else trials
        if self.replaces or self.contents.letters:
            return trials
        return (each for each in trials if all(each.count(x) <= amounts[x].constant for x in each))

    def drawn(self, dice: Random, size: int, unknown: Fraction) -> list[Thing]:
        things = list(self.contents.amounts)
        weights = [amount.at(unknown) for amount in self.contents.amounts.values()]
        if self.replaces:
            return dice.choices(things, list(map(float, weights)), k=size)
        return dice.sample(things, size, counts=map(int, weights))
