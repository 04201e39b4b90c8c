"""A lab on a site: a page to read, which runs nothing, and a notebook to take away."""

import json
import shutil
from base64 import b64decode
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from cardlib.reasons import Voice
from cardlib.site.cli import main
from cardlib.site.prose import Prepared
from cardlib.site.server.forking import more_libraries
from cardlib.teaching.course.manifest import notebooks_folder
from cardlib.ui import Lesson
from cardlib.ui.classroom.homework_shelf import Shelf
from tests.support.built import build_quickly, unpacked
from tests.support.helpers import Screen
from tests.support.home import home_notes
from tests.support.servers import serving, write_lesson

PRIVATE = {"tags": ["lab-only"]}
OPENING = "from cardlib.ui import Lesson\nlesson = Lesson('club/{}')"
CHECK = "lesson.check('{}', lambda n: ..., like=abs, cases=[1, -2])"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    outputs = [
        v4.new_output("stream", text="<b>45.86%</b>"),
        v4.new_output("stream", name="stderr", text="/home/SECRET_name/a.py: a warning"),
        v4.new_output("display_data", {"text/html": "<table><td>7</td></table>"}),
        v4.new_output("display_data", {"image/png": "AAAA", "text/plain": "A chart"}),
        v4.new_output("error", ename="KeyError", evalue="3", traceback=["SECRET_line"]),
    ]
    secret = [v4.new_output("stream", text="SECRET_output")]
    cells = [
        v4.new_markdown_cell("# My lab\n\nA $x$.", attachments={"a": {"image/png": "SECRET_a"}}),
        v4.new_markdown_cell("SECRET_words", metadata=PRIVATE),
        v4.new_code_cell("'SECRET_code'", metadata=PRIVATE, outputs=secret),
        v4.new_code_cell(OPENING.format("lab"), metadata={"note": "SECRET_note"}),
        v4.new_code_cell("import numpy", outputs=outputs, execution_count=1),
        v4.new_code_cell(CHECK.format("one")),
        v4.new_code_cell(CHECK.format("one")),
        v4.new_code_cell(CHECK.format("two")),
        v4.new_code_cell("solution = abs", metadata={"jupyter": {"source_hidden": True}}),
    ]
    metadata = {"cardlib": {"lab": True}, "widgets": {"state": "SECRET_widget"}}
    nbformat.write(v4.new_notebook(cells=cells, metadata=metadata), folder / "2 my lab.ipynb")
    write_lesson(folder, OPENING.format("first"), CHECK.format("own"), name="1", prose=["# One"])
    return folder


def assert_is_the_lab(html):
    page = BeautifulSoup(html, "html.parser")
    assert "import numpy" in [code.text.strip() for code in page.select(".code")]
    assert [each.text for each in page.select(".printed")] == ["<b>45.86%</b>", "KeyError: 3"]
    assert page.select_one(".drawn td").text == "7"
    assert page.select_one(".drawn img")["alt"] == "A chart"
    assert "solution = abs" in page.select_one("main details:not([open])").text
    link = page.select_one("a[download='2-my-lab.ipynb']")["href"]
    text = b64decode(link.partition(",")[2]).decode()
    nbformat.validate(notebook := nbformat.reads(text, as_version=4))
    assert [cell.source for cell in notebook.cells][-2:] == [CHECK.format("two"), "solution = abs"]
    assert notebook.metadata.kernelspec.name == "python3"
    assert "SECRET" not in html + text
    return page


def outputs_shown(folder, *cells):
    """Each cell is its code and its number in the run. One that starts with # is private."""
    made = [
        v4.new_code_cell(
            code.removeprefix("#"),
            metadata=PRIVATE if code[0] == "#" else {},
            execution_count=run,
            outputs=[v4.new_output("stream", text=code)],
        )
        for code, run in cells
    ]
    notebook = v4.new_notebook(cells=made, metadata={"cardlib": {"lab": True}})
    nbformat.write(notebook, file := folder / f"{len(list(folder.iterdir()))}.ipynb")
    prepared = Prepared.of(file, folder)
    html = "".join(output["html"] for cell in prepared.stored.values() for output in cell)
    shown = [each.text for each in BeautifulSoup(html, "html.parser").select("pre")]
    left_out = [n for n, (code, _) in enumerate(cells, 1) if code[0] != "#" and code not in shown]
    assert [number for number, _ in prepared.faults] == left_out
    return shown


@pytest.mark.parametrize(
    ("before", "private", "after"),
    [
        ("pass", "answers = [4, 7]", "print(answers)"),
        ("answers = []", "answers.append(4)", "answers"),
        ("def rule(n): ...", "def rule(n): return abs(n)", "lesson.check('a', rule, like=abs)"),
        ("from mine import rule", "from key import solved as rule", "rule(3)"),
        ("def mark(): return answers", "answers = [4, 7]", "mark()"),
        ("import mine", "mine.rule = abs", "mine.rule(3)"),
        ("import mine", "mine.learn([4, 7])", "mine.recall()"),
        ("import mine", "mine.keep_marks()", "open('marks.txt').read()"),
        ("pass", "marks.to_csv('marks.txt')", "open('marks.txt').read()"),
    ],
)
def test_an_output_that_may_come_from_a_private_cell_is_left_out(tmp_path, before, private, after):
    cells = (before, 1), (f"#{private}", 2), (after, 3)
    assert outputs_shown(tmp_path, *cells) == [before]


def test_the_order_of_the_run_counts_and_not_that_of_the_page(tmp_path):
    assert outputs_shown(tmp_path, ("#a = 7", 3), ("a = 1", 1), ("a", 2)) == ["a = 1", "a"]
    for run in (2, 4, None):  # it may since have been run again, or cleared
        assert outputs_shown(tmp_path, ("a = 1", 1), ("a", 3), ("#a = 7", run)) == ["a = 1"]
    assert outputs_shown(tmp_path, ("a = 1", 9), ("a", None)) == ["a = 1", "a"]


@pytest.mark.parametrize("lab", sorted(notebooks_folder().glob("*/*/lab.ipynb")))
def test_our_labs_show_all_their_outputs(lab):
    prepared = Prepared.of(lab, lab.parent)
    assert any(prepared.stored.values())
    assert not prepared.faults


def test_pandas_in_a_cell_for_jupyterlab_costs_visitors_nothing(tmp_path):
    for metadata, is_loaded in ((PRIVATE, False), ({}, True)):
        cell = v4.new_code_cell("import pandas", metadata=metadata)
        (tmp_path / "a.ipynb").write_text(v4.writes(v4.new_notebook(cells=[cell])))
        assert bool(more_libraries(tmp_path)) == is_loaded


def test_a_served_lab_takes_no_seat(course):
    assert more_libraries(course) == ()
    with serving(str(course)) as server:
        html = urlopen(f"{server.url}voila/render/2%20my%20lab.ipynb").read().decode()
        assert not assert_is_the_lab(html).select("[data-seat]")
        origin = {"Origin": server.url.rstrip("/")}
        with pytest.raises(HTTPError, match="404"):
            urlopen(Request(f"{server.url}voila/seat/2%20my%20lab.ipynb", b"", origin))
        assert not server.kernels()


def test_a_built_lab_starts_no_python(course, tmp_path):
    files = unpacked(build_quickly(tmp_path, course))
    page = assert_is_the_lab(files["2 my lab.html"].decode())
    assert json.loads(page.select_one("#cardlib-page").text)["page"]["cells"] == []
    assert not [name for name, content in files.items() if b"SECRET_" in content]
    assert b"gives no answer yet" in files["1.html"]


def test_a_lab_counts_once_it_is_begun(course):
    def so_far(*done):
        stored = {}
        for id, slug in done:
            Screen(Lesson(id).check(slug, abs, like=abs, cases=[1]), stored)
        (notes,) = home_notes(course, stored)
        return notes["./"]["share"]

    assert so_far(("club/first", "own")) == 1
    assert so_far(("club/first", "own"), ("club/lab", "one")) == 2 / 3


def test_homework_offers_a_lesson_with_a_check_and_no_lab(course):
    (_, offers), *_ = Shelf(Voice(), lambda game: Voice(), str(course)).offers
    assert [(offer.pick, offer.part.tasks) for offer in offers] == [("1", ("own",))]


def test_check_passes_a_lab_only_once_it_has_been_run(course, tmp_path, capsys):
    notebook = nbformat.read(shutil.copy(course / "2 my lab.ipynb", tmp_path), as_version=4)
    notebook.cells = notebook.cells[:1]
    notebook.cells.append(v4.new_code_cell("1"))
    nbformat.write(notebook, tmp_path / "unrun.ipynb")
    assert main(["check", str(tmp_path)]) == 1
    said = capsys.readouterr().out
    assert "2 my lab.ipynb: ok" in said
    assert "unrun.ipynb: This lab has no stored outputs" in said


def test_a_downloaded_lab_opens_by_its_name(course, monkeypatch, capsys):
    monkeypatch.setattr("jupyterlab.labapp.main", (calls := []).append)
    main(["lab", str(course / "2 my lab.ipynb")])
    assert "--LabApp.default_url=/lab/tree/2%20my%20lab.ipynb" in calls[0]
    assert not (course / "en").exists()
    assert main(["lab", str(course / "lost.ipynb")])
    assert "no notebook" in capsys.readouterr().err
