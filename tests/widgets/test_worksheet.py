import re
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote
from xml.etree import ElementTree

import pytest

from cardlib import art, baccarat, catalogue, cruce
from cardlib.art.ink import picture_url
from cardlib.baccarat.drills.coups import dealt as dealt_out
from cardlib.cards import RANKS, Card
from cardlib.reasons import Voice
from cardlib.registry import game_names
from cardlib.storage.store import ADDRESS
from cardlib.storage.worksheets import Order, fragment_for, read_link
from cardlib.teaching.course.worksheet import checked, questions_of, subjects_of, taught_in
from cardlib.teaching.questions.question import (
    Choose,
    Group,
    Number,
    Select,
    fingerprint,
    topics_of,
)
from cardlib.ui import Lesson
from cardlib.ui.classroom.worksheet_pages import Pages, solution
from cardlib.ui.exercises.posed import Posed
from tests.support.helpers import Screen

LINK = (Path(__file__).parents[1] / "samples" / "worksheet-1.txt").read_text("utf-8").strip()
SAMPLE = Order("baccarat", ("total", "winner"), 2, 4, 2, "7b")
OF_THE_SCREEN = re.compile(r"\b(touch|tap|press|click|atinge|apasă|verifică”)", re.IGNORECASE)


def opened(link="", lang="en", stored=None, places=None):
    stored = (stored or {}) | {ADDRESS: link}
    screen = Screen(Lesson("tools/worksheet", lang=lang).worksheet(), stored, places)
    screen.let_bots_move()
    return screen


def make(screen):
    screen.press(name="make")
    screen.let_bots_move()


def dealt(screen):
    return [attrs["data-card"] for attrs in screen.find(data_card=...)]


def within(node):
    yield node
    for child in node.children:
        if not isinstance(child, str):
            yield from within(child)


def words(node):
    return " ".join(c for each in within(node) for c in each.children if isinstance(c, str))


@cache
def one_of_each(game):
    order = checked(Order(game, questions=len(taught_in(game)), seed="all"))
    return order, list(questions_of(order))


@pytest.mark.parametrize("lang", ["en", "ro"])
@pytest.mark.parametrize("game", game_names())
def test_every_topic_can_be_answered_with_a_pencil(game, lang):
    order, questions = one_of_each(game)
    assert {subject.topic for subject in subjects_of(order)} == set(topics_of(game))
    pages = Pages(order, questions, Voice(lang, "french")).draw()
    _, sheet, key = pages.children
    printed = [node for node in within(sheet) if "data-question" in node.attrs]
    for question, node in zip(questions, printed, strict=True):
        classes = [each.attrs.get("class") for each in within(node)]
        cards = {each.attrs.get("data-card") for each in within(node)}
        options = question.verdicts if isinstance(question, Choose | Select) else ()
        to_circle = {option.text for option in options if isinstance(option, Card)}
        assert to_circle <= cards
        assert sum(each.tag == "li" for each in within(node)) == len(options) - len(to_circle)
        assert ("cl-ink-blank" in classes) == isinstance(question, Number | Group)
        assert bool(to_circle) == bool(re.search("circle|încercuiește", words(node).lower()))
    assert not OF_THE_SCREEN.search(words(sheet) + words(key))
    rows = [node.children for node in within(key) if node.tag == "tr"]
    assert len(rows) == len(questions)
    assert all(words(why).rstrip("”").endswith((".", "!")) for _, _, why in rows)


def test_each_message_for_paper_replaces_one_that_exists():
    prefix = "worksheet.paper."
    codes = [code for code in catalogue.messages("en", "worksheet") if code.startswith(prefix)]
    assert codes
    assert [code for code in codes if not catalogue.has("en", code.removeprefix(prefix))] == []


def test_the_key_matches_the_cards_printed_on_each_version():
    order = checked(Order("baccarat", ("total",), questions=8, versions=3, seed="x"))
    pages = Pages(order, list(questions_of(order)), Voice()).draw()
    values = {"A": 1} | {str(n): n for n in range(2, 10)}
    totals = {}
    for node in within(pages):
        if number := node.attrs.get("data-question"):
            cards = [each.attrs["data-card"] for each in within(node) if "data-card" in each.attrs]
            totals[number] = str(sum(values.get(card[:-1], 0) for card in cards) % 10)
    rows = [node.children for node in within(pages) if node.tag == "tr"]
    key = {re.sub(r"\W", "", words(n)): words(answer.children[0]) for n, answer, _ in rows}
    assert len(key) == 24
    assert key == totals


def test_a_whole_coup_is_dealt_from_the_cards_that_are_printed():
    for question in questions_of(checked(Order("baccarat", ("dealer",), questions=30, seed="x"))):
        (p1, p2), (b1, b2), named = question.shown.player, question.shown.banker, question.prompt
        coup = dealt_out(baccarat.deal(stock=[p1, b1, p2, b2, named["first"], named["second"]]))
        assert solution(question, Voice()).lower() == coup.winner


def test_a_card_to_find_does_not_show_its_name():
    order = checked(Order("cruce", ("find",), questions=6, seed="x"))
    pages = Pages(order, list(questions_of(order)), Voice(pack="hungarian")).draw()
    pictures = [node.attrs["data-ink"] for node in within(pages) if "data-card" in node.attrs]
    assert [name.endswith("-real") for name in pictures] == [True] * 24


def test_the_key_says_which_picture_is_the_card_to_find():
    order = checked(Order("cruce", ("find",), questions=12, seed="x"))
    questions = list(questions_of(order))
    pages = list(within(Pages(order, questions, Voice(pack="hungarian")).draw()))
    printed = [node for node in pages if "data-question" in node.attrs]
    rows = [node for node in pages if node.tag == "tr"]
    for question, node, row in zip(questions, printed, rows, strict=True):
        cards = [each.attrs["data-card"] for each in within(node) if "data-card" in each.attrs]
        place = cards.index(question.prompt["card"].text) + 1
        assert f"picture {place} from the left" in words(row)


@pytest.mark.parametrize("questions", [1, 6, 13, 30])
def test_on_both_sides_each_sheet_and_the_key_start_on_new_paper(questions):
    order = checked(Order("baccarat", questions=questions, versions=2, seed="x"))
    _, *parts = Pages(order, list(questions_of(order)), Voice()).draw().children
    assert [len(part.children) % 2 for part in parts if "data-sheet" in part.attrs] == [0, 0]
    for part in parts:
        for number, page in enumerate(part.children, 1):
            assert f"Page {number} of {len(part.children)}" in words(page)
            assert ("Name" if "data-sheet" in part.attrs else "Teacher's name") in words(page)


def test_a_sheet_printed_alone_gets_no_spare_page():
    order = checked(Order("baccarat", questions=1, seed="x"))
    _, sheet = Pages(order, list(questions_of(order)), Voice()).draw(keys=False).children
    assert len(sheet.children) == 1


@pytest.mark.parametrize("game", game_names())
def test_a_missed_question_is_shown_with_its_right_cards_marked(game):
    for question in one_of_each(game)[1]:
        drawn, right = Posed(game, question, Voice()).solved_felt(), question.solutions[0]
        cards = [n.attrs for n in (within(drawn) if drawn else ()) if "data-card" in n.attrs]
        marked = {c["data-card"] for c in cards if {"data-solution", "data-grouped"} & set(c)}
        if isinstance(question, Group):
            wanted = [card for meld in right for card in meld]
        else:
            wanted = right if isinstance(question, Select) else question.solutions
        assert marked == {each.text for each in wanted if isinstance(each, Card)}
        assert not any("on" in each for each in cards)


def test_the_key_says_how_near_is_near_enough():
    (question,) = questions_of(checked(Order("baccarat", ("cost",), questions=1, seed="x")))
    value, leeway = solution(question, Voice()).replace(",", "").split(" ± ")
    assert question.judge(f"{float(value) + 0.98 * float(leeway):.2f}").right
    assert not question.judge(f"{float(value) + float(leeway) + 1.1:.2f}").right


def test_versions_differ_at_every_number_and_do_not_depend_on_those_after_them():
    order = checked(Order("cruce", ("points", "legal", "highest"), 0, 6, 3, "x"))
    three = [*map(fingerprint, questions_of(order))]
    assert all(len(set(three[number::6])) == 3 for number in range(6))
    assert [*map(fingerprint, questions_of(order._replace(versions=1)))] == three[:6]
    assert [*map(fingerprint, questions_of(order._replace(seed="y")))] != three


def test_the_sample_link_gives_the_same_sheet_in_both_languages():
    assert read_link(LINK) == SAMPLE
    assert LINK.endswith("#" + fragment_for(SAMPLE))
    assert dealt(opened(LINK)) == dealt(opened(LINK, "ro"))
    assert " ".join(dealt(opened(LINK))[:8]) == "7H 7H 8C 7C QS 6S KC QD"


@pytest.mark.parametrize(
    "sent",
    [
        f"<{LINK}>.",
        LINK[:-30] + "\r\n " + LINK[-30:],
        LINK.replace("&", "&amp;"),
        LINK.replace(",", quote(",")),
        LINK + "&utm_source=chat",
        LINK.replace("total,winner", "winner,total").replace("7b", "7-B"),
    ],
)
def test_a_link_survives_mail_and_chat(sent):
    assert checked(read_link(sent)) == SAMPLE


@pytest.mark.parametrize("lang", ["en", "ro"])
@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ("1&game=poker", "poker"),
        ("1&game=gin&topics=meld,<b>x", "<b>x"),
        ("1&game=gin&count=31", "31"),
        ("1&game=gin&count=many", "count=many"),
        ("1&game=gin&versions=7", "7"),
        ("1&game=gin&level=4", "level=4"),
        ("1&game=cruce&pack=tarot", "pack=tarot"),
        ("1&game=gin&seed=a*b", "a*b"),
        ("1&game=cruce&topics=give&count=30&versions=2", "48"),
        ("1&ga", "link"),
        ("2&game=gin", "2"),
        pytest.param("1&game=gin&seed=" + "x" * 5000, "000", id="long"),
    ],
)
def test_a_bad_link_is_named_and_the_form_still_works(fields, named, lang):
    screen = opened(f"w.ipynb#sheet={fields}", lang)
    assert named in screen.widget.complaint
    assert screen.find(name="make")
    assert not screen.find(data_sheet=...)


def test_a_teachers_choices_come_back_by_link_by_code_and_after_a_reload():
    screen = opened("w.ipynb")
    for name, value in {"game": "gin", "questions": "5", "versions": "2", "level": "1"}.items():
        screen.press(value, name=name)
    screen.press("true", name="topic-discard")
    make(screen)
    cards = dealt(screen)
    assert len(screen.find(data_question=...)) == 10
    assert dealt(opened(screen.find(name="link")[0]["value"])) == cards
    assert dealt(opened("w.ipynb", "en", screen.stored, screen.places)) == cards
    screen.press(name="change")
    make(screen)
    assert dealt(screen) == cards
    screen.press(name="change")
    screen.press("", name="seed")
    make(screen)
    assert dealt(screen) != cards


def test_a_trick_of_several_rounds_says_which_card_came_first():
    link = "#sheet=1&game=septica_tricks&topics=taker&count=1&seed=7b&level="
    assert "from left to right" in opened(link + "3").text
    assert "from left to right" not in opened(link + "1").text


def test_sheets_and_keys_print_apart():
    screen = opened(LINK)
    for prints, sheets, keys in (("both", 2, 2), ("sheets", 2, 0), ("keys", 0, 2)):
        screen.press(prints, name="prints")
        assert (len(screen.find(data_sheet=...)), len(screen.find(data_key=...))) == (sheets, keys)


def test_a_sheet_needs_a_topic_and_says_when_one_runs_out():
    screen = opened()
    for topic in ("find", "highest", "points"):
        screen.press("false", name=f"topic-{topic}")
    make(screen)
    assert screen.widget.complaint == "Tick at least one lesson or topic."
    assert "some come twice" in opened("#sheet=1&game=cruce&topics=packet&count=20").text
    assert "some come twice" not in opened(LINK).text


def test_every_card_has_its_own_picture_in_black_and_white():
    french = [rank + suit for rank in RANKS for suit in "HDCS"]
    symbols = {art.symbol(name, "french") for name in (*french, "JOKER", "back")}
    for pack in art.PACKS:
        for real in (False, True):
            symbols |= {art.symbol(card.text, pack, real) for card in cruce.pack.PACK}
    files = {unquote(picture_url(symbol).partition(",")[2]) for symbol in symbols}
    assert len(files) == len(symbols)
    for file in files:
        defined = {part.get("id") for part in ElementTree.fromstring(file).iter()}
        assert set(re.findall("href='#([^']+)'", file)) <= defined
        colours = set(re.findall("(?:fill|stroke|color)='([^']+)'", file))
        assert colours <= {"#000", "#fff", "none", "currentColor"}
