"""What needs no list: "two dice", "a fair coin", "a deck of cards", "the letters of BANANA"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from cardmath.chance.problems.amounts import Amount
from cardmath.language import say, speaking
from cardmath.notation.lists.contents import Contents, contents_of
from cardmath.notation.lists.items import MOST_OUTCOMES, items_in
from cardmath.notation.text.names import Thing, name_from
from cardmath.notation.text.spelling import MIDDLE_LETTERS, is_hebrew, is_part, listed_in
from cardmath.notation.text.terms import Line, terms_in
from cardmath.notation.text.vocabulary import unprefixed
from cardmath.notation.text.words import Word, refusal

_TELLING = ("PRESET", "NUMBER", "TALLY", "SIDED")
_IDLE = ("A", "THE", "IS", "IN", "ON", "GLUE", "VERB", "FAIR", "STOP", "TAKEN", "TIMES_OVER")


def read_contents(lines: Sequence[Sequence[Word]], is_a_bag: bool) -> Contents:
    preset = _preset_in(lines[0]) if len(lines) == 1 else None
    contents = preset or contents_of(items_in(lines), is_a_bag)
    if contents.is_a_list and _is_spun(lines[0], contents):
        contents = replace(contents, never_runs_out=True)
    if not contents.letters:
        contents.at(Fraction())  # refuses chances that do not add up
    return contents


def _is_spun(words: Sequence[Word], contents: Contents) -> bool:
    """As "a spinner numbered 1 to 4" is, or "heads, tails", though it was given as a bag."""
    devices = (x for x in terms_in(unprefixed(words)) if x["PRESET"] not in (None, "cards"))
    is_a_coin = is_part(list(map(str, contents.amounts)), listed_in("faces.coin"))
    is_quoted = any(word.is_quoted for word in words)
    return (is_a_coin and not is_quoted) or any(not device.is_plural for device in devices)


def _preset_in(words: Sequence[Word]) -> Contents | None:
    terms = terms_in(unprefixed(words))
    if len(terms) == 2 and terms[0].has("LETTERS_OF"):
        return _letters(name_from(terms[1].words))
    names = {term["PRESET"] for term in terms} - {None}
    if len(names) != 1 or not all(term.has(*_TELLING, *_IDLE) for term in terms):
        return None
    name, telling = names.pop(), Line(term for term in terms if term.has(*_TELLING))
    numbers: dict[bool, list[Fraction]] = {True: [], False: []}
    for at, term in enumerate(telling):
        if term.has("NUMBER", "TALLY"):
            numbers[telling.at(at + 1).has("SIDED")].append(term["TALLY"] or term["NUMBER"])
    sides, counts = numbers[True], [number for number in numbers[False] if number != 1]
    if sides[1:] or counts[1:] or (name == "spinner" and not sides):
        return None
    if any(each.denominator > 1 or not 1 < each <= MOST_OUTCOMES for each in sides + counts):
        raise refusal("span", words, most=MOST_OUTCOMES)
    noun = say(f"notation.noun_of.{name}")
    with speaking("he" if is_hebrew(words[-1].text + words[0].text) else "en"):
        if name == "cards":
            is_a_deck = counts == [52] or not (counts or telling[0].is_plural)
            return _cards(noun) if is_a_deck else None
        numbered = range(1, int(sides[0]) + 1 if sides else 7)
        faces = say(f"notation.faces.{name}").split("|") if name in ("coin", "top") else numbered
    draws = int(sum(counts)) or None
    return replace(_one_each(faces, noun), never_runs_out=True, draws=draws, preset=name)


def _one_each(things: Iterable[Thing], noun: str) -> Contents:
    counts = {thing: Amount(Fraction(n), text=str(n)) for thing, n in Counter(things).items()}
    return Contents(counts, noun=noun)


def _letters(word: str) -> Contents:
    letters = [letter for letter in word.upper().translate(MIDDLE_LETTERS) if letter.isalpha()]
    vowel, consonant = say("notation.letter_kinds").split("|")
    kinds: dict[Thing, str] = {x: vowel if x in "AEIOU" else consonant for x in letters}
    contents = _one_each(letters, say("notation.noun_of.letters"))
    return replace(contents, features={"kind": kinds}) if word.isascii() else contents


def _cards(noun: str) -> Contents:
    keys = ("ranks", "suits", "colours", "pictures")
    ranks, suits, colours, pictures = (say(f"notation.cards.{key}").split("|") for key in keys)
    features: dict[str, dict[Thing, str]] = {
        key: {} for key in ("rank", "suit", "colour", *pictures)
    }
    for rank in ranks:
        for place, suit in enumerate(suits):
            card = say("notation.cards.card", rank=rank, suit=suit)
            features["rank"][card], features["suit"][card] = rank, suit
            features["colour"][card] = colours[place // 2]
            for picture in pictures if rank in ranks[-3:] else ():
                features[picture][card] = picture
    deck = _one_each(list(features["rank"]), noun)
    return replace(deck, features=features, summary=say("notation.cards.deck"), preset="cards")
