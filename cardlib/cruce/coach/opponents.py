"""How the coach expects others to bid: most by the rule of thumb, and some more boldly."""

from functools import lru_cache
from math import exp

from cardlib.cruce.coach.masks import SUIT, cards_in
from cardlib.cruce.coach.rule_of_thumb import estimate, head_start
from cardlib.cruce.pack import HungarianCards, points
from cardlib.cruce.rules import GAME_POINT, Rules
from cardlib.cruce.view import CruceView

# Each kind of bold player bids as if the packet counted this much more. None keeps to the count.
Nerve = int | None
_BOLD = {-12: 0.04, -8: 0.08, -4: 0.23, 0: 0.3, 4: 0.23, 8: 0.08, 12: 0.04}
_CAUTIOUS_OPPONENTS, _CAUTIOUS_PARTNERS = 0.85, 0.2
# What a bold player adds to the count to top a partner's bid, an opponent's 1, and a higher bid.
_OVER_PARTNER, _OVER_ONE, _OVER_MORE = 7, 16, 35
# Anyone may bid anything, so no packet is ever ruled out.
_WHIM = 0.01


def nerves(view: CruceView, seat: int) -> dict[Nerve, float]:
    """The kinds of bidder that a seat may be, each with its chance."""
    cautious = _CAUTIOUS_PARTNERS if view.is_my_side(seat) else _CAUTIOUS_OPPONENTS
    return {None: cautious} | {nerve: share * (1 - cautious) for nerve, share in _BOLD.items()}


@lru_cache(maxsize=4096)
def says(count: int, nerve: Nerve, standing: int, partners: bool, last: bool, top: int) -> int:
    """What a player bids over the `standing` bid, which may be a partner's; 0 is a pass."""
    most = reach = (count + (nerve or 0)) // GAME_POINT
    if nerve is None:
        reach = 0 if partners and last else most
    elif standing:
        stretch = _OVER_PARTNER if partners else _OVER_ONE if standing == 1 else _OVER_MORE
        reach = (count + nerve + stretch) // GAME_POINT
    if min(reach, top) <= standing:
        return 0
    return standing + 1 if last else max(standing + 1, min(most, top))


def _count(holding: int, as_trump: bool) -> int:
    cards, rules = HungarianCards(cards_in(holding)), Rules()
    return estimate(cards, "D" if as_trump else "S", rules).points - head_start(rules, len(cards))


# By what is held of one suit: its count as a plain suit, and what it gains as trump.
_PLAIN = [_count(holding, False) for holding in range(64)]
_GAIN = [_count(holding, True) - _PLAIN[holding] for holding in range(64)]
_POINTS = [points(cards_in(holding)) for holding in range(64)]


def _gain(packet: int, trump: int) -> int:
    return _GAIN[(packet & trump) // (trump & -trump)]


def _counts(packet: int) -> tuple[int, int]:
    """The count with no trump, and the most that a trump adds to it."""
    a, b, c, d = packet & 63, packet >> 6 & 63, packet >> 12 & 63, packet >> 18
    plain = _PLAIN[a] + _PLAIN[b] + _PLAIN[c] + _PLAIN[d]
    return plain, max(_GAIN[a], _GAIN[b], _GAIN[c], _GAIN[d])


def best_count(packet: int, rules: Rules) -> int:
    """`best_estimate(...).points`, for a mask."""
    return head_start(rules, packet.bit_count()) + sum(_counts(packet))


@lru_cache(maxsize=4096)
def likely_trump(packet: int) -> int:
    return max(SUIT.values(), key=lambda s: (_gain(packet, s), _POINTS[(packet & s) // (s & -s)]))


class Likelihood(dict[int, float]):
    """By first packet, how well it fits what one seat has said. Worked out as it is asked for."""

    def __init__(self, view: CruceView, seat: int) -> None:
        players = view.rules.players
        order = [(view.dealer + step) % players for step in range(1, players + 1)]
        before = order[: order.index(seat)]
        self.standing, holder = max(((view.bids[s] or 0, s) for s in before), default=(0, seat))
        self.over_partner = self.standing > 0 and (seat - holder) % view.rules.sides == 0
        self.rules, self.said, self.last = view.rules, view.bids[seat], seat == view.dealer
        self.trump = SUIT[view.trump] if view.trump and seat == view.bidder else 0
        self.nerves = nerves(view, seat)
        self._by_count: dict[int, float] = {}

    def _fit(self, count: int) -> float:
        turn = self.standing, self.over_partner, self.last, self.rules.max_bid
        return sum(p for nerve, p in self.nerves.items() if says(count, nerve, *turn) == self.said)

    def __missing__(self, packet: int) -> float:
        plain, gain = _counts(packet)
        if plain + gain not in self._by_count:
            count = head_start(self.rules, self.rules.first_packet) + plain + gain
            self._by_count[plain + gain] = _WHIM + self._fit(count)
        fit = self._by_count[plain + gain]
        if self.trump:
            # A suit that is chosen by the lead is chosen on the whole hand.
            scale = 15 if self.rules.trump_by_lead else 3
            fit *= _WHIM + exp((_gain(packet, self.trump) - gain) / scale)
        self[packet] = fit
        return fit
