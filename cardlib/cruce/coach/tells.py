"""What the cards that a seat has played tell about the rest of its hand."""

from cardlib.cruce.coach.club_player import club_follow, club_lead
from cardlib.cruce.coach.habits import Situation
from cardlib.cruce.coach.masks import WORTH, Played, Position, playable
from cardlib.cruce.coach.playouts import announcing
from cardlib.cruce.coach.trained_player import trained_follow, trained_lead
from cardlib.cruce.view import CruceView

# A player is either regular or loose. Each strays from the quick player's choice this often.
_REGULAR_STRAYS, _LOOSE_STRAYS = 0.02, 0.6
_REGULAR_OPPONENTS, _REGULAR_PARTNERS = 0.85, 0.05


def situation(at: Position, hand: int, cards: int, live: int, stock: bool) -> Situation:
    """The choice among `cards`, as the quick player in that seat would meet it."""
    rules, trump, bidder, seat, ours, _, voids, _, played, led, best, winner, pot = at
    sides, players = rules.sides, rules.players
    side = seat % sides
    if not played:
        lead = trained_lead if side == ours else club_lead
        return lead(hand, live ^ hand, trump, seat, bidder, sides, voids, stock)
    return (trained_follow if side == ours else club_follow)(
        cards, live ^ hand, trump, led, best, winner % sides == side, players - played - 1, pot,
        bidder % sides == side, voids[(seat + 1) % players], stock,
    )  # fmt: skip


class Tells(dict[int, float]):
    """By all the cards that one seat has had, how well they fit its play.

    `reach` is how many of its cards count, in the order that it got them. With two players the hand
    changes from trick to trick, so only the latest card played is read.
    """

    def __init__(self, view: CruceView, seat: int, plays: list[Played]) -> None:
        rules = self.rules = view.rules
        self.regular = _REGULAR_PARTNERS if view.is_my_side(seat) else _REGULAR_OPPONENTS
        # A lead that makes trump is read as part of the auction.
        telling = plays[1:] if rules.trump_by_lead else plays
        self.plays = [play for play in telling if play.at.seat == seat != view.seat]
        self.reach = 24 if self.plays else 0
        if self.plays and rules.players == 2:
            del self.plays[:-1]
            self.reach = rules.hand_size + self.plays[0].trick

    def __missing__(self, had: int) -> float:
        regular, loose = self.regular, 1 - self.regular
        for card, at, live, _, stock in self.plays:
            cards = hand = had & live
            if at.played and not stock:
                cards = playable(hand, at.led, at.best, at.trump, self.rules)
            if cards & cards - 1:
                usual = announcing(hand, at.trump) if at.may_announce and not at.played else 0
                if not usual:
                    choices, key = situation(at, hand, cards, live, stock)
                    usual = choices.best(cards, key)
                # Between plain cards of one rank there is often nothing to choose.
                alike = WORTH[usual] == WORTH[card] and not (usual | card) & at.trump
                fit, any_card = 1 if usual == card else 0.4 * alike, 1 / cards.bit_count()
                regular *= fit + _REGULAR_STRAYS * (any_card - fit)
                loose *= fit + _LOOSE_STRAYS * (any_card - fit)
        self[had] = regular + loose
        return regular + loose
