"""Homework with no browser: links, codes as chats mangle them, and what a teacher's page keeps."""

import json
import textwrap
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cardlib.storage import formats
from cardlib.storage.class_book import MOST_PUPILS
from cardlib.storage.hand_ins import HandIn, codes_in
from cardlib.storage.homework import Part, read_homework
from cardlib.teaching.questions.question import fingerprint
from cardlib.ui import Lesson
from tests.support.helpers import Screen, widgets_of
from tests.widgets.test_practice import give
from tools.write_notebooks import ENGLISH

SAMPLES = Path(__file__).parents[1] / "samples"
HOMEWORK = read_homework((SAMPLES / "homework-link-1.txt").read_text())
STEFAN = HandIn(HOMEWORK.id, 1798300000000, "Ștefan Țurcanu", "rwh", ("7",))
ANA = STEFAN._replace(time=STEFAN.time + 5, name="Ana", states="rwn")
CODE = STEFAN.code()


def opened(fragment, stored=None, folder=ENGLISH, lang="en", who="Ana", places=None):
    stored = {} if stored is None else stored
    stored["@address"] = f"http://school/class-results.ipynb?all=1#{fragment}"
    return Screen(
        Lesson("tools/class-results", lang).class_results(str(folder)), stored, places, who
    )


def set_homework(picks, **options):
    teacher = opened(f"set={picks}", **options)
    teacher.press({"title": ""}, name="make")
    return teacher, teacher.find(name="link")[0]["value"].partition("#")[2]


def code_of(pupil):
    pupil.press(name="hand-in")
    return pupil.find(name="code")[0]["value"]


@pytest.fixture
def teacher(tmp_path):
    screen = opened("", folder=tmp_path)
    screen.press(
        {"link": f"see <http://a/#{HOMEWORK.fragment()}>.", "to": "collect"}, name="reopen"
    )
    return screen


def paste(teacher, *texts):
    teacher.press({"chat": "\n".join(texts)}, name="paste")


def drop(teacher, files):
    listed = [[name, content and b64encode(content).decode()] for name, content in files.items()]
    teacher.press(json.dumps(listed), name="files")


def kept(teacher):
    return formats.RESULTS.loads(teacher.stored[f"class:results:{HOMEWORK.id}"]).results


@pytest.mark.parametrize(
    "text",
    [
        textwrap.fill(CODE, 7),
        textwrap.indent(textwrap.fill(CODE, 20), "> > ").replace("\n", "\r\n"),
        f"„{CODE}”",
        f"```{CODE.lower()}```",
        "\N{ZERO WIDTH SPACE}".join(CODE),
        f"[26.12.2026, 18:02] Ștefan: bună ziua{CODE}mulțumesc\n[18:03] Ana: ok 👍",
        f"{CODE}\nAna, replying to {CODE[:40]}…: is that all?",
        CODE * 2,
    ],
)
def test_a_code_is_the_same_however_a_chat_carries_it(teacher, text):
    paste(teacher, text)
    assert kept(teacher) == [STEFAN]
    assert not teacher.widget.screen.problems


def test_no_changed_letter_gives_another_hand_in():
    for at in range(len(CODE)):
        for letter in ("", "A", "7"):
            found = [each.hand_in for each in codes_in(CODE[:at] + letter + CODE[at + 1 :])]
            assert {each for each in found if isinstance(each, HandIn)} <= {STEFAN}


def test_what_does_not_load_is_named_and_the_rest_does(teacher):
    other = ANA._replace(homework="ffffffff", name="Dan")
    newer = CODE.replace("CLHW01", "CLHW04").replace(CODE[10:20], "A" * 10)
    paste(teacher, f"Ion: {ANA.code()[:-9]}", other.code(), CODE, f"Eva: {newer}")
    assert kept(teacher) == [STEFAN]
    assert "Line 1 (Ion): This code is damaged" in teacher.text
    assert "Line 2 (Dan): This hand-in is for other homework" in teacher.text
    assert "Line 4 (Eva): This code is from a newer" in teacher.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1250"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
def test_a_file_is_the_same_however_an_editor_saves_it(teacher, encoding, line_end):
    text = textwrap.fill((SAMPLES / "hand-in-1.txt").read_text("utf-8"), 40)
    drop(teacher, {"s.txt": text.replace("\n", line_end).encode(encoding, "replace")})
    assert kept(teacher) == [STEFAN]


def test_files_load_in_any_encoding_or_a_zip(teacher):
    with ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr("7B/ana.txt", ANA.code())
        archive.writestr("7B/notes.txt", "hello")
    files = {"s.txt": CODE.encode("utf-16"), "all.zip": packed.getvalue(), "film.mp4": None}
    drop(teacher, files)
    assert kept(teacher) == [ANA, STEFAN]
    assert "all.zip/7B/notes.txt: There is no hand-in code" in teacher.text
    assert "film.mp4: That is over 1 MB" in teacher.text


def test_a_class_past_the_limit_is_refused_whole(teacher):
    codes = [ANA._replace(name=f"Pupil {n}").code() for n in range(MOST_PUPILS + 1)]
    paste(teacher, *codes[1:])
    assert "Missed by 1,000 of the 1,000" in teacher.text
    paste(teacher, codes[0])
    assert "Nothing was added" in teacher.text
    assert len(kept(teacher)) == MOST_PUPILS


def test_removing_takes_two_touches(teacher):
    paste(teacher, CODE, ANA.code())
    teacher.press(ANA.pupil, name="remove")
    assert kept(teacher) == [ANA, STEFAN]
    teacher.press(data_remove="yes")
    teacher.press(data_remove="ask")
    assert kept(teacher) == [STEFAN]
    teacher.press(data_remove="yes")
    assert list(teacher.stored) == ["@address", "learner:first"]


def test_results_that_cannot_be_read_are_not_written_over(tmp_path):
    key = f"class:results:{HOMEWORK.id}"
    screen = opened("", {key: "{"}, tmp_path)
    screen.press({"link": HOMEWORK.fragment(), "to": "collect"}, name="reopen")
    assert "left as it was" in screen.text
    assert screen.stored[key] == "{"


def test_a_test_is_the_same_for_the_class_and_a_reload_gives_no_second_try():
    teacher, link = set_homework("test:baccarat")
    one, two = opened(link), opened(link, lang="ro")
    for pupil in (one, two):
        pupil.press(data_begin=0)
    assert fingerprint(one.widget.question) == fingerprint(two.widget.question)
    give(one, rightly=False)
    one = opened(link, one.stored)
    one.press(data_begin=0)
    assert one.widget.run.at == 1
    give(one, rightly=True)
    one.press(name="list")
    paste(teacher, code_of(one))
    assert teacher.widget.screen.book.results[0].states == "wr" + "n" * 13


@pytest.mark.parametrize(
    ("drill", "packs"), [("cruce/points", ["hu", "fr"]), ("gin/meld", ["fr", "fr"])]
)
def test_the_menu_of_packs_changes_a_question_on_cruce_alone(drill, packs):
    lesson = Lesson("tools/class-results")
    link = {"@address": f"http://school/#{set_homework(f'drill:{drill}')[1]}"}
    pupil, menu = (
        Screen(lesson.class_results(str(ENGLISH)), link, who="Ana"),
        Screen(lesson.pack_switch(), link),
    )
    pupil.press(data_begin=0)
    for chosen, shown in zip(("hungarian", "french"), packs, strict=True):
        menu.press(chosen, name="pack")
        pupil.tell({"type": "stored", "stored": link})
        assert {card["art"][:2] for card in pupil.find(art=...)} == {shown}


def test_a_code_is_withdrawn_when_another_tab_does_more():
    code_of(pupil := opened(HOMEWORK.fragment()))
    other = opened(HOMEWORK.fragment(), pupil.stored)
    other.press(data_begin=0)
    give(other, rightly=True)
    pupil.tell({"type": "stored", "stored": pupil.stored})
    assert not pupil.find(name="code")


def test_a_teachers_own_question_comes_back_in_its_own_words(tmp_path):
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell('from cardlib.ui import Lesson\nlesson = Lesson("mine/1")'),
        new_code_cell('choices = {"Red": "So.", "Black": "No."}'),
        new_markdown_cell("## Colours"),
        new_code_cell('lesson.ask("q", "Hearts are?", choices=choices, answer="Red")'),
    ]
    nbformat.write(new_notebook(cells=cells), file := tmp_path / "my lesson.ipynb")
    teacher, link = set_homework("my%20lesson", folder=tmp_path)
    give(exercise := Screen(widgets_of(file)[0]), rightly=False)
    paste(teacher, code_of(opened(link, exercise.stored, tmp_path)))
    assert "Hearts are?" in teacher.text
    assert ": Black" in teacher.text
    assert "The answer: Red" in teacher.text
    assert teacher.find(href=f"{tmp_path}/my%20lesson.ipynb?projector=1#part-2")


@pytest.mark.parametrize(
    ("fragment", "said"),
    [
        (HOMEWORK.fragment()[:-12], "Ask your teacher for the whole link"),
        ("set=cruce/99", "no lesson, drill or test called “cruce/99”"),
        ("results=12345678", "This browser keeps no such homework"),
        *(
            (
                HOMEWORK._replace(parts=(Part(kind, "../x", ("a/b",)),)).fragment(),
                "Not on this site",
            )
            for kind in ("lesson", "drill", "test")
        ),
    ],
)
def test_an_address_that_leads_nowhere_says_why(fragment, said, tmp_path):
    assert said in opened(fragment, folder=tmp_path).text


def test_the_samples_of_these_formats_open():
    def sample(name):
        return (SAMPLES / name).read_text("utf-8")

    assert [each.hand_in for each in codes_in(sample("hand-in-1.txt"))] == [STEFAN]
    assert formats.RESULTS.loads(sample("class-1.json")).results == [STEFAN]
    assert formats.PUPIL.loads(sample("pupil-1.json")) == (HOMEWORK, STEFAN.name)
    assert formats.TRIED.loads(sample("tried-1-given.json")) == ("wrong", "wrong", "1:QH")
