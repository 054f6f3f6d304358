"""Cambio's odds by Bayes' rule: counting is the prior, and the others' choices are the evidence."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from cardmath.cambio import habits
from cardmath.cambio.habits import STYLES, Style
from cardmath.cambio.odds.counting import Counting, Deals, Result, by_kind
from cardmath.cambio.odds.evidence import (
    CallChoice,
    finds_higher,
    gather,
    kind_index,
    log_likelihood,
    with_slips,
)
from cardmath.cambio.odds.knowledge import Knowledge, Trace
from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import KINDS
from cardmath.cambio.thresholds import ROUNDS_TO_SORT, STEADY, averages, lead_for_the_penalty
from cardmath.chance import Distribution
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling import Floats, Ints, pick
from cardmath.language import listed, say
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


class Reading(Counting):
    basis = READING

    def __init__(
        self, knowledge: Knowledge, styles: Styles = None, steps_trials: int = STEPS_TRIALS
    ) -> None:
        self.styles: tuple[Style, ...] = checked_styles(styles, Style, STYLES)
        self._evidence, self._steps_trials = gather(knowledge), steps_trials
        super().__init__(replace(self._evidence.knowledge, view=knowledge.view))
        self._counting = Counting(self.knowledge)
        self._copies = [np.array(by_kind(pool), dtype=float) for pool in self.pools]
        # For each unseen card and each opponent with a say in it: a likelihood by style and kind.
        self._fits: dict[Trace, dict[int, Floats]] = {}
        self._style_chances: dict[int, Floats] = {}
        self.by_their_cards: dict[int, Floats] = {}  # the same, leaving aside when they call
        for seat in range(len(knowledge.hands)):
            if seat != self.seat:
                self._weigh_styles(seat)

    @property
    def has_evidence(self) -> bool:
        return bool(self._fits or self._evidence.calls)

    def outlasted(self, trace: Trace) -> set[int | None]:
        return self._evidence.outlasted[trace]

    def likeness(self, trace: Trace) -> Hashable:
        """A key that is equal for two cards that I have no reason to tell apart."""
        fits = tuple(
            (seat, fit.round(9).tobytes()) for seat, fit in self._fits.get(trace, {}).items()
        )
        return trace.card.kind if trace.card else (trace.pool, fits)

    def _weigh_styles(self, seat: int) -> None:
        """How likely each style is, taking the unseen cards as independent for the moment."""
        logs = np.log([style.share for style in self.styles])
        for trace, clues in self._evidence.clues.get(seat, {}).items():
            each = (n * log_likelihood(c, self.styles, self.rules) for c, n in clues.items())
            fit = np.asarray(sum(each))
            if trace is None or trace.card:
                logs += fit[:, kind_index(trace.card if trace else None)]
                continue
            peak, pool = fit[:, :-1].max(axis=1), self._copies[trace.pool]
            fit = np.exp(np.maximum(fit[:, :-1] - peak[:, None], -60))
            mean = fit @ pool / pool.sum()
            self._fits.setdefault(trace, {})[seat] = fit / mean[:, None]
            logs += peak + np.log(mean)
        self.by_their_cards[seat] = normalised(logs)
        # Their last choice of whether to call is weighed deal by deal.
        rounds = max(self.knowledge.turns - 1, 0) * 2 / len(self.knowledge.hands)
        is_learnt = np.array([style.is_learnt for style in self.styles])
        logs += is_learnt * rounds * np.log(habits.LEARNT_PLAYS_ON)
        self._style_chances[seat] = normalised(logs)

    def deal(self, trials: int, rng: np.random.Generator) -> Deals:
        """Deal each card leaning towards its evidence, and weigh the deals to make up for that."""
        styles = {
            seat: np.searchsorted(np.cumsum(chances)[:-1], rng.random(trials))
            for seat, chances in self._style_chances.items()
        }
        left = [np.repeat(pool[:, None], trials, axis=1) for pool in self._copies]
        weights, every = np.ones(trials), np.arange(trials)

        def take(pool: int, fits: dict[int, Floats]) -> Ints:
            pull = left[pool].copy()
            for seat, fit in fits.items():
                pull *= fit.T[:, styles[seat]]
            kinds, total = pick(pull, rng)
            weights[:] *= total / left[pool][:, 0].sum()
            left[pool][kinds, every] -= 1
            return kinds

        unseen = sorted(self.knowledge.unseen(), key=lambda trace: trace not in self._fits)
        kinds = {trace: take(trace.pool, self._fits.get(trace, {})) for trace in unseen}
        draws = [take(pool, {}) for pool in self.draw_sources()]
        deals = Deals(trials, kinds, draws, weights, styles)
        for seat, choice in self._evidence.calls.items():
            weights *= self._chance_of(choice, seat, deals)[styles[seat], every]
        weights /= weights.mean()
        return deals

    def likelihood(self, deals: Deals) -> Floats:
        """How well each deal fits the evidence, over all the styles."""
        whole = np.ones(deals.trials)
        for seat, chances in self._style_chances.items():
            by_style = np.repeat(chances[:, None], deals.trials, axis=1)
            for trace, fits in self._fits.items():
                by_style *= fits[seat][:, deals.kinds[trace]] if seat in fits else 1
            if seat in self._evidence.calls:
                by_style *= self._chance_of(self._evidence.calls[seat], seat, deals)
            whole *= by_style.sum(axis=0)
        return whole

    def _chance_of(self, choice: CallChoice, seat: int, deals: Deals) -> Floats:
        """For each style and deal, the chance of calling or not, as they did."""
        any_card, low = (tenths / 10 for tenths in averages(self.rules))
        rounds = self.knowledge.turns
        # As the rounds go by, the cards that a player knows come down to those that they keep.
        looked_at = any_card - (any_card - low) * min(rounds / ROUNDS_TO_SORT, 1)
        sums, kept = [], []
        for hand in choice.hands:
            unseen = [sight for _, sight in hand if not sight.is_seen]
            guesses = (looked_at if s.is_seen_by_owner or s.was_kept else any_card for s in unseen)
            guess = sum(guesses)
            sums.append(self.sums(deals, [t for t, sight in hand if sight.is_seen]) + float(guess))
            kept.append(sum(sight.was_kept for sight in unseen) * (looked_at - low))
        doubt = habits.DOUBT * sum(not sight.is_seen for _, sight in choice.hands[seat])
        # Their patience wears thin, and a penalty for a failed call makes them more careful.
        slack, rows = (STEADY.patience * rounds - lead_for_the_penalty(self.rules)) / 10, []
        for style in self.styles:
            others = [whole - style.trusts * less for whole, less in zip(sums, kept, strict=True)]
            own = others.pop(seat) + (0 if style.is_learnt else doubt)
            enough = style.calls_at
            if enough is None:
                enough = np.min(others, axis=0) - style.calls_ahead_by
            calls = finds_higher(style, enough + slack, own, habits.CALL_VAGUENESS)
            rows.append(with_slips(style, calls if choice.called else 1 - calls, 0.5, is_rash=True))
        return np.array(rows)

    def calculation(
        self,
        about: Sequence[Trace] | None,
        exact: Callable[[], Distribution],
        result: Result,
        steps: Callable[[], list["Step"]],
        is_instant: Callable[[], bool] = lambda: True,
        order: Sequence[str] | None = None,
    ) -> Calculation:
        counting = self._counting.calculation(about, exact, result, steps, is_instant)
        is_known = about is not None and all(trace.card for trace in about)
        if is_known or not self.has_evidence:
            return replace(counting, basis=READING)
        clues = partial(self._clues, about or ())
        return weighed(counting, self.sampler(result), clues, self._steps_trials, order)

    def _fit(self, trace: Trace) -> Floats:
        """The likelihood of each kind for one card, over all styles."""
        fits = (self._style_chances[seat] @ fit for seat, fit in self._fits.get(trace, {}).items())
        return np.asarray(np.prod([np.ones(len(KINDS)), *fits], axis=0))

    def mean_worth(self, trace: Trace) -> Fraction:
        if trace not in self._fits:
            return super().mean_worth(trace)
        weights = self._copies[trace.pool] * self._fit(trace)
        return Fraction(round(float(weights @ self.worths / weights.sum()) * 100), 100)

    def _clues(self, about: Sequence[Trace]) -> list["Step"]:
        from cardmath.play.odds.reading_steps import per_card_step, styles_step
        from cardmath.present import numerals
        from cardmath.present.worked.steps import Cases, Step

        hands = self.knowledge.hands
        places = {
            t: Place(seat, n) for seat, hand in enumerate(hands) for n, t in sorted(hand.items())
        }
        read = [trace for trace in places if trace in self._fits]
        rows = [
            (
                say("cambio.reading.place", place=places[trace]),
                self._signs(trace),
                numerals.rounded(self._counting.mean_worth(trace), 1),
                numerals.rounded(self.mean_worth(trace), 1),
            )
            for trace in read
        ]
        header = [say(f"cambio.reading.{name}") for name in ("card", "clues", "before", "after")]
        names = style_names(self.styles, STYLES)
        steps = [styles_step(names, {s: list(p) for s, p in self._style_chances.items()})]
        if rows:
            steps.append(Step(say("cambio.reading.cards"), cases=Cases(header, rows)))
            example = min(read, key=lambda trace: (trace not in about, self.mean_worth(trace)))
            text = say("cambio.reading.one_card", place=places[example])
            copies, fit = self._copies[example.pool], self._fit(example)
            steps.append(per_card_step(text, list(map(str, self.worths)), list(copies), list(fit)))
        if self._evidence.calls:
            steps.append(Step(say("cambio.reading.calls")))
        return steps

    def _signs(self, trace: Trace) -> str:
        signs: Counter[str] = Counter()
        for seat in self._fits[trace]:
            for clue, times in self._evidence.clues[seat][trace].items():
                signs[say(f"cambio.reading.sign.{clue.sign}")] += times
        return listed(f"{sign} ×{n}" if n > 1 else sign for sign, n in signs.items())
