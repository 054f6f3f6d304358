"""My own chance of going bust when the turn comes back to me, after a card that I play now."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from cardmath.chance import Chance, Distribution
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling import Batch
from cardmath.errors import NoExactAnswerError
from cardmath.five_alive import kernel
from cardmath.five_alive.kernel.setup import MOVES
from cardmath.five_alive.odds import futures
from cardmath.five_alive.odds.counting import Counting
from cardmath.five_alive.odds.laying_out import rows_of, start_fields
from cardmath.five_alive.rules.actions import BUST, Action
from cardmath.five_alive.rules.cards import DRAWS, ORDER, Card
from cardmath.five_alive.rules.options import Rules, turn_after
from cardmath.language import Text, say
from cardmath.play.kernels.running import orders_table, runner_at_hand, runner_for
from cardmath.play.odds.reading import COUNTING
from cardmath.time_limit import work_limit

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

MOST_WORLDS, INSTANT_WORLDS = work_limit(40_000), 200
STEPS_TRIALS, FEW_TRIALS = 2_000, 2_000


def my_bust_after(beliefs: Counting, card: Card) -> Chance:
    settled = _settled(beliefs, card)
    worlds = _worlds_to_list(beliefs, card)

    @cache
    def by_reply() -> dict[Action, tuple[Fraction, Fraction]]:
        if worlds > MOST_WORLDS:
            key = "draw.too_much_work" if beliefs.basis is COUNTING else "reading.no_exact"
            raise NoExactAnswerError(say(key))
        return _by_reply(beliefs, card)

    def exact() -> Distribution:
        chance = Fraction(settled[1] if settled else sum(bust for _, bust in by_reply().values()))
        return Distribution({True: chance, False: 1 - chance})

    def trials(count: int, rng: np.random.Generator) -> Batch:
        runner = runner_at_hand(kernel) if count <= FEW_TRIALS else runner_for(kernel, wait=False)
        deals = beliefs.deals(count, rng)
        state = runner.state(**start_fields(beliefs), seed=rng.integers(2**63))
        table = orders_table([ORDER[card]], 0, rows_of(beliefs, deals))
        busts = runner.run("bust_on_my_turn", state, table, count).astype(bool)
        return Batch.of(busts, deals.weights, deals.repeats)

    def steps() -> list["Step"]:
        from cardmath.five_alive.odds import steps as derivations

        if settled:
            return derivations.settled(*settled)
        if worlds <= MOST_WORLDS:
            return derivations.by_their_reply(by_reply())
        key = "any_card" if beliefs.basis is COUNTING else "by_style"
        return derivations.played_on(key, question.sample(STEPS_TRIALS, seed=0))

    def is_instant() -> bool:
        return bool(settled) or worlds <= INSTANT_WORLDS

    calculation = Calculation(exact, trials, steps, is_instant, beliefs.basis)
    question = Chance(Text("five_alive.ask.mine_after", card=card), calculation)
    return question


def _settled(beliefs: Counting, card: Card) -> tuple[Text, bool] | None:
    """Why nothing is left to chance, and whether I then go bust."""
    known, rules = beliefs.knowledge, beliefs.rules
    kept = list(known.hand)
    kept.remove(card)
    if not kept:
        return Text("five_alive.steps.last_card"), False
    if turn_after(card, known.seat, known.lives, known.clockwise)[0] == known.seat:
        fits = any(rules.can_play(each, known.total) for each in kept)
        return Text(f"five_alive.steps.again_{'fits' if fits else 'stuck'}"), not fits
    # Only a redeal takes a wild from me, and one among the discards can come back by a reshuffle.
    draws = sum(cards * rules.deck[each] for each, cards in DRAWS.items()) * len(known.opponents())
    may_return = Card.REDEAL in known.discards and draws > known.stock_size
    may_be_redealt = card is Card.REDEAL or known.unseen[Card.REDEAL] or may_return
    if any(each.is_wild for each in kept) and not may_be_redealt:
        return Text("five_alive.steps.keeps_a_wild"), False
    return None


def _worlds_to_list(beliefs: Counting, card: Card) -> float:
    """About how many cases an exact answer takes."""
    known = beliefs.knowledge
    if beliefs.basis is not COUNTING or not futures.is_plain_duel(known):
        return float("inf")
    size, kinds = known.sizes[known.opponents()[0]], len(+known.unseen)
    hands = futures.most_hands(known) * kinds ** DRAWS.get(card, 0)
    if card is Card.REDEAL or (known.unseen[Card.REDEAL] and size + DRAWS.get(card, 0) > 1):
        hands *= 1 + 2 ** (len(known.hand) + size - 2) // (1 if card is Card.REDEAL else kinds)
    # Unless it is their last, a draw card of theirs gives me any of many hands.
    is_last = size == 1 and card not in (*DRAWS, Card.REDEAL)
    return float(hands * (1 if is_last else (size + 2) * kinds // 2))


def _by_reply(beliefs: Counting, card: Card) -> dict[Action, tuple[Fraction, Fraction]]:
    """For each reply of theirs: its chance, and the chance of it and then my bust."""
    rules = beliefs.rules
    replies: dict[Action, Fraction] = defaultdict(Fraction)
    busts: dict[Action, Fraction] = defaultdict(Fraction)
    for start, chance in futures.worlds(beliefs.knowledge).items():
        for share, world in futures.after(start, card, rules):
            moves = world.moves(rules)
            for move in moves:
                replies[move] += (reached := chance * share / len(moves))
                busts[move] += reached * _bust_chance(world, move, rules)
    return {m: (replies[m], busts[m]) for m in MOVES if m in replies}


def _bust_chance(before: futures.World, move: Action, rules: Rules) -> Fraction:
    chance = Fraction()
    for share, world in futures.after(before, move, rules):
        moves = world.moves(rules)
        if world.public.turn == futures.ME:
            chance += share * (moves == (BUST,))
        else:
            chance += sum(share * _bust_chance(world, each, rules) / len(moves) for each in moves)
    return chance
