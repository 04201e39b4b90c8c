"""The coach at a table: levels, hints, taking back, the tutor, the review and the duel."""

import re
import sys

import pytest

from cardlib import cruce, gin
from cardlib.registry import find_game, game_names
from cardlib.storage.formats import MISTAKE
from cardlib.storage.saves import loads
from cardlib.teaching.coach.choice import Taught
from cardlib.teaching.coach.review import grade, verdict
from cardlib.teaching.course.manifest import notebooks_folder
from cardlib.teaching.course.tasks import part_of
from cardlib.teaching.table.viewer import is_coached
from cardlib.ui import Lesson
from tests.support.helpers import Screen, decisions
from tests.widgets.test_widgets import table

COACHED = [pytest.param(find_game(name), id=name) for name in game_names() if is_coached(name)]


def at_my_choice(game, seed=7):
    screen = table(game, seed=seed)
    while len(screen.widget.viewer.view.legal_moves()) < 2:
        screen.act((screen.find(data_after=...) or screen.find(data_move=...))[0])
    return screen


def finish_the_deal(screen, choose):
    while not screen.widget.viewer.view.is_over:
        screen.widget._run(screen.widget._move, choose(screen.widget.viewer.view))
        screen.let_bots_move()
    while screen.find(data_onward="count"):
        screen.press(data_onward="count")


@pytest.mark.parametrize("game", COACHED)
def test_advice_is_the_same_when_only_hidden_cards_differ(game):
    first = game.deal(seed=3)
    seen = {"hands": [first.hands[0]], "stock": getattr(first, "pile", ())}
    one, other = (game.deal(seed=seed, **seen) for seed in (4, 5))
    assert one.hands[1] != other.hands[1]
    advice = game.advise(one.view(0))
    game.advise(first.play(first.legal_moves()[0]).view(1))  # so that nothing is remembered
    assert game.advise(other.view(0)) == advice
    assert sorted(each.move for each in advice) == sorted(one.legal_moves())


@pytest.mark.parametrize("game", COACHED)
def test_the_hint_the_expert_and_the_grade_agree(game):
    screen = at_my_choice(game)
    view = screen.widget.viewer.view
    screen.press(data_hint=True)
    move = screen.widget.viewer.hint.move
    assert move == game.bot("expert", seed=99)(view)
    assert grade(view, move).played.cost == 0
    assert screen.widget.voice(game.advise(view)[0].reason) in screen.text
    assert screen.find(data_suggested=True)


@pytest.mark.parametrize("game", COACHED)
def test_a_move_is_taken_back_with_the_bots_replies(game):
    screen = at_my_choice(game)
    before = screen.widget.match
    screen.press(data_move=...)
    screen.let_bots_move()
    assert screen.widget.match != before
    screen.press(data_undo=True)
    assert screen.widget.match == before


@pytest.mark.parametrize("level", ["beginner", "steady", "expert"])
def test_the_opponents_play_at_the_level_chosen(level):
    screen = table(gin)
    screen.press(level, name="level")
    bot, state = gin.bot(level, screen.widget.table.bot_seed), screen.widget.match.state
    finish_the_deal(screen, gin.bot("steady"))
    for move in screen.widget.match.state.moves:
        assert state.to_move == 0 or move == bot(state.view(1))
        state = state.play(move)


def test_the_tutor_speaks_before_a_clear_mistake_and_lets_it_be_played():
    screen = table()
    screen.press("true", name="tutor")
    screen.press(data_move="bid 5")
    assert "Are you sure about “cinci · 5”? " in screen.text
    assert "promises 165" in screen.text
    screen.press(data_rethink=True)
    assert screen.widget.match.state.moves == ()
    screen.press(data_move="bid 5")
    screen.press(data_anyway=True)
    assert screen.widget.match.state.moves == ("bid 5",)


def test_the_tutor_lets_every_good_move_pass():
    good = [each.move for each in cruce.advise(table().widget.viewer.view) if each.good]
    for move in good:
        screen = table()
        screen.press("true", name="tutor")
        screen.press(data_move=move)
        assert screen.widget.match.state.moves == (move,)
    assert 0 < len(good) < 6


def test_after_a_hint_another_move_is_compared_and_a_second_touch_plays_it():
    screen = table()
    screen.press("true", name="tutor")
    screen.press(data_hint=True)
    for bid in ("bid 4", "bid 5"):
        screen.press(data_move=bid)
        assert screen.widget.match.state.moves == ()
    assert "Why not “cinci · 5”?" in screen.text
    screen.press(data_move="bid 5")
    assert screen.widget.match.state.moves == ("bid 5",)


@pytest.mark.parametrize("game", COACHED)
def test_a_move_that_was_compared_is_played_by_one_button(game):
    screen = at_my_choice(game)
    before = screen.widget.match.state
    screen.press(data_hint=True)
    other = next(a for a in game.advise(before.view(0))[:0:-1] if screen.find(data_move=a.move))
    screen.press(data_move=other.move)
    assert screen.widget.voice(other.reason) in screen.text
    screen.press(data_anyway=True)
    assert screen.widget.match.state.moves[len(before.moves)] == other.move


def test_picking_up_a_card_after_a_hint_compares_it():
    screen = at_my_choice(gin)
    screen.press(data_move="stock")
    screen.press(data_hint=True)
    worst = screen.widget.viewer.hint.advice[-1]
    screen.press(data_card=str(worst.move.card))
    assert screen.widget.voice(worst.reason) in screen.text
    screen.press(data_move=worst.move)
    assert screen.widget.match.state.moves[-1] == worst.move


def review_of_an_overbid():
    screen, steady = table(), cruce.bot("steady")
    finish_the_deal(screen, lambda view: "bid 5" if view.phase == "bidding" else steady(view))
    screen.press(data_review=True)
    screen.let_bots_move()
    screen.press(data_mark="mistake")
    return screen


def test_a_review_replays_from_a_decision_and_leaves_the_match_alone():
    screen = review_of_an_overbid()
    ended = screen.widget.current()
    assert "You chose “cinci · 5”: a mistake" in screen.text
    screen.act(screen.find(data_replay=True)[0])
    assert screen.cards == set(map(str, cruce.Match(seed=7).state.hands[0]))
    screen.press(data_move="bid 4")
    assert "Why not “patru · 4”?" in screen.text
    finish_the_deal(screen, cruce.bot("steady"))
    assert screen.widget.match.state.bid < 5
    assert screen.widget.current() == ended
    screen.press(data_onward="review")
    assert "You chose “cinci · 5”" in screen.text
    screen.press(data_close=True)
    assert screen.widget.match == ended[0]


def test_a_clear_mistake_is_kept_for_practice_by_the_tutor():
    def kept(screen):
        return [
            loads(text).moves for key, text in screen.stored.items() if key.startswith(MISTAKE.key)
        ]

    screen = table()
    screen.press("true", name="tutor")
    screen.press(data_move="bid 5")
    assert kept(screen) == []
    screen.press(data_anyway=True)
    assert kept(screen) == [()]


def test_a_review_links_to_a_lesson_only_where_the_lessons_are(monkeypatch, tmp_path):
    monkeypatch.chdir(notebooks_folder() / "en" / "cruce")
    href = review_of_an_overbid().find(data_lesson=True)[0]["href"]
    assert re.fullmatch(r"\.\./cruce/\d\d-\w+\.ipynb#part-[2-9]", href)
    monkeypatch.chdir(tmp_path)
    screen = review_of_an_overbid()
    assert "Lesson: " in screen.text
    assert not screen.find(data_lesson=True)


def test_every_idea_that_a_reason_points_to_is_in_its_lesson():
    modules = [module for name, module in sys.modules.items() if ".coach." in name]
    places = {v for module in modules for v in vars(module).values() if isinstance(v, Taught)}
    assert len(places) > 20
    assert all((notebooks_folder() / "en" / t.course / f"{t.page}.ipynb").is_file() for t in places)
    assert [each for each in places if each.task and not part_of(*each)] == []


def test_a_deal_lost_by_the_expert_is_called_bad_luck():
    expert, steady = cruce.bot("expert"), cruce.bot("steady")
    for seed in range(20):
        state = cruce.deal(seed=seed)
        while (seat := state.to_move) is not None:
            state = state.play((steady if seat else expert)(state.view(seat)))
        if state.scores[0] < state.scores[1]:
            break
    grades = [grade(*each) for each in decisions(state, 0)]
    assert all(each.played.good for each in grades)
    assert "that was bad luck" in verdict(state, 0, grades).text("en")


def duel(bot, against="steady"):
    screen = Screen(Lesson("cruce/test").duel(bot, against, deals=40))
    screen.press(key="go")
    screen.let_bots_move()
    return screen


def test_a_duel_tells_a_stronger_bot_from_an_equal_one():
    assert duel(lambda view: view.legal_moves()[-1]).find(data_result="worse")
    level = duel(cruce.bot("steady"))
    assert level.find(data_result="unclear")
    assert level.find(value="40", max=40)


@pytest.mark.parametrize(
    ("bot", "message"),
    [(lambda view: 1 / 0, "ZeroDivisionError"), (lambda view: "bid 9", "answered “bid 9”")],
)
def test_a_duel_says_what_went_wrong_in_the_learners_bot(bot, message):
    assert message in duel(bot).text
