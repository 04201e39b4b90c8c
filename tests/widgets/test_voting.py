"""A class that votes: its wall, its phones, and what is left afterwards."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest

from cardlib.reasons import Voice
from cardlib.registry import game_names
from cardlib.site.rooms.register import ROOM
from cardlib.storage.formats import LEARNER, RESULTS, TOPIC
from cardlib.storage.record import Learner, Subject
from cardlib.teaching.questions.asked import Asked
from cardlib.teaching.questions.question import Choose, Group, Number, topics_of
from cardlib.teaching.questions.teachers_own import Draft
from cardlib.ui.classroom.class_results import ClassResults
from cardlib.ui.classroom.homework_shelf import Shelf
from cardlib.ui.rooms.room import Member
from cardlib.ui.rooms.voting.wall import KEEP_SECONDS
from tests.support.helpers import Screen
from tests.support.voting import Class, on_topic

SAMPLES = Path(__file__).parents[1] / "samples"
DOWN, UP = "PageDown", "PageUp"
REASONS = {"Hearts": "Because of hearts.", "Clubs": "Clubs are black.", "Spades": "So are spades."}
RED = Draft("Which is red?", None, "Hearts", None, {}, "A secret hint").choice(REASONS)
COLOUR = Asked("colour", "gin", RED, Subject("gin", "deadwood"), title="Colours")
CHANCE = Draft("What chance?", None, "4/13", "Four ranks.", {"1/13": "One rank."}, "")
NUMBER = Asked("number", "gin", CHANCE.number(Voice()))
TOPICS = [f"{game}/{topic}" for game in game_names() for topic in topics_of(game)]


def state(phone):
    return phone.find(data_phone=...)[0]["data-phone"]


def tallies(room):
    return [each["data-tally"] for each in room.wall.find(data_tally=...)]


def kept(room):
    return [each for each in room.wall.sent if each["type"] == "keep"][-1]


def practice(phone):
    text = phone.stored.get("topic:gin/deadwood")
    return text and "".join(TOPIC.loads(text).days.values())


@pytest.mark.parametrize(("chosen", "went"), [((0, 0, 0, 1), "right"), ((0, 1, 1, 1), "")])
def test_the_page_learns_how_most_answered_only_with_the_answer(chosen, went):
    room = Class("Ana", "Bob", "Cip", "Dan")
    room.put(COLOUR)
    room.wall.press(data_start=True)
    room.choose(*chosen)
    room.key(DOWN)
    assert room.wall.find(data_went="")
    room.key(DOWN)
    assert room.wall.find(data_went=went)


def test_nothing_of_the_answer_or_the_tally_is_sent_until_it_is_shown():
    sent = []
    room = Class("Ana", "Bob", "Cip", "Dan", listener=lambda to, what: sent.append((to, what)))
    room.put(COLOUR)
    assert {state(phone) for phone in room.pupils} == {"waiting"}
    room.wall.press(data_start=True)
    room.choose(1, 1, 2)
    assert room.wall.find(data_votes="3")
    assert "3 of 4 have answered" in room.wall.text
    assert not tallies(room)
    room.key(DOWN)
    assert tallies(room) == ["0", "2", "1"]
    assert not room.wall.find(data_right=True)
    frames = json.dumps([what for to, what in sent if to is not room.wall or "tree" in what])
    for secret in (*REASONS.values(), "secret hint", "solution", "topic:"):
        assert secret not in frames
    room.key(DOWN)
    ana, _, cip, dan = (phone.text for phone in room.pupils)
    assert "Clubs are black." in ana
    assert "So are spades." in cip
    assert "Clubs are" not in cip
    assert "did not answer" in dan
    assert "Because of hearts." in dan
    wall = room.wall.text
    assert "Because of hearts." in wall
    assert "Clubs are black." in wall
    assert "So are" not in wall
    assert not room.wall.find(data_state=...)
    assert not room.wall.find(data_keys=DOWN)


@pytest.mark.parametrize(("right", "phase"), [(2, "tally"), (3, "talk"), (7, "talk"), (8, "tally")])
def test_a_talk_is_suggested_when_30_to_70_in_100_are_right(right, phase):
    room = Class(*"ABCDEFGHIJ")
    room.ask(COLOUR)
    room.choose(*[0] * right, *[1] * (10 - right))
    room.key(DOWN)
    assert room.phase == phase
    assert bool(tallies(room)) == (phase == "tally")


def test_the_votes_so_far_are_kept_though_the_teachers_tab_closes_before_the_vote_does():
    room = Class("Ana", "Bob", "Cip")
    room.ask(COLOUR)
    for chosen, states in (((0,), ["r", "n", "n"]), ((None, 1), ["r", "w", "n"])):
        room.choose(*chosen)
        room.wait(KEEP_SECONDS)
        assert [row.result.states for row in RESULTS.loads(kept(room)["text"]).rows] == states
    assert room.phase == "voting"


def test_a_second_vote_gives_both_tallies_the_grid_and_practice():
    room = Class("Ana", "Ana", "=Cip", "Dan")
    room.ask(COLOUR)
    room.choose(0, 1, 1)
    room.key(DOWN, DOWN)
    room.choose(0, 0, 2)
    room.key(DOWN, DOWN)
    assert tallies(room) == ["1 2", "2 0", "0 1"]
    assert [practice(phone) for phone in room.pupils] == ["r", "w", "w", None]
    message = kept(room)
    rows = {row.label: row.result.states for row in RESULTS.loads(message["text"]).rows}
    assert rows == {"Ana": "r", "Ana (2)": "h", "=Cip": "w", "Dan": "n"}

    room.wall.press(name="spreadsheet")
    sheet = room.wall.sent[-1]["text"]
    assert {row[0]: row[-1] for row in csv.reader(sheet.splitlines()[1:])}["Ana (2)"] == (
        "Right after talking"
    )
    address = f"https://school.test/homework#results={room.kind.id}"
    panel = ClassResults(Voice(), None)
    later = Screen(panel, {message["key"]: message["text"], "@address": address})
    assert "from 1 of them: Spades" in later.text
    assert not later.find(name="chat")
    later.press(name="spreadsheet")
    assert later.sent[-1]["text"] == sheet
    assert "\n=Cip" not in sheet


def test_the_grid_takes_two_touches_and_leaves_at_the_next_step():
    room = Class("Ana")
    room.ask(COLOUR)
    room.choose(1)
    room.key(DOWN)
    room.wall.press(name="grid")
    assert not room.wall.find(data_state=...)
    room.wall.press(name="yes")
    assert room.wall.find(data_state="w", aria_label=...)
    room.key(DOWN)
    assert not room.wall.find(data_state=...)


def test_two_tabs_are_one_vote_and_one_miss_and_a_sleeper_catches_up():
    room = Class("Ana", "Bob")
    ana, bob = room.pupils
    room.ask(COLOUR)
    tab = ana.again()
    room.choose(0, 1)
    assert state(tab) == "sent"
    tab.press(data_change=True)
    room.choose(None, None, 2)
    bob.hang_up()
    room.key(DOWN, DOWN)
    assert tallies(room) == ["0", "1", "1"]
    assert practice(bob) is None
    assert practice(ana) == practice(ana.again()) == practice(bob.again()) == "w"


def test_another_name_at_one_browser_is_another_learner():
    room = Class()
    stored = {"learner:first": LEARNER.dumps(Learner("a" * 12, "Ana", 0))}
    phone = room.knock(stored=stored)
    assert phone.find(name="name")[0]["value"] == "Ana"
    phone.submit({"name": "Ana"})
    phone.press(**{"class": "cl-button cl-quiet"})
    phone.widget.receive(
        {
            "type": "action",
            "name": "field:join",
            "value": {"name": "Ana"},
            "revision": phone.widget.frame["revision"],
        }
    )
    room.knock(stored=stored | {"@slot": phone.sent[-1]["slot"]})
    assert [each.label for each in room.kind.pupils] == ["Ana", "Ana (2)"]


def test_a_restart_or_another_screen_loses_no_vote_and_a_latecomer_joins():
    room = Class("Ana", "Bob")
    room.ask(COLOUR)
    room.choose(0, 1)
    room.key(DOWN, DOWN)
    room.choose(2)
    room.put(NUMBER)
    room.put(None)
    room.restart()
    room.put(COLOUR)
    room.restart()
    room.join("Cip")
    assert [state(phone) for phone in room.pupils] == ["sent", "asking", "asking"]
    room.key(DOWN)
    assert tallies(room) == ["1 0", "1 0", "0 1"]


def test_a_removed_name_takes_its_vote_and_a_stranger_sees_nothing():
    room = Class("Ana", "Rude")
    room.ask(COLOUR)
    room.choose(0, 1)
    room.wall.press(data_member="Rude")
    room.wall.press(name="yes")
    assert "1 of 1 " in room.wall.text
    assert "Rude" not in room.wall.text
    assert "red" not in room.knock(Member(9)).text


def test_only_the_wall_moves_the_class_on_and_a_late_press_counts_once():
    room = Class("Ana", "Bob")
    room.ask(COLOUR)
    (close,), revision = room.wall.find(data_keys=DOWN), room.wall.widget.frame["revision"]
    press = {"type": "action", "name": close["on"], "revision": revision}
    room.pupils[0].tell(press)
    room.pupils[0].tell(press | {"name": "repeats:put", "value": ""})
    room.choose(0, 0)
    assert room.phase == "voting"
    room.wall.tell(press)
    room.wall.tell(press)
    assert room.phase == "tally"


def test_a_vote_redraws_that_phone_and_the_wall_alone(monkeypatch):
    room = Class("Ana", "Bob")
    room.ask(COLOUR)
    monkeypatch.setattr(room.pupils[1].widget, "draw", pytest.fail)
    room.pupils[0].press(data_answer=True)
    assert state(room.pupils[0]) == "asking"  # until the vote has been saved
    room.wait(0.2)
    assert state(room.pupils[0]) == "sent"
    assert room.wall.find(data_votes="1")


def test_a_number_is_judged_as_typed_and_no_typed_word_reaches_the_wall():
    room = Class(*"ABCDEF")
    room.ask(NUMBER)
    typed = ["4/13", "0.308", "30.8", "0.3", "  007 ", "7"]
    room.pupils[0].submit({"answer": "rude"})
    assert state(room.pupils[0]) == "asking"
    assert room.pupils[0].widget.complaint
    for phone, answer in zip(room.pupils, typed, strict=True):
        phone.submit({"answer": answer})
    room.key(DOWN, UP)
    assert [bool(phone.find(data_own="right")) for phone in room.pupils] == [True] * 3 + [False] * 3
    wall = room.wall.text
    assert "less than 7." in wall
    assert "007" not in wall
    assert "rude" not in wall


def test_follow_ons_and_a_fresh_question_each_have_a_column():
    room = Class("Ana")
    room.ask(COLOUR._replace(question=replace(RED, then=RED)))
    room.choose(0)
    room.key(DOWN, DOWN, DOWN)
    assert practice(room.pupils[0]) is None
    room.choose(1)
    room.key(DOWN, DOWN)
    room.wall.press(data_step="fresh")
    room.wait(1)
    assert state(room.pupils[0]) == "asking"
    assert room.wall.find(data_asked="colour")
    assert room.pupils[0].find(data_card=...)
    assert practice(room.pupils[0]) == "w"
    assert RESULTS.loads(kept(room)["text"]).results[0].states == "rw"


def test_each_phone_deals_one_sample():
    room = Class("Ana", "Bob")
    room.ask(Asked("sample", "baccarat", None, sample=10))
    for phone in room.pupils:
        phone.press(data_deal=True)
    room.wait(0.2)
    wins = [len(phone.find(data_won="banker")) for phone in room.pupils]
    assert room.wall.find(data_samples=f"{wins[0]}/10 {wins[1]}/10")
    assert len(room.pupils[0].find(data_won=...)) == 10
    assert not room.pupils[0].find(data_deal=True)


def test_a_damaged_question_is_refused_and_nothing_is_lost():
    room = Class("Ana")
    room.ask(COLOUR)
    room.choose(0)
    room.wall.press("{}", data_put=True)
    assert room.wall.find(data_refused=True)
    assert state(room.pupils[0]) == "waiting"
    room.put(COLOUR)
    assert room.wall.find(data_votes="1")
    assert not room.wall.find(data_refused=True)


def answer_rightly(phone, question):
    solution = question.solutions[0]
    if isinstance(question, Number):
        return phone.submit({"answer": solution})
    if isinstance(question, Choose):
        buttons = [each for each in phone.find(data_answer=True) if "data-card" not in each]
        if not hasattr(solution, "rank"):
            labels = [each for each in question.verdicts if not hasattr(each, "rank")]
            return phone.act(buttons[labels.index(solution)])
        return phone.press(data_card=solution.text)
    for group in solution if isinstance(question, Group) else [solution]:
        for card in group:
            phone.press(data_card=card.text)
        if isinstance(question, Group):
            phone.press(data_group=True)
    return phone.press(data_check=True)


def marked(name):
    is_quick = name in (
        "gin/deadwood",
        "gin/group",
        "gin/lay-off",
        "cruce/legal",
        "baccarat/banker",
    )
    return pytest.param(name, marks=() if is_quick else pytest.mark.full)


@pytest.mark.parametrize("topic", [marked(each) for each in TOPICS])
def test_every_topic_is_answered_on_a_phone_in_its_own_language(topic):
    room, asked = Class(), on_topic(topic)
    phone = room.join("Ana", lang="ro")
    room.ask(asked)
    assert phone.widget.frame["lang"] == "ro"
    assert not phone.find(data_solution=...)
    answer_rightly(phone, asked.question)
    room.key(DOWN, DOWN)
    assert phone.find(data_own="right")
    assert "Răspunsul tău" in phone.text
    assert room.wall.find(data_right=True, data_tally="1")


def test_a_reason_that_fits_every_answer_is_said_once():
    same = Draft("Which?", None, "A", None, {}, "").choice(dict.fromkeys("AB", "The one reason."))
    room = Class("Ana")
    room.ask(Asked("same", "gin", same))
    room.choose(1)
    room.key(DOWN, DOWN)
    assert [each.text.count("The one reason.") for each in room.phones] == [1, 1]


def test_a_large_class_lists_its_latest_names_until_all_are_asked_for(monkeypatch):
    monkeypatch.setattr("cardlib.ui.rooms.voting.wall.MOST_NAMES", 2)
    wall = Class(*"ABC").wall
    assert [each["data-member"] for each in wall.find(data_member=...)] == ["B", "C"]
    wall.press(name="names")
    assert len(wall.find(data_member=...)) == 3


def test_a_stored_class_opens():
    saved, room = (
        ROOM.loads((SAMPLES / "room-class-1.json").read_text()),
        Class(),
    )
    room.room.members = {each.id: Member(*each) for each in saved.members}
    room.kind.restore(saved.state)
    room.changed()
    room.settle()
    assert tallies(room) == ["1 2", "1 0", "0 0"]


def test_stored_results_open():
    book = RESULTS.loads((SAMPLES / "class-2-live.json").read_text())
    assert [row.result.states for row in book.rows] == ["r", "w"]
    shelf = Shelf(Voice(), lambda game: Voice(), None)
    assert shelf.posed_live(book.live["0"]).question.verdicts == RED.verdicts
