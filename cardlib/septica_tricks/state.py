"""One deal of the trick game, and a match of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from cardlib.cards import Card, Cards
from cardlib.dealing import Hands, set_up
from cardlib.game import Move, Score, Secret, State, View, checked_rules
from cardlib.match import BaseMatch
from cardlib.parsing import CardsLike
from cardlib.reasons import Reason
from cardlib.septica_tricks.rules import HAND_SIZE, PACK, Rules, cuts, last_cut, points, read_cards

PLAY, STOP = {card: Move("play", card) for card in PACK}, Move("stop")


class Trick(NamedTuple):
    leader: int
    cards: Cards
    taker: int


def holder_of(leader: int, trick: Cards, rules: Rules) -> int:
    return (leader + last_cut(trick, rules)) % rules.players


def points_by_side(tricks: Iterable[Trick], rules: Rules) -> tuple[int, ...]:
    taken = [0] * rules.sides
    for trick in tricks:
        taken[trick.taker % rules.sides] += points(trick.cards)
    return tuple(taken)


@dataclass(frozen=True, repr=False, kw_only=True)
class TricksView(View[Rules]):
    leader: int
    trick: Cards
    tricks: tuple[Trick, ...]
    stock_size: int

    @property
    def holder(self) -> int:
        return holder_of(self.leader, self.trick, self.rules)

    @property
    def unseen(self) -> Cards:
        gone = (card for trick in self.tricks for card in trick.cards)
        return self.rules.pack.without(*self.hand, *self.trick, *gone)

    def face_up(self) -> dict[str, Cards]:
        return {"ui.trick": self.trick} | super().face_up()


@dataclass(frozen=True, repr=False, kw_only=True)
class TricksState(State[Rules, TricksView]):
    view_type = TricksView
    read_cards = read_cards
    verbs = {"play": "card", "stop": ""}

    leader: int
    trick: Cards = Cards()
    tricks: tuple[Trick, ...] = ()

    def _derived(self, seat: int) -> dict[str, Any]:
        return {"stock_size": len(self.stock)}

    def _elsewhere(self) -> Iterable[Card]:
        return self.trick.plus(*(card for trick in self.tricks for card in trick.cards))

    def _candidates(self, seat: int) -> Iterable[Move]:
        return [*(PLAY[card] for card in self.hands[seat]), STOP]

    def _refusal(self, seat: int, move: Move) -> Reason | None:
        going_on = bool(self.trick) and seat == self.leader
        if move == STOP:
            return None if going_on else Reason("septica_tricks.cannot_stop")
        card = move.args[0]
        if card not in self.hands[seat]:
            return Reason("core.not_in_hand", card=card)
        if going_on and not cuts(card, self.trick[0], self.rules):
            return Reason("septica_tricks.must_cut", card=card, led=self.trick[0])
        return None

    def _after(self, seat: int, move: Move) -> Self:
        if move == STOP:  # to the others, this is just like having nothing to cut with
            return self._with(
                Secret(seat, Reason("septica_tricks.stopped", seat=seat))
            )._take_trick()
        card, rules = move.args[0], self.rules
        trick = self.trick.plus(card)
        code = "led" if not self.trick else "cut" if cuts(card, trick[0], rules) else "played"
        state = self._with(
            Reason(
                f"septica_tricks.{'cut_back' if self.trick and seat == self.leader else code}",
                seat=seat,
                card=card,
            ),
            hands=self._holding(seat, self.hands[seat].without(card)),
            trick=trick,
            to_move=self.left_of(seat),
        )
        if state.to_move != self.leader:
            return state
        against = (holder_of(self.leader, trick, rules) - self.leader) % rules.sides
        may_go_on = against and any(cuts(c, trick[0], rules) for c in state.hands[self.leader])
        return state if may_go_on else state._take_trick()

    def _take_trick(self) -> Self:
        taker = holder_of(self.leader, self.trick, self.rules)
        counting = tuple(card for card in self.trick if points([card]))
        state = self._with(
            Reason(
                f"septica_tricks.{'took' if counting else 'took_nothing'}",
                seat=taker,
                cards=counting,
                n=len(counting),
            ),
            tricks=(*self.tricks, Trick(self.leader, self.trick, taker)),
            trick=Cards(),
            leader=taker,
            to_move=taker,
        )._refill()
        return state if state.hands[taker] else state._count()

    def _refill(self) -> Self:
        """One card at a time, starting with the taker, for as long as the stock lasts."""
        seats = self.rules.players
        wanted = seats * (HAND_SIZE - len(self.hands[self.leader]))
        drawn, state = self.stock[:wanted], self._with(stock=Cards(self.stock[wanted:]))
        for turn in range(seats if drawn else 0):
            seat, cards = (self.leader + turn) % seats, drawn[turn::seats]
            event = Secret(seat, Reason("septica_tricks.drew", seat=seat, cards=cards))
            state = state._with(event, hands=state._holding(seat, state.hands[seat].plus(*cards)))
        return (
            state._with(Reason("septica_tricks.stock_empty"))
            if drawn and not state.stock
            else state
        )

    def _count(self) -> Self:
        taken = points_by_side(self.tricks, self.rules)
        each = tuple(Reason("core.for_side", n=n, side=side) for side, n in enumerate(taken))
        code = "won" if taken.count(max(taken)) == 1 else "drawn"
        return self._with(
            Reason(f"septica_tricks.{code}", each=each, side=taken.index(max(taken))),
            scores=taken * (self.rules.players // self.rules.sides),
            to_move=None,
        )


def deal(
    rules: Rules | None = None,
    seed: int | None = None,
    hands: Hands = None,
    stock: CardsLike = "",
    dealer: int | None = None,
) -> TricksState:
    """Four cards each. The dealer's left leads."""
    rules = checked_rules(rules, Rules)
    setup = set_up(read_cards, rules.players, seed, hands, stock, dealer)
    dealt, rest = setup.lay_out(rules.pack, rules.players, HAND_SIZE)
    first = (setup.dealer + 1) % rules.players
    return TricksState(
        rules=rules,
        setup=setup,
        hands=dealt,
        stock=rest,
        leader=first,
        to_move=first,
        scores=(0,) * rules.players,
        log=(Reason("septica_tricks.dealt", seat=setup.dealer),),
    )


class Match(BaseMatch[Rules, TricksState]):
    """The totals count deals won."""

    rules_type = Rules

    def _deal(self, seed: int, dealer: int) -> TricksState:
        return deal(self.rules, seed, dealer=dealer)

    def _deal_scores(self) -> tuple[Score, ...]:
        scores = self.state.scores
        outright = scores[: self.rules.sides].count(max(scores)) == 1
        return tuple(int(outright and score == max(scores)) for score in scores)
