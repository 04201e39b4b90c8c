"""One coup: the bets, then the cards one at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from cardlib.baccarat.rules import (
    BET_LIMIT,
    BETS,
    CHIPS,
    HALVED_TOTAL,
    PAIR_BETS,
    Bet,
    Rules,
    banker_draws,
    banker_limit,
    higher,
    is_natural,
    is_pair,
    pair_payout,
    payout,
    player_draws,
    read_cards,
    total,
    value,
)
from cardlib.baccarat.view import (
    ChartColumn,
    ChartRow,
    CoupView,
    Dealt,
    Natural,
    PairStakes,
    Result,
    Ruling,
    Stakes,
    ThirdCardRow,
    by_bet,
)
from cardlib.cards import DECK, Card, Cards
from cardlib.dealing import Hands, Setup, set_up
from cardlib.game import Arg, Move, Notable, Score, State, checked_rules, replaced
from cardlib.parsing import CardsLike
from cardlib.reasons import Reason, Refusal, member

_SPOTS = (*BETS, *PAIR_BETS)
_MOVES = (Move("deal"), Move("pass"), *(Move("bet", on, chip) for on in _SPOTS for chip in CHIPS))
_WINS = {
    "player": "baccarat.player_wins",
    "banker": "baccarat.banker_wins",
    "tie": "baccarat.tie_wins",
}


def name_of(hand: str) -> Reason:
    return Reason(member("baccarat", hand))


@dataclass(frozen=True, repr=False)
class CoupSetup(Setup):
    carried: tuple[Stakes, ...]

    def as_data(self) -> dict[str, object]:
        return super().as_data() | {"carried": self.carried}


@dataclass(frozen=True, repr=False, kw_only=True)
class Coup(State[Rules, CoupView]):
    view_type = CoupView
    read_cards = read_cards
    verbs = {"bet": "bet and chip", "pass": "", "deal": ""}

    stakes: tuple[Stakes, ...]
    pair_stakes: tuple[PairStakes, ...]
    player: Cards = Cards()
    banker: Cards = Cards()
    next_card_to: Literal["player", "banker"] = "player"
    winner: Bet | None = None

    @classmethod
    def _read_args(cls, shape: str, text: str) -> tuple[Arg, ...] | None:
        if shape != "bet and chip":
            return super()._read_args(shape, text)
        bet, _, chip = text.lower().replace(" pair", "-pair").partition(" ")
        return (bet, int(chip)) if bet in _SPOTS and chip.isdecimal() else None

    def _candidates(self, seat: int) -> Iterable[Move]:
        return _MOVES

    def _elsewhere(self) -> Iterable[Card]:
        return self.player + self.banker

    def _refusal(self, seat: int, move: Move) -> Reason | None:
        rotating = self.rules.bank == "rotating"
        if move.verb == "deal":
            return None if seat == self.dealer else Reason("baccarat.only_bank_deals")
        if self.player:
            return Reason("baccarat.no_more_bets")
        if rotating and seat == self.dealer:
            return Reason("baccarat.bank_must_deal")
        if move.verb == "pass":
            return None if rotating else Reason("baccarat.no_need_to_pass")
        bet, chip = move.words[0], move.number
        if rotating and bet != "player":
            return Reason("baccarat.only_on_player")
        if bet in PAIR_BETS and not self.rules.pair_bets:
            return Reason("baccarat.no_pair_bets")
        if chip not in CHIPS:
            return Reason("baccarat.no_such_chip", chips=CHIPS)
        down = by_bet(self.stakes[seat], self.pair_stakes[seat])[bet]
        if down + chip > BET_LIMIT:
            advice = Reason("baccarat.smaller_chip" if down < BET_LIMIT else "baccarat.at_limit")
            facts = {"limit": BET_LIMIT, "down": down, "bet": name_of(bet), "advice": advice}
            return Reason("baccarat.over_limit", **facts)
        return None

    def _after(self, seat: int, move: Move) -> Self:
        if move.verb == "deal":
            return self._deal_card()._decide()
        if move.verb == "pass":
            return self._with(Reason("baccarat.passed", seat=seat), to_move=self.left_of(seat))
        bet, chip = move.words[0], move.number
        field, spot = "pair_stakes" if bet in PAIR_BETS else "stakes", bet.removesuffix("-pair")
        rows = getattr(self, field)
        mine = rows[seat]._replace(**{spot: getattr(rows[seat], spot) + chip})
        event = Reason("baccarat.bet", seat=seat, chip=chip, bet=name_of(bet))
        return self._with(event, **{field: replaced(rows, seat, mine)})

    def _deal_card(self) -> Self:
        to, card = self.next_card_to, self.stock[0]
        hand = getattr(self, to).plus(card)
        code = "baccarat.third_card" if len(hand) == 3 else "baccarat.card"
        event = Dealt(code, hand=name_of(to), card=card, count=counting(hand))
        return self._with(event, stock=Cards(self.stock[1:]), **{to: hand})

    def _decide(self) -> Self:
        """Who gets the next card, if anyone does."""
        player, banker = total(self.player), total(self.banker)
        if len(self.banker) < 2:
            to = "player" if len(self.player) == len(self.banker) else "banker"
            return self._with(next_card_to=to)
        if len(self.banker) == 3:
            return self._settle()
        if len(self.player) == 3:
            return self._bankers_turn()
        if is_natural(max(player, banker)):
            hand = name_of("player" if player >= banker else "banker")
            both = is_natural(min(player, banker))
            code = "baccarat.two_naturals" if both else "baccarat.natural"
            return self._with(Natural(code, hand=hand, total=max(player, banker)))._settle()
        checked = self._with(Notable("baccarat.no_natural", player=player, banker=banker))
        if player_draws(player):
            draws = Ruling("baccarat.player_draws", total=player)
            return checked._with(draws, next_card_to="player")
        return checked._with(Ruling("baccarat.player_stands", total=player))._bankers_turn()

    def _bankers_turn(self) -> Self:
        third = self.player[2] if len(self.player) == 3 else None
        draws, reasons = bankers_decision(total(self.banker), third)
        decided = self._with(*reasons, next_card_to="banker")
        return decided if draws else decided._settle()

    def _settle(self) -> Self:
        player, banker = total(self.player), total(self.banker)
        winner = higher(player, banker)
        events: list[Reason] = [Result(_WINS[winner], player=player, banker=banker)]
        scores: list[Score] = [0] * self.rules.seats
        for seat in range(self.rules.seats):
            for bet, stake in by_bet(self.stakes[seat], self.pair_stakes[seat]).items():
                if stake:
                    pay = self._pay_pair if bet in PAIR_BETS else self._pay
                    net, event = pay(seat, bet, stake)
                    scores[seat] += net
                    events.append(event)
        if self.rules.bank == "rotating":
            scores[self.dealer] = net = -sum(scores)
            if net:
                code = "baccarat.bank_won" if net > 0 else "baccarat.bank_lost"
                events.append(Reason(code, seat=self.dealer, amount=abs(net)))
        exact = tuple(int(score) if score == int(score) else score for score in scores)
        return self._with(*events, winner=winner, scores=exact, to_move=None)

    def _pay(self, seat: int, bet: str, stake: int) -> tuple[Score, Reason]:
        winner, banker = higher(total(self.player), total(self.banker)), total(self.banker)
        commission = self.rules.commission_on(six=banker == HALVED_TOTAL)
        net = stake * payout(bet, winner, commission)
        if bet != winner:
            code = "baccarat.stake_stays" if winner == "tie" else "baccarat.stake_lost"
        elif bet == "tie":
            code = "baccarat.paid_tie"
        elif bet == "banker" and self.rules.half_on_six:
            code = "baccarat.paid_half" if commission else "baccarat.paid_whole"
        else:
            code = "baccarat.paid_even" if net == stake else "baccarat.paid_less"
        facts = {"stake": stake, "net": net, "commission": commission}
        return net, Reason(code, seat=seat, bet=name_of(bet), **facts)

    def _pay_pair(self, seat: int, bet: str, stake: int) -> tuple[Score, Reason]:
        side = bet.removesuffix("-pair")
        hand = getattr(self, side)
        net = stake * pair_payout(is_pair(hand))
        code = "baccarat.paid_pair" if is_pair(hand) else "baccarat.pair_lost"
        facts = {"stake": stake, "net": net, "why": pairing(side, hand)}
        return net, Reason(code, seat=seat, bet=name_of(bet), **facts)


def pairing(side: str, hand: Cards) -> Reason:
    """Why a hand has a pair or has none, where it may look as if it had."""
    first, second, *third = hand
    if is_pair(hand):
        code = "baccarat.is_pair"
    elif value(first) == value(second):
        code = "baccarat.same_value"
    elif third and third[0].rank in (first.rank, second.rank):
        code = "baccarat.pair_too_late"
    else:
        code = "baccarat.no_pair"
    return Reason(code, hand=name_of(side), cards=Cards(hand[:2]))


def bankers_decision(banker: int, third: Card | None) -> tuple[bool, tuple[Reason, Reason]]:
    """Whether Banker draws, and why: the chart's row, then its column."""
    worth = value(third) if third else None
    draws, limit = banker_draws(banker, worth), banker_limit(worth)
    kind, code = ChartRow, "baccarat.after_stand"
    if third:
        kind, code = ThirdCardRow, "baccarat.after_third"
    row = kind(code, card=third, worth=worth, limit=limit)
    code = "baccarat.banker_draws" if draws else "baccarat.banker_stands"
    return draws, (row, ChartColumn(code, total=banker, limit=limit))


def counting(hand: Cards) -> Reason:
    """How a hand's total is worked out."""
    values = tuple(map(value, hand))
    several = "baccarat.count_low" if sum(values) < 10 else "baccarat.count_high"
    code = "baccarat.count_one" if len(hand) == 1 else several
    return Reason(code, values=values, sum=sum(values), total=total(hand))


def deal(
    rules: Rules | None = None,
    seed: int | None = None,
    hands: Hands = None,
    stock: CardsLike = "",
    dealer: int | None = None,
    carried: Sequence[Sequence[int]] = (),
) -> Coup:
    """A coup before its first card.

    `hands` are Player's and Banker's first two cards, and `stock` the shoe after those.
    `carried` gives each seat's stakes left from a tie, as (player, tie, banker).
    """
    rules = checked_rules(rules, Rules)
    setup = set_up(read_cards, rules.seats, seed, hands, stock, dealer)
    stakes = _checked_stakes(carried, rules, setup.dealer)
    setup = replace(setup, hands=setup.hands if any(setup.hands) else ())
    chosen, shoe = setup.lay_out(Cards(DECK * rules.decks), 2, 2 if setup.hands else 0)
    return Coup(
        rules=rules,
        setup=CoupSetup(**vars(setup), carried=stakes),
        hands=(Cards(),) * rules.seats,
        stock=Cards(card for pair in zip(*chosen, strict=True) for card in pair).plus(*shoe),
        to_move=(setup.dealer + 1) % rules.seats,
        scores=(0,) * rules.seats,
        stakes=stakes,
        pair_stakes=(PairStakes(),) * rules.seats,
    )


def _checked_stakes(
    carried: Sequence[Sequence[int]], rules: Rules, dealer: int
) -> tuple[Stakes, ...]:
    try:
        stakes = tuple(Stakes(*row) for row in carried) or (Stakes(),) * rules.seats
    except TypeError:
        raise Refusal("baccarat.bad_stakes") from None
    chips = [chips for row in stakes for chips in row]
    if len(stakes) != rules.seats or not all(type(n) is int and 0 <= n <= BET_LIMIT for n in chips):
        raise Refusal("baccarat.bad_stakes")
    if rules.bank == "rotating" and (any(stakes[dealer]) or any(s.tie or s.banker for s in stakes)):
        raise Refusal("baccarat.only_on_player")
    return stakes
