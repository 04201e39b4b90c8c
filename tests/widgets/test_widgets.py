"""The widgets, worked through their messages with no browser."""

import json
from dataclasses import fields
from functools import partial

import pytest

from cardlib import baccarat, cruce, septica
from cardlib.chance import Chance
from cardlib.registry import find_game, game_names
from cardlib.ui import Lesson
from cardlib.ui.exercises.exercise import Exercise
from tests.rules.test_conformance import face_down
from tests.support import helpers
from tests.support.helpers import Screen, random_rules, widgets_of
from tools.write_notebooks import all_notebooks

table = partial(helpers.table, seed=7)


def rules_form(rules, **changes):
    return {f.name: str(getattr(rules, f.name)) for f in fields(rules)} | changes


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.full] * (seed > 1)) for seed in range(6)]
)
def test_pressing_anything_at_a_table_never_fails_or_shows_a_hidden_card(name, seed):
    game, chance = find_game(name), Chance(seed)
    screen = table(game, random_rules(game, chance), seed=seed)
    deal, hidden, moves = None, set(), 0
    for _ in range(250):
        match = screen.widget.match
        now_hidden = face_down(match.state, 0)
        hidden = now_hidden & hidden if deal == match.state.setup else now_hidden
        deal, moves = match.state.setup, moves + bool(match.state.moves)
        if not match.state.is_over:
            assert not screen.cards & set(map(str, hidden))
        buttons = [a for tag, a, _ in screen.nodes() if tag == "button" and "on" in a]
        useful = [a for a in buttons if {"data-move", "data-after", "data-onward"} & set(a)]
        screen.act(chance.pick(useful if useful and chance.below(3) else buttons))
    assert moves > 50


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, marks=[pytest.mark.full] * ("en" in path.parts[-3:]))
        for path in all_notebooks()
        if path.stem != "lab"
    ],
    ids=lambda path: "/".join(path.parts[-3:]),
)
def test_pressing_anything_in_a_lesson_never_fails(path):
    chance, widgets = Chance(1), widgets_of(path)
    for widget in widgets:
        screen = Screen(widget)
        for _ in range(12):
            if buttons := [a for tag, a, _ in screen.nodes() if tag == "button" and "on" in a]:
                screen.act(chance.pick(buttons))
    slugs = [widget.slug for widget in widgets if isinstance(widget, Exercise)]
    assert len(slugs) == len(set(slugs))


def test_an_illegal_card_can_be_touched_and_says_why():
    screen = table()
    while not (barred := [a for a in screen.find(data_card=..., on=...) if "barred" in a["class"]]):
        screen.act(
            (
                screen.find(data_after=...)
                or screen.find(data_move=...)
                or screen.find(data_onward=...)
            )[0]
        )
    before = screen.widget.match
    screen.act(barred[0])
    assert "You cannot play" in screen.text
    assert screen.widget.match == before


def test_a_double_tap_counts_once():
    screen = table(baccarat)
    tap = {"type": "action", "name": screen.find(data_move="deal")[0]["on"]}
    tap["revision"] = screen.widget.frame["revision"]
    screen.tell(tap)
    screen.tell(tap)
    assert screen.widget.match.state.moves == ("deal",)


@pytest.mark.parametrize(
    "message",
    [
        None,
        {"type": "action"},
        {"type": "action", "name": ["0"], "revision": {}},
        {"type": "action", "name": "field:pace", "value": {"a": 1}},
        {"type": "action", "name": "field:pace", "value": "warp"},
        {"type": "hello", "stored": {}},
    ],
)
def test_a_malformed_message_changes_nothing(message):
    screen = table(seed=None)
    before = screen.widget.match, screen.widget.table.pace
    screen.tell(message)
    assert (screen.widget.match, screen.widget.table.pace) == before


def test_a_browser_cannot_set_traits():
    widget = Lesson("cruce/test").play()
    widget._handle_msg({"content": {"data": {"method": "update", "state": {"_frame": {}}}}})
    assert widget._frame["tree"]


@pytest.mark.parametrize("broken", ["_moved", "draw"])
def test_an_error_in_a_callback_is_logged_shown_and_fails_a_test(broken, caplog, monkeypatch):
    screen = table()
    screen.press(data_move="pass")
    monkeypatch.setattr(screen.widget, broken, lambda: 1 / 0)
    if broken != "draw":
        screen.widget.redraw()
    with pytest.raises(AssertionError):
        screen.press(data_after=...)
    assert "Sorry, something went wrong" in screen.text
    assert "ZeroDivisionError" in caplog.text


def test_steps_go_forward_and_back_and_light_the_chart():
    coup = baccarat.deal(hands=["AH 3S", "KD 5C"], stock="8D")
    screen = Screen(Lesson("test").steps(coup, skip=4, reference=True))
    first = screen.text
    for _ in range(3):
        assert not screen.find(**{"class": "cl-stands cl-here"})
        screen.press(data_step="next")
    assert "So Banker stands" in screen.text
    assert len(screen.find(**{"class": "cl-stands cl-here"})) == 1
    for _ in range(3):
        screen.press(data_step="back")
    assert screen.text == first


def test_the_pack_switch_changes_the_whole_lesson_and_is_remembered():
    stored = {}
    for visit in range(2):
        lesson = Lesson("cruce/test")
        cards, switch = Screen(lesson.show("KH"), stored), Screen(lesson.pack_switch(), stored)
        if visit == 0:
            switch.press("french234", name="pack")
            cards.tell({"type": "stored", "stored": stored})
        assert switch.find(name="pack", value="french234")
        assert cards.find(art="fr-4H", aria_label="the 4 of hearts")
        assert "fr-3H" in str(lesson.show("QH").frame)  # before any browser has shown it
    assert json.loads(stored["pack"])["version"] == 1


def test_a_shared_seed_gives_the_same_bankrolls_and_they_save_as_csv():
    texts = []
    for _ in range(2):
        screen = Screen(Lesson("baccarat/test").explore("bankrolls"))
        screen.submit({"system": "doubling", "bet": "banker", "coups": "100", "seed": "5"})
        screen.press(data_csv=True)
        texts.append(screen.sent[-1]["text"])
    rows = [line.split(",") for line in texts[0].splitlines()]
    assert texts[0] == texts[1]
    assert (len(rows), len(rows[0]), rows[1][1]) == (102, 201, "1000.0")
    screen.submit({"seed": "five"})
    assert "“five” cannot be a seed" in screen.text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Lesson("x", lang="xx"), "no language"),
        (lambda: Lesson("x").drill("legal"), "Pass game="),
        (lambda: Lesson("cruce/x").drill("juggling"), "nothing called “juggling”"),
        (lambda: Lesson("cruce/x").exercise("a", "AH", ask="legal"), "needs a CruceState"),
        (lambda: Lesson("x").exercise("a", cruce.deal(seed=7), ask="legal"), "about to be played"),
        (lambda: Lesson("x").show("AH KH", labels=[1]), "one for each card"),
        (lambda: Lesson("x").steps(cruce.deal(seed=7), "bid 2, bid 1"), "must top it"),
    ],
)
def test_a_mistake_in_a_notebook_gets_a_clear_error(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    ("card", "label"), [("5H", "Follow"), ("JH", "Afterwards"), ("AH", "Afterwards")]
)
def test_septicas_felt_asks_for_the_suit_only_when_it_would_do(card, label):
    position = septica.deal(seed=1, hands=["5H JH AH 3C 4C"], stock="9H").play(f"play {card}")
    words = Screen(Lesson("test").show(position)).text.split()
    assert [word for word in words if word in ("Follow", "Afterwards")] == [label]
