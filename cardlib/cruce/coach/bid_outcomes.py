"""What may come of each bid and each trump, over sampled deals."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import islice
from math import fsum
from statistics import fmean

from cardlib.cards import SUITS
from cardlib.cruce.coach.masks import SUIT, Stakes, opening, pairs_of, points_in, result, thrown_in
from cardlib.cruce.coach.opponents import Nerve, best_count, likely_trump, nerves, says
from cardlib.cruce.coach.playouts import first_trump, give_away, play_out
from cardlib.cruce.coach.unseen import Dealer
from cardlib.cruce.rules import GAME_POINT, Rules
from cardlib.cruce.view import CruceView
from cardlib.game import replaced
from cardlib.teaching.coach.advice import coach_chance, in_the_running

DEALS = 360
# A trump that is plainly worse than another after a quarter of the deals is tried no further.
_FIRST_LOOK, _PLAINLY = 4, 1.5
# A deal in which a later seat would probably outbid us says less about a bid that stands.
_IF_OUTBID = 0.25
_UNPLAYED = -1


def after_giving(hands: Sequence[int], bidder: int, cards: Sequence[int]) -> list[int]:
    """The three hands, once the bidder's two cards have gone to the left and to the right."""
    after = list(hands)
    for step, card in enumerate(cards, 1):
        after[bidder] &= ~card
        after[(bidder + step) % 3] |= card
    return after


def play_contract(
    rules: Rules, hands: Sequence[int], stock: Sequence[int], bidder: int, trump: int, ours: int
) -> int | None:
    """The tally of a deal with this bidder and trump, or None if it cannot be played."""
    if rules.talon and stock:
        hands = replaced(tuple(hands), bidder, hands[bidder] | sum(stock))
        hands, stock = after_giving(hands, bidder, give_away(hands[bidder], trump)), ()
    lead = first_trump(hands[bidder], trump) if rules.trump_by_lead else 0
    if thrown_in(hands, bidder, trump, rules) or (rules.trump_by_lead and not lead):
        return None
    announces = rules.announce_first_lead and bool(lead & pairs_of(hands[bidder]))
    return play_out(opening(rules, trump, bidder, ours), hands, stock, lead, announces)


class Auction:
    """The deals that fit the auction so far, each played out under the contracts that matter."""

    def __init__(self, view: CruceView) -> None:
        self.view, rules, chance = view, view.rules, coach_chance(view)
        self.side = view.seat % rules.sides
        self.suits_held = [suit for suit in SUITS if view.hand.of_suit(suit)]
        layouts = self.layouts = list(islice(Dealer(view, chance), DEALS))
        self._tallies = cache(lambda bidder, trump: list[int | None]([_UNPLAYED] * DEALS))
        to_speak = (view.dealer - view.seat) % rules.players if view.phase == "bidding" else 0
        # By deal: each seat that is still to speak, with its count and its nerve.
        self._later: list[list[tuple[int, int, Nerve]]] = [[] for _ in layouts]
        for seat in ((view.seat + step) % rules.players for step in range(1, to_speak + 1)):
            kinds = nerves(view, seat)
            lot = [nerve for nerve, share in kinds.items() for _ in range(round(200 * share))]
            for later, layout in zip(self._later, layouts, strict=True):
                later.append((seat, best_count(layout.packets[seat], rules), chance.pick(lot)))
        self._stakes = cache(
            lambda bidder, bid, standing: Stakes(
                rules.sides, self.side, bidder % rules.sides, bid, standing, rules.win_by
            )
        )
        self._ends = cache(lambda bid: [self._won_by(number, bid) for number in range(DEALS)])

    def _won_by(self, number: int, bid: int) -> tuple[int | None, int]:
        """Who ends up with what bid in one deal, if we say `bid` now; 0 is a pass."""
        view, rules = self.view, self.view.rules
        bidder, bid = (view.seat, bid) if bid else (view.bidder, view.bid)
        for seat, count, nerve in self._later[number]:
            partners = bidder is not None and (seat - bidder) % rules.sides == 0
            if said := says(count, nerve, bid, partners, seat == view.dealer, rules.max_bid):
                bidder, bid = seat, said
        if bidder is None and rules.all_pass != "redeal":
            return (view.dealer + 1) % rules.players, int(rules.all_pass == "one")
        return bidder, bid

    def _played(self, number: int, bidder: int, our_trump: str | None) -> int | None:
        layout, rules, is_ours = self.layouts[number], self.view.rules, bidder == self.view.seat
        seen = (layout.hands if rules.trump_by_lead or is_ours else layout.packets)[bidder]
        trump = SUIT[our_trump] if is_ours and our_trump else likely_trump(seen)
        if (tallies := self._tallies(bidder, trump))[number] == _UNPLAYED:
            tallies[number] = play_contract(rules, *layout[:2], bidder, trump, self.side)
        return tallies[number]

    @cached_property
    def contenders(self) -> list[str]:
        """The suits that may prove our best trump."""
        first = range(DEALS // _FIRST_LOOK)
        taken = {
            suit: [points_in(self._played(n, self.view.seat, suit) or 0, self.side) for n in first]
            for suit in self.suits_held
        }
        return list(in_the_running(taken, _PLAINLY))

    def _tried(self, trump: str | None) -> range:
        return range(DEALS if trump is None or trump in self.contenders else DEALS // _FIRST_LOOK)

    def results(self, bid: int, trump: str | None, lone: bool = False) -> list[float]:
        """Deal by deal, for saying `bid` and then naming `trump`; None leaves it to the lead.

        `lone` counts them as if there were no match.
        """
        results, ends, standing = [], self._ends(bid), None if lone else self.view.standing
        for number in self._tried(trump):
            bidder, final = ends[number]
            tally = None if bidder is None else self._played(number, bidder, trump)
            stakes = self._stakes(bidder or 0, final, standing)
            results.append(0 if tally is None else result(stakes, tally))
        return results

    def taken(self, trump: str) -> dict[int, int]:
        """Our side's points with our own trump, in each deal that gets played."""
        tallies = ((n, self._played(n, self.view.seat, trump)) for n in self._tried(trump))
        return {n: points_in(tally, self.side) for n, tally in tallies if tally is not None}

    def expected_points(self, bid: int, trump: str) -> float:
        """Our side's mean card points after saying `bid`, whoever ends up naming trump."""
        ends = ((n, self._ends(bid)[n][0]) for n in self._tried(trump))
        tallies = (self._played(n, bidder, trump) for n, bidder in ends if bidder is not None)
        return fmean([points_in(t, self.side) for t in tallies if t is not None] or [0])

    def chances(self, trump: str) -> dict[int, float]:
        """By bid, the chance of making it if it stands."""
        taken, chances = self.taken(trump), {0: 1.0}
        for bid in range(1, self.view.rules.max_bid + 1):
            ends = self._ends(bid)
            weights = {n: 1 if ends[n][0] == self.view.seat else _IF_OUTBID for n in taken}
            made = fsum(weights[n] for n in taken if taken[n] >= GAME_POINT * bid)
            chances[bid] = min(made / (fsum(weights.values()) or 1), chances[bid - 1])
        del chances[0]
        return chances

    def standing_bid_fails(self) -> float:
        """The chance that the bid now standing is not made."""
        view, bidder = self.view, self.view.bidder or 0
        tallies = [t for n in range(DEALS) if (t := self._played(n, bidder, None)) is not None]
        short = [points_in(t, bidder % view.rules.sides) < GAME_POINT * view.bid for t in tallies]
        return sum(short) / max(len(short), 1)
