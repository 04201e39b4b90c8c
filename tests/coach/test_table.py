"""A table and its viewers, with no widget."""

import json
import re
import subprocess
import sys

import pytest

from cardlib import cruce, gin, septica, septica_tricks
from cardlib.reasons import Refusal
from cardlib.teaching.coach.bots import bot_for
from cardlib.teaching.coach.review import advice_on, grade
from cardlib.teaching.table.seating import Seating
from cardlib.teaching.table.table import Table
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui.boards import board_for
from cardlib.ui.table.stage import table_for
from tests.support.helpers import Screen, Seat


def seated(match, humans=(0,), guided=False, **settings):
    viewer = Viewer(Table(Seating(dict.fromkeys(humans, "")), **settings), guided=guided)
    viewer.table.sit_down(match, bot_seed=1)
    return viewer


def apart(match, humans):
    """A viewer of their own for each person."""
    table = Table(Seating(dict.fromkeys(humans, "")))
    table.sit_down(match, bot_seed=1)
    return [Viewer(table, (seat,)) for seat in humans]


def humans_turns(*viewers):
    """Play a deal out, stopping before each human move."""
    table = viewers[0].table
    while not table.state.is_over:
        if viewer := next((each for each in viewers if each.my_turn), None):
            yield viewer
            viewer.attempt(bot_for(table.match.rules.game)(viewer.view))
        else:
            table.bot_moves()


def test_a_viewer_loads_no_widget():
    code = "import sys, cardlib.teaching.table.viewer; sys.exit('cardlib.ui' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("humans", [(0,), (2,), (1, 2)])
def test_each_human_plays_their_own_hand_and_bots_play_the_rest(humans):
    seats = set()
    for viewer in humans_turns(*apart(cruce.Match(seed=7), humans)):
        seats.add(viewer.seat)
        assert viewer.seat == viewer.table.state.to_move
        assert viewer.view.hand == viewer.table.state.hands[viewer.seat]
    assert seats == set(humans)


def test_the_human_at_seat_2_waits_and_can_take_back_only_their_own_move():
    viewer = seated(cruce.Match(seed=7), humans=(2,))
    with pytest.raises(Refusal, match="seat 0 is to move"):
        viewer.attempt("pass")
    next(humans_turns(viewer))
    before = viewer.table.match
    assert viewer.way_back() is None
    viewer.attempt("pass")
    viewer.table.bot_moves()
    viewer.table.go_to(viewer.way_back())
    assert (viewer.table.match, viewer.seat, viewer.news) == (before, 2, ())


def test_two_viewers_each_hear_every_move_as_their_own_seat_saw_it():
    viewers, heard = apart(gin.Match(seed=3), (0, 1)), {0: (), 1: ()}
    for _ in humans_turns(*viewers):
        for viewer in viewers:
            heard[viewer.seat] += viewer.news
            assert heard[viewer.seat] == viewer.table.state.view(viewer.seat).events
    assert heard[0] != heard[1]


def test_among_other_people_only_ones_own_last_move_is_taken_back():
    first, second = apart(cruce.Match(seed=7), (0, 1))
    first.attempt("pass")
    assert (first.way_back(), second.way_back()) == (0, None)
    second.attempt("pass")
    assert (first.way_back(), second.way_back()) == (None, 1)


@pytest.mark.parametrize("game", [cruce, gin, septica, septica_tricks], ids=lambda g: g.__name__)
def test_two_viewers_follow_one_table_and_neither_is_sent_a_card_of_the_others(game):
    board = board_for(game.Rules.game)
    table = table_for(board, Seating({0: "Ana", 1: "Dan"}))
    table.sit_down(game.Match(seed=7), bot_seed=1)
    seen, checked = set(), 0
    screens = [Screen(Seat(board, table, seat)) for seat in (0, 1)]
    while not table.state.is_over:
        hands = table.state.hands
        seen |= {
            card for card in table.state.all_cards() if card not in sum(hands, table.state.stock)
        }
        for seat, screen in enumerate(screens):
            frame = json.dumps(screen.widget.frame, ensure_ascii=False)
            told = str(table.state.view(seat).events)  # such as the mate of an announced card
            assert {card.text for card in hands[seat]} <= screen.cards
            for card in set(hands[1 - seat]) - seen - set(hands[seat]):
                if not re.search(rf"\b{card}\b", told) and card.suit:
                    name = screen.widget.voice.show(card)
                    assert not re.search(rf"\b{card}\b|\b{name}", frame), card
                    checked += 1
        if (mover := table.state.to_move) < 2:
            stage = screens[mover].widget
            stage._run(stage._move, game.bot("steady", 1)(stage.viewer.view))
        else:
            screens[0].press(data_after=...)
    assert checked > 20
    assert all(screen.find(data_onward=...) for screen in screens)


def test_an_ending_is_told_one_event_at_a_time_and_a_save_remembers_how_far():
    viewer = seated(cruce.Match(seed=7), pace="fast", level="beginner")
    list(humans_turns(viewer))
    held_back = viewer.view.events[viewer.told :]
    assert len(held_back) > 1
    viewer.tell(viewer.told + 1)
    again = Viewer(Table())
    again.resume(viewer.table.match, viewer.settings())
    assert again.news == viewer.news == held_back[:1]
    assert again.settings() == viewer.settings()


@pytest.mark.parametrize("damage", [{"pace": "warp"}, {"told": "3"}, {"bot_seed": 4}, {"tutor": 1}])
def test_damaged_settings_change_nothing(damage):
    viewer = seated(cruce.Match(seed=7))
    before = viewer.table.match, viewer.settings()
    with pytest.raises(Refusal, match="damaged"):
        viewer.resume(cruce.Match(seed=8), {"level": "expert", **damage})
    assert (viewer.table.match, viewer.settings()) == before


def test_the_tutor_doubts_a_clear_mistake_until_it_is_played_anyway():
    viewer = seated(cruce.Match(seed=7))
    before, worst, viewer.tutor = viewer.table.match, advice_on(viewer.view)[-1].move, True
    assert grade(viewer.view, worst).is_clear_mistake
    assert not viewer.attempt(worst)
    assert (viewer.table.match, viewer.doubt.played.move) == (before, worst)
    assert viewer.attempt(worst, anyway=True)
    assert (viewer.table.match, viewer.doubt) == (before.play(worst), None)


def test_a_hint_replaces_the_guide_and_lasts_one_turn():
    viewer = seated(cruce.Match(seed=7), guided=True)
    assert viewer.hint.move == bot_for("cruce")(viewer.view)
    viewer.hint.ask()
    assert viewer.hint.move == advice_on(viewer.view)[0].move
    viewer.attempt(viewer.hint.move)
    assert viewer.hint.move is None


def test_a_bot_never_keeps_the_table_waiting_for_an_unseen_move():
    viewer, stops = seated(septica_tricks.Match(seed=0), unseen_moves=("stop",)), 0
    table = viewer.table
    while not table.state.is_over:
        made = len(table.state.moves)
        if viewer.my_turn:
            viewer.attempt(viewer.view.legal_moves()[0])
        else:
            table.bot_moves()
            assert table.state.moves[made] != "stop"
        stops += table.state.moves[made + 1 :].count("stop")
    assert stops
