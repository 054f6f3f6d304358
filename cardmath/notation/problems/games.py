"""Is the game fair? Some draws, a prize for some results, and a price."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from cardmath.chance import Bet, nouns
from cardmath.chance.events.expressions import Measure, plain
from cardmath.chance.problems.amounts import Amount
from cardmath.errors import SettingError
from cardmath.language import Text, say, worded
from cardmath.notation.events.claims import Claim, Number, Quantity, Values, denial, joined
from cardmath.notation.events.questions import read_condition
from cardmath.notation.problems.draws import DrawsProblem
from cardmath.notation.problems.measuring import is_ordered, reading
from cardmath.notation.text.amounts import amount_in
from cardmath.notation.text.names import Thing
from cardmath.notation.text.terms import Term, any_is, terms_in, words_in
from cardmath.notation.text.vocabulary import unprefixed
from cardmath.notation.text.words import Word, refusal

Words = Sequence[Word]


class GameProblem(DrawsProblem):
    def _read_rest(self) -> None:
        fields = self._fields
        self._price = fields.read("price", _money) if "price" in fields else Amount(text="0")
        self._prizes = fields.read_lines("prizes", self._read_prizes) if "prizes" in fields else []
        self.statistic = fields.read("ask", _statistic_of_the_gain) if "ask" in fields else ""
        amounts = [self._price, *(prize for _, prize in self._prizes)]
        self._find_unknown(amount=amounts, draws=[self._draws], **self.source.amounts)

    def _read_prizes(self, lines: Sequence[Words]) -> list[tuple[Claim, Amount]]:
        scope = self.source.scope(self._size)
        prizes: list[tuple[Claim, Amount]] = []
        for won, prize in (each for line in lines for each in _prizes_in(line)):
            if prizes and all(term.has("OTHERWISE", "OTHER", "REST") for term in won):
                others = denial(joined("or", [claim for claim, _ in prizes]))
                claim = replace(others, words=Text("notation.said.anything_else"))
            else:
                claim = read_condition(words_in(won), scope)
            if _is_no_result(words_in(won)) or not scope.can_hold(claim):
                raise refusal("needs_prize", words_in(won))
            prizes.append((claim, _money(words_in(prize))))
        return prizes

    @property
    def _kind(self) -> str:
        return "mean"

    @property
    def _quantities(self) -> list[Quantity]:
        return [quantity for claim, _ in self._prizes for quantity in claim.quantities]

    def _check_asked(self) -> None:
        if not self._prizes:
            raise self._fields.refuse("prizes", "empty")

    def _stated(self) -> tuple[str, Amount]:
        return ("=", Amount(text="0")) if self._is_made_fair else super()._stated()

    @property
    def _is_made_fair(self) -> bool:
        return bool(self.unknown) and "answer" not in self._fields and not self.statistic

    def _said_question(self) -> list[str]:
        said = [
            say("notation.said.prize", it=x.words, prize=worded(y.text)) for x, y in self._prizes
        ]
        price, gain = worded(self._price.text), say("notation.said.gain")
        closing = [say("notation.said.price", price=price), self._said_find(gain)]
        if self._is_made_fair:
            closing = [say("notation.said.make_fair", price=price, letter=self.unknown)]
        return [*said, *closing] if said else []

    def _prize(self, values: Values, unknown: Fraction) -> Fraction:
        won = [(claim, prize) for claim, prize in self._prizes if claim.test(values)]
        if won[1:]:
            first, second = (nouns.told(claim.words, self._telling) for claim, _ in won[:2])
            raise SettingError(say("notation.two_prizes", first=first, second=second))
        return won[0][1].at(unknown) if won else Fraction()

    def _prize_for(self, trial: Sequence[Thing], unknown: Fraction) -> Fraction:
        return self._prize({each: each.of(trial) for each in self._quantities}, unknown)

    def _question_at(self, unknown: Fraction) -> Bet:
        self._check_asked()
        price = self._price.at(unknown)
        if self._size == 1:
            pays = {thing: self._prize_for([thing], unknown) for thing in self.names}
            return Bet(self.source.at(unknown), pays, price)
        draw = self._draw(unknown, is_ordered(self._quantities))
        leaves, values = reading(self._quantities, draw.size)
        prize = Measure(Text("bet.prize"), leaves, lambda r: plain(self._prize(values(r), unknown)))
        return Bet(draw.map(prize), lambda won: won, price)

    def trial(self, dice: Random) -> tuple[list[Thing], Number]:
        things = self.source.drawn(dice, self._size_at(self._value), self._value)
        return things, plain(self._prize_for(things, self._value) - self._price.at(self._value))


def _statistic_of_the_gain(words: Words) -> str:
    """A word such as "winnings" is refused, since it may or may not take off the price."""
    terms = terms_in(unprefixed(words))
    telling = [x for x in terms if not x.has("GAIN", "THE", "IS", "IN", "ON", "WHAT", "STOP")]
    if len(telling) != 1 or not telling[0].has("STATISTIC"):
        raise refusal("not_of_a_gain", words)
    return str(telling[0]["STATISTIC"])


def _is_no_result(won: Words) -> bool:
    """As in "for each head: 1", or in "£3: 6", where the prize comes first."""
    terms = terms_in(unprefixed(won))
    is_for_each = terms[0].has("ON") and terms.at(1).has("ALL")
    return is_for_each or any(term["ALL"] == "each" or term.has("UNIT") for term in terms)


def _money(words: Words) -> Amount:
    amount = amount_in(words)
    if any(amount.factors.get(coin, 1) != 1 for coin in "pc"):  # 20p is pence, and 50c cents
        raise refusal("pence", words)
    return amount


def _prizes_in(line: Words) -> Iterator[tuple[list[Term], list[Term]]]:
    """From "5, 6: 9, 4: 1" or "gold 100, silver 10": what wins, and its prize."""
    terms, part = terms_in(line), list[Term]()
    for term in [*terms, Term()]:
        is_whole = any_is(part, "SIGN") or not any_is(terms, "SIGN")
        if term.words and not (term.has("COMMA") and is_whole):
            part.append(term)
        elif part:
            signs = [at for at, each in enumerate(part) if each.has("SIGN")]
            won, prize = (
                (part[: signs[-1]], part[signs[-1] + 1 :]) if signs else (part[:1], part[1:])
            )
            if not (won and prize and (signs or (won[0].text.isalpha() and prize[0].text != "-"))):
                raise refusal("needs_prize", words_in(part))
            yield won, prize
            part = []
