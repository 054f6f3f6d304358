"""The facts that the learnt player goes by. Worths are in tenths of a point.

The weights fit these facts in this order, so a change here needs the teaching to be run again.
"""

from cardmath.cambio.kernel.rules import top
from cardmath.cambio.kernel.sizing_up import (
    chance_to_beat,
    expected,
    is_seen_by_others,
    share_of_rank,
    size_up,
)
from cardmath.cambio.kernel.state import (
    DISCARD,
    DRAWN,
    EMPTY,
    FAR,
    GIFT,
    GIVE,
    HUNCH_BIT,
    KEPT,
    KIND,
    KINDS,
    LOOK,
    NOBODY,
    PLACE_BITS,
    PLACES,
    POWER,
    RACING,
    SEEN,
    SLOTS,
    STICK,
    SWAP,
    TAKE,
    TAKEN,
    TRADE,
    TURN,
    State,
)
from cardmath.play.kernels.network import measure, note_between, on_scale, one_of, start_facts

HAND_ROWS, CARD_ROWS, THROW_ROWS, WORTH_MARKS = 58, 24, 11, 9


def describe_view(s: State, seat: int) -> None:
    size_up(s, seat)
    start_facts(s)
    describe_rules(s)
    on_scale(s, 3 * s.sharpness[seat], 4)
    one_of(s, s.phase, 6)
    one_of(s, s.power[top(s)] if s.phase == POWER else 0, 5)
    measure(s, (s.look_1 != EMPTY) + (s.look_2 != EMPTY))
    on_scale(s, min(s.round, 4 + s.round / 3), 12)
    one_of(s, (seat - s.turn) % s.players, 4)
    measure(s, s.caller != NOBODY)
    measure(s, (s.caller - s.turn) % s.players / 4 if s.caller != NOBODY else 0)
    measure(s, (s.unseen_mean - 60) / 20)
    measure(s, s.stock_size < 4)
    if s.phase == DRAWN or s.phase == TAKEN:
        note_worth(s, s.tenths[s.drawn & KIND])
    elif s.phase == TURN and s.draw_from_discard and s.discard_size:
        note_worth(s, s.tenths[top(s)])
    s.next_row += WORTH_MARKS
    describe_the_race(s, seat)
    describe_my_cards(s, seat)
    for holder in (seat, s.leader, s.runner_up):
        end = s.next_row + HAND_ROWS
        if holder != NOBODY:
            describe_hand(s, seat, holder)
        s.next_row = end


def describe_rules(s: State) -> None:
    one_of(s, s.players - 2, 6)
    measure(s, 2 / s.players)
    measure(s, s.last_round)
    measure(s, s.draw_from_discard)
    measure(s, s.caller_loses_ties)
    measure(s, s.power[1] == 0)  # a red king has no power
    measure(s, s.penalty_lead / 30)
    measure(s, (s.any_card - 61) / 20)


def note_worth(s: State, tenths: int) -> None:
    note_between(s, (tenths + 20) / 20, WORTH_MARKS)


def describe_the_race(s: State, seat: int) -> None:
    """How I stand against all the others together."""
    beats_all, beaten, fewest = 1.0, 0.0, FAR
    for holder in range(s.players):
        if holder != seat:
            chance = chance_to_beat(s, seat, holder)
            beats_all, beaten = beats_all * chance, beaten + 1 - chance
            fewest = min(fewest, s.sizes[holder])
    on_scale(s, 6 * beats_all, 7)
    measure(s, beaten / 3)
    one_of(s, fewest - 1, 4)


def describe_my_cards(s: State, seat: int) -> None:
    worst, pairs, twins, spied, sticks = -FAR, 0, 0, 0, 0.0
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        face_down = s.table[place]
        if face_down != EMPTY:
            worst = max(worst, expected(s, seat, face_down))
            if face_down & SEEN << seat:
                worth, rank = s.tenths[face_down & KIND], s.rank[face_down & KIND]
                note_worth(s, worth)
                pairs += (s.my_ranks[rank] > 1) * (worth + 10)
                twins += s.their_ranks[rank] > 0
                spied += is_seen_by_others(face_down, seat, seat) * (60 - worth)
                sticks += share_of_rank(s, face_down & KIND) * worth
    s.next_row += WORTH_MARKS
    gain = known = 0
    for kind in range(KINDS):
        gain += s.unseen[kind] * max(0, worst - s.tenths[kind])
        known += s.their_ranks[kind] > 0
    measure(s, pairs / 100)
    measure(s, twins)
    measure(s, spied / 50)
    measure(s, sticks / 10)
    measure(s, gain / max(s.unseen_count, 1) / 30)
    measure(s, known / 2)


def describe_hand(s: State, seat: int, holder: int) -> None:
    blind = kept = spied = hunches = 0
    highest, lowest = -FAR, FAR
    for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
        face_down = s.table[place]
        if face_down != EMPTY:
            worth = expected(s, seat, face_down)
            highest, lowest = max(highest, worth), min(lowest, worth)
            blind += not face_down & SEEN << holder
            spied += is_seen_by_others(face_down, seat, holder)
            if holder == seat or not face_down & SEEN << seat:
                kept += face_down & KEPT != 0
                hunches += face_down >> HUNCH_BIT
    one_of(s, s.sizes[holder] - 1, 6)
    one_of(s, s.unknown[holder], 5)
    one_of(s, blind, 5)
    one_of(s, (holder - s.turn) % s.players, 3)
    on_scale(s, (s.sums[holder] + 20) / 25, 16)
    on_scale(s, 6 + (s.sums[holder] - s.sums[seat]) / 30, 13)
    measure(s, min(s.sums[holder], 800) / 200)
    measure(s, min(s.sizes[holder], 12) / 4)
    measure(s, min(kept, 6) / 2)
    measure(s, min(spied, 6) / 2)
    measure(s, min(hunches, 300) / 60)
    measure(s, min(highest, 250) / 80)
    measure(s, max(lowest, -100) / 50)
    measure(s, holder == s.caller)
    measure(s, chance_to_beat(s, seat, holder))


def describe_move(s: State, seat: int, move: int) -> None:
    verb, one, other = move & 15, move >> 4 & PLACES, move >> 4 + PLACE_BITS
    if verb == TRADE and other // SLOTS == seat:
        one, other = other, one
    start_facts(s)
    one_of(s, verb, 10)
    one_of(s, s.power[s.drawn & KIND] if verb == DISCARD else 0, 5)
    shed = points_shed(s, seat, verb, one, other)
    on_scale(s, 6 + shed / 20, 13)
    measure(s, max(-250, min(shed, 250)) / 50)
    end = s.next_row + CARD_ROWS
    if SWAP <= verb <= GIVE:
        describe_card(s, seat, one)
    s.next_row, end = end, end + CARD_ROWS
    if verb == TRADE:
        describe_card(s, seat, other)
    s.next_row, end = end, end + THROW_ROWS
    if DISCARD <= verb <= SWAP:
        describe_throw(s, seat, s.drawn if verb == DISCARD else s.table[one], verb == SWAP)
    s.next_row = end
    is_known = verb == STICK and s.table[one] & SEEN << seat != 0
    matches = is_known and s.rank[s.table[one] & KIND] == s.rank[top(s)]
    measure(s, matches)
    measure(s, is_known and not matches)
    measure(s, 5 * share_of_rank(s, top(s)) if verb == STICK and not is_known else 0)
    measure(s, verb == LOOK and s.table[one] & SEEN << seat != 0)
    measure(s, s.phase == RACING and verb != STICK)
    measure(s, s.sums[s.gift // SLOTS] / 200 if s.phase == GIFT else 0)


def points_shed(s: State, seat: int, verb: int, one: int, other: int) -> int:
    """What the move takes off my sum, if all goes well."""
    is_mine = one // SLOTS == seat
    shed = expected(s, seat, s.table[one]) if is_mine and SWAP <= verb <= GIVE else 0
    if verb == SWAP:
        shed -= s.tenths[s.drawn & KIND]
    elif verb == TRADE and is_mine:
        shed = 0 if other // SLOTS == seat else shed - expected(s, seat, s.table[other])
    elif verb == LOOK:
        shed = 0
    elif verb == TAKE or (verb == STICK and not is_mine):
        shed = -FAR
        for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
            if s.table[place] != EMPTY:
                shed = max(shed, expected(s, seat, s.table[place]))
        shed -= s.tenths[top(s)] if verb == TAKE else 0
    return int(shed)


def describe_card(s: State, seat: int, place: int) -> None:
    face_down, owner = s.table[place], place // SLOTS
    is_known = face_down & SEEN << seat != 0
    rank = s.rank[face_down & KIND] if is_known else 0
    note_worth(s, expected(s, seat, face_down))
    s.next_row += WORTH_MARKS
    one_of(s, 2 * (owner == seat) + is_known, 4)
    measure(s, face_down & SEEN << owner != 0)
    measure(s, is_seen_by_others(face_down, seat, owner))
    measure(s, face_down & KEPT != 0)
    measure(s, min(face_down >> HUNCH_BIT, 100) / 30)
    measure(s, owner == s.leader)
    measure(s, owner == (s.turn + 1) % s.players)
    measure(s, 0 if owner == seat else 1 - chance_to_beat(s, seat, owner))
    measure(s, 1 / s.sizes[owner])
    measure(s, is_known and s.my_ranks[rank] > (owner == seat))
    measure(s, is_known and s.their_ranks[rank] > (owner != seat))
    measure(s, 10 * share_of_rank(s, face_down & KIND) if is_known else 0)


def describe_throw(s: State, seat: int, thrown: int, keeps_drawn: bool) -> None:
    """The sticks that a discard opens, and those that the kept card may bring later."""
    drawn, is_known = s.rank[s.drawn & KIND], thrown & SEEN << seat != 0
    rank = s.rank[thrown & KIND] if is_known else EMPTY
    twins = s.my_ranks[rank] - (keeps_drawn and drawn != rank) if is_known else 0
    measure(s, twins > 0)
    measure(s, min(s.tenths[thrown & KIND], 250) / 60 if twins > 0 else 0)
    measure(s, is_known and s.their_ranks[rank] > 0)
    is_spied = keeps_drawn and is_seen_by_others(thrown, seat, seat)
    measure(s, is_known and s.spied_ranks[rank] > is_spied)
    has_pair = keeps_drawn and s.my_ranks[drawn] > (drawn == rank)
    measure(s, has_pair)
    measure(s, min(s.tenths[s.drawn & KIND], 250) / 60 if has_pair else 0)
    measure(s, keeps_drawn and s.their_ranks[drawn] > 0)
    measure(s, 10 * share_of_rank(s, s.drawn & KIND) if keeps_drawn else 0)
    measure(s, 10 * share_of_rank(s, thrown & KIND) if is_known else 0)
    measure(s, s.hunch_under[thrown & KIND] / 30 if is_known else 0)
    measure(s, drawn == rank and keeps_drawn)
