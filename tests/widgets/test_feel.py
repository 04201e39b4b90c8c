"""A table asks for no touch that decides nothing, and its frames say what is to move and sound."""

from pathlib import Path

import pytest

from cardlib import cruce, gin, septica, septica_tricks
from cardlib.storage.formats import SOUND
from cardlib.teaching.coach.bots import bot_for
from cardlib.teaching.table.seating import Seating
from cardlib.ui.boards import board_for
from cardlib.ui.table.stage import table_for
from tests.support.helpers import Screen, Seat, table


def touch(screen):
    """Lead on if asked, or else make a bot's move. Says whether there was a choice to make."""
    if screen.find(data_onward=...):
        screen.press(data_onward=...)
        return False
    view = screen.widget.viewer.view
    move = bot_for(view.rules.game, "beginner", 1)(view)
    if screen.find(data_move=move):
        screen.press(data_move=move)
    else:  # it takes several touches
        screen.widget._run(screen.widget._move, move)
    return len(view.legal_moves()) > 1


def play_until(screen, **mark):
    for _ in range(3000):
        if screen.find(**mark):
            return screen
        screen.press(data_after=...) if screen.find(data_after=...) else touch(screen)
    raise AssertionError(f"never reached {mark}")


def only_move(screen):
    """Play on until the learner has one legal card among several."""
    while len((view := screen.widget.viewer.view).legal_moves()) != 1 or len(view.hand) < 2:
        screen.press(data_after=...) if screen.find(data_after=...) else touch(screen)
    return view


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_cruce_deal_takes_one_touch_beyond_its_decisions(players):
    screen = table("cruce", cruce.Rules(players, pairs=players == 4), seed=players)
    match, idle = screen.widget.own.table, []
    while not screen.find(data_summary=True) and len(match.match.past) < 3:
        screen.let_bots_move()
        deal = len(match.match.past)
        idle += [] if touch(screen) else [deal]
    assert idle == list(range(len(idle))) != []


def test_the_count_shows_whole_with_its_verdict_and_steps_on_request():
    stored = {}
    screen = play_until(table(seed=197, stored=stored), data_onward="deal")
    whole = screen.text
    assert screen.widget.viewer.news[0] == screen.widget.table.state.count.verdict
    assert table(seed=197, stored=stored).text == whole
    screen.press(data_in_steps=True)
    for _ in range(3):
        assert not screen.find(data_after=...)
        screen.press(data_onward="count")
    assert screen.text == whole


def test_a_guided_table_waits_for_a_forced_card_and_for_each_step_of_the_count():
    screen = table(seed=197, guided=True)
    only_move(screen)
    assert not screen.find(data_after=...)
    play_until(screen, data_onward="count")
    for _ in range(4):
        assert not screen.find(data_after=...)
        screen.press(data_onward="count")
    assert screen.find(data_onward="deal")


def test_a_forced_card_waits_for_a_refusal_to_be_read_and_can_be_switched_off():
    stored = {}
    screen = table(seed=197, stored=stored)
    view = only_move(screen)
    assert screen.find(data_after=1900)
    assert "your only move" in screen.text
    screen.press(data_card=view.hand.without(view.legal_moves()[0].card)[0].text)
    assert screen.widget.complaint
    assert not screen.find(data_after=...)
    screen.press("false", name="forced")
    assert not table(seed=197, stored=stored).find(data_after=...)
    screen.press("true", name="forced")
    screen.press(data_after=...)
    assert screen.widget.table.state.moves[-1] == view.legal_moves()[0]


def test_among_people_only_a_last_card_plays_itself_and_each_counts_at_their_own_pace():
    board = board_for("cruce")
    shared = table_for(board, Seating({0: "Ana", 1: "Bogdan"}))
    shared.sit_down(cruce.Match(seed=197), 1)
    screens = [Screen(Seat(board, shared, seat)) for seat in (0, 1)]
    forced = set()
    while (seat := shared.state.to_move) is not None:
        view = shared.state.view(seat)
        if seat < 2 and len(view.legal_moves()) == 1:
            forced.add((len(view.hand) == 1, bool(screens[seat].find(data_after=...))))
        shared.play(bot_for("cruce", "beginner", 1)(view))
    assert forced == {(True, True), (False, False)}
    screens[0].press(data_after=...)
    assert [screen.widget.viewer.all_told for screen in screens] == [True, False]


def test_a_coup_deals_itself_and_a_sitting_can_be_summed_up():
    screen = table("baccarat", seed=1)
    screen.press(data_move="bet player 5")
    screen.press(data_move="deal")
    screen.let_bots_move()
    screen.press(data_so_far=True)
    assert "Coups played: 1" in screen.text
    assert "luck" in screen.text
    screen.press(data_onward="deal")
    assert not screen.find(data_summary=True)


@pytest.mark.parametrize("game", ["cruce", "septica_tricks"])
@pytest.mark.parametrize(("pace", "stays"), [("slow", 2000), ("normal", 1450), ("fast", 500)])
def test_a_finished_trick_stays_and_names_its_taker(game, pace, stays):
    screen = table(game, seed=197)
    screen.press(pace, name="pace")
    play_until(screen, data_stays=stays)
    assert screen.find(data_to=f"seat-{screen.widget.table.state.leader}")
    assert screen.widget.viewer.pause > stays


@pytest.mark.parametrize(
    ("rules", "cue", "words"),
    [
        (cruce.Rules(), "call", {"Forty!", "Twenty!"}),
        (gin.Rules(), "knock", {"Knock!", "Gin!"}),
        (septica.Rules(players=2), "call", {"Ultima!"}),
    ],
)
def test_a_call_is_a_moment(rules, cue, words):
    screen = play_until(table(rules.game, rules, seed=197), data_cue=cue)
    (moment,) = (node for node in screen.nodes() if node[1].get("class") == "cl-moment")
    assert {text for node in screen.nodes(moment) for text in node[2] if text in [*words]}
    assert screen.widget.viewer.pause == 1900


@pytest.mark.parametrize(
    "rules",
    [gin.Rules(target=1), septica.Rules(players=2, target=1), septica_tricks.Rules(target=1)],
)
def test_a_match_ends_on_a_summary_that_outlives_a_reload(rules):
    stored = {}
    screen = play_until(table(rules.game, rules, seed=3, stored=stored), data_onward="match")
    assert screen.find(data_summary=True)
    assert screen.find(data_winner=...)
    assert f"Deals played: {len(screen.widget.match.sheet)}" in screen.text
    assert table(rules.game, rules, seed=3, stored=stored).text == screen.text


def test_announcing_is_the_obvious_button():
    screen = play_until(table(seed=197), **{"class": "cl-quiet-leads"})
    buttons = [attrs for attrs in screen.find(data_move=...) if "cl-button" in attrs["class"]]
    looks = {(attrs["data-move"].split()[0], attrs["class"].split()[-1]) for attrs in buttons}
    assert looks == {("announce", "cl-primary"), ("play", "cl-quiet")}


def test_the_sound_setting_opens():
    assert SOUND.loads((Path(__file__).parents[1] / "samples/sound-1.json").read_text()).on
