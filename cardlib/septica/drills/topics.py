"""Questions on matching, the special cards, the call, and what to keep back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from cardlib.cards import DECK, JOKER, SUITS, Card, Cards
from cardlib.chance import Chance
from cardlib.game import replay
from cardlib.reasons import Reason, sentences
from cardlib.septica.coach.advice import advise, guess
from cardlib.septica.rules import (
    FORGETTING_COSTS,
    HAND_SIZE,
    PENALTIES,
    Rules,
    duty,
    is_plain,
    why_it_goes,
    why_not,
)
from cardlib.septica.state import SepticaState, deal, named_by, play_move
from cardlib.septica.view import Played, SepticaView
from cardlib.teaching.coach.advice import ask_best
from cardlib.teaching.questions.positions import expect, require
from cardlib.teaching.questions.question import Choose, Number, Select, Topic
from cardlib.teaching.questions.verdicts import Verdict, between, one_of, which_seat
from cardlib.teaching.questions.who_starts import starter_topic

_PLAIN = Cards(filter(is_plain, DECK))


def _view(position: SepticaState) -> SepticaView:
    require(not expect(position, SepticaState).is_over, "septica.need_a_turn")
    return position.view_to_move()


def ask_legal(position: SepticaState) -> Select:
    view, verdicts = _view(position), {}
    for card in view.hand:
        refusal = why_not(card, view.demand, view.rules)
        if view.drawn and card is not view.drawn:
            refusal = Reason("septica.only_the_drawn", drawn=view.drawn)
        missed = Reason("septica.also_goes", why=why_it_goes(card, view.demand))
        verdicts[card] = Verdict(not refusal, refusal or missed)
    whys = tuple(why_it_goes(card, view.demand) for card in verdicts if verdicts[card].right)
    stuck = "septica.stuck_may_play" if view.rules.play_drawn else "septica.stuck_match"
    stuck = "septica.stuck_penalty" if view.demand.penalty else stuck
    idea = Reason("septica.idea_drawn") if view.drawn else duty(view.demand, view.rules)
    aside = (Reason("septica.or_pass"),) if view.drawn else ()
    none = Reason("septica.stuck_ace" if view.demand.ace else stuck, n=view.demand.penalty)
    return Select(
        prompt=Reason("septica.ask_legal"),
        shown=view,
        verdicts=verdicts,
        because=sentences(*(whys or (none,)), *aside),
        idea=idea,
    )


def _penalty_cards(view: SepticaView) -> tuple[Card, ...]:
    """The cards that have built up the penalty now owed."""
    played = [event.card for event in view.events if isinstance(event, Played)]
    cards: tuple[Card, ...] = ()
    while sum(PENALTIES[card.rank] for card in cards) < view.demand.penalty:
        cards = (played.pop(), *cards)
    return cards


def ask_penalty(position: SepticaState) -> Number:
    view = _view(position)
    require(view.demand.penalty, "septica.need_a_penalty")
    cards, total = _penalty_cards(view), view.demand.penalty
    values = tuple(PENALTIES[card.rank] for card in cards)
    code = "septica.penalty_because" if len(cards) > 1 else "septica.penalty_of_one"
    return Number(
        prompt=Reason("septica.ask_penalty"),
        shown=replace(view, events=(), pile=Cards(cards)),
        revealed=view,
        value=total,
        because=Reason(code, cards=cards, values=values, n=total),
        working=Reason("septica.penalty_working", cards=cards),
        idea=Reason("septica.idea_penalty"),
        candidates=between(total, 5),
    )


def _aces(position: SepticaState) -> Cards:
    """Those that have handed on the missed turn that is now waiting."""
    moves = takewhile(lambda move: move.cards and move.card.rank == "A", position.moves[::-1])
    return Cards([move.card for move in moves][::-1])


def ask_missed(position: SepticaState) -> Choose:
    view, aces = _view(position), _aces(position)
    require(view.demand.ace, "septica.need_an_ace")
    first = Reason("septica.played", seat=(view.seat - len(aces)) % view.rules.seats, card=aces[0])
    code = "septica.ask_missed" if len(aces) == 1 else "septica.ask_missed_after"
    rule = Reason("septica.idea_missed")
    why = sentences(rule, Reason("septica.misses", seat=view.seat))
    verdicts = which_seat(view.rules.seats, view.seat, why)
    return Choose(
        prompt=Reason(code, first=first, others=aces[1:]),
        shown=replace(position.view(0), to_move=None, events=(), pile=aces, _legal=()),
        verdicts=verdicts,
        idea=rule,
    )


def ask_new_stock(position: object) -> Number:
    """`position` gives the sizes of the `stock` and the `pile`, and how many cards to `draw`."""
    stock, pile, draw = (expect(position, dict).get(name, 0) for name in ("stock", "pile", "draw"))
    require(0 <= stock < draw < stock + pile, "septica.need_a_short_stock")
    facts = {"stock": stock, "pile": pile, "draw": draw, "new": pile - 1, "owed": draw - stock}
    left, working = pile - 1 - (draw - stock), Reason("septica.new_stock_working", **facts)
    return Number(
        prompt=Reason("septica.ask_low_stock" if stock else "septica.ask_new_stock", **facts),
        value=left,
        because=Reason("septica.new_stock_because", working=working, left=left, **facts),
        working=working,
        idea=Reason("septica.idea_new_stock"),
    )


def ask_forgot(position: SepticaState) -> Number:
    view = _view(position)
    require(_plays(position), "septica.need_a_play")
    left = len(view.hand) - 1
    held = left + FORGETTING_COSTS * (left == 1)
    code = {0: "septica.silent_last", 1: "septica.silent_costs"}.get(left, "septica.silent_free")
    why = Reason(code, n=left, cost=FORGETTING_COSTS, held=held)
    return Number(
        prompt=Reason("septica.ask_forgot"),
        shown=view,
        value=held,
        because=why,
        working=why,
        idea=Reason("septica.idea_call"),
        candidates=between(held, 4),
    )


def ask_call(position: SepticaState) -> Choose:
    view = _view(position)
    require(any(move.cards for move in view.legal_moves()), "septica.need_a_play")
    options = [Reason("septica.call_later"), Reason("septica.call_now"), Reason("septica.call_won")]
    whys = ("septica.call_later_because", "septica.call_now_because", "septica.call_won_because")
    right = {1: 2, 2: 1}.get(len(view.hand), 0)
    why = Reason(whys[right], n=len(view.hand) - 1)
    return Choose(
        prompt=Reason("septica.ask_call"),
        shown=view,
        verdicts=one_of(options, options[right], why),
        idea=Reason("septica.idea_call"),
    )


def ask_keep(position: SepticaState) -> Choose:
    view = _view(position)
    require(len(view.legal_moves()) > 1, "septica.need_a_choice")
    prompt, idea = Reason("septica.ask_best"), Reason("septica.idea_best")
    return ask_best(view, advise(view), prompt, idea)


def ask_suit(position: SepticaState) -> Choose:
    view = _view(position)
    best = next((each.move for each in advise(view) if named_by(each.move)), None)
    require(best, "septica.need_a_seven")
    assert best
    calls = best.args[2:]
    naming = [m for m in view.legal_moves() if m.cards == best.cards and m.args[2:] == calls]
    only_these = replace(view, _legal=tuple(naming))
    prompt, idea = Reason("septica.ask_suit", card=best.card), Reason("septica.idea_suit")
    options = {move: Reason("septica.move.name", suit=named_by(move)) for move in naming}
    return ask_best(only_these, advise(only_these), prompt, idea, options.__getitem__)


def _plays(state: SepticaState) -> set[Card]:
    return {card for move in state.legal_moves() for card in move.cards}


def _turns(chance: Chance, players: int = 4) -> list[SepticaState]:
    """Up to 30 turns of playing any card that goes, with hands that are not too long to take in."""
    state, turns = deal(Rules(players), chance.seed()), list[SepticaState]()
    while not state.is_over and len(state.moves) < 30:
        turns += [state] if len(state.hand_to_move) <= 8 else []
        state = state.play(guess(state.view_to_move(), chance))
    return turns


def _mostly_answerable(chance: Chance) -> list[SepticaState]:
    """In real play an ace can seldom be answered, which would make "none" too good a guess."""
    turns = _turns(chance)
    return turns if not chance.below(6) else [*filter(_plays, turns)]


def _last_turns(chance: Chance) -> list[SepticaState]:
    size = chance.pick((1, 1, 2, 2, 3))
    return [turn for turn in _turns(chance) if len(turn.hand_to_move) == size and _plays(turn)]


def _plain_turns(chance: Chance) -> list[SepticaState]:
    top, *hand = chance.shuffled(_PLAIN)[: HAND_SIZE + 1]
    return [deal(seed=chance.seed(), hands=[hand], stock=[top])]


def _after(cards: Sequence[Card], chance: Chance, first: int) -> SepticaState:
    """Four seats. From `first` on, each has played one of `cards`."""
    hands = [cards[(seat - first) % 4 :][:1] for seat in range(4)]
    top = chance.pick([c for c in _PLAIN if c not in cards and cards[0].suit in (c.suit, "")])
    state = deal(seed=chance.seed(), hands=hands, stock=[top], dealer=(first - 1) % 4)
    moves = [play_move(card, chance.pick(SUITS) if card.rank == "7" else "") for card in cards]
    return replay(state, moves)[-1]


def _penalties(chance: Chance) -> list[SepticaState]:
    """A joker comes last, since half covered it looks like a jack."""
    count = 1 + chance.below(3)
    cards = chance.shuffled(card for card in DECK if card.rank in PENALTIES)[:count]
    cards = cards if chance.below(3) else [*cards[1:], JOKER]
    return [_after(cards, chance, first=-len(cards))]


def _ace_runs(chance: Chance) -> list[SepticaState]:
    aces = chance.shuffled(Card("A", suit) for suit in SUITS)[: 1 + chance.below(3)]
    return [_after(aces, chance, first=chance.below(4))]


def _jokers(chance: Chance) -> list[SepticaState]:
    under = Card(chance.pick(("7", "9", "Q", "4")), chance.pick(SUITS))
    if chance.below(3):
        return [_after([under, JOKER], chance, first=1).play("draw")]
    return [_after([under, JOKER], chance, first=2)]


def _short_stocks(chance: Chance) -> list[dict[str, int]]:
    pile, penalty = 15 + chance.below(25), chance.pick((2, 4, 6, 10, 12))
    draws = (0, 1), (0, penalty), (1 + chance.below(penalty - 1), penalty)
    return [{"stock": stock, "pile": pile, "draw": draw} for stock, draw in draws]


def _ways_to_match(state: SepticaState) -> int:
    by_rank = any(card.rank == state.demand.rank for card in state.hand_to_move)
    return 1 if not by_rank else 3 if state.hand_to_move.of_suit(state.demand.suit) else 2


def _demand(state: SepticaState) -> int:
    demand = state.demand
    return not is_plain(state.pile[-1]) and (1 if demand.ace else 2 if demand.penalty else 3)


def _distractions(state: SepticaState) -> int:
    if state.demand.ace or state.demand.penalty:
        return 3
    return 1 if all(map(is_plain, state.hand_to_move)) else 2


def _short_hand(state: SepticaState) -> int:
    return len(state.hand_to_move) - 1 if len(state.hand_to_move) <= 4 else 0


TOPICS = {
    "match": Topic(ask_legal, _plain_turns, _ways_to_match, may_be_none=True),
    "starts": starter_topic(deal, seats=4),
    "new-stock": Topic(
        ask_new_stock, _short_stocks, lambda sizes: 3 if sizes["stock"] else min(sizes["draw"], 2)
    ),
    "legal": Topic(ask_legal, _mostly_answerable, _demand, may_be_none=True),
    "missed-turn": Topic(ask_missed, _ace_runs, lambda state: len(_aces(state))),
    "penalty": Topic(ask_penalty, _penalties, lambda state: len(state.moves)),
    "joker": Topic(
        ask_legal,
        _jokers,
        lambda s: 1 if s.demand.penalty else 2 + s.demand.named,
        may_be_none=True,
    ),
    "call": Topic(ask_call, _last_turns, _distractions),
    "forgot": Topic(ask_forgot, _last_turns, _distractions),
    "best": Topic(
        ask_keep, partial(_turns, players=2), lambda s: len(_plays(s)) > 1 and _short_hand(s)
    ),
    "suit": Topic(
        ask_suit,
        partial(_turns, players=2),
        lambda state: any(map(named_by, state.legal_moves())) and _short_hand(state),
    ),
}
