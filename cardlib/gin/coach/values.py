"""What each of Gin's moves is worth: the hand that it leaves, or the best that it can lead to."""

from math import inf

from cardlib.game import Move
from cardlib.gin.coach.masks import bits, loose, mask
from cardlib.gin.coach.outlook import Outlook
from cardlib.gin.fast_deadwood import least
from cardlib.gin.state import BIG_GIN, PASS, STOCK, TAKE
from cardlib.gin.view import GinView

# All in points of the hand.
CLEAR_MISTAKE = 3.0
SLACK = 0.75  # how far the estimates of two like moves may be out
GIFT = 4.0  # what it costs if the opponent melds the first upcard
LEANING = 0.04  # for each point of deadwood kept, so that a near tie goes to the plainer discard

NEARLY_OUT = 4  # from a stock this small, every card that a draw might bring is tried


def values(view: GinView) -> dict[Move, list[float]]:
    """The points that each legal move can expect. Nothing is sampled, so each has one figure."""
    weigh = _discards if view.phase == "discard" else _draws
    return {move: [value] for move, value in weigh(view, Outlook.of(view)).items()}


def _discards(view: GinView, outlook: Outlook) -> dict[Move, float]:
    hand, worths = mask(view.hand), {}
    after = {card: outlook.worth(hand ^ card, card) for card in bits(hand)}
    # Where a discard is gin by itself, the move that says so comes first.
    discards = [move for move in view.legal_moves() if move.cards]
    moves = sorted(discards, key=lambda move: (move.verb != "knock", move.args))
    left = {move: least(hand ^ move.card.bit) for move in moves}
    gins, lowest = [move for move in moves if not left[move]], min(left.values())
    for move in moves:
        waiting, _, knocking = after[move.card.bit]
        if not outlook.is_last_turn:
            waiting -= LEANING * min(left[move] - lowest, 10)
        worths[move] = knocking if move.verb == "knock" or move in gins else waiting
    if BIG_GIN in view.legal_moves():
        return {BIG_GIN: _big_gin(outlook, hand, gins[0].card.bit)} | _gin_first(worths, gins)
    return _gin_first(worths, gins)


def _big_gin(outlook: Outlook, hand: int, spare: int) -> float:
    """Eleven cards in melds can always spare one, so the defender's count is judged as for gin."""
    return outlook.worth(hand ^ spare, spare, big=True).knocking


def _gin_first(worths: dict[Move, float], gins: list[Move]) -> dict[Move, float]:
    """Nothing beats gin, whatever an estimate says."""
    if not gins:
        return worths
    gin = worths[gins[0]]
    below = gin - CLEAR_MISTAKE - SLACK
    return {move: gin if move in gins else min(worth, below) for move, worth in worths.items()}


def _likely_discards(hand: int, taken: int) -> int:
    """The loose cards, and near the end of a hand, those that a meld can spare."""
    cards = loose(hand)
    if (count := cards.bit_count()) <= 4:
        cards |= sum([c for c in bits(hand ^ cards) if loose(hand ^ c).bit_count() <= count])
    return cards & ~taken or hand ^ taken


def _best_ending(outlook: Outlook, hand: int, taken: int = 0) -> float:
    best = -inf
    for card in bits(_likely_discards(hand, taken)):
        worth = outlook.worth(hand ^ card, card)
        if not least(hand ^ card):
            is_big = outlook.rules.big_gin and not least(hand)
            return _big_gin(outlook, hand, card) if is_big else worth.knocking
        best = max(best, worth.waiting, worth.knocking)
    return best


def _draws(view: GinView, outlook: Outlook) -> dict[Move, float]:
    hand, upcard = mask(view.hand), view.pile[-1].bit
    taking = _best_ending(outlook.after_taking(upcard), hand | upcard, upcard)
    drawing = outlook.worth(hand).drawing
    if view.stock_size <= NEARLY_OUT:
        drawing = sum(
            chance * _best_ending(outlook.after_drawing(card), hand | card)
            for card, chance in outlook.draws.items()
        )
    worths = {STOCK: drawing, TAKE: taking}
    if view.phase == "offer":
        # After the dealer's pass the other player draws. After theirs, the dealer may take.
        waiting, wanted = outlook.worth(hand, upcard).waiting, outlook.read.melds[upcard]
        first = wanted * (waiting - GIFT) + (1 - wanted) * drawing
        worths[PASS] = waiting if view.seat == view.dealer else first
    worths = {move: worths[move] for move in view.legal_moves()}
    is_gin = any(not least((hand | upcard) ^ card) for card in bits(hand))
    return _gin_first(worths, [TAKE] if is_gin and TAKE in worths else [])
