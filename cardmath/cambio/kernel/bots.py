"""Rules of thumb. `steady` and the hand-written styles follow them, each with its `Thresholds`."""

from cardmath.cambio.kernel.at_random import random_choice
from cardmath.cambio.kernel.guesses import (
    burden,
    guess,
    known_match,
    my_unseen,
    my_worst,
    their_best,
)
from cardmath.cambio.kernel.rules import can_draw, top
from cardmath.cambio.kernel.state import (
    BLIND_TRADE,
    CALL,
    DISCARD,
    DRAW,
    EMPTY,
    FAR,
    GIFT,
    GIVE,
    KIND,
    LOOK,
    LOOK_OTHER,
    LOOK_OWN,
    NO_POWER,
    NOBODY,
    PASS,
    POWER,
    RACING,
    SEEN,
    SLOTS,
    SMART_TRADE,
    STICK,
    SWAP,
    TAKE,
    TAKEN,
    TRADE,
    TURN,
    State,
    move_of,
)
from cardmath.cambio.thresholds import BY_LEAD
from cardmath.play.kernels.streams import (
    BOT,
    RANDOM,
    below,
)

FEWER_CARDS = 10  # a stick is worth this much more than its card: one fewer can go wrong


def choose(s: State, seat: int) -> int:
    bot = s.bots[seat]
    if bot == RANDOM or (s.slip[bot] and slips(s, seat)):
        return random_choice(s, seat)
    if s.phase == RACING:
        if not s.match_seen & SEEN << seat or happens(s, seat, s.misses[bot]):
            return PASS
        return answer_discard(s, seat)
    if s.phase == TURN:
        return start_turn(s, seat)
    if s.phase == POWER:
        return use_power(s, seat)
    if s.phase == GIFT:
        return move_of(GIVE, my_worst(s, seat, 0), 0)
    return place_with_foresight(s, seat) if s.sticks_weight[bot] else place_drawn(s, seat)


def happens(s: State, seat: int, thousandths: int) -> bool:
    return thousandths > 0 and below(s.streams, BOT + seat, 1_000) < thousandths


def slips(s: State, seat: int) -> bool:
    """Even a careless moment seldom ends in a call or a blind stick."""
    slip = s.slip[s.bots[seat]]
    return happens(s, seat, slip**3 // 1_000_000 if s.phase == TURN or s.phase == RACING else slip)


def waver(s: State, seat: int) -> int:
    reach = 3 * s.wavers[s.bots[seat]]
    return below(s.streams, BOT + seat, 2 * reach + 1) - reach if reach else 0


def start_turn(s: State, seat: int) -> int:
    if not can_draw(s) or (s.caller == NOBODY and is_likely_lowest(s, seat)):
        return CALL
    if s.draw_from_discard and s.discard_size:
        knowing = s.worth_knowing[s.bots[seat]]
        gain = burden(s, seat, my_worst(s, seat, knowing), knowing) - s.tenths[top(s)]
        return TAKE if gain >= s.worth_taking[s.bots[seat]] else DRAW
    return DRAW


def is_likely_lowest(s: State, seat: int) -> bool:
    bot, mine, lowest = s.bots[seat], 0, FAR
    for holder in range(s.players):
        total = 0
        doubt = s.doubt_per_own_card[bot] if holder == seat else 0
        for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
            if s.table[place] != EMPTY:
                total += burden(s, seat, place, doubt)
        if holder == seat:
            mine = total
        else:
            lowest = min(lowest, total)
    wanted = s.penalty_lead - s.patience[bot] * s.round + waver(s, seat)
    if s.calls_at[bot] != BY_LEAD:
        return s.calls_at[bot] - mine >= wanted
    wanted += s.call_lead[bot] + s.doubt_per_opponent[bot] * min(s.players - 2, 3)
    return lowest - mine >= wanted


def place_drawn(s: State, seat: int) -> int:
    bot = s.bots[seat]
    place = my_worst(s, seat, s.worth_knowing[bot])
    gain = burden(s, seat, place, s.worth_knowing[bot]) - s.tenths[s.drawn & KIND] + waver(s, seat)
    if gain > (s.worth_a_power[bot] if s.power[s.drawn & KIND] else 0) or s.phase == TAKEN:
        return move_of(SWAP, place, 0)
    return DISCARD


def place_with_foresight(s: State, seat: int) -> int:
    """Also weigh the power, the stick that each discard sets up, and a pair kept for later."""
    bot, drawn, has_future = s.bots[seat], s.drawn & KIND, s.caller == NOBODY
    best, most = DISCARD, worth_of_power(s, seat) + worth_of_stick(s, seat, drawn, EMPTY)
    most = -FAR if s.phase == TAKEN else most + waver(s, seat)
    twin = known_match(s, seat, s.rank[drawn], True, EMPTY) if has_future else EMPTY
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        if s.table[place] != EMPTY:
            gain = burden(s, seat, place, s.worth_knowing[bot] * has_future) - s.tenths[drawn]
            if s.table[place] & SEEN << seat:
                gain += worth_of_stick(s, seat, s.table[place] & KIND, place)
            if twin != EMPTY and twin != place:
                gain += max(0, s.tenths[drawn]) * s.pair_weight[bot] // 10
            if gain > most:
                best, most = move_of(SWAP, place, 0), gain
    return best


def worth_of_power(s: State, seat: int) -> int:
    bot, power = s.bots[seat], s.power[s.drawn & KIND]
    if power == NO_POWER or (power == LOOK_OWN and my_unseen(s, seat) == EMPTY):
        return 0
    worth = s.worth_a_power[bot] * (s.caller == NOBODY)
    best = their_best(s, seat, False) if power >= BLIND_TRADE else EMPTY
    if best != EMPTY:
        gain = guess(s, seat, my_worst(s, seat, 0)) - guess(s, seat, best)
        return max(worth * (power == SMART_TRADE), gain * s.trade_weight[bot] // 10)
    return worth


def worth_of_stick(s: State, seat: int, thrown: int, leaving: int) -> int:
    own = known_match(s, seat, s.rank[thrown], True, leaving)
    gain = guess(s, seat, own) + FEWER_CARDS if own != EMPTY and s.sizes[seat] > 1 else 0
    other = known_match(s, seat, s.rank[thrown], False, EMPTY)
    if other != EMPTY:
        given = FAR // 1_000 if s.sizes[seat] == 1 else guess(s, seat, my_worst(s, seat, 0))
        gain = max(gain, 2 * given - guess(s, seat, other) + FEWER_CARDS)
    return max(gain, 0) * s.sticks_weight[s.bots[seat]] // 10


def use_power(s: State, seat: int) -> int:
    power = s.power[top(s)]
    if power != BLIND_TRADE and s.look_2 == EMPTY:
        own = EMPTY if power == LOOK_OTHER else my_unseen(s, seat)
        other = EMPTY if power == LOOK_OWN else their_best(s, seat, True)
        place = own if other == EMPTY or (own != EMPTY and s.look_1 == EMPTY) else other
        if place != EMPTY:
            return move_of(LOOK, place, 0)
    if power >= BLIND_TRADE:
        worst, best = my_worst(s, seat, 0), their_best(s, seat, False)
        enough = s.worth_a_trade[s.bots[seat]]
        if best != EMPTY and guess(s, seat, worst) - guess(s, seat, best) >= enough:
            return move_of(TRADE, worst, best)
    return PASS


def answer_discard(s: State, seat: int) -> int:
    rank, is_last = s.rank[top(s)], s.sizes[seat] == 1
    other = known_match(s, seat, rank, False, EMPTY)
    if other != EMPTY and (
        is_last or 2 * guess(s, seat, my_worst(s, seat, 0)) > guess(s, seat, other)
    ):
        return move_of(STICK, other, 0)
    own = known_match(s, seat, rank, True, EMPTY)
    if own != EMPTY and guess(s, seat, own) > (s.any_card if is_last else -1):
        return move_of(STICK, own, 0)
    return PASS
