"""Half on a Banker 6 and pair bets: at the table, in the exact odds, and in the fast dealers."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import perm, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import baccarat, dumps, loads
from cardlib.baccarat.coach.dealer import Dealer, _deal_out
from cardlib.baccarat.coach.outcomes import BANKER_PAIR, BANKER_SIX, PLAYER_PAIR, net
from cardlib.baccarat.coach.simulation import deal_out
from cardlib.baccarat.drills.coups import dealt
from cardlib.baccarat.match import _shoe
from cardlib.baccarat.rules import CHIPS, value
from cardlib.cards import DECK
from tests.support.helpers import after, codes, refusal, seeds

BOTH = baccarat.Rules(half_on_six=True, pair_bets=True)
SPOTS = ("player", "tie", "banker", "player-pair", "banker-pair")


def settled(hands, moves, stock=""):
    return dealt(after(baccarat.deal(BOTH, hands=hands.split(" / "), stock=stock), moves))


def test_the_figures_come_out_exactly():
    odds = baccarat.odds()
    assert odds.banker_six * perm(416, 6) == 269_232_304_455_680
    assert round(100 * float(odds.edge("banker", half_on_six=True)), 4) == 1.4581
    assert odds.pair == Fraction(31, 415)
    assert odds.edge("player-pair") == odds.edge("banker-pair") == Fraction(43, 415)
    assert round(100 * float(odds.edge("player-pair")), 3) == 10.361
    assert sum(vars(odds).values()) == 1


def test_each_edge_of_a_small_shoe_is_what_the_table_pays_over_every_order():
    left = baccarat.parse_cards("AS 3S 3H 6S QS KS")
    odds = baccarat.odds(1, DECK.without(*left))
    bets, won = [f"bet {bet} 1" for bet in SPOTS], Counter()
    for order in permutations(left):
        for event in dealt(after(baccarat.deal(BOTH, 0, stock=order), bets)).view(0).events:
            if "net" in event.facts:
                won[event.facts["bet"].code.removeprefix("baccarat.")] += event.facts["net"]
    assert odds.banker_six > 0
    assert dict(won) == {bet: -720 * odds.edge(bet, half_on_six=True) for bet in SPOTS}


@pytest.mark.parametrize(
    ("hands", "stock", "bet", "score", "said"),
    [
        ("KH 4S / 2D 4C", "AH", "banker", Fraction(5, 2), "paid only half"),
        ("KH 4S / 2D KC", "AH 4H", "banker", Fraction(5, 2), "paid only half"),
        ("KH 6S / 3D 4C", "", "banker", 5, "total is not 6"),
        ("KH 6S / 2D 4C", "", "banker", 0, "stays"),
        ("KH 7S / 2D 4C", "", "banker", -5, "lost"),
        ("KH 6S / KD 5C", "KS", "player", 5, "1 to 1"),
        ("4H 4H / KD 9C", "", "player-pair", 55, "11 to 1"),
        ("4H 4S / KD 8C", "", "player-pair", 55, "are a pair"),
        ("4H 4S / KD 8C", "", "banker-pair", -5, "are no pair"),
        ("KH 9S / 10D KC", "", "banker-pair", -5, "both worth 0"),
        ("AH 2S / KD 7C", "2H", "player-pair", -5, "third card does not count"),
    ],
)
def test_a_bet_is_paid_and_explained(hands, stock, bet, score, said):
    coup = settled(hands, f"bet {bet} 5", stock)
    assert coup.scores == (score,)
    assert said in coup.view(0).events[-1].text("en")


def test_a_pair_bet_needs_its_rule_and_keeps_to_the_limit():
    assert refusal(baccarat.deal(), "bet player-pair 5").code == "baccarat.no_pair_bets"
    full = after(baccarat.deal(BOTH), ["Bet Banker Pair 100"] * 5)
    assert refusal(full, "bet banker-pair 1").code == "baccarat.over_limit"
    assert "bet banker 100" in full.legal_moves()


@pytest.mark.parametrize("option", ["half_on_six", "pair_bets"])
def test_a_rotating_bank_is_refused_by_both_names(option):
    with pytest.raises(ValueError, match=f"rotating bank.*{option}"):
        baccarat.Rules(bank="rotating", **{option: True})


@pytest.mark.parametrize("decks", [6, 7, 8])
def test_a_table_is_flagged_just_when_the_house_would_lose(decks):
    odds = baccarat.odds(decks)
    for commission in range(7):
        for half in (False, True):
            rules = baccarat.Rules(decks, commission, half_on_six=half)
            assert rules.beats_the_house == (odds.edge("banker", commission, half_on_six=half) < 0)
    assert not baccarat.Rules(decks, 0, "rotating").beats_the_house


@given(
    seed=seeds,
    half=st.booleans(),
    commission=st.sampled_from([0, 5, 12]),
    chips=st.dictionaries(st.sampled_from(SPOTS), st.sampled_from(CHIPS)),
)
def test_any_bets_are_settled_each_on_its_own(seed, half, commission, chips):
    rules = baccarat.Rules(commission=commission, half_on_six=half, pair_bets=True)
    coup = dealt(after(baccarat.deal(rules, seed), [f"bet {b} {n}" for b, n in chips.items()]))
    plain = dealt(baccarat.deal(seed=seed))
    assert (coup.player, coup.banker) == (plain.player, plain.banker)
    player, banker = baccarat.total(coup.player), baccarat.total(coup.banker)
    on_banker = (Fraction(1, 2) if banker == 6 else 1) if half else 1 - Fraction(commission, 100)
    pays = {
        "player": (player > banker) - (player < banker),
        "tie": 8 if player == banker else -1,
        "banker": on_banker if banker > player else -(banker < player),
        "player-pair": 11 if coup.player[0].rank == coup.player[1].rank else -1,
        "banker-pair": 11 if coup.banker[0].rank == coup.banker[1].rank else -1,
    }
    assert coup.scores == (sum(n * pays[bet] for bet, n in chips.items()),)
    assert loads(dumps(coup)) == coup


def test_both_fast_dealers_pay_a_shoe_as_the_table_does_and_no_pair_bet_outlives_a_tie():
    pictures = {"J": 10, "Q": 20, "K": 30}
    shoe = bytes(pictures.get(card.rank, value(card)) for card in _shoe(4, 8, 0))
    outcomes = _deal_out(shoe)
    rules = baccarat.player_draws, baccarat.banker_draws
    assert list(deal_out(np.frombuffer(shoe, np.uint8)[None], *rules)) == list(outcomes)
    match, seen = baccarat.Match(BOTH, seed=4), set()
    for outcome in outcomes:
        assert match.state.pair_stakes == ((0, 0),)
        match = after(match, "bet banker 1, bet player-pair 5, bet banker-pair 25")
        stakes = {"banker": match.state.stakes[0].banker, "player-pair": 5, "banker-pair": 25}
        while not match.state.is_over:
            match = match.play("deal")
        assert match.state.scores[0] == sum(n * net(b, outcome, BOTH) for b, n in stakes.items())
        seen.update(codes(match.state))
        match = match.next_deal()
    assert seen >= {"tie_wins", "paid_half", "paid_pair", "pair_lost"}
    assert loads(dumps(match)) == match


def test_a_simulation_counts_sixes_and_pairs_close_to_their_odds():
    coups, odds = 50_000, baccarat.odds()
    run, outcomes = baccarat.simulate(coups, seed=1), Dealer(1).outcomes(coups)
    for count, flag, chance in (
        (run.banker_six, BANKER_SIX, odds.banker_six),
        (run.player_pair, PLAYER_PAIR, odds.pair),
        (run.banker_pair, BANKER_PAIR, odds.pair),
    ):
        assert count == sum(bool(outcome & flag) for outcome in outcomes)
        assert count == pytest.approx(coups * chance, abs=3 * sqrt(coups * chance))
