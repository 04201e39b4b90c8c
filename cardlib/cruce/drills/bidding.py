"""Questions on the draw for dealer, the auction and trump."""

from dataclasses import replace
from functools import partial
from itertools import islice

from cardlib.cards import SUITS, Card
from cardlib.chance import Chance
from cardlib.cruce.coach.advice import bot
from cardlib.cruce.coach.rule_of_thumb import Estimate, best_estimate, estimate
from cardlib.cruce.pack import POINTS, pair, read_cards, worth
from cardlib.cruce.rules import GAME_POINT, Rules
from cardlib.cruce.state import CruceState, deal
from cardlib.cruce.view import CruceView, Phase
from cardlib.game import Move
from cardlib.parsing import CardsLike
from cardlib.reasons import Reason, member
from cardlib.teaching.coach.bots import play_on
from cardlib.teaching.questions.positions import expect, graded, if_legal, require
from cardlib.teaching.questions.question import Choose, Number, Topic
from cardlib.teaching.questions.verdicts import Option, Verdict, between, either, which_seat
from cardlib.teaching.questions.who_starts import starter_topic

_NEEDS = {
    "bidding": "cruce.need_bidding",
    "trump": "cruce.need_trump",
    "talon": "cruce.need_talon",
    "tricks": "cruce.need_card_to_play",
}


def bid_label(bid: int) -> Reason:
    word = Reason(member("cruce.word", bid))
    return Reason("cruce.move.bid", bid=bid, word=word, promise=GAME_POINT * bid)


def option_for(move: Move) -> Reason:
    """The button for a bid, a pass or a trump."""
    if move.verb == "trump":
        return Reason("cruce.move.trump", suit=move.words[0])
    return bid_label(move.number) if move.number else Reason("cruce.move.pass")


def in_phase(position: CruceState, phase: Phase) -> CruceView:
    """The view of the seat to move, in a position that must be in that phase."""
    require(expect(position, CruceState).phase == phase, _NEEDS[phase])
    return position.view_to_move()


def ask_dealer(position: CardsLike) -> Choose:
    cards = read_cards(position)
    require(len({card.rank for card in cards}) == len(cards) > 1, "cruce.need_different_ranks")
    lowest = min(cards, key=worth)
    verdicts: dict[Option, Verdict] = {
        c: Verdict(False, Reason("cruce.not_lowest", card=c, lower=lowest)) for c in cards
    }
    verdicts[lowest] = Verdict(True, Reason("cruce.lowest_deals", card=lowest))
    return Choose(Reason("cruce.ask_dealer"), Reason("cruce.idea_dealer"), verdicts, shown=cards)


def ask_packet(position: Rules) -> Number:
    rules = expect(position, Rules)
    more = rules.hand_size - rules.first_packet
    facts = {"players": rules.players, "first": rules.first_packet, "size": rules.hand_size}
    ask, size = "cruce.ask_packet", "cruce.whole_hand"
    if rules.talon:
        ask, size = "cruce.ask_packet_talon", "cruce.hand_with_talon"
    elif rules.eight_each:
        ask, size = "cruce.ask_packet_online", "cruce.hand_online"
    whole = Reason(size, **facts)
    return Number(
        prompt=Reason(ask, **facts),
        value=more,
        because=Reason("cruce.packet_because", whole=whole, more=more, **facts),
        working=whole,
        idea=Reason("cruce.idea_packet"),
    )


def ask_promise(position: CruceState) -> Number:
    view = in_phase(position, "bidding")
    require(view.bid, "cruce.need_a_bid")
    facts = {"seat": view.bidder, "bid": view.bid, "promise": GAME_POINT * view.bid}
    return Number(
        prompt=Reason("cruce.ask_promise", **facts),
        shown=replace(view, events=()),
        revealed=view,
        value=GAME_POINT * view.bid,
        because=Reason("cruce.promise_because", **facts),
        working=Reason("cruce.promise_working", **facts),
        idea=Reason("cruce.idea_promise"),
        candidates=between(GAME_POINT * view.bid, 25),
    )


def ask_lowest_bid(position: CruceState) -> Choose:
    view = in_phase(position, "bidding")
    require(view.bid < view.rules.max_bid, "cruce.need_bidding")
    verdicts: dict[Option, Verdict] = {}
    for bid in range(1, view.rules.max_bid + 1):
        right = bid == view.bid + 1
        code = "cruce.lowest_bid" if view.bid else "cruce.lowest_opening"
        why = Reason(code if right else "cruce.lower_would_do", bid=bid, standing=view.bid)
        verdicts[bid_label(bid)] = if_legal(position, f"bid {bid}", Verdict(right, why))
    return Choose(
        prompt=Reason("cruce.ask_lowest_bid"),
        shown=view,
        verdicts=verdicts,
        idea=Reason("cruce.idea_lowest_bid"),
        candidates=either([bid_label(view.bid + 1)], list(verdicts)[::-1]),
    )


def ask_worth(position: CruceState) -> Number:
    view = in_phase(position, "bidding")
    best = best_estimate(view.hand, view.rules)
    return Number(
        prompt=Reason("cruce.ask_worth", suit=best.trump),
        shown=view,
        value=best.points,
        because=best.working,
        working=Reason("cruce.worth_working", parts=best.parts),
        idea=Reason("cruce.idea_worth"),
        candidates=between(best.points, 30),
    )


def _by_count(view: CruceView, count: Estimate, bid: int) -> Verdict:
    """What the rule of thumb makes of a legal bid."""
    most, least = min(count.bid, view.rules.max_bid), view.bid + 1
    facts = {"sums": count.working, "bid": bid, "promise": GAME_POINT * bid}
    if bid > most:
        return Verdict(False, Reason("cruce.too_bold", **facts))
    if view.seat != view.dealer and bid < most:
        word = Reason(member("cruce.word", bid))
        return Verdict(False, Reason("cruce.too_easily_topped", word=word, **facts))
    if view.seat == view.dealer and bid > least:
        return Verdict(False, Reason("cruce.more_than_enough", bid=bid, least=least))
    return Verdict(
        True, Reason("cruce.why_bid" if bid == most else "cruce.why_just_enough", **facts)
    )


def ask_bid(position: CruceState) -> Choose:
    """Bid all that the count covers, or just enough in last place. A partner's bid may be left."""
    view = in_phase(position, "bidding")
    best = best_estimate(view.hand, view.rules)
    least = {"sums": best.working, "bid": view.bid + 1, "promise": GAME_POINT * (view.bid + 1)}
    if min(best.bid, view.rules.max_bid) <= view.bid:
        passing = Verdict(True, bot().decide(view).reason)
    else:
        code = "cruce.why_leave_partner" if view.bid_is_ours else "cruce.too_modest"
        passing = Verdict(view.bid_is_ours, Reason(code, **least))
    verdicts: dict[Option, Verdict] = {option_for(Move("pass")): passing}
    for bid in range(1, view.rules.max_bid + 1):
        verdicts[bid_label(bid)] = if_legal(position, f"bid {bid}", _by_count(view, best, bid))
    return Choose(
        prompt=Reason("cruce.ask_bid"),
        shown=view,
        verdicts=verdicts,
        idea=Reason("cruce.idea_bid"),
        candidates=best.working,
    )


def ask_trump(position: CruceState) -> Choose:
    view = in_phase(position, "trump")
    most = best_estimate(view.hand, view.rules).points
    verdicts: dict[Option, Verdict] = {}
    for suit in SUITS:
        counted = estimate(view.hand, suit, view.rules)
        code = "cruce.best_trump" if counted.points == most else "cruce.better_trump_exists"
        verdict = Verdict(counted.points == most, Reason(code, sums=counted.working))
        verdicts[option_for(Move("trump", suit))] = verdict
    return Choose(Reason("cruce.ask_trump"), Reason("cruce.idea_trump"), verdicts, shown=view)


def foresee(now: CruceState, after: CruceState, event: Reason) -> tuple[str, Choose] | None:
    """What to ask a class before a step-through's bid or trump, if that is one we would teach."""
    if after is now or now.phase not in ("bidding", "trump"):
        return None
    topic, question = ("trump", ask_trump(now)) if now.phase == "trump" else ("bid", ask_bid(now))
    return (topic, question) if option_for(after.moves[-1]) in question.solutions else None


def ask_bidder(position: CruceState) -> Choose:
    view = replace(in_phase(position, "trump"), hand=position.hands[0], seat=0)
    verdicts = which_seat(view.rules.players, view.bidder or 0, view.events[-1])
    return Choose(
        prompt=Reason("cruce.ask_bidder"),
        shown=replace(view, events=view.events[:-1], to_move=None),
        revealed=view,
        verdicts=verdicts,
        idea=Reason("cruce.idea_bidder"),
    )


def _auction(chance: Chance, spoken: int) -> CruceState:
    """A random auction in which `spoken` bots have spoken before seat 0. Pairs are made common."""
    held = () if chance.below(3) else pair(chance.pick(SUITS))
    state = deal(Rules(nines=False), chance.seed(), hands=[held], dealer=(3 - spoken) % 4)
    return next(islice(play_on(state, bot()), spoken, None))


def _any_turn(chance: Chance) -> list[CruceState]:
    return [_auction(chance, chance.below(4))]


def _loose_auction(chance: Chance) -> list[CruceState]:
    """Each moment of an auction in which seats pass, bid and jump at random."""
    states = [deal(Rules(nines=False), chance.seed(), dealer=chance.below(4))]
    while (state := states[-1]).phase == "bidding":
        bids = [move for move in state.legal_moves() if move.number][:3]
        states.append(state.play(chance.pick(bids) if bids and chance.below(2) else "pass"))
    return states


def _can_be_topped(state: CruceState) -> bool:
    return state.phase == "bidding" and 0 < state.bid < state.rules.max_bid


def _bids_made(state: CruceState) -> int:
    made = sum(bool(move.number) for move in state.moves)
    return state.phase == "trump" and (min(made, 2) or 3)


def _won_auction(chance: Chance) -> list[CruceState]:
    return [_auction(chance, 0).play("bid 1").play("pass").play("pass").play("pass")]


def _longest_suit(state: CruceState) -> int:
    longest, second = sorted(len(state.hands[0].of_suit(suit)) for suit in SUITS)[:1:-1]
    return 3 if longest == second else 1 if longest > 2 else 2


def _drawn_cards(chance: Chance) -> list[list[Card]]:
    cards = [Card(rank, chance.pick(SUITS)) for rank in chance.shuffled(POINTS)]
    return [cards[:players] for players in (2, 3, 4)]


def _tables(chance: Chance) -> list[Rules]:
    forms = ((4, False), (3, False), (3, True), (2, False))
    return [Rules(players=n, talon=talon, first_packet=k) for n, talon in forms for k in (3, 4)]


TOPICS = {
    "dealer": Topic(ask_dealer, _drawn_cards, lambda cards: len(cards) - 1),
    "starts": starter_topic(partial(deal, Rules(nines=False)), seats=4),
    "packet": Topic(
        ask_packet, _tables, lambda rules: 3 if rules.talon else 1 if rules.players == 4 else 2
    ),
    "promise": Topic(
        ask_promise,
        _loose_auction,
        lambda state: state.phase == "bidding" and state.bid and graded(state.bid, 3, 4),
    ),
    "lowest-bid": Topic(
        ask_lowest_bid, _loose_auction, lambda state: _can_be_topped(state) and len(state.moves)
    ),
    "bidder": Topic(ask_bidder, _loose_auction, _bids_made),
    "worth": Topic(
        ask_worth, _any_turn, lambda s: graded(len(best_estimate(s.hands[0], s.rules).parts), 3, 4)
    ),
    "bid": Topic(ask_bid, _any_turn, lambda s: 3 if s.dealer == 0 else 2 if s.bid else 1),
    "trump": Topic(ask_trump, _won_auction, _longest_suit),
}
