"""Is the game fair? Some draws, a prize for some results, and a price."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from cardmath.chance import Bet, nouns
from cardmath.chance.events.expressions import Measure, plain
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.unknowns import solve_for
from cardmath.chance.problems.solving import Solutions
from cardmath.errors import SettingError
from cardmath.language import Text, say, worded
from cardmath.notation.amounts import amount_in
from cardmath.notation.claims import Claim, Number, Values
from cardmath.notation.draws import DrawsProblem
from cardmath.notation.measuring import is_ordered, reading
from cardmath.notation.names import Thing
from cardmath.notation.questions import read_condition
from cardmath.notation.vocabulary import kinds_of
from cardmath.notation.words import Word, refusal


class GameProblem(DrawsProblem):
    def _read_rest(self) -> None:
        fields = self._fields
        self._price = fields.read("price", amount_in) if "price" in fields else Amount(text="0")
        with nouns.telling(self._telling):
            self._prizes = (
                fields.read_lines("prizes", self._read_prizes) if "prizes" in fields else []
            )
        amounts = [self._price, *(prize for _, prize in self._prizes)]
        self._find_unknown(amount=amounts, draws=[self._draws], **self._source.amounts)

    def _read_prizes(self, lines: Sequence[Sequence[Word]]) -> list[tuple[Claim, Amount]]:
        scope = self._source.scope(self._size)
        return [(read_condition(won, scope), amount_in(prize)) for won, prize in _prizes_in(lines)]

    @property
    def _kind(self) -> str:
        return "mean"

    def _check_asked(self) -> None:
        if not self._prizes:
            raise self._fields.refuse("prizes", "empty")

    def _said_question(self) -> list[str]:
        prizes = [
            say("notation.said.prize", it=c.words, prize=worded(a.text)) for c, a in self._prizes
        ]
        key = "make_fair" if self.unknown and "answer" not in self._fields else "find_gain"
        closing = say(f"notation.said.{key}", price=worded(self._price.text), letter=self.unknown)
        return [*prizes, closing] if prizes else []

    def question(self) -> Bet | Solutions:
        self._check_asked()
        if self.unknown and "answer" not in self._fields:  # what makes it fair?
            return solve_for(self._question_at, self.unknown, self._unknown_kind, "0")
        return super().question()  # type: ignore[no-any-return]

    def _prize(self, values: Values, unknown: Fraction) -> Number:
        won = [(claim, prize) for claim, prize in self._prizes if claim.test(values)]
        if won[1:]:
            with nouns.telling(self._telling):
                raise SettingError(
                    say("notation.two_prizes", first=won[0][0].words, second=won[1][0].words)
                )
        return plain(won[0][1].at(unknown)) if won else 0  # type: ignore[no-any-return]

    def _prize_for(self, trial: Sequence[Thing], unknown: Fraction) -> Number:
        quantities = (quantity for claim, _ in self._prizes for quantity in claim.quantities)
        return self._prize({quantity: quantity.of(trial) for quantity in quantities}, unknown)

    def _question_at(self, unknown: Fraction) -> Bet:
        price = self._price.at(unknown)
        if self._size == 1:
            pays = {thing: self._prize_for([thing], unknown) for thing in self.names}
            return Bet(self._source.at(unknown), pays, price)
        quantities = [quantity for claim, _ in self._prizes for quantity in claim.quantities]
        draw = self._draw(unknown, is_ordered(quantities))
        leaves, values = reading(quantities, draw.size)
        prize = Measure(Text("bet.prize"), leaves, lambda r: self._prize(values(r), unknown))
        return Bet(draw.map(prize), lambda won: won, price)

    def trial(self, dice: Random) -> tuple[list[Thing], Number]:
        things = self._source.drawn(dice, self._size_at(self._value), self._value)
        return things, plain(self._prize_for(things, self._value) - self._price.at(self._value))


def _prizes_in(lines: Sequence[Sequence[Word]]) -> Iterator[tuple[list[Word], list[Word]]]:
    """From "6: 9, 5: 1" or "gold 100": the words of what wins, and those of its prize."""
    for line in lines:
        part: list[Word] = []
        for word in [*line, None]:
            is_whole = any("SIGN" in kinds_of(each) for each in (part or line)) or not any(
                "SIGN" in kinds_of(each) for each in line
            )
            if word and not ("COMMA" in kinds_of(word) and is_whole):
                part.append(word)
            elif part:
                signs = [at for at, each in enumerate(part) if "SIGN" in kinds_of(each)]
                won, prize = (
                    (part[: signs[-1]], part[signs[-1] + 1 :]) if signs else (part[:-1], part[-1:])
                )
                if not (won and prize) or (not signs and (won[1:] or not won[0].text.isalpha())):
                    raise refusal("needs_prize", part)
                yield won, prize
                part = []
