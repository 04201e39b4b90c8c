"""Before a class, nothing is judged or told until the teacher reveals it."""

import pytest

from cardlib.chance import Chance
from cardlib.reasons import Voice
from cardlib.registry import game_names
from cardlib.teaching.questions.question import in_turn, judge, topics_of
from cardlib.ui import Lesson
from cardlib.ui.boards import board_for
from cardlib.ui.exercises.exercise import Exercise
from tests.support.helpers import Screen


class Projector(Screen):
    def tell(self, message):
        super().tell(message | {"projected": True})

    def next(self):
        self.press(data_keys="PageDown")


def asked(places=None, **question):
    question = question or {"choices": {"Yes": "Too low.", "No": "It must top it."}, "answer": "No"}
    return Projector(Lesson("cruce/mine").ask("q", "Well?", **question), places=places)


@pytest.mark.parametrize("game", game_names())
def test_every_kind_of_question_is_held_back_and_then_told(game):
    for name, topic in topics_of(game).items():
        _, first = topic.draw(Chance(1), 1)
        screen = Projector(Exercise(Voice("ro"), board_for(game), "q", first))
        for question in in_turn(first):
            while screen.find(data_hint=..., on=...):
                screen.press(data_hint=...)
            if screen.find(data_answer=..., on=...):
                screen.press(data_answer=...)
                screen.press(data_answer=...)
            assert screen.find(data_held=...), name
            assert not screen.find(data_solution=...), name
            assert not screen.widget.verdict, name
            screen.next()
            right, why = judge(question, question.solutions[0])
            assert right, name
            assert screen.widget.told
            assert screen.widget.voice(why) in screen.text
            if question.then:
                screen.next()
        assert not screen.find(data_keys="PageDown"), name


def test_a_class_may_change_its_mind_and_hears_both_reasons():
    screen = asked()
    for choice in reversed(screen.find(data_answer=...)):
        screen.act(choice)
    assert "Too low." not in screen.text
    assert "top it" not in screen.text
    screen.next()
    assert "Too low." in screen.text
    assert "The answer is: No." in screen.text
    assert "It must top it." in screen.text
    screen.press(data_keys="PageUp")
    assert "top it" not in screen.text


def test_what_is_typed_is_judged_at_the_reveal():
    screen = asked(answer=44, why="Four aces.")
    screen.submit({"answer": "many"})
    screen.next()
    assert "not a number" in screen.text
    assert screen.find(data_held=...)
    screen.press("44", name="answer")
    assert "Four aces." not in screen.text
    screen.next()
    assert screen.widget.verdict.right


def test_a_reload_keeps_an_answer_shown_to_a_class_but_never_to_a_learner():
    screen = asked(answer=44, why="Four aces.")
    screen.next()
    assert "Four aces." in asked(screen.places, answer=44, why="Four aces.").text
    alone = Lesson("cruce/mine").ask("q", "Well?", answer=44, why="Four aces.")
    assert "Four aces." not in Screen(alone, places=screen.places).text


def test_a_drill_waits_too():
    screen = Projector(Lesson("cruce/mine").drill("who-wins"))
    for _ in range(2):
        screen.press(data_answer=...)
        assert not screen.widget.verdict
        screen.next()
        assert screen.widget.verdict
        screen.press(data_onward=...)
