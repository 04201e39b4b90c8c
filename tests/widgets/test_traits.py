"""Widgets combine as those of ipywidgets do: traits to observe, link and set, and presets."""

import json
from fractions import Fraction

import ipywidgets
import pytest
from traitlets import TraitError

from cardlib import baccarat, cruce, gin
from cardlib.ui import Lesson
from cardlib.ui.cells import Notebook
from tests.support.helpers import Screen

COUP = baccarat.deal(hands=["2H 3S", "KC 5H"], stock="6D 4S")


@pytest.fixture
def lesson():
    return Lesson("baccarat/test")


def heard(widget, name):
    values = []
    widget.observe(lambda change: values.append(change.new), name)
    return values


def another_learner(screen):
    screen.stored.clear()
    screen.tell({"type": "hello", "stored": {"@slot": screen.widget.store.slot + "a"}})


def test_a_slider_and_the_buttons_step_together(lesson):
    steps = lesson.steps(COUP)
    slider, screen = ipywidgets.IntSlider(max=steps.last_step), Screen(steps)
    shown, states = lesson.show(""), heard(steps, "state")
    link = ipywidgets.link((slider, "value"), (steps, "step"))
    ipywidgets.dlink((steps, "state"), (shown, "cards"), lambda state: state.player)
    slider.value = slider.max
    assert states == [steps.state]
    assert steps.state.winner == "banker"
    assert {"6D", "4S"} < screen.cards
    assert Screen(shown).cards == {"2H", "3S", "6D"}
    screen.press(data_step="back")
    assert slider.value == steps.step == slider.max - 1
    link.unlink()
    slider.value = 0
    assert steps.step == slider.max - 1


def test_a_step_that_the_notebook_sets_comes_before_that_of_a_reload(lesson):
    first, again, edited = (lesson.steps(COUP) for _ in range(3))
    screen = Screen(first)
    first.step, edited.step = 3, 2
    for steps in (again, edited):
        Screen(steps, places=screen.places)
    assert (again.step, edited.step) == (3, 2)


def test_an_observer_that_is_taken_off_hears_no_more(lesson):
    steps, gone = lesson.steps(COUP), []
    steps.observe(gone.append)
    kept = heard(steps, "step")
    steps.step = 1
    assert {change.name for change in gone} == {"step", "state"}
    steps.unobserve(gone.append)
    steps.step = 2
    assert (len(gone), kept) == (2, [1, 2])


def test_interact_sets_the_cards(lesson):
    shown = lesson.show("AS", labels=["one"])
    screen = Screen(shown)
    menu = ipywidgets.interactive(lambda hand: setattr(shown, "cards", hand), hand=["AS", "9h kd"])
    assert "one" in screen.text
    menu.children[0].value = "9h kd"
    assert (screen.cards, str(shown.cards), shown.labels) == ({"9H", "KD"}, "9H KD", ())
    shown.labels = ["nine", "nothing"]
    assert "nothing" in screen.text


def test_answers_are_observed_for_one_learner_after_another(lesson):
    question, shown = lesson.exercise("sum", "9C 5D", ask="total"), lesson.show("AS")
    screen, done, answers = Screen(question), heard(question, "done"), heard(question, "answer")
    for _ in range(2):
        screen.submit({"answer": "1/2"})
        screen.submit({"answer": " 4 "})
        another_learner(screen)
    assert (done, answers) == ([True, False] * 2, [Fraction(1, 2), 4, None] * 2)
    screen, shown.cards = Screen(shown), "KD"
    another_learner(screen)
    assert screen.cards == {"KD"}


def test_an_answer_is_a_button_s_words_or_the_card_touched(lesson):
    choice = lesson.ask("a", "Which?", choices={"Yes": "It is.", "No": "No."}, answer="Yes")
    touch = lesson.ask("b", "Which?", show="AS KD", answer="KD", why="So.")
    for question in (choice, touch):
        Screen(question).press(data_answer=...)
    assert (choice.answer, choice.done, touch.answer.text, touch.done) == ("Yes", True, "AS", False)


def test_a_drill_is_done_at_its_goal(lesson):
    drill = lesson.drill("total", goal=1)
    done, screen = heard(drill, "done"), Screen(drill)
    screen.submit({"answer": drill.question.solutions[0]})
    assert (done, drill.answer) == ([True], drill.question.value)


def test_a_challenge_s_answer_is_the_learner_s_moves():
    challenge = Lesson("cruce/test").challenge("bid", cruce.deal(seed=3))
    answers, screen = heard(challenge, "answer"), Screen(challenge)
    screen.press(data_move="bid 2")
    screen.let_bots_move()
    assert (answers, challenge.done) == ([("bid 2",)], False)


def test_a_table_s_state_is_observed_and_never_sent(lesson):
    table = lesson.play("gin", seed=1)
    states = heard(table, "state")
    assert (table.state, table.match) == (None, None)
    Screen(table).press(data_move="take")
    assert [state.moves for state in states] == [(), ("take",)]
    assert table.match.state is states[-1]
    assert not {"state", "match"} & set(table.get_state())
    sent = json.dumps([table.get_state(), table.frame])
    assert not [card for card in table.state.hands[1] if f'"{card}"' in sent]
    with pytest.raises(TypeError, match="cannot be synced"):
        ipywidgets.jsdlink((table, "state"), (ipywidgets.Label(), "value"))


def test_what_cannot_be_set_or_observed_says_why_and_changes_nothing(lesson):
    steps, shown = lesson.steps(COUP), lesson.show("AS")
    question, slider = lesson.exercise("sum", "9C 5D", ask="total"), ipywidgets.IntSlider()
    for widget, name, value, why in [
        (question, "done", True, "read-only"),
        (steps, "state", COUP, "read-only"),
        (steps, "stpe", 1, "It has step, last_step and state"),
        (lesson.explore("totals"), "lit", 1, "nor any other"),
        *((steps, "step", bad, "from 0 to") for bad in (-1, 99, "2", 1.5, True, None)),
        (shown, "cards", "AS ZZ", "ZZ"),
        (shown, "cards", gin.deal(seed=1), "from gin"),
        (shown, "labels", ["a", "b"], "one for each card"),
    ]:
        frame = widget.frame
        with pytest.raises(TraitError, match=why):
            setattr(widget, name, value)
        assert widget.frame is frame
    with pytest.raises(TraitError, match="no trait called “dnoe”"):
        question.observe(print, ["done", "dnoe"])
    with pytest.raises(TraitError, match="not a function"):
        question.observe("done", print)
    with pytest.raises(TypeError, match="no trait"):
        ipywidgets.link((slider, "value"), (question, "step"))
    with pytest.raises(TraitError, match="read-only"):
        ipywidgets.dlink((slider, "value"), (question, "done"))


def test_an_observer_that_raises_stops_nothing_else(lesson, caplog):
    steps = lesson.steps(COUP)
    steps.observe(lambda change: 1 / (change.new - 1), "step")
    screen, later = Screen(steps), heard(steps, "step")
    screen.press(data_step="next")
    assert "An observer of “step” failed with ZeroDivisionError" in screen.text
    screen.press(data_step="next")
    assert "failed" not in screen.text
    assert later == [1, 2]
    assert "ZeroDivisionError" in caplog.text


def test_traits_work_with_no_jupyter_as_on_a_built_site():
    notebook = Notebook()
    question, shown = notebook.run(
        """from cardlib.ui import Lesson
lesson = Lesson("baccarat/test")
question, shown = lesson.exercise("sum", "9C 5D", ask="total"), lesson.show("AS")
question.observe(lambda change: setattr(shown, "cards", f"{change['new']}H"), names="answer")
display(question, shown)"""
    )
    Screen(question.content).submit({"answer": "4"})
    assert Screen(shown.content).cards == {"4H"}
    with pytest.raises(ValueError, match="read-only"):
        notebook.run("question.done = False")


@pytest.mark.parametrize(
    ("name", "presets", "sign"),
    [
        ("shoe", {"decks": 6, "removed": "4 4"}, '"16"'),
        ("shoe", {"decks": 1, "removed": "4H"}, "so far: 1 card"),
        ("any-cards", {"player": "9D KC", "banker": "7 Q"}, '"9D"'),
        ("why-table", {"total": 3, "third": 8}, "worth 8"),
        ("frequencies", {"coups": 100}, "After 100 coups"),
        ("bankrolls", {"bet": "tie", "coups": 100, "seed": 777}, '"777"'),
        ("edges", {"commission": 4}, '"value": "4", "on"'),
        ("edges", {"half_on_six": True}, '"value": "half", "on"'),
        ("totals", {"totals": [8, 9]}, "32 of"),
        ("class-samples", {"counts": [9, 12], "size": 20}, "52.5%"),
        ("pack", {"card": "10S"}, "X of verde: the"),
        ("cut", {"cards": "9H 9C"}, '"9H"'),
        ("packet", {"cards": "AH 10H"}, "2 cards more"),
    ],
)
def test_an_explorer_starts_as_preset_for_each_learner(lesson, name, presets, sign):
    usual, screen = Screen(lesson.explore(name)), Screen(lesson.explore(name, **presets))
    another_learner(screen)
    assert sign in json.dumps(screen.widget.frame["tree"])
    assert sign not in json.dumps(usual.widget.frame["tree"])


@pytest.mark.parametrize(
    ("name", "presets", "why"),
    [
        ("shoe", {"deck": 6}, "It has decks and removed"),
        ("shoe", {"decks": 9}, "from 1 to 8, not 9"),
        ("shoe", {"decks": 1, "removed": "4 4"}, "4S"),
        ("any-cards", {"player": "9"}, "from 2 to 3, not 1"),
        ("frequencies", {"coups": 7}, "10, 100, 1000"),
        ("edges", {"commission": 4, "half_on_six": True}, "not both"),
        ("class-samples", {"size": 0}, "0"),
        ("packet", {"cards": "AH AH"}, "twice"),
    ],
)
def test_a_bad_preset_is_named(lesson, name, presets, why):
    with pytest.raises(ValueError, match=why):
        lesson.explore(name, **presets)
