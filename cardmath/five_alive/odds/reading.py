"""5 Alive's odds by Bayes' rule: counting is the prior, and the others' turns are the evidence."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cardmath.chance import Chance, Deck, Distribution, count
from cardmath.chance.events import expressions
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling import Floats, Ints, pick
from cardmath.five_alive.habits import STYLES, Style
from cardmath.five_alive.odds import evidence, futures
from cardmath.five_alive.odds.counting import AllAmong, Counting, Deals
from cardmath.five_alive.odds.dealer import Dealer, tempered
from cardmath.five_alive.odds.evidence import (
    Choice,
    chance_of_plays,
    counted,
    log_chance_of_plays,
    ruled_out,
)
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.cards import CARDS, ORDER, Card
from cardmath.five_alive.rules.events import Event, Kind
from cardmath.language import Text, listed, say
from cardmath.play.odds.position import Styles
from cardmath.play.odds.reading import (
    READING,
    STEPS_TRIALS,
    checked_styles,
    normalised,
    style_names,
    weighed,
)

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

LEAST_LEANING = 0.002  # every hand that is not ruled out must still be dealt now and then


class Reading(Counting):
    basis = READING

    def __init__(
        self, knowledge: Knowledge, styles: Styles = None, steps_trials: int = STEPS_TRIALS
    ) -> None:
        self.styles = checked_styles(styles, Style, STYLES)
        self._evidence, self._steps_trials = evidence.gather(knowledge), steps_trials
        super().__init__(replace(self._evidence.knowledge, view=knowledge.view))
        self._counting = Counting(self.knowledge)
        self._seats = [seat for seat in range(len(knowledge.lives)) if seat != self.seat]
        # By blind cell: how well each kind of card fits there alone, and which kinds may.
        self._leanings: dict[int, Floats] = {}
        self._allowed: dict[int, Floats] = {}
        self._schedule: dict[int, dict[int, Floats]] = defaultdict(dict)  # leanings, as they grew
        self._shares = evidence.deck_shares(self.rules)
        self._style_logs: dict[int, Floats] = {}  # from earlier hands
        self.style_chances: dict[int, Floats] = {}  # roughly, with this hand too
        for seat in self._seats:
            self._study(seat)

    def _study(self, seat: int) -> None:
        fits = [
            evidence.style_fit(tuple(e for e in events if e.seat == seat), self.styles, self.rules)
            for events in self.knowledge.spans((Kind.DEAL, Kind.REDEAL))
        ]
        logs = np.log([style.share for style in self.styles])
        self._style_logs[seat] = logs + sum(fits[:-1])
        self.style_chances[seat] = chances = normalised(logs + sum(fits))
        saves = evidence.saving(self.styles) * evidence.WORTH_SAVING
        for hand in self._evidence.hands[seat]:
            by_style: dict[int, Floats] = {}
            for choice, fit in zip(hand, self._fits_of_one_card(hand), strict=True):
                possible = 1 - ruled_out(choice.event, self.rules)
                for cell in choice.bag:
                    self._allowed[cell] = self._allowed.get(cell, 1) * possible
                    by_style[cell] = by_style.get(cell, 1) * fit / fit.max(axis=1, keepdims=True)
                    either_way = saves + (1 - saves) * by_style[cell].clip(min=1e-100)
                    self._lean(choice.sightings, cell, chances @ self._scaled(either_way))
        for cell in self.knowledge.holdings[seat] if self.knowledge.turns else ():
            self._lean(0, cell, chances @ self._scaled(self._outlasting(seat)))

    def _lean(self, sighting: int, cell: int, fit: Floats) -> None:
        leaning = np.maximum(fit / fit.max(), LEAST_LEANING) * self._allowed.get(cell, 1)
        # Averaging 1 over the deck, so that no cell of a redealt mix is put off till last.
        leaning /= leaning @ self._shares or 1
        self._leanings[cell] = self._schedule[sighting][cell] = leaning

    def _fits_of_one_card(self, hand: Sequence[Choice]) -> Floats:
        """By choice, style and kind: its likelihood, if one more card held was of that kind."""
        fits = np.ones((len(hand), len(self.styles), len(CARDS)))
        plays = [index for index, choice in enumerate(hand) if choice.event.kind is Kind.PLAY]
        if plays:
            # Until the hand takes new cards, its later plays show what else it held.
            shown = [
                counted([c.event.card for c in hand[i:] if c.event.card and c.bag == hand[i].bag])
                for i in plays
            ]
            held = np.array(shown)[:, :, None] + np.eye(len(CARDS))
            events = [hand[index].event for index in plays]
            fits[plays] = chance_of_plays(events, held, self.styles, self.rules)
        return fits

    def _scaled(self, fit: Floats) -> Floats:
        """Scale each style's likelihood, so that it averages 1 over the deck."""
        return np.asarray(fit / (fit @ self._shares)[:, None])

    def _outlasting(self, seat: int) -> Floats:
        known = self.knowledge
        sizes = range(known.sizes[seat] + 1, known.sizes[seat] + known.turns + 1)
        chances = [evidence.survival(self.styles, self.rules, size) for size in sizes]
        return np.asarray(np.prod(chances, axis=0)).clip(min=1e-100)

    def possible_cards(self, seat: int) -> frozenset[Card]:
        cells = self.knowledge.holdings[seat]
        anything = np.ones(len(CARDS))
        allowed = np.sum([0 * anything, *(self._allowed.get(c, anything) for c in cells)], axis=0)
        return frozenset(card for card in super().possible_cards(seat) if allowed[ORDER[card]])

    def deal(self, trials: int, rng: np.random.Generator) -> Deals:
        """Deal leaning towards the evidence, and then weigh each deal by its true likelihood."""
        dealer = Dealer(self.knowledge.bags, trials, rng, self._schedule)
        deals, styles = self.dealt_by(dealer), dict[int, Ints]()
        with np.errstate(divide="ignore"):
            logs = np.log(deals.weights)
            for seat in self._seats:
                proofs, by_style = self._log_likelihoods(seat, dealer.passed, deals.hands.get(seat))
                peak = by_style.max(axis=0)
                styles[seat], whole = pick(np.exp(by_style - peak), rng)
                logs += proofs + peak + np.log(whole)
        logs = np.nan_to_num(logs, nan=-np.inf, neginf=-np.inf)
        if not np.isfinite(logs.max()):  # too few trials to meet a hand that fits the proofs
            return replace(self._counting.deal(trials, rng), styles=styles)
        return replace(deals, weights=tempered(np.exp(logs - logs.max())), styles=styles)

    def weighed_worlds(self) -> dict[futures.World, Floats]:
        """Each hand that the opponent of a plain duel may hold, with its chance in each style."""
        (seat,), worlds = self.knowledge.opponents(), futures.worlds(self.knowledge)
        hands = np.array([counted(world.hands[futures.THEM]) for world in worlds]).T
        shown = [choice.event.card for choice in self._evidence.choices(seat) if choice.event.card]
        passed = np.zeros((len(self.knowledge.bags.counts), *hands.shape))
        passed[self.knowledge.holdings[seat][0]] = hands + counted(shown)[:, None]
        with np.errstate(divide="ignore"):
            proofs, by_style = self._log_likelihoods(seat, passed, hands)
        weights = np.exp(proofs + by_style - by_style.max()) * np.array([*worlds.values()], float)
        pairs = zip(worlds, weights.T / weights.sum(), strict=True)
        return {world: chances for world, chances in pairs if chances.any()}

    def _log_likelihoods(
        self, seat: int, passed: NDArray[np.int16] | Floats, hand_now: Floats | None
    ) -> tuple[Floats, Floats]:
        """For each deal, the log chance of the seat's forced moves, and by style of the rest."""
        by_style = np.repeat(self._style_logs[seat][:, None], passed.shape[2], axis=1)
        logs = np.zeros(passed.shape[2])
        plays, hands = [], []
        mixed = {cell for mix in self.knowledge.bags.mixes for cell in mix}
        for event, bag, gone, _ in self._evidence.choices(seat):
            if bag[0] in mixed:
                continue  # the dealer has weighed this card by card, which keeps the weights even
            hand = passed[list(bag)].sum(axis=0) - counted(gone)[:, None]
            if event.kind is Kind.PLAY:
                plays.append(event)
                hands.append(hand)
            elif event.kind is Kind.PAY_BOMB:
                # The dealer took this 0 for a blind pick, but with one 0 or three they had to pay.
                logs -= np.log(np.maximum(1, hand[ORDER[Card.ZERO]]))
            else:
                logs += np.log(ruled_out(event, self.rules) @ hand <= 0)
        if plays:
            left = 0 * hands[0] if hand_now is None else hand_now
            by_style += log_chance_of_plays(plays, np.array(hands), left, self.styles, self.rules)
        if self.knowledge.turns and hand_now is not None:
            by_style += np.log(self._scaled(self._outlasting(seat))) @ hand_now
        return logs, by_style

    def calculation(self, question: AllAmong, steps: Callable[[], list["Step"]]) -> Calculation:
        counting = self._counting.calculation(question, steps)
        events = [choice.event for seat in self._seats for choice in self._evidence.choices(seat)]
        among = sum(self.knowledge.unseen[card] for card in question.cards)
        is_impossible = among < self.knowledge.sizes[question.seat]
        if is_impossible or not (events or self.knowledge.turns):
            return replace(counting, basis=READING)
        sampler = self.sampler(question)
        if self._is_proved(question):
            certain = Distribution({True: 1})
            return Calculation(
                lambda: certain, sampler, lambda: self._proof(question), basis=READING
            )
        if (by_proofs := self._by_proofs(question, events)) is not None:
            return replace(
                by_proofs.calculation,
                trials=sampler,
                steps=lambda: [*self._told(question.seat), *by_proofs.explain()],
                basis=READING,
            )
        return weighed(counting, sampler, lambda: self._clues(question), self._steps_trials)

    def _is_proved(self, question: AllAmong) -> bool:
        return not question.draws and self.possible_cards(question.seat) <= question.cards

    def _by_proofs(self, question: AllAmong, events: Sequence[Event]) -> Chance | None:
        """With proofs as the only evidence, a reading is a plain conditional chance."""
        known = self.knowledge
        has_habits = known.turns or any(event.card for event in events)
        if has_habits or known.mixings or any(len(bag) > 1 for bag in known.holdings):
            return None
        if question.draws > known.stock_size or any(known.set_aside):
            return None
        seats = sorted({question.seat, *(event.seat for event in events)})
        sizes = [known.sizes[seat] for seat in seats]
        others = [card for card in CARDS if card not in question.cards]

        def lacks(cards: Sequence[Card], hand: int) -> expressions.Event:
            name = Text(
                "five_alive.reading.lacks", seat=[*seats, question.seat][hand], cards=listed(cards)
            )
            return (count(list(cards), hand=hand) == 0).named(str(name))

        event = lacks(others, seats.index(question.seat))
        if question.draws:
            sizes.append(question.draws)
            event &= lacks(others, len(seats))
        given = None
        for hand, seat in enumerate(seats):
            allowed = self._allowed.get(known.holdings[seat][0])
            if allowed is not None:
                proof = lacks([card for card in CARDS if not allowed[ORDER[card]]], hand)
                given = proof if given is None else given & proof
        return Deck({card: known.unseen[card] for card in CARDS}).deal(*sizes).chance(event, given)

    def _proof(self, question: AllAmong) -> list["Step"]:
        from cardmath.present.derivations.outcomes import certain
        from cardmath.present.worked.steps import Step

        proved = certain(say("five_alive.reading.proved"), True)
        return [Step(str(question.why)), *self._told(question.seat), proved]

    def _told(self, seat: int) -> list["Step"]:
        from cardmath.present.worked.steps import Step

        told = [
            say(f"five_alive.reading.{event.kind}", card=event.card, total=event.total)
            for event, *_ in self._evidence.choices(seat)
        ]
        if self.knowledge.turns:
            told.append(say("five_alive.reading.turns", count=self.knowledge.turns))
        key = "five_alive.reading.evidence" if told else "five_alive.reading.only_others"
        return [Step(say(key, seat=seat, events=listed(told, 30)))]

    def _clues(self, question: AllAmong) -> list["Step"]:
        from cardmath.play.odds.reading_steps import per_card_step, styles_step
        from cardmath.present.worked.steps import Step

        seat, known = question.seat, self.knowledge
        names = style_names(self.styles, STYLES)
        steps = [Step(str(question.why)), *self._told(seat)]
        steps.append(styles_step(names, {seat: list(self.style_chances[seat])}))
        if (fit := self._leanings.get(known.holdings[seat][0])) is not None:
            groups = [[card] for card in CARDS if not card.is_wild] + [[Card.PASS]]
            labels = [*(str(cards[0]) for cards in groups[:-1]), say("five_alive.reading.wild")]
            copies = [known.unseen[cards[0]] for cards in groups[:-1]]
            copies.append(known.unseen.total() - sum(copies))
            fits = [fit[ORDER[cards[0]]] for cards in groups]
            steps.append(per_card_step(say("five_alive.reading.one_card"), labels, copies, fits))
        return steps
