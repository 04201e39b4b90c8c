"""Questions of judgement, which the coach marks; and endings, which the solver does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from cardlib.cards import Card, Cards, spell
from cardlib.chance import Chance
from cardlib.cruce.coach.advice import CLEAR_MISTAKE, advise, advise_openly, bot
from cardlib.cruce.coach.valuation import SOLVED_CARDS
from cardlib.cruce.drills.bidding import in_phase, option_for
from cardlib.cruce.pack import PACK, worth
from cardlib.cruce.rules import Rules
from cardlib.cruce.state import PLAY, CruceState, deal
from cardlib.cruce.view import CruceView
from cardlib.game import replay
from cardlib.reasons import Reason
from cardlib.teaching.coach.advice import Advice, ask_best
from cardlib.teaching.coach.bots import play_on
from cardlib.teaching.questions.positions import expect, graded, refusal_of, require
from cardlib.teaching.questions.question import Choose, Number, Select, Topic
from cardlib.teaching.questions.verdicts import Option, Verdict, between


class OpenHands(NamedTuple):
    """A position shown with every hand face up."""

    view: CruceView
    hands: tuple[Cards, ...]

    def __repr__(self) -> str:
        return f"{self.view} with open hands: {' / '.join(map(spell, self.hands))}"


def ask_best_bid(position: CruceState) -> Choose:
    view = in_phase(position, "bidding")
    prompt, idea = Reason("cruce.ask_best_bid"), Reason("cruce.idea_best_bid")
    return ask_best(view, advise(view), prompt, idea, option_for)


def _ask_card(position: CruceState, advice: tuple[Advice, ...], code: str, idea: str) -> Choose:
    """A card that can announce does so. One that may not be played says why."""
    view = position.view_to_move()
    stake = Reason(
        "cruce.contract" if view.bid else "cruce.no_contract", seat=view.bidder, bid=view.bid
    )
    question = ask_best(view, advice, Reason(code, contract=stake), Reason(idea))
    refusals = {card: refusal_of(position, PLAY[card]) for card in view.hand}
    barred: dict[Option, Verdict] = {
        card: Verdict(False, why) for card, why in refusals.items() if why
    }
    return replace(question, verdicts={**question.verdicts, **barred})


def ask_best_card(position: CruceState) -> Choose:
    view = in_phase(position, "tricks")
    idea = "cruce.idea_best_follow" if view.trick else "cruce.idea_best_lead"
    return _ask_card(position, advise(view), "cruce.ask_best_card", idea)


@dataclass(frozen=True, kw_only=True)
class _Gift(Select):
    """Two cards are judged together, and more than one choice may be good."""

    gifts: Mapping[frozenset[Card], Verdict]

    def judge(self, answer: Sequence[Card]) -> Verdict:
        return self.gifts.get(frozenset(answer), Verdict(False, Reason("cruce.give_two_different")))

    @property
    def solutions(self) -> list[Cards]:
        return [Cards(sorted(gift)) for gift, verdict in self.gifts.items() if verdict.right]


def ask_give(position: CruceState) -> Select:
    view = in_phase(position, "talon")
    advice = advise(view)
    best = advice[0]
    decoys = [card for card in sorted(view.hand, key=worth) if card not in best.move.cards][:2]
    likely = tuple(card for card in view.hand if card in (*best.move.cards, *decoys))
    return _Gift(
        prompt=Reason("cruce.ask_give"),
        shown=view,
        verdicts={card: Verdict(card in best.move.cards, best.reason) for card in view.hand},
        gifts={frozenset(each.move.cards): Verdict(each.good, each.reason) for each in advice},
        because=best.reason,
        idea=Reason("cruce.idea_give"),
        candidates=Reason("cruce.give_from", cards=likely),
    )


def _played_until(state: CruceState, stop: Callable[[CruceState], object]) -> CruceState:
    """The steady bots play on, until seat 0 has a turn at which to `stop`, or the deal is over."""
    return next(s for s in play_on(state, bot()) if s.is_over or (s.to_move == 0 and stop(s)))


def _is_ending(state: CruceState) -> bool:
    few = sum(map(len, state.hands)) <= SOLVED_CARDS
    return state.phase == "tricks" and few and not state.stock


def ask_ending(position: CruceState) -> Choose:
    """From an earlier point in the deal, the bots first play up to its ending."""
    if not _is_ending(expect(position, CruceState)):
        position = _played_until(position, _is_ending)
    require(_is_ending(position) and position.rules.sides == 2, "cruce.need_ending")
    view = position.view_to_move()
    advice = advise_openly(view, position.hands)
    question = _ask_card(position, advice, "cruce.ask_ending", "cruce.idea_ending")
    return replace(question, shown=OpenHands(view, position.hands))


def ask_trumps_out(position: CruceState) -> Number:
    """Only the first trick is still in sight, so only then can this be asked."""
    in_sight = len(expect(position, CruceState).tricks) == 1 and not position.trick
    require(in_sight, "cruce.need_first_trick")
    view = position.view(0)
    out, held = view.unseen.of_suit(view.trump), len(view.hand.of_suit(view.trump))
    facts = {"held": held, "gone": len(view.tricks[0].cards.of_suit(view.trump)), "n": len(out)}
    working = Reason("cruce.trumps_out_working", suit=view.trump, **facts)
    return Number(
        prompt=Reason("cruce.ask_trumps_out"),
        shown=view,
        value=len(out),
        because=Reason("cruce.trumps_out_because", working=working, **facts),
        working=working,
        idea=Reason("cruce.idea_trumps_out", n=len(PACK.of_suit(view.trump))),
        candidates=between(len(out), 3),
    )


def _first_turn(stop: Callable[[CruceState], object], chance: Chance) -> list[CruceState]:
    return [_played_until(deal(Rules(), chance.seed(), dealer=chance.below(4)), stop)]


def _endings(chance: Chance) -> list[CruceState]:
    start = deal(Rules(), chance.seed(), dealer=chance.below(4))
    return [state for state in play_on(start, bot()) if state.to_move == 0 and _is_ending(state)]


def _has_a_mistake(advice: tuple[Advice, ...]) -> bool:
    # A lead that could announce counts as announcing, so its silent twin is left out.
    costs = {each.move.args: each for each in reversed(advice)}.values()
    return any(each.cost >= CLEAR_MISTAKE and not each.good for each in costs)


def _coach_is_clear(state: CruceState) -> bool:
    return _has_a_mistake(advise(state.view(0)))


def _whose_bid(state: CruceState) -> int:
    return len(state.legal_moves()) > 1 and (1 if not state.bid else 3 if state.bidder == 2 else 2)


def _choices(state: CruceState) -> int:
    moves = len(state.legal_moves())
    return moves > 1 and (3 if not state.trick else 1 if moves == 2 else 2)


def _cards_left(state: CruceState) -> int:
    few = len(state.hands[0]) == 2
    return len(state.legal_moves()) > 1 and (1 if few else 2 if state.trick else 3)


def _after_first_trick(chance: Chance) -> list[CruceState]:
    state = deal(Rules(nines=False), chance.seed(), dealer=chance.below(4))
    return [next(each for each in play_on(state, bot()) if each.tricks)]


def _with_talon(chance: Chance) -> list[CruceState]:
    state = replay(deal(Rules(players=3, talon=True), chance.seed()), ("bid 1", "pass", "pass"))[-1]
    return [_played_until(state, lambda each: each.phase == "talon")]


def _spare_nines(state: CruceState) -> int:
    return 3 - min(sum(c.rank == "9" and c.suit != state.trump for c in state.hands[0]), 2)


TOPICS = {
    "best-bid": Topic(
        ask_best_bid, partial(_first_turn, lambda state: True), _whose_bid, _coach_is_clear
    ),
    # The first trick, because it is the only one that asks for no memory of the play.
    "best-card": Topic(
        ask_best_card,
        partial(_first_turn, lambda state: state.phase == "tricks"),
        _choices,
        _coach_is_clear,
    ),
    "give": Topic(ask_give, _with_talon, _spare_nines),
    "trumps-out": Topic(
        ask_trumps_out,
        _after_first_trick,
        lambda state: graded(len(state.tricks[0].cards.of_suit(state.trump)), 1, 3),
    ),
    "ending": Topic(
        ask_ending,
        _endings,
        _cards_left,
        lambda state: _has_a_mistake(advise_openly(state.view(0), state.hands)),
    ),
}
