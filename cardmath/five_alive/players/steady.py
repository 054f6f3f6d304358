"""The `steady` bot: shed high numbers while they fit, and keep 0s and wilds for a high total."""

from cardmath.five_alive.habits import BRAKES, FAR_BEHIND, NEARLY_OUT, STEADY_ORDER
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import DRAWS, Card
from cardmath.five_alive.view import View


def choose(view: View) -> Action:
    legal = view.legal_actions
    if view.stock_size < 2 * (sum(map(bool, view.lives)) - 1):
        # A draw card would be shuffled back in and come round again, and the round would drag on.
        legal = tuple(action for action in legal if action not in DRAWS) or legal
    fewest = min(size for seat, size in enumerate(view.sizes) if size and seat != view.seat)
    if fewest <= NEARLY_OUT:
        for card in BRAKES:
            if card in legal:
                return card
    if Card.REDEAL in legal and len(view.hand) >= fewest + FAR_BEHIND:
        return Card.REDEAL
    return next((card for card in STEADY_ORDER if card in legal), legal[0])
