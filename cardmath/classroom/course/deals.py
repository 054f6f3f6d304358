"""Real cards for an exercise, where a range of numbers will not do. A file names one with `Deal:`.

Stored work finds its numbers again from its seed, so each must go on using the dice as it does.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from random import Random

from cardmath import five_alive
from cardmath.cambio.rules.cards import ONE_DECK, Card, shown_name
from cardmath.classroom.course import cambio_cards as cards
from cardmath.classroom.course.experiment import Facts
from cardmath.classroom.course.trees import two_cards, ways_of
from cardmath.classroom.lesson_file.recipes import Dealer
from cardmath.classroom.lesson_file.values import Working
from cardmath.language import say
from cardmath.present import numerals

SIZE, BOUND = len(ONE_DECK), 3


def discard(dice: Random) -> Facts:
    top = dice.choice(cards.PLAIN_CARDS)
    twins = [card for card in ONE_DECK if card.rank == top.rank and card != top]
    others = [card for card in cards.some_cards(dice, 3, 8) if card.rank != top.rank]
    seen = [*others, *twins[: dice.randint(0, 2)]]
    dice.shuffle(seen)
    counts = {"gone": len(seen) + 1, "gone_of_rank": len(seen) + 1 - len(others)}
    return {"top": shown_name(top), "seen": cards.names(seen), "size": SIZE, **counts}


def five_alive_deck(_dice: Random) -> Facts:
    deck = five_alive.deck()
    copies = (say("deal.copies", card=c, count=n) for c, n in deck.counts.items() if c.number)
    return {"size": len(deck), "copies": ", ".join(copies)}


def two_ranks(dice: Random) -> Facts:
    seen, (first, second) = cards.some_cards(dice, 2, 7), dice.sample(range(2, 11), 2)
    left = cards.worths_left(seen)
    counts = {"size": SIZE, "unseen": left.total(), "firsts": left[first], "seconds": left[second]}
    return {"seen": cards.names(seen), "first": first, "second": second, **counts}


def low_hand(dice: Random) -> Facts:
    low = [card for card in ONE_DECK if card.value <= 3]
    known = dice.choice(
        [(a, b) for a, b in product(low, low) if a != b and a.value + b.value in (2, 3)]
    )
    seen = dice.sample([card for card in cards.PLAIN_CARDS if card.value > 3], dice.randint(1, 5))
    most, left = BOUND - 1 - sum(card.value for card in known), cards.worths_left([*known, *seen])
    hits = [(a, b) for a, b in product(left, left) if a + b <= most]
    paths = two_cards(left, lambda a, b: a + b <= most, cards.signed)
    return {
        "known": cards.names(known),
        "seen": cards.names(seen),
        "size": SIZE,
        "unseen": left.total(),
        "bound": BOUND,
        "most": Fraction(most),
        "paths": paths,
        "ways": Working(ways_of(paths)),
        "ways_in_one_order": sum(left[a] * (left[b] - (a == b)) for a, b in hits if a <= b),
        "ways_put_back": sum(left[a] * left[b] for a, b in hits),
    }


def small_pile(dice: Random) -> Facts:
    worths, copies = sorted(dice.sample(range(1, 11), 3)), dice.sample(range(1, 5), 3)
    pile = dict(zip(worths, copies, strict=True))
    return {
        "cards": ", ".join(str(worth) for worth, n in pile.items() for _ in range(n)),
        **dict(zip("abc", worths, strict=True)),
        **dict(zip(("a_cards", "b_cards", "c_cards"), copies, strict=True)),
        "likeliest": max(pile, key=pile.__getitem__),
    }


def seen_cards(dice: Random) -> Facts:
    return _having_seen(cards.some_cards(dice, 3, 6))


def swap(dice: Random) -> Facts:
    *known, drawn, thrown = cards.some_cards(dice, 4, 4)
    names = {"seen": cards.names(known), "drawn": shown_name(drawn), "thrown": shown_name(thrown)}
    worths = {"drawn_worth": drawn.value, "thrown_worth": thrown.value}
    return {**_having_seen([*known, drawn]), **names, **worths}


def four_worths(dice: Random) -> Facts:
    """Their mean is whole."""
    while sum(worths := sorted(dice.sample(range(13), 4))) % 4:
        pass
    return {"cards": ", ".join(map(str, worths)), **dict(zip("abcd", worths, strict=True))}


def near_tie(dice: Random) -> Facts:
    """One of my possible sums ties with theirs, which is just above my mean."""
    worths, known = sorted(dice.sample(range(13), dice.randint(5, 10))), dice.randint(2, 9)
    mean = Fraction(sum(worths), len(worths))
    tie = min(worth for worth in worths if worth > mean)
    return {
        "cards": ", ".join(map(str, worths)),
        "count": len(worths),
        "known": known,
        "mean": numerals.decimal(known + mean, 1),
        "theirs": known + tie,
        "lower": worths.index(tie),
    }


def _having_seen(seen: Sequence[Card]) -> Facts:
    return {
        "seen": cards.names(seen),
        "size": SIZE,
        "total": sum(card.value for card in ONE_DECK),
        "gone": len(seen),
        "gone_worth": Working(" + ".join(str(card.value) for card in seen)),
    }


DEALERS: dict[str, Dealer] = {
    "discard": discard,
    "five_alive_deck": five_alive_deck,
    "two_ranks": two_ranks,
    "low_hand": low_hand,
    "small_pile": small_pile,
    "seen_cards": seen_cards,
    "swap": swap,
    "four_worths": four_worths,
    "near_tie": near_tie,
}
