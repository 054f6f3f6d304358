"""What needs no list: "two dice", "a fair coin", "a deck of cards", "the letters of BANANA"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from cardmath.chance.problems.amounts import Amount
from cardmath.language import language, say, speaking
from cardmath.notation.contents import Contents
from cardmath.notation.items import MOST_OUTCOMES
from cardmath.notation.names import Thing, name_from
from cardmath.notation.spelling import is_hebrew, is_plural
from cardmath.notation.vocabulary import Kinds, phrases_in, unprefixed
from cardmath.notation.words import Word, refusal

_TELLING = {"PRESET", "NUMBER", "SIDED"}
_IDLE = {"A", "THE", "IS", "IN", "ON", "GLUE", "VERB", "FAIR", "STOP", "TAKEN"}


def preset_in(words: Sequence[Word]) -> Contents | None:
    phrases = list(phrases_in(unprefixed(words)))
    if len(phrases) == 2 and "LETTERS_OF" in phrases[0][1]:
        return _letters(name_from(phrases[1][0]))
    if not all(kinds.keys() & (_TELLING | _IDLE) for _, kinds in phrases):
        return None
    telling = [(these, kinds) for these, kinds in phrases if kinds.keys() & _TELLING]
    names = {kinds["PRESET"] for _, kinds in telling if "PRESET" in kinds}
    if len(names) != 1:
        return None
    number, sides = _numbers([kinds for _, kinds in telling])
    name, last = names.pop(), telling[-1][0][-1]
    if name == "cards":
        is_a_deck = number == 52 or (number is None and not is_plural(telling[0][0][0].key))
        return _cards("he" if is_hebrew(words[0].text) else "en") if is_a_deck else None
    if not 1 < (sides or 6) <= MOST_OUTCOMES or (number or 1) < 1 or len(telling) > 4:
        raise refusal("span", words, most=MOST_OUTCOMES)
    with speaking("he" if is_hebrew(last.text) else "en"):
        things = range(1, (sides or 6) + 1) if name == "die" else say("notation.coin").split("|")
    contents = _one_each(list(things), noun=say(f"notation.noun_of.{name}"))
    return replace(contents, never_runs_out=True, draws=number if number != 1 else None)


def _numbers(telling: Sequence[Kinds]) -> tuple[int | None, int | None]:
    """How many there are, and how many sides each has."""
    number = sides = None
    for kinds, after in zip(telling, [*telling[1:], {}], strict=True):
        if "NUMBER" in kinds and "SIDED" in after:
            sides = int(kinds["NUMBER"])
        elif "NUMBER" in kinds:
            number = int(kinds["NUMBER"])
    return number, sides


def _one_each(things: Sequence[Thing], noun: str) -> Contents:
    counts = {thing: Amount(Fraction(n), text=str(n)) for thing, n in Counter(things).items()}
    return Contents(counts, noun=noun)


def _letters(word: str) -> Contents:
    letters = [letter for letter in word.upper() if letter.isalpha()]
    vowel, consonant = say("notation.letter_kinds").split("|")
    kinds: dict[Thing, str] = {x: vowel if x in "AEIOU" else consonant for x in letters}
    contents = _one_each(letters, noun=say("notation.noun_of.letters"))
    return replace(contents, features={"kind": kinds}) if word.isascii() else contents


def _cards(code: str) -> Contents:
    noun = say("noun.card") if code == language() else ""
    with speaking(code):
        ranks, suits, colours, pictures = (
            say(f"notation.cards.{key}").split("|")
            for key in ("ranks", "suits", "colours", "pictures")
        )
        cards = {
            say("notation.cards.card", rank=rank, suit=suit): (rank, place)
            for rank in ranks
            for place, suit in enumerate(suits)
        }
        summary = say("notation.cards.deck")
    features: dict[str, dict[Thing, str]] = {
        "rank": {card: rank for card, (rank, _) in cards.items()},
        "suit": {card: suits[place] for card, (_, place) in cards.items()},
        "colour": {card: colours[place // 2] for card, (_, place) in cards.items()},
    }
    for picture in pictures:
        features[picture] = {
            card: picture for card, (rank, _) in cards.items() if rank in ranks[-3:]
        }
    return replace(_one_each(list(cards), noun), features=features, summary=summary)
