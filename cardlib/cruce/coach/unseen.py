"""Where the cards that a seat cannot see may lie, and deals drawn to fit all that it has seen."""

from collections.abc import Iterator, Sequence

from cardlib.chance import Chance
from cardlib.cruce.coach.masks import (
    PAIR,
    RANK,
    SUIT,
    Layout,
    Played,
    bits,
    mask,
    playable,
    replay,
    thrown_in,
)
from cardlib.cruce.coach.opponents import Likelihood
from cardlib.cruce.coach.tells import Tells
from cardlib.cruce.pack import PACK
from cardlib.cruce.view import CruceView, Gave

_SWAPS_TO_SETTLE, _SWAPS_BETWEEN_DEALS, _DEALS_IN_A_RUN = 200, 16, 48
_NINES = RANK["9"]


def _given(view: CruceView) -> int:
    """The two cards that this seat gave away after the talon, if it did."""
    return sum(mask(event.cards) for event in view.events if isinstance(event, Gave))


def _beside(play: Played, cards: int) -> int:
    """`cards`, less any that the rules would have had played instead."""
    card, at = play.card, play.at
    if play.stock or not at.played:
        return cards
    while not card & (bound := playable(card | cards, at.led, at.best, at.trump, at.rules)):
        cards ^= bound
    return cards


def may_hold(view: CruceView) -> list[int]:
    """By seat, every card that it could be holding. What is left out is certainly not there."""
    unseen, given = mask(view.unseen), _given(view)
    others = [seat for seat in range(view.rules.players) if seat != view.seat]
    may = [unseen if seat in others else mask(view.hand) for seat in range(view.rules.players)]

    def place(cards: int, holder: int) -> None:
        for seat in others:
            may[seat] &= ~cards if seat != holder else -1

    for play in replay(view, view.trump)[0]:
        if (seat := play.at.seat) != view.seat:
            may[seat] = _beside(play, may[seat])
            may[seat] &= ~given if play.card & given else -1
    for made in view.announcements:
        place(PAIR[SUIT[made.suit]], made.seat)
    if view.phase == "tricks" and not view.stock_size:
        for seat in others * 3:
            only_here = may[seat]
            for other in others:
                only_here &= ~may[other] if other != seat else -1
            if only_here.bit_count() == view.hand_sizes[seat]:
                may[seat] = only_here
            if may[seat].bit_count() == view.hand_sizes[seat]:
                place(may[seat], seat)
    return may


def _odds(
    fits: Sequence[dict[int, float]], held: list[int], one: int, other: int, swap: int
) -> float:
    """How many times likelier a swap between two seats makes what they did. Seat -1 did nothing."""
    odds = fits[one][held[one] ^ swap] / fits[one][held[one]] if one >= 0 else 1
    return odds * fits[other][held[other] ^ swap] / fits[other][held[other]] if other >= 0 else odds


class Dealer:
    """Deals the unseen cards, again and again.

    Each card that began out of sight has a place: so far into some seat's cards, or into the stock.
    The rules say which places it can have. Swaps within those limits (Metropolis's method) then
    make a deal as common as the bids and the cards played make it likely.
    """

    def __init__(self, view: CruceView, chance: Chance) -> None:
        self.view, self.chance, rules = view, chance, view.rules
        self.stock = rules.players  # counted as one more seat
        self.unseen, plays = mask(view.unseen), replay(view, view.trump)[0]
        self.own = mask(view.hand) + sum(p.card for p in plays if p.at.seat == view.seat)
        self.live = self.unseen | mask(view.hand)
        self.places: list[tuple[int, int]] = []
        self.spans = []
        for seat in range(rules.players + 1):
            start = len(self.places)
            self.places += [(seat, nth) for nth in self._out_of_sight(seat, plays)]
            self.spans.append(slice(start, len(self.places)))
        self.allowed = self._allowed_places(plays)
        self.fits = [Likelihood(view, seat) for seat in range(rules.players)]
        self.tells = [Tells(view, seat, plays) for seat in range(rules.players)]

    def _out_of_sight(self, seat: int, plays: list[Played]) -> range:
        """Which of a seat's cards, in the order that it gets them, we did not see it get."""
        view = self.view
        if seat == self.stock:
            return range(view.stock_size)
        if view.phase != "tricks":
            return range(len(view.hand) if seat == view.seat else 0, view.rules.hand_size)
        received = view.hand_sizes[seat] + sum(play.at.seat == seat for play in plays)
        return range(0 if seat == view.seat else received)

    def _allowed_places(self, plays: list[Played]) -> dict[int, int]:
        view, size, given = self.view, self.view.rules.hand_size, _given(self.view)
        announced = sum({PAIR[SUIT[made.suit]] for made in view.announcements})
        may = [*may_hold(view), self.unseen & ~announced]
        may[view.seat] = self.unseen  # for a second packet that is still to come
        allowed: dict[int, int] = {}
        dealt = size if view.rules.players == 2 else len(PACK)
        for place, (seat, nth) in enumerate(self.places):
            in_time = (p.card for p in plays if p.at.seat == seat and nth < dealt + p.trick)
            cards = may[seat] | sum(in_time)
            if given:
                cards &= given if nth == size else ~given
            for card in bits(cards):
                allowed[card] = allowed.get(card, 0) | 1 << place
        return allowed

    def _any_placing(self) -> dict[int, int]:
        """A place for every card, by augmenting paths."""
        holder: dict[int, int] = {}
        order = self.chance.shuffled(range(len(self.places)))

        def settle(card: int, tried: set[int]) -> bool:
            options = [place for place in order if self.allowed[card] >> place & 1]
            for place in sorted(options, key=holder.__contains__):
                if place not in tried:
                    tried.add(place)
                    if place not in holder or settle(holder[place], tried):
                        holder[place] = card
                        return True
            return False

        for card in self.chance.shuffled(self.allowed):
            settle(card, set())
        return {card: place for place, card in holder.items()}

    def __iter__(self) -> Iterator[Layout]:
        view, random, allowed, fits = self.view, self.chance.random, self.allowed, self.fits
        size, bids = view.rules.first_packet, (*view.bids, None)
        # By place: the seat that has spoken on the strength of it, or -1.
        speaker = [s if nth < size and bids[s] is not None else -1 for s, nth in self.places]
        # And the seat that has played with it in hand, or -1.
        tells = self.tells
        player = [s if s < self.stock and nth < tells[s].reach else -1 for s, nth in self.places]
        # Played cards move only within a hand, so the others get more of the turns.
        pool = [*allowed, *bits(self.unseen), *bits(self.unseen)]
        count = len(pool)
        while True:
            where, packets, had = (
                self._any_placing(),
                [0] * (self.stock + 1),
                [0] * (self.stock + 1),
            )
            for card, place in where.items():
                packets[speaker[place]] |= card
                had[player[place]] |= card
            for run in range(_DEALS_IN_A_RUN):
                for _ in range(_SWAPS_BETWEEN_DEALS if run else _SWAPS_TO_SETTLE):
                    a, b = pool[int(random() * count)], pool[int(random() * count)]
                    here, there = where[a], where[b]
                    if not allowed[a] >> there & allowed[b] >> here & 1:
                        continue
                    # The bids are quicker to check, so a swap must pass them first.
                    swap, one, other = a ^ b, speaker[here], speaker[there]
                    if one != other and random() > _odds(fits, packets, one, other, swap):
                        continue
                    first, second = player[here], player[there]
                    if first != second:
                        if random() > _odds(tells, had, first, second, swap):
                            continue
                        had[first] ^= swap
                        had[second] ^= swap
                    packets[one] ^= swap
                    packets[other] ^= swap
                    where[a], where[b] = there, here
                if layout := self._laid_out(sorted(where, key=where.__getitem__)):
                    yield layout

    def _laid_out(self, by_place: list[int]) -> Layout | None:
        """None for a deal that would not have got this far."""
        view, rules = self.view, self.view.rules
        *received, stock = (by_place[span] for span in self.spans)
        received[view.seat] = []
        whole = list(map(sum, received))
        whole[view.seat] = self.own + sum(by_place[self.spans[view.seat]])
        checked = min(rules.first_packet, 4)
        if rules.nines and any((sum(r[:checked]) & _NINES).bit_count() > 2 for r in received):
            return None
        complete = rules.first_packet == rules.hand_size and not rules.talon
        if (complete or view.phase == "tricks") and thrown_in(
            whole, view.bidder or 0, SUIT.get(view.trump or "", 0), rules
        ):
            return None
        hands = tuple([cards & self.live for cards in whole])
        packets = tuple([sum(cards[: rules.first_packet]) for cards in received])
        return Layout(hands, tuple(stock), packets)
