"""Half on a Banker 6, pair bets and a low commission, as the widgets show them."""

import pytest

from cardlib import baccarat, dumps
from cardlib.baccarat.drills.coups import dealt
from cardlib.baccarat.drills.odds import ask_cheapest, ask_cost
from cardlib.ui import Lesson
from tests.support.helpers import Screen

LESSON = Lesson("baccarat/x")
NO_CASINO = "No casino offers this table"


def with_rules(screen, **options):
    screen.submit({"decks": "8", "commission": "5", "bank": "house", "players": "None"} | options)
    return screen


def test_the_form_sets_both_rules_and_a_reload_keeps_a_pair_bet():
    screen = Screen(LESSON.play(baccarat, seed=1))
    assert not screen.find(data_move="bet player-pair 5")
    with_rules(screen, half_on_six="True", pair_bets="True").press(data_move="bet player-pair 5")
    again = Screen(LESSON.play(baccarat, seed=1), screen.stored)
    assert again.widget.match.state.pair_stakes == ((5, 0),)
    assert "Banker 1 to 1, half on 6" in again.text
    assert (
        "cannot go with a rotating bank"
        in with_rules(again, bank="rotating", pair_bets="True").text
    )


@pytest.mark.parametrize(
    ("options", "warned"),
    [({}, False), ({"commission": 2}, True), ({"commission": 0, "half_on_six": True}, False)],
)
def test_a_table_that_the_house_would_lose_at_says_so(options, warned):
    rules = baccarat.Rules(**options)
    desk = Screen(LESSON.desk(), {"game:baccarat/x#desk": dumps(baccarat.deal(rules))})
    assert desk.widget.state.rules == rules
    for screen in (Screen(LESSON.play(baccarat, rules)), desk):
        assert (NO_CASINO in screen.text) == warned


def test_the_edges_are_shown_for_each_kind_of_table():
    screen = Screen(LESSON.explore("edges"))
    assert "less 5% 45.86% 1.06%" in screen.text
    assert "11 to 1 7.47% 10.36%" in screen.text
    screen.press("half", name="table")
    assert "half on 6 45.86% 1.46%" in screen.text
    assert "with 6 in 5.39% of coups" in screen.text
    screen.press("2", name="table")
    assert NO_CASINO in screen.text


@pytest.mark.parametrize(("bet", "predicted"), [("banker-half", 985), ("banker-pair", 896)])
def test_a_night_can_be_spent_on_the_other_bets(bet, predicted):
    screen = Screen(LESSON.explore("bankrolls"))
    screen.submit({"bet": bet, "coups": "100", "seed": "2026"})
    screen.let_bots_move()
    assert f"The house edge predicts {predicted}." in screen.text
    ends = [path[-1] for path in screen.widget.paths]
    assert sum(ends) / len(ends) == pytest.approx(predicted, rel=0.05)
    assert {end % 5 for end in ends} == {0}


def test_the_winning_hand_is_not_labelled_with_a_column_heading():
    end = dealt(baccarat.deal(hands=["9H KS", "7D KC"]))
    assert "Câștigă" in Screen(Lesson("baccarat/x", "ro").show(end.view(0))).text


def test_a_cost_is_worked_out_with_the_edge_that_is_shown():
    evening = ask_cost({"bet": "player", "stake": 25, "coups": 1000})
    assert evening.because.text() == "You stake 25,000 in all, and 1.24% of that is 310."
    assert abs(evening.value - 25_000 * baccarat.odds().edge("player")) < evening.tolerance
    stakes = ask_cheapest({"player": 200, "tie": 200, "banker": 200})
    assert (
        "2.48 on Player, 28.72 on Tie and 2.12 on Banker"
        in stakes.judge(next(iter(stakes.verdicts))).reason.text()
    )
