"""What a seat takes each card to be worth. A bot learns a card's worth only through `guess`."""

from cardmath.cambio.kernel.state import (
    EMPTY,
    FAR,
    KEPT,
    KIND,
    SEEN,
    SEEN_THROUGH,
    SLOTS,
    State,
)


def guess(s: State, seat: int, place: int) -> int:
    face_down = s.table[place]
    if face_down & (SEEN << seat | SEEN_THROUGH):
        return s.tenths[face_down & KIND]
    if face_down & KEPT:
        return s.sorted_guess - (s.sorted_guess - s.low_guess) * s.trusts[s.bots[seat]] // 10
    return s.sorted_guess if face_down & SEEN << place // SLOTS else s.any_card


def burden(s: State, seat: int, place: int, for_doubt: int) -> int:
    return guess(s, seat, place) + (0 if s.table[place] & SEEN << seat else for_doubt)


def my_worst(s: State, seat: int, for_doubt: int) -> int:
    worst, most = EMPTY, -FAR
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        if s.table[place] != EMPTY and burden(s, seat, place, for_doubt) > most:
            worst, most = place, burden(s, seat, place, for_doubt)
    return worst


def their_best(s: State, seat: int, unseen_only: bool) -> int:
    best, least = EMPTY, FAR
    for holder in range(s.players):
        if holder != seat and holder != s.caller:
            for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
                face_down = s.table[place]
                is_wanted = face_down != EMPTY and not (unseen_only and face_down & SEEN << seat)
                if is_wanted and guess(s, seat, place) < least:
                    best, least = place, guess(s, seat, place)
    return best


def my_unseen(s: State, seat: int) -> int:
    for place in range(seat * SLOTS, seat * SLOTS + s.widths[seat]):
        if s.table[place] != EMPTY and not s.table[place] & SEEN << seat:
            return place
    return EMPTY


def known_match(s: State, seat: int, rank: int, own: bool, leaving: int) -> int:
    """My highest known card of this rank, or the lowest of an opponent's. Never `leaving`."""
    found, sign = EMPTY, 1 if own else -1
    for holder in range(s.players):
        if (holder == seat) == own and holder != s.caller:
            for place in range(holder * SLOTS, holder * SLOTS + s.widths[holder]):
                face_down = s.table[place]
                is_known = face_down != EMPTY and face_down & SEEN << seat and place != leaving
                if (
                    is_known
                    and s.rank[face_down & KIND] == rank
                    and (
                        found == EMPTY
                        or sign * s.tenths[face_down & KIND] > sign * guess(s, seat, found)
                    )
                ):
                    found = place
    return found
