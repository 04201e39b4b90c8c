"""The review at each kind of table: marks, bars, the mistakes again, and the same cards."""

import pytest

from cardlib import cruce, gin, septica, septica_tricks
from cardlib.game import replay
from cardlib.storage import links
from cardlib.storage.saves import GAME, save_of
from cardlib.teaching.coach.bots import LEVELS
from cardlib.teaching.coach.review import grade
from cardlib.teaching.table.same_cards import same_cards
from cardlib.ui import Lesson
from tests.support.helpers import PAGE, Screen, decisions, table
from tests.widgets import test_challenge, test_puzzle
from tests.widgets.test_tables_come_back import restarted


def link_to_the_end(game, seed=3, rules=None, faults=2, **settings):
    """Of a deal whose first choices were the coach's last."""
    match, steady = game.Match(rules, seed), game.bot("steady")
    while not match.state.is_over:
        view = match.state.view_to_move()
        errs = faults and view.seat == 0 and len(view.legal_moves()) > 2
        match, faults = (
            match.play(game.advise(view)[-1].move if errs else steady(view)),
            faults - errs,
        )
    return links.packed(GAME.dumps(save_of(match, {"told": 9999, **settings})))


def ended(game=gin, **given):
    screen = table(game, address=f"{PAGE}#{link_to_the_end(game, **given)}")
    screen.stored["@address"] = PAGE
    return screen


def reviewed(screen):
    screen.press(data_review=True)
    screen.let_bots_move()
    return screen


def test_a_review_opens_with_every_hand_face_up_before_anything_is_judged():
    screen = ended(cruce, faults=0)
    screen.press(data_review=True)
    assert len(screen.cards) == 24
    assert {each["data-mark"] for each in screen.find(data_mark=...)} == {"waiting"}
    screen.press(data_mark="waiting")
    assert screen.find(data_judged=...)


def test_each_decision_has_the_coachs_mark_and_each_legal_move_a_bar():
    screen = reviewed(ended())
    grades = [grade(*each) for each in decisions(screen.widget.table.state, 0)]
    marks = [
        "good" if g.played.good else "mistake" if g.is_clear_mistake else "slip" for g in grades
    ]
    assert [each["data-mark"] for each in screen.find(data_mark=...)] == marks
    screen.press(data_mark="mistake")
    view, played, best = grades[marks.index("mistake")]
    bars = [each["data-value"] for each in screen.find(data_value=...)]
    assert (bars[0], sorted(bars)) == (best.move, sorted(view.legal_moves()))
    widths = [int(each["style"][6:-1]) for each in screen.find(**{"class": "cl-value-bar"})]
    assert widths[0] == 100 > widths[-1] > 0
    assert screen.widget.voice(played.reason) in screen.text
    screen.press(data_value=best.move)
    assert screen.widget.voice(best.reason) in screen.text
    assert restarted(screen).text == screen.text


@pytest.mark.parametrize(
    "game",
    [gin, *(pytest.param(g, marks=pytest.mark.full) for g in (cruce, septica, septica_tricks))],
)
def test_every_move_of_a_deal_can_be_stepped_to(game):
    screen = reviewed(ended(game, rules=game.Rules() if game is gin else game.Rules(2), faults=0))
    for _ in range(len(screen.widget.table.line)):
        screen.press(data_go="later")
        assert "{" not in screen.text
    assert not screen.find(data_go="later", on=...)
    assert "Good decisions" in screen.text


def test_a_mistake_is_set_again_with_the_answer_hidden_and_any_good_move_is_taken():
    screen = reviewed(ended())
    screen.press(data_learn=True)
    retries = screen.widget.review.retries
    view, advice = retries.turn.view, gin.advise(retries.turn.view)
    assert screen.cards == {*map(str, view.hand), *map(str, view.pile[-1:])}
    test_puzzle.make(screen, advice[-1].move)
    assert "Try another" in screen.text
    assert not screen.find(data_value=...) + screen.find(data_suggested=True)
    assert screen.widget.voice.show(advice[0].move.card) not in screen.text
    assert restarted(screen).text == screen.text
    test_puzzle.make(screen, [each.move for each in advice if each.good][-1])
    assert screen.find(data_judged="good")
    screen.press(data_next_fault=True)
    while not screen.find(data_retried=True):
        screen.press(data_show_answer=True)
        screen.press(data_next_fault=True)
    assert f"a good move in 1 of {len(retries.faults)}" in screen.text


def test_the_bots_play_the_same_cards_against_the_same_opponents():
    screen = reviewed(ended(faults=0))
    own = screen.widget.table
    before, end = list(own.line), list(same_cards(own, 0, "expert"))[-1]
    for state, move in zip(replay(own.line[0], end.moves), end.moves, strict=False):
        assert move == gin.bot("steady" if state.to_move else "expert")(state.view_to_move())
    screen.press(data_tab="results")
    screen.let_bots_move()
    ends = screen.widget.review.results.ends
    assert (list(ends), ends["expert"], ends["steady"]) == (list(LEVELS), end, own.state)
    assert "Steady Played just as you did" in screen.text
    assert own.line == before


@pytest.mark.parametrize("game", ["cruce", "gin"])
def test_a_puzzle_is_judged_with_its_open_cards(game):
    screen = test_puzzle.opened(f"{game}/{test_puzzle.DAY}")
    usual = screen.widget.puzzle.usual_move(screen.widget.puzzle.start)
    assert test_puzzle.play_on(screen) == "met"
    assert {each["data-mark"] for each in reviewed(screen).find(data_mark=...)} == {"good"}
    screen.press(data_mark="good")
    screen.press(data_value=usual)
    assert screen.find(data_judged="mistake")


def test_a_challenge_has_a_review_that_comes_back():
    screen = test_challenge.challenge(moves=test_challenge.OPENING)
    test_challenge.play_out(screen, test_challenge.last_legal)
    assert len(reviewed(screen).cards) == 24
    screen.press(data_tab="results")
    screen.let_bots_move()
    assert "You Missed" in screen.text
    assert restarted(screen).text == screen.text
    screen.press(data_close=True)
    assert screen.find(data_goal="missed")


def test_hands_that_are_hidden_on_the_desk_stay_hidden_in_a_review():
    link = link_to_the_end(gin)
    screen = Screen(Lesson("test").desk(), {"@address": f"{PAGE}#{link}"})
    screen.press(data_review="0")
    dealt = screen.widget.table.line[0]
    assert screen.cards == {*map(str, dealt.hands[0]), *map(str, dealt.pile)}
    screen.press("true", name="show-1")
    assert screen.cards > set(map(str, dealt.hands[1]))
