"""The hand-written players: at random, as `steady`, or in a style."""

from cardmath.five_alive.habits import FAR_BEHIND, MOMENTS, NEARLY_OUT, PLENTY_OF_ROOM
from cardmath.five_alive.kernel.rules import fewest_cards, legal_moves, nth_move
from cardmath.five_alive.kernel.state import BOMB, BUST, DRAW_ONE, DRAW_TWO, KINDS, REDEAL, State
from cardmath.play.kernels.orders import MILLION
from cardmath.play.kernels.streams import BOT, FIRST_STYLE, RANDOM, STEADY, below

ALL_MOMENTS = len(MOMENTS)


def choose(s: State) -> int:
    legal, bot = legal_moves(s), s.bots[s.turn]
    if bot == STEADY:
        return steady_choice(s, legal)
    if bot == RANDOM:
        return random_choice(s, legal)
    return styled_choice(s, legal, bot - FIRST_STYLE)


def random_choice(s: State, legal: int) -> int:
    options = 0
    for card in range(BUST + 1):
        options += legal >> card & 1
    return nth_move(legal, below(s.streams, BOT + s.turn, options))


def styled_choice(s: State, legal: int, style: int) -> int:
    """One number decides, so that two playouts of a deal tend to stay alike."""
    luck = below(s.streams, BOT + s.turn, MILLION)
    if luck < s.slips[style] or legal >> BUST:
        return random_choice(s, legal)
    fewest = fewest_cards(s)
    pressure = 2 * (fewest <= NEARLY_OUT) + (s.sizes[s.turn] >= fewest + FAR_BEHIND)
    moment = pressure * (PLENTY_OF_ROOM + 1) + min(s.limit - s.total, PLENTY_OF_ROOM)
    row, whole, chosen = (style * ALL_MOMENTS + moment) * KINDS, 0.0, 0
    for card in range(KINDS):
        if legal >> card & 1:
            whole += s.eagerness[row + card]
    mark = whole * (luck - s.slips[style] + 0.5) / (MILLION - s.slips[style])
    for card in range(KINDS):
        if legal >> card & 1 and mark > 0:
            mark, chosen = mark - s.eagerness[row + card], card
    return chosen


def steady_choice(s: State, legal: int) -> int:
    if legal & (1 << DRAW_TWO | 1 << DRAW_ONE | 1 << BOMB | 1 << REDEAL):
        if s.stock_size < 2 * (s.alive - 1):
            legal = legal & ~(1 << DRAW_TWO | 1 << DRAW_ONE) or legal
        fewest = fewest_cards(s)
        for card in (DRAW_TWO, DRAW_ONE, BOMB):
            if fewest <= NEARLY_OUT and legal >> card & 1:
                return card
        if legal >> REDEAL & 1 and s.sizes[s.turn] >= fewest + FAR_BEHIND:
            return REDEAL
    return s.preference[min(s.best_number[legal & 255], s.best_wild[legal >> 8])]
