"""The learnt player's look round the table. It reads a card's kind only if it has seen the card."""

from cardmath.cambio.kernel.state import (
    DRAWN,
    EMPTY,
    EVERYONE,
    FAR,
    HUNCH_BIT,
    KIND,
    KINDS,
    NOBODY,
    SEEN,
    SEEN_THROUGH,
    SLOTS,
    TAKEN,
    State,
)
from cardmath.play.kernels.network import chance_of

DOUBT_OF_A_CARD = 500.0  # in squared tenths, on the scale of a logistic curve


def expected(s: State, seat: int, face_down: int) -> int:
    """What a card is worth to `seat`, in tenths of a point."""
    if face_down & (SEEN << seat | SEEN_THROUGH):
        return s.tenths[face_down & KIND]
    return s.unseen_mean - (face_down >> HUNCH_BIT)


def is_seen_by_others(face_down: int, seat: int, owner: int) -> bool:
    return face_down & EVERYONE & ~(SEEN << seat | SEEN << owner) != 0


def size_up(s: State, seat: int) -> None:
    count_cards(s, seat)
    for holder in range(s.players):
        s.sums[holder] = s.unknown[holder] = 0
        for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
            if s.table[place] != EMPTY:
                s.sums[holder] += expected(s, seat, s.table[place])
                s.unknown[holder] += not s.table[place] & SEEN << seat
    s.leader = lowest_other(s, seat, NOBODY)
    s.runner_up = lowest_other(s, seat, s.leader)


def count_cards(s: State, seat: int) -> None:
    """The unseen cards by kind, and the known ones by rank."""
    for kind in range(KINDS):
        s.unseen[kind] = s.copies[kind]
        s.my_ranks[kind] = s.their_ranks[kind] = s.spied_ranks[kind] = 0
    for index in range(s.discard_size):
        s.unseen[s.discards[index]] -= 1
    if s.phase == DRAWN or s.phase == TAKEN:
        s.unseen[s.drawn & KIND] -= 1
    for holder in range(s.players):
        for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
            face_down = s.table[place]
            if face_down != EMPTY and face_down & SEEN << seat:
                rank = s.rank[face_down & KIND]
                s.unseen[face_down & KIND] -= 1
                s.my_ranks[rank] += holder == seat
                s.their_ranks[rank] += holder != seat and holder != s.caller
                s.spied_ranks[rank] += is_seen_by_others(face_down, seat, seat)
    s.unseen_count = whole = 0
    for kind in range(KINDS):
        s.unseen_count += s.unseen[kind]
        whole += s.unseen[kind] * s.tenths[kind]
    s.unseen_mean = whole // s.unseen_count if s.unseen_count else s.any_card


def lowest_other(s: State, seat: int, but: int) -> int:
    """The opponent whose sum looks lowest. Of equal ones, whoever plays first."""
    found, least = NOBODY, FAR
    for distance in range(1, s.players):
        holder = (seat + distance) % s.players
        if holder != but and s.sums[holder] < least:
            found, least = holder, s.sums[holder]
    return found


def chance_to_beat(s: State, seat: int, holder: int) -> float:
    """Roughly, the chance that my sum is under theirs, if the cards were turned over now."""
    spread = (9 + DOUBT_OF_A_CARD * (s.unknown[seat] + s.unknown[holder])) ** 0.5
    return chance_of((s.sums[holder] - s.sums[seat]) / spread)


def share_of_rank(s: State, kind: int) -> float:
    """The share of the unseen cards that would match this one."""
    copies = 0
    for other in range(KINDS):
        copies += s.unseen[other] * (s.rank[other] == s.rank[kind])
    return copies / max(s.unseen_count, 1)
